"""The ids by which a player names the moment that they were looking at."""

from collections.abc import Iterable


class StepIds:
    """They only go up, through take-backs too, so none is ever used again."""

    def __init__(self, first: int) -> None:
        self.now = self._since_a_take_back = first
        self._asked_at: dict[str, int] = {}
        """For each player whose question has stood while others answered theirs: since when."""

    def move_on(self, still_asked: Iterable[str]) -> None:
        self._asked_at = {seat: self._asked_at.get(seat, self.now) for seat in still_asked}
        self.now += 1

    def take_back(self) -> None:
        self.move_on(())
        self._since_a_take_back = self.now

    def is_fresh(self, seat: str, step: object) -> bool:
        return type(step) is int and self._asked_at.get(seat, self.now) <= step <= self.now

    def steps_since(self, step: int) -> int | None:
        """None if they don't simply follow on from there."""
        return self.now - step if self._since_a_take_back <= step <= self.now else None
