"""The race in words: whose move it is, and why something isn't allowed."""

from kart.match.refusal import Refusal
from kart.rules import events
from kart.rules.actions import ChooseCard, DiscardCard, Flick
from kart.rules.refusals import Why
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.ui import names
from kart.ui.language import _
from kart.ui.race.session import Session


class Wording:
    def __init__(self, session: Session) -> None:
        self._session = session

    def name(self, colour: str) -> str:
        return names.player_name(self._session.seats[colour])

    def status(self, instruction: str | None) -> tuple[Colour | None, str]:
        """Whose move it is and what to do. `instruction` is for the human who is to move."""
        view, moment = self._session.mover, self._session.playback.moment
        if view and view.colour:
            text = instruction or self._task(view)
            return view.colour, _("{name}: {task}").format(name=self.name(view.colour), task=text)
        if self._session.over:
            return None, _("The race is over.")
        if isinstance(moment.event, events.CardsRevealed):
            first = moment.event.cards[0][0]
            return first, _("Cards up! {name} plays first.").format(name=self.name(first))
        if isinstance(moment.event, events.Finished):
            colour = moment.event.colour
            return colour, _("{name} has crossed the line!").format(name=self.name(colour))
        if active := moment.state.active:
            human = self._session.seats[active].is_human
            text = _("{name} is on the move…") if human else _("{name} is playing. Watch and wait…")
            return active, text.format(name=self.name(active))
        return None, _("The bots are choosing their cards…")

    def stray_click(self, view: View | None) -> str:
        """For a click that does nothing."""
        if view is None:
            return _("One moment: {status}").format(status=self.status(None)[1])
        if Flick in view.options:
            return _("To flick, press on the kart in the ring and pull back.")
        return _("First choose a card, below the table.")

    def refusal(self, refusal: Refusal) -> str:
        words: dict[str, str] = {
            Why.CARDS_FIRST: _("First choose a card, below the table."),
            Why.PROMPT_FIRST: _("First choose a card, below the table."),
            Why.NO_POINTS: _("You don’t have enough action points left."),
            Why.NO_ROOM: _("There is no room for the kart to face that way."),
        }
        return words.get(refusal.code, _("That isn’t allowed now."))

    def _task(self, view: View) -> str:
        if ChooseCard in view.options:
            return _("choose an Action card for this round.")
        if DiscardCard in view.options:
            return _("you left the track. Choose an Action card to give up.")
        return _("it is your turn.")
