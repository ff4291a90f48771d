"""Who is in front of whom on the table: by position round the lap, whatever lap each is on."""

import math
from collections.abc import Mapping

from kart.rules.pending import Aftermath
from kart.rules.state import State
from kart.track.pieces import Colour
from kart.track.pose import Point

_PUT_BACK = 600.0
"""mm by which a kart may yet lose ground before a flick is settled."""


def just_in_front(state: State, colour: Colour) -> Colour | None:
    """On a loop, the last kart is in front of the leader. On the grid nobody is."""
    others = [other for other in state.standings if other not in (colour, *state.finishers)]

    def gap(other: Colour) -> float:
        lead = _lead(state, other, colour)
        if state.course.track.route.closed:
            return lead - _laps(state, lead) * state.course.way.lap
        return lead if lead > 0 else math.inf

    nearest = min(reversed(others), key=gap, default=None)
    return nearest if state.leader and nearest and gap(nearest) < math.inf else None


def aftermath_of(
    state: State, colour: Colour, places: Mapping[Colour, tuple[Point, float]]
) -> Aftermath:
    """Before a flick that takes karts to those places. Nobody is passed on the grid."""
    near = {}
    for other in (p.colour for p in state.racing if p.moved and p.colour != colour):
        before = _laps(state, _lead(state, other, colour))
        if _laps(state, _lead(state, other, colour, places) - _PUT_BACK) < before:
            near[other] = before
    return Aftermath(colour, tuple(near), tuple(near.values()) if any(near.values()) else ())


def passed(state: State, aftermath: Aftermath) -> tuple[Colour, ...]:
    colour, laps = aftermath.colour, aftermath.laps or (0,) * len(aftermath.ahead)
    return tuple(
        other
        for other, before in zip(aftermath.ahead, laps, strict=False)
        if other not in state.finishers
        and (colour in state.finishers or _laps(state, _lead(state, other, colour)) < before)
    )


def _lead(
    state: State, one: Colour, other: Colour, places: Mapping[Colour, tuple[Point, float]] = {}
) -> float:
    """mm by which the one is ahead in the race. Of karts that are level, the standings decide."""

    def position(colour: Colour) -> float:
        at, progress = places.get(colour) or (
            state.poses[colour].at,
            state.players[colour].progress,
        )
        return progress + state.course.way.lead(at, progress)

    places_ahead = state.standings.index(other) - state.standings.index(one)
    return position(one) - position(other) + places_ahead * 1e-6


def _laps(state: State, lead: float) -> int:
    """Whole laps of a lead; -1 for a kart that is less than one behind."""
    return (
        math.floor(lead / state.course.way.lap) if state.course.track.route.closed else -(lead < 0)
    )
