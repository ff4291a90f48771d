"""Playing some parts of a replay, one after another."""

from collections.abc import Sequence
from typing import NamedTuple

from kart.telling.replay import Replay

PAUSE = 0.3
"""s for which the end of a clip stays, before the cut to the next."""


class Clip(NamedTuple):
    """From after so many actions, to after so many."""

    first: int
    last: int


class Showing:
    def __init__(self, replay: Replay, clips: Sequence[Clip]) -> None:
        """There must be at least one clip."""
        self.clips = clips
        self.index = 0
        self._replay, self._paused_for = replay, 0.0
        replay.seek(clips[0].first)

    @property
    def over(self) -> bool:
        return self.index == len(self.clips) - 1 and self._replay.position >= self.clips[-1].last

    @property
    def done(self) -> float:
        """From 0 to 1."""
        first, last = self.clips[self.index]
        within = (self._replay.position - first) / max(1, last - first)
        return (self.index + within) / len(self.clips)

    def advance(self, seconds: float) -> bool:
        """True at a cut."""
        replay, last = self._replay, self.clips[self.index].last
        if replay.position < last or self.over:
            replay.advance(seconds, last)
            return False
        self._paused_for += seconds
        if self._paused_for < PAUSE:
            return False
        self.index, self._paused_for = self.index + 1, 0.0
        replay.seek(self.clips[self.index].first)
        return replay.position != last
