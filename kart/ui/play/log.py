"""The log beside the table."""

import itertools
from collections.abc import Callable, Iterable
from functools import partial

import pygame

from kart import theme
from kart.language import _
from kart.telling.script import LogLine
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import caption
from kart.ui.widgets.screen import Screen

_LINES_A_NOTCH = 2


class LogView:
    """Newest first. The wheel or a click scrolls it, until the pointer or the focus leaves."""

    def __init__(self, go_to: Callable[[int], object] | None = None) -> None:
        """With `go_to`, a click on a line gives it the number of that line's action instead."""
        self._go_to = go_to
        self._box = Box(0, 0, 0, 0)
        self._skipped = 0

    def handle(self, event: pygame.Event, screen: Screen) -> None:
        if event.type == pygame.MOUSEWHEEL and self._box.holds(screen.pointer):
            self._skipped = max(0, self._skipped - _LINES_A_NOTCH * event.y)

    def _go_further_back(self) -> None:
        self._skipped += _LINES_A_NOTCH

    def _go_and_show(self, action: int) -> None:
        assert self._go_to
        self._skipped = 0
        self._go_to(action)

    def draw(self, screen: Screen, box: Box, newest_first: Iterable[LogLine]) -> None:
        self._box, pointed_at = box, screen.hotspot("log", box, self._go_further_back)
        pointed_at |= bool(self._go_to) and box.holds(screen.pointer)
        entries = iter(newest_first)
        up_to_the_top = list(itertools.islice(entries, 1 + self._skipped * pointed_at))
        self._skipped = max(0, len(up_to_the_top) - 1)
        box = caption(screen, box, _("What happened, latest first"))
        for place, (colour, text, action) in enumerate(
            itertools.chain(up_to_the_top[-1:], entries)
        ):
            dot, words = box.cut_left(2 * theme.DOT, theme.GAP)
            height = screen.height_of(text, words.width, theme.BODY)
            if height > box.height:
                return
            if self._go_to and action is not None:
                line = box.cut_top(height)[0].inset(-theme.TIGHT, -theme.TIGHT / 2)
                if screen.hotspot(f"log:{place}", line, partial(self._go_and_show, action)):
                    screen.panel(line, theme.BUTTON, theme.TIGHT)
            if colour:
                centre = dot.cut_top(theme.BODY.line)[0].centre
                screen.dot(centre, theme.DOT - 1, theme.KART[colour])
            ink = theme.TEXT if colour else theme.TEXT_SOFT
            screen.paragraph(text, words, theme.BODY, colour=ink)
            box = box.cut_top(height, theme.TIGHT)[1]
