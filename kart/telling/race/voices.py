"""What the rivals say. It follows from public events alone, so it gives no secret away."""

from collections.abc import Mapping
from typing import NamedTuple

from kart.host.rivals import rival_in
from kart.host.seats import Seat
from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.telling.race.overtakes import just_overtaken
from kart.telling.rivals import Occasion, rival_saying
from kart.track.model.pieces import Colour

_ROUNDS_OF_QUIET = 2
"""After a rival has spoken."""


class Saying(NamedTuple):
    seat: Seat
    occasion: Occasion

    @property
    def text(self) -> str:
        return rival_saying(rival_in(self.seat), self.occasion)

    @property
    def mood(self) -> str:
        """Of their face."""
        return "glad" if self.occasion is Occasion.AHEAD else "sore"


class Voices:
    """At most one speaks in a round, and nobody says a thing twice."""

    def __init__(self) -> None:
        self._said: dict[tuple[Colour, Occasion], int] = {}
        """The round of each."""

    def at(self, state: State, event: Event, seats: Mapping[str, Seat]) -> Saying | None:
        """Give it every event in turn, with the state before it."""
        for colour, occasion in _occasions(state, event):
            if rival_in(seats[colour]) and self._may_speak(colour, occasion, state.round):
                self._said[colour, occasion] = state.round
                return Saying(seats[colour], occasion)
        return None

    def _may_speak(self, colour: Colour, occasion: Occasion, now: int) -> bool:
        own = (when for (who, _occasion), when in self._said.items() if who == colour)
        is_quiet = now not in self._said.values() and all(now - w >= _ROUNDS_OF_QUIET for w in own)
        return is_quiet and (colour, occasion) not in self._said


def _occasions(state: State, event: Event) -> list[tuple[Colour, Occasion]]:
    match event:
        case events.MissileFired(hit=hit) if hit:
            return [(hit, Occasion.HURT), (event.colour, Occasion.AHEAD)]
        case events.LapCompleted(colour, lap) if lap < state.settings.laps:
            others = [
                each.colour for each in state.racing if each.laps < lap and each.colour != colour
            ]
            is_first = len(others) == len(state.players) - 1
            return [(colour, Occasion.AHEAD), *((c, Occasion.PASSED) for c in others)] * is_first
        case events.SpunAround() | events.Flipped() | events.Punctured() | events.LeftTrack():
            return [(event.colour, Occasion.HURT)]
        case events.FlickSettled() if state.active:
            passed = [(colour, Occasion.PASSED) for colour in just_overtaken(state)]
            return [(state.active, Occasion.AHEAD), *passed] if passed else []
    return []
