"""What a lesson or a puzzle can ask for: one predicate for each kind of goal."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from kart.rules import events
from kart.rules.events import Event
from kart.rules.kit import Bonus
from kart.rules.state import State
from kart.track.file.fields import one_of
from kart.track.geometry.pose import turn_between
from kart.track.model.pieces import Colour
from kart.track.model.track import GateColour

PLAYER = Colour.BLUE
A_REAL_SPIN = 0.1
_ABOUT_AHEAD = 50.0
"""Degrees."""
_A_REAL_FLICK, _A_GENTLE_FLICK = 80.0, 20.0
"""mm."""

History = Sequence[tuple[State, Event]]
"""Each event, with the state before it."""
_Kind = TypeVar("_Kind")


@dataclass(frozen=True)
class Attempt:
    """What the player has done so far, with the table at rest."""

    goal: "Goal"
    history: History
    now: State

    def each(self, kind: type[_Kind]) -> list[tuple[State, _Kind]]:
        """The events of that kind, each with the state before it."""
        return [(state, event) for state, event in self.history if isinstance(event, kind)]

    def events_of(self, kind: type[_Kind]) -> list[_Kind]:
        return [event for _state, event in self.each(kind)]

    @property
    def flicks(self) -> list[tuple[State, events.Flicked]]:
        """The player's own."""
        return [each for each in self.each(events.Flicked) if each[1].colour == PLAYER]


def slid(attempt: Attempt) -> bool:
    return any(_length_of(flick) > _A_REAL_FLICK for _state, flick in attempt.flicks)


def steered_ahead(attempt: Attempt) -> bool:
    return any(faces_ahead(state, e.pose.heading) for state, e in attempt.each(events.Steered))


def spun_to_the_left(attempt: Attempt) -> bool:
    return any(
        flicked.flick.spin < -A_REAL_SPIN
        and _length_of(flicked) > _A_GENTLE_FLICK
        and faces_ahead(state, state.poses[PLAYER].heading)
        for state, flicked in attempt.flicks
    )


def chose_a_card(attempt: Attempt) -> bool:
    return bool(attempt.events_of(events.CardsRevealed))


def laid_oil(attempt: Attempt) -> bool:
    return any(laid.token.kind is Bonus.OIL for laid in attempt.events_of(events.TokenLaid))


def passed_the_gate(attempt: Attempt) -> bool:
    wanted = (attempt.goal.piece, attempt.goal.gate)
    return any(
        (drawn.colour, drawn.gate) == wanted for drawn in attempt.events_of(events.BonusDrawn)
    )


def stopped_in_the_ring(attempt: Attempt) -> bool:
    ring, pose = attempt.goal.ring, attempt.now.poses.get(attempt.goal.piece)
    return bool(ring and pose and math.dist(pose.at, ring[:2]) <= ring[2])


def came_home(attempt: Attempt) -> bool:
    return attempt.goal.piece in [event.colour for event in attempt.events_of(events.Finished)]


def met_the_oil(attempt: Attempt) -> bool:
    return attempt.goal.piece in [event.colour for event in attempt.events_of(events.SpunAround)]


def toppled(attempt: Attempt) -> bool:
    props = [event.piece for event in attempt.events_of(events.Removed)]
    karts = [event.colour for event in attempt.events_of(events.LeftTrack)]
    return attempt.goal.piece in (*props, *karts)


def hit_by_a_missile(attempt: Attempt) -> bool:
    return attempt.goal.piece in [event.hit for event in attempt.events_of(events.MissileFired)]


GOALS: dict[str, Callable[[Attempt], bool]] = {
    "slide": slid,
    "steer": steered_ahead,
    "spin": spun_to_the_left,
    "card": chose_a_card,
    "lay_oil": laid_oil,
    "gate": passed_the_gate,
    "ring": stopped_in_the_ring,
    "home": came_home,
    "oil": met_the_oil,
    "topple": toppled,
    "missile": hit_by_a_missile,
}
"""By the `kind` that the files in `assets/career` give."""


class Goal(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    kind: Annotated[str, one_of(GOALS)]
    piece: str = PLAYER
    """What must stop in the ring, meet the oil, go off the table or be hit."""
    gate: GateColour | None = None
    ring: tuple[float, float, float] | None = None
    """Its centre and radius."""
    facing: float | None = None
    needs: Literal["bank", "jump", "shortcut"] | None = None
    avoid: tuple[str, ...] = ()
    """Kinds of prop, or karts, that the player's kart may not touch."""


def faces_ahead(state: State, heading: float) -> bool:
    return abs(turn_between(heading, state.race_direction(PLAYER))) < _ABOUT_AHEAD


def _length_of(flicked: events.Flicked) -> float:
    return trail.length if (trail := flicked.slide.trails.get(PLAYER)) else 0
