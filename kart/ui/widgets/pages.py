"""A list that is shown a page at a time."""

import math
from collections.abc import Container, Sequence
from functools import partial
from typing import TypeVar

import pygame

from kart import theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button
from kart.ui.widgets.screen import Screen

T = TypeVar("T")

PAGES_WIDTH = 190.0
"""Of the two arrows and the page's number, in a footer."""


class Pages:
    """It goes by the list that it was last asked about, which may grow and shrink."""

    def __init__(self, size: int) -> None:
        self.size, self.count, self._page = size, 1, 0

    def shown(self, items: Sequence[T]) -> Sequence[T]:
        self.count = max(1, math.ceil(len(items) / self.size))
        self._page = min(self._page, self.count - 1)
        return items[self._page * self.size : (self._page + 1) * self.size]

    def first_missing(self, items: Sequence[T], known: Container[T]) -> T | None:
        """Of those on this page. Reading one file a frame lets a screen show at once."""
        return next((item for item in self.shown(items) if item not in known), None)

    def cells(self, box: Box, abreast: int) -> list[Box]:
        """A place for each item of a page, row by row."""
        rows = math.ceil(self.size / abreast)
        height = (box.height + theme.PAD) / rows - theme.PAD
        lines = box.rows(rows, theme.PAD, height)
        return [cell for line in lines for cell in line.columns(abreast, theme.PAD)]

    def go_to_item(self, index: int) -> None:
        self._page = index // self.size

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._turn(-event.y)

    def draw(self, screen: Screen, box: Box) -> None:
        """With only one page, nothing."""
        if self.count == 1:
            return
        back, number, on = box.columns(3, theme.TIGHT)
        for cell, name, icon, step in ((back, "less", "left", -1), (on, "more", "right", 1)):
            at_the_end = not 0 <= self._page + step < self.count
            turn = partial(self._turn, step)
            button(screen, f"page:{name}", cell, "", turn, dim=at_the_end, icon=f"icons/{icon}")
        screen.text(f"{self._page + 1} / {self.count}", number, theme.STRONG, "centre")

    def _turn(self, pages: int) -> None:
        self._page = max(0, min(self.count - 1, self._page + pages))
