"""Who is in front of whom on the table: by position round the lap, whatever lap each is on."""

import math

from kart.rules.pending import Aftermath
from kart.rules.progress import Arrivals, position
from kart.rules.state import State
from kart.track.model.pieces import Colour

JUST_IN_FRONT = 150.0
"""mm round the lap, centre to centre. With no limit, a leader could puncture the last kart."""
_ROUNDING = 1e-3
_PUT_BACK = 600.0
"""mm by which a kart may yet lose ground before a flick is settled."""
_UNMOVED: Arrivals = {}


def just_in_front(state: State, colour: Colour) -> Colour | None:
    """The nearest kart ahead, if it is close. One that is still on the grid is ahead of nobody."""

    def gap(other: Colour) -> float:
        lead = _lead(state, other, colour)
        return lead % state.course.way.lap if state.course.track.route.closed else lead

    others = (p.colour for p in state.racing if p.moved and p.colour != colour)
    close = [other for other in others if 0 < gap(other) <= JUST_IN_FRONT + _ROUNDING]
    return min(close, key=gap, default=None)


def aftermath_of(state: State, colour: Colour, places: Arrivals) -> Aftermath:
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


def _lead(state: State, one: Colour, other: Colour, places: Arrivals = _UNMOVED) -> float:
    """mm by which the one is ahead in the race. Of karts that are level, the standings decide."""
    places_ahead = state.standings.index(other) - state.standings.index(one)
    return position(state, one, places) - position(state, other, places) + places_ahead * 1e-6


def _laps(state: State, lead: float) -> int:
    """Whole laps of a lead; -1 for a kart that is less than one behind."""
    return (
        math.floor(lead / state.course.way.lap) if state.course.track.route.closed else -(lead < 0)
    )
