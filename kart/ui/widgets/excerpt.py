"""The part of a line that shows while it is edited. Indices count from the start of the line."""

import bisect
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from kart import theme
from kart.ui.draw import fonts
from kart.ui.draw.text import own_fonts
from kart.ui.draw.text.letters import edges
from kart.ui.draw.text.line import TextLine, laid_out
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_MOST_COLUMNS = 240
_SELECTION = "#bfe8ff"


Inks = tuple[tuple[int, int, str], ...]
"""Stretches of a line, from one index to another, each with its colour."""


class Slot(NamedTuple):
    """Where a line is shown, and how."""

    box: Box
    style: theme.Type
    right_to_left: bool = False


class Excerpt:
    def __init__(self, screen: Screen, slot: Slot, text: str, first: int) -> None:
        self._screen, self._slot, self._whole = screen, slot, len(text)
        self._first, self._text = first, text[first : first + _MOST_COLUMNS]
        weight, size = slot.style.weight, screen.size_of(slot.style)
        if not own_fonts.covers(self._text, weight):
            # Too long a line is clipped on the right, which is where a Hebrew phrase begins.
            room = int(slot.box.width * screen.scale) - 1
            self._text = fonts.start_that_fits(self._text, weight, size, room)
        self._line = laid_out(self._text, weight, size, slot.right_to_left)
        spare = slot.box.width - self._line.width / screen.scale
        self._left = slot.box.x + spare * slot.right_to_left

    def index_at(self, x: float) -> int:
        """Just past an end of the box lies the next letter, so that a drag scrolls."""
        box = self._slot.box
        index = self._first + self._line.index_at((x - self._left) * self._screen.scale)
        further = ((x > box.right) - (x < box.x)) * (-1 if self._slot.right_to_left else 1)
        return max(0, min(self._whole, index + further))

    def draw_selection(self, first: int, last: int, colour: str = _SELECTION) -> None:
        for box in self._boxes(first, last):
            self._screen.panel(box, colour, 0)

    def draw_text(self, inks: Inks = ()) -> None:
        screen, (box, style, _) = self._screen, self._slot
        screen.texts.append(self._text)
        image = _coloured(self._line, style.colour, inks, self._first)
        top = screen.pixels(box).centery - image.height // 2
        screen.surface.blit(image, (round(self._left * screen.scale), top))

    def draw_caret(self, index: int, composed: int = 0, lit: bool = True) -> None:
        """So many characters before it are still being composed, and are underlined."""
        for box in self._boxes(index - composed, index):
            self._screen.panel(box.cut_bottom(theme.HAIR)[0], theme.TEXT, 0)
        if 0 <= index - self._first <= len(self._text):
            x = self._line.x_of(index - self._first) / self._screen.scale
            caret = self._screen.caret = self._box(x, theme.HAIR)
            if lit:
                self._screen.panel(caret, theme.TEXT, 0)

    def _boxes(self, first: int, last: int) -> list[Box]:
        scale, spans = self._screen.scale, self._line.spans(first - self._first, last - self._first)
        return [self._box(left / scale, (right - left) / scale) for left, right in spans]

    def _box(self, x: float, width: float) -> Box:
        return Box(self._left + x, self._slot.box.y, width, self._slot.box.height)


@lru_cache(maxsize=128)
def _coloured(line: TextLine, usual: str, inks: Inks, first: int) -> pygame.Surface:
    image, picture_in = line.picture(usual), cache(line.picture)
    for start, end, colour in inks:
        for left, right in line.spans(start - first, end - first):
            part = pygame.Rect(round(left), 0, round(right) - round(left), image.height)
            image.fill((0, 0, 0, 0), part)
            image.blit(picture_in(colour), part, part)
    return image


def scrolled_to(screen: Screen, slot: Slot, text: str, first: int, cursor: int) -> int:
    """The first index to show: as near to `first` as keeps the cursor in sight."""

    def fits(cut: int) -> bool:
        return screen.width_of(text[cut:cursor], slot.style) <= slot.box.width

    start = max(0, cursor - _MOST_COLUMNS + 1)
    cuts = [start + edge for edge in edges(text[start:cursor])]
    least = min(bisect.bisect_left(cuts, True, key=fits), len(cuts) - 1)
    # With the cursor at the very edge, one couldn't see what Backspace is about to erase.
    most = max(least, (least + 2 * (len(cuts) - 1)) // 3) if cuts[least] else 0
    return cuts[max(least, min(most, bisect.bisect_left(cuts, first)))]
