"""The script of Race, the card game."""

from collections.abc import Iterator

from kart.language import _
from kart.sidegames.race_cards import state as events
from kart.sidegames.race_cards.rules import RACE_CARDS
from kart.sidegames.race_cards.state import Event, Laid, State
from kart.telling.script import LogLine, Name
from kart.telling.sidegames import card_words
from kart.telling.sidegames.script import SideScript
from kart.track.model.pieces import Colour

_SHOWN: dict[type, tuple[float, str]] = {
    events.Shuffled: (0, "cards"),
    events.Drew: (0.3, "card"),
    events.Discarded: (0.9, "card"),
    events.Advanced: (0.9, "overtake"),
    events.Blocked: (0.9, "mishap"),
    events.Remedied: (0.9, "bonus"),
    events.Immunised: (0.9, "ability"),
}


class RaceCardsScript(SideScript[State, Event]):
    game = RACE_CARDS
    highlighted = (events.Blocked, events.Remedied, events.Immunised)
    shown = _SHOWN
    secret_hands = True

    def title(self, plan: object = None) -> str:
        return _("Race, the card game")

    def blurb(self) -> str:
        return _(
            "For two to four. Drive 1000 km with the cards in your hand, and hold up your rivals "
            "with red lights, flat tires and the police."
        )

    def kinds_of_highlight(self) -> list[str]:
        return [_("blocks"), _("remedies"), _("immunities")]

    def score(self, state: State, colour: Colour) -> tuple[str, str]:
        player = state.players[colour]
        held_up = player.stopped_by or next(iter(player.blocks), None)
        how = card_words.card_name(held_up) if held_up else _("on the road")
        how = how if player.started else _("not started")
        return card_words.kilometres(player.km), _("finished") if player.km >= state.goal else how

    def lines(self, state: State, event: Event, name: Name) -> Iterator[LogLine]:
        yield from super().lines(state, event, name)
        if isinstance(event, events.Shuffled):
            yield LogLine(None, _("The discards are shuffled"))
        elif isinstance(event, Laid):
            text = {
                events.Advanced: _("{name} drove {card}"),
                events.Blocked: _("{name} blocked {other}: {card}"),
                events.Discarded: _("{name} discarded: {card}"),
            }.get(type(event), _("{name} played: {card}"))
            player, other = name(event.colour), name(getattr(event, "target", event.colour))
            card = card_words.card_name(event.card)
            yield LogLine(event.colour, text.format(name=player, other=other, card=card))


RACE_CARDS_SCRIPT = RaceCardsScript()
