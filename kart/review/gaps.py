"""How far each kart was behind the leader, all through a race."""

from kart.host.race import RaceMatch
from kart.rules.state import State
from kart.track.pieces import Colour

GapLine = list[tuple[int, float]]
"""After so many actions, a gap in mm."""


def gaps_of(match: RaceMatch) -> dict[Colour, GapLine]:
    """At the start of each round, when all have had as many turns, and at the end."""
    states = match.states
    marks = [
        index
        for index, state in enumerate(states)
        if index in (0, len(states) - 1) or state.round != states[index - 1].round
    ]
    lines: dict[Colour, GapLine] = {colour: [] for colour in match.state.standings}
    for index in marks:
        to_go = _to_go(states[index])
        for colour, line in lines.items():
            line.append((index, to_go.get(colour, 0) - _least(states[index], to_go)))
    return lines


def _to_go(state: State) -> dict[Colour, float]:
    way, laps = state.course.way, state.settings.laps
    return {p.colour: way.to_go(state.poses[p.colour].at, p.progress, laps) for p in state.racing}


def _least(state: State, to_go: dict[Colour, float]) -> float:
    return 0.0 if state.finishers else min(to_go.values())
