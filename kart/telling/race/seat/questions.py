"""What a player is asked outside the moves of a turn."""

from typing import NamedTuple

from kart.language import _, ngettext
from kart.rules.actions import ChooseCard
from kart.rules.kit import Bonus, Mishap
from kart.rules.pending import Draw, FullHand, OwedDiscard, TokenOffer
from kart.rules.view import View


class PlayerQuestion(NamedTuple):
    title: str
    text: str


def question_for(view: View, name: str) -> PlayerQuestion | None:
    """The player must be the one who is to decide."""
    match view.state.prompt:
        case OwedDiscard(hit=hit):
            rescued = view.state.turn and view.state.turn.stopped is Mishap.RESCUE
            fell = _("Your kart was rescued.") if rescued else _("You left the track.")
            text = _("A missile hit you.") if hit else fell
            text += " " + _("Choose a card to give up. It comes back when all hands are empty.")
            title = _("{name} loses a card")
        case FullHand():
            title = _("{name}, one card too many")
            text = _("A hand holds three Bonus cards. Play one now, for free, or discard one.")
            draws = [due.colour for due in view.state.queue if isinstance(due, Draw)]
            if more := sum(colour == view.colour for colour in draws):
                to_come = ngettext("Then {n} more is to come.", "Then {n} more are to come.", more)
                text += " " + to_come.format(n=more)
        case TokenOffer(token=token) if token.kind is Bonus.OIL:
            title = _("{name} hit oil!")
            text = _("Without Traction your kart spins round, and if it is your turn, that stops.")
        case TokenOffer():
            title = _("{name} hit dynamite!")
            text = _(
                "Without Mine Clearance your kart is flipped, and if it is your turn, that stops."
            )
        case None if ChooseCard in view.options:
            title = _("{name}, choose a card")
            text = _(
                "A card’s number is your action points. The highest plays first. "
                "Cards come back when all hands are empty."
            )
        case _:
            return None
    return PlayerQuestion(title.format(name=name), text)
