"""One line of text, laid out: its picture, and where each letter is. Lengths are in pixels."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import pygame

from kart.ui.draw.text import own_fonts
from kart.ui.draw.text.letters import edges, on_one_line


class TextRun(Protocol):
    """A stretch in one font and one direction."""

    @property
    def text(self) -> str: ...

    @property
    def right_to_left(self) -> bool: ...

    @property
    def width(self) -> int: ...

    def advance_to(self, index: int) -> float:
        """How wide the text before that index is."""

    def picture(self, colour: str) -> pygame.Surface:
        """Its middle is that of a line in our own typeface."""


class _Placed(NamedTuple):
    run: TextRun
    start: int
    left: int

    @property
    def end(self) -> int:
        return self.start + len(self.run.text)

    def x_of(self, index: int) -> float:
        advance = self.run.advance_to(index - self.start)
        return self.left + (self.run.width - advance if self.run.right_to_left else advance)


class TextLine:
    def __init__(self, runs: Sequence[tuple[int, TextRun]]) -> None:
        """`runs` go from the left, each with the index at which it starts."""
        *lefts, self.width = itertools.accumulate((run.width for _, run in runs), initial=0)
        self._runs = [_Placed(run, start, x) for (start, run), x in zip(runs, lefts, strict=True)]

    def x_of(self, index: int) -> float:
        """Where a caret stands: just after the letter before it."""
        placed = min(self._runs, key=lambda one: (one.end < index, one.start))
        return placed.x_of(index)

    def index_at(self, x: float) -> int:
        """The nearest place for a caret."""
        placed = next((one for one in self._runs if x < one.left + one.run.width), self._runs[-1])
        places = [placed.start + edge for edge in edges(placed.run.text)]
        places = places[::-1] if placed.run.right_to_left else places
        after = bisect.bisect(places, x, key=placed.x_of)
        return min(places[max(0, after - 1) : after + 1], key=lambda at: abs(placed.x_of(at) - x))

    def spans(self, first: int, last: int) -> Iterator[tuple[float, float]]:
        """The left and right of the text between two indices, which may lie in several places."""
        for placed in self._runs:
            start, end = max(first, placed.start), min(last, placed.end)
            if start < end:
                left, right = sorted((placed.x_of(start), placed.x_of(end)))
                yield left, right

    def picture(self, colour: str) -> pygame.Surface:
        parts = [placed.run.picture(colour) for placed in self._runs]
        if len(parts) == 1:
            return parts[0]
        image = pygame.Surface((self.width, max(part.height for part in parts)), pygame.SRCALPHA)
        for placed, part in zip(self._runs, parts, strict=True):
            image.blit(part, (placed.left, (image.height - part.height) // 2))
        return image


@lru_cache(maxsize=256)
def laid_out(text: str, weight: str, size: int, right_to_left: bool) -> TextLine:
    text = on_one_line(text)
    if not text or (own_fonts.covers(text, weight) and not right_to_left):
        return TextLine(own_fonts.own_runs(text, weight, size))
    from kart.ui.draw.text.runs import runs_of

    return TextLine(runs_of(text, weight, size, right_to_left))
