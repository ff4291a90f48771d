"""Sensible drivers for The Emergency! Game."""

from collections.abc import Mapping
from functools import lru_cache

from kart.sidegames.common import View
from kart.sidegames.emergency.city import Roads
from kart.sidegames.emergency.driving import routes
from kart.sidegames.emergency.rules import COUNTS, SPIN_AGAIN
from kart.sidegames.emergency.state import Action, Drive, HandOver, State

_SWEEPS = 8
_SPACES_A_TURN = 4.5


class Racer:
    """Takes the shortest way, and gives its extras to whoever is doing best."""

    def choose(self, view: View[State, Action]) -> Action:
        state = view.state
        if view.colour is None:
            raise ValueError("an onlooker has nothing to choose")
        if drives := [option for option in view.options if isinstance(option, Drive)]:
            to_go = self._to_go(state.roads, state.goal_of(view.colour))
            return min(drives, key=lambda drive: to_go[drive.to])
        gifts = (HandOver(colour) for colour in state.standings)
        return next((gift for gift in gifts if gift in view.options), view.options[0])

    def _to_go(self, roads: Roads, goal: frozenset[str]) -> Mapping[str, float]:
        return roads.distances_to(goal)


class Ace(Racer):
    """Takes the way of fewest turns, which minds the stop signs."""

    def _to_go(self, roads: Roads, goal: frozenset[str]) -> Mapping[str, float]:
        return _turns_to(roads, goal)


@lru_cache(maxsize=64)
def _turns_to(roads: Roads, goal: frozenset[str]) -> dict[str, float]:
    turns = {lane: spaces / _SPACES_A_TURN for lane, spaces in roads.distances_to(goal).items()}
    ends = {
        lane: [routes(roads, lane, count, goal, set()) for count in COUNTS]
        for lane in turns
        if lane not in goal
    }
    for _ in range(_SWEEPS):
        for lane, by_count in ends.items():
            after = (min(map(turns.__getitem__, each)) for each in by_count)
            turns[lane] = (sum(after) + len(COUNTS) - len(SPIN_AGAIN)) / len(COUNTS)
    return turns
