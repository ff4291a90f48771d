"""A search that looks closely only at what may still win.

Every idea starts with a hopeful cost in points. The cheapest is looked at a little more closely,
again and again, until the cheapest is one that has been seen in full. So an idea that can't win
is never simulated, and one that goes wrong once is seldom simulated again.
"""

import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from kart.rules.actions import Flick, Steer
from kart.rules.state import State
from kart.track.geometry.pose import Pose


class Move(NamedTuple):
    flick: Flick
    state: State
    """From which the flick is made."""
    steer: Steer | None = None
    """If one must come first."""
    price: float = 0.0
    """Points for the steer, or for an ability."""
    off: float = 0.0
    """A chance of leaving the track that may be too small for a few trials to show."""
    end: tuple[Pose, float] | None = None
    """Where the kart is expected to stop, and its progress there."""


Idea = Iterator[tuple[float, Move | None]]
"""Its cost after each closer look, and its move once it has one. A look may add other ideas."""


class Search:
    def __init__(self) -> None:
        self._ideas: list[tuple[float, int, Move | None, Idea]] = []
        self._numbers = itertools.count()

    def add(self, hope: float, idea: Idea) -> None:
        heapq.heappush(self._ideas, (hope, next(self._numbers), None, idea))

    def best(self) -> Move | None:
        while self._ideas:
            _cost, number, move, idea = heapq.heappop(self._ideas)
            if closer := next(idea, None):
                heapq.heappush(self._ideas, (closer[0], number, closer[1], idea))
            elif move:
                return move
        return None
