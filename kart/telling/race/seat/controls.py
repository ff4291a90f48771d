"""A seat's buttons, worded and ready. The window and a guest's page only paint them."""

from dataclasses import dataclass, replace
from typing import Any

from kart.language import _
from kart.rules import actions
from kart.rules.actions import Action, ChooseCard, Decline, DiscardBonus, DiscardCard, EndTurn
from kart.rules.kit import PROOF_AGAINST, Ability, Bonus
from kart.rules.passing import just_in_front
from kart.rules.pending import RevealOffer, TokenOffer
from kart.rules.rulebook import PLAYS, USES
from kart.rules.view import View
from kart.telling import names
from kart.telling.race import words
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.pointing import Aiming, aiming_of
from kart.track.model.pieces import Colour


@dataclass(frozen=True)
class Control:
    name: str
    """Its id, which is the same on every screen."""
    kind: type[Action]
    label: str
    about: str = ""
    note: str = ""
    """What it costs, or in two words why it is not on offer."""
    why_not: str = ""
    action: Action | None = None
    """What a press does."""
    aiming: Aiming | None = None
    """Or what the player does next, on the table."""
    art: str = ""
    warning: str = ""
    """What is said at the first press, if it needs two."""
    always: bool = False
    """Whether this answer stands for the rest of the race."""

    @property
    def on_offer(self) -> bool:
        return bool(self.action or self.aiming)


class SeatControls:
    """Those that can't be used now are listed too, so that they can say why."""

    def __init__(self, viewer: RaceViewer, colour: Colour) -> None:
        self._viewer, self._colour = viewer, colour
        self._player = viewer.known_to(colour).players[colour]
        self._house = viewer.state.settings.house
        self.view = viewer.mover if viewer.mover and viewer.mover.colour == colour else None
        """None unless this seat is to decide."""

    def cards(self) -> list[Control]:
        """The Action cards to choose from, or to give up."""
        options = self.view.options if self.view else {}
        return [
            Control(f"card:{card}", kind, str(card), action=kind(card))
            for kind in (ChooseCard, DiscardCard)
            if kind in options
            for card in options[kind].choices["card"]
        ]

    def answers(self) -> list[Control]:
        """When an ability is offered: from using it, to keeping the card."""
        match self.view and self.view.state.prompt:
            case TokenOffer(token=token):
                ability = PROOF_AGAINST[token.kind]
                use = _("Use {ability}").format(ability=names.ability_name(ability))
                keep = _answer("decline", Decline, _("No, keep the card"))
                return [_answer("accept", USES[ability], use), keep]
            case RevealOffer():
                never = _answer("stop_asking", Decline, _("Stop asking"), _("in this race"))
                keep = _answer("decline", Decline, _("Go on"), _("and keep it for later"))
                return [self._use_at_the_reveal(), replace(never, always=True), keep]
        return []

    def moves(self) -> list[Control]:
        """A time trial has no turn to end."""
        moves = [
            self._control(actions.Flick, _("Flick")),
            self._control(actions.Steer, _("Steer")),
            self._control(actions.FourWheels, _("4 Wheels")),
        ]
        end = self._control(EndTurn, _("End turn"), _("Points that are left over are lost."))
        if self.view and has_more_to_spend(self.view):
            again = _("Points that are left over are lost. Press again to end your turn.")
            end = replace(end, warning=again)
        return moves if self._viewer.state.settings.time_trial else [*moves, end]

    def bonus_cards(self) -> list[Control]:
        return [
            replace(
                self._control(PLAYS[card], names.bonus_name(card)),
                about=names.bonus_effect(card, self._house),
                name=f"bonus:{index}",
                art=f"cards/{card}",
            )
            for index, card in enumerate(self._hand)
        ]

    def discards(self) -> list[Control]:
        """One for each Bonus card, when the hand is too full."""
        if self.view is None or DiscardBonus not in self.view.options:
            return []
        discard = Control("", DiscardBonus, _("Discard"))
        return [
            replace(discard, name=f"discard_bonus:{n}", action=DiscardBonus(c), art=f"cards/{c}")
            for n, c in enumerate(self._hand)
        ]

    def abilities(self) -> list[Control]:
        """While one is being offered, the answers stand for it."""
        if self._viewer.state.settings.time_trial or self.answers():
            return []
        house = self._house
        return [
            self._control(USES[each], names.ability_name(each), names.ability_effect(each, house))
            for each in house.abilities_of(self._colour)
        ]

    def rescue(self) -> Control:
        rescue = self._control(actions.Rescue, _("Rescue my kart"))
        price = words.rescue_price(self.view) if self.view and rescue.on_offer else ""
        return replace(rescue, note=price or _("Only when you could flick"))

    @property
    def _hand(self) -> list[Bonus]:
        return [card for card in self._player.bonus if isinstance(card, Bonus)]

    def _use_at_the_reveal(self) -> Control:
        name = self._viewer.name
        if self.view and actions.Speed in self.view.options:
            label = self._use(Ability.SPEED, _("{name}: Speed"))
            return _answer("accept", actions.Speed, label, _("play first"))
        target = just_in_front(self._viewer.state, self._colour)
        harm = _("{name} loses a point") if self._house.soft_hits else _("{name} can’t flick")
        effect = harm.format(name=name(target)) if target else ""
        label = self._use(Ability.PUNCTURING, _("{name}: Puncturing"))
        return _answer("accept", actions.Puncturing, label, effect)

    def _use(self, ability: Ability, among_several: str) -> str:
        """Where humans share a screen, the button says who is asked."""
        if len(self._viewer.humans) > 1:
            return among_several.format(name=self._viewer.name(self._colour))
        return _("Use {ability}").format(ability=names.ability_name(ability))

    def _control(self, kind: Any, label: str, about: str = "") -> Control:
        control, view = Control(kind.tag, kind, label, about), self.view
        if view is None:
            return control
        if refusal := view.why_not(kind):
            why_not = words.why_refused(self._viewer, refusal)
            return replace(control, note=words.briefly(refusal), why_not=why_not)
        cost = "" if kind is EndTurn else names.cost(view.options[kind].cost)
        aiming = aiming_of(kind)
        return replace(control, note=cost, aiming=aiming, action=None if aiming else kind())


def _answer(name: str, kind: Any, label: str, note: str = "") -> Control:
    return Control(name, kind, label, note=note, action=kind())


def has_more_to_spend(view: View) -> bool:
    """If so, ending the turn takes two presses. All can see this, so asking tells no secret."""
    if view.colour is None or EndTurn not in view.options:
        return False
    return view.players[view.colour].points > 0 or actions.Flick in view.options
