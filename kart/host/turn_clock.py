"""The time limit of a turn. Choosing a card, or answering out of turn, gets as long."""

import math
from collections.abc import Collection, Hashable


class TurnClock:
    def __init__(self, limit: int) -> None:
        """With 0 seconds, there is no limit."""
        self._limit = limit
        self._turn: Hashable = None
        self._used: dict[str, float] = {}

    def follow(self, turn: Hashable) -> None:
        """Everyone's time starts afresh when the turn is another."""
        if turn != self._turn:
            self._turn, self._used = turn, {}

    def run(self, seconds: float, deciding: Collection[str]) -> None:
        for seat in deciding if self._limit else ():
            self._used[seat] = self._used.get(seat, 0) + seconds

    def left(self, seat: str) -> int | None:
        """Whole seconds."""
        return max(0, math.ceil(self._limit - self._used.get(seat, 0))) if self._limit else None
