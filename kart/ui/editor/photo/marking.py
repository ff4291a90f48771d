"""The first step: marking the table in a photo, and giving its size."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from PIL import Image

from kart import theme
from kart.editor.edits.edits import telling_why_not
from kart.editor.edits.values import MM_A_CM, length_in
from kart.editor.photos.straightening import (
    FlatTable,
    Marking,
    has_no_corners,
    sound_side,
    straightened,
)
from kart.language import _
from kart.telling import names
from kart.track.building.tables import TableShape
from kart.track.geometry.pose import Point
from kart.ui.app import Scene
from kart.ui.editor.dialogs.picture_layout import draw_page, write
from kart.ui.editor.photo.easel import Easel
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import choices
from kart.ui.widgets.controls import Command, labelled
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_MARKS = 4
_GRIP = 16.0
"""Units within which a press takes a mark, and makes no new one."""


class MarkingStep(Scene):
    def __init__(
        self,
        photo: Image.Image,
        note: str,
        tell: Callable[[str], object],
        back: Callable[[], object],
        go_on: Callable[[FlatTable], object],
    ) -> None:
        self._photo, self._note, self._tell = photo, note, tell
        self._back, self._go_on = back, go_on
        self.easel, self._form = Easel(photo), Form()
        self._marks: list[Point] = []
        """In the photo's pixels. They may lie beyond its edges."""
        self._held = 0
        self._shape = TableShape.RECTANGLE
        self._typed: dict[int, float] = {}
        """mm across (0) and down (1), where the user gave them."""

    @property
    def _marking(self) -> Marking:
        if len(self._marks) < _MARKS:
            return Marking.whole(self._photo, self._shape)
        return Marking.of(self._marks, self._shape)

    @property
    def _size(self) -> Point:
        """A side that was not typed keeps its proportion to the other."""
        likely = self._marking.likely_size
        ratio = next((mm / likely[side] for side, mm in self._typed.items()), 1)
        across, down = (self._typed.get(side, round(likely[side] * ratio, -1)) for side in (0, 1))
        return across, across if self._shape is TableShape.ROUND else down

    def handle(self, event: pygame.Event) -> bool:
        if self._form.handle(event):
            return True
        self.easel.handle(event)
        if stroke := self.easel.stroke:
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._held = self._take_a_mark(stroke[0])
            self._marks[self._held] = stroke[-1]
        return False

    def update(self, seconds: float) -> bool:
        return self._form.update(seconds)

    def draw(self, screen: Screen) -> None:
        objection = _("Click the rest of the four.") * (0 < len(self._marks) < _MARKS)
        go = Command("find", _("Find the things"), self._straighten, objection=objection)
        picture, card = draw_page(screen, _("Where is the table?"), self._back, [go])
        self.easel.draw(screen, picture, theme.MARGIN)
        self._draw_marks(screen)
        steps = _("Click the table’s four corners. You can drag them afterwards.")
        if has_no_corners(self._shape):
            steps = _("Click the table’s rim at the top, the right, the bottom and the left.")
        card = write(screen, card, steps, theme.STRONG)
        card = write(
            screen,
            card,
            _("Where the photo cuts it off, click the photo’s edge. If all is table, go on."),
        )
        shapes = [(shape, names.table_shape_name(shape)) for shape in TableShape]
        for pair in (shapes[:2], shapes[2:]):
            row, card = card.cut_top(theme.CONTROL, theme.TIGHT)
            choices(screen, "shape", row, dict(pair), self._shape, partial(setattr, self, "_shape"))
        card = self._draw_size(screen, card.cut_top(theme.PAD)[1])
        card = write(screen, card, _("A guess will do. A larger table has more room."), theme.SMALL)
        write(screen, card, self._note, replace(theme.SMALL, colour=theme.WARNING))

    def _draw_size(self, screen: Screen, box: Box) -> Box:
        sides = (_("Across (cm)"), _("Down (cm)"))[: 1 if self._shape is TableShape.ROUND else 2]
        for side, words in enumerate(sides):
            row, box = box.cut_top(theme.CONTROL, theme.GAP)
            cell, text = labelled(screen, row, words), f"{self._size[side] / MM_A_CM:g}"
            self._form.field(screen, f"size:{side}", cell, text, partial(self._set_size, side))
        return box

    def _draw_marks(self, screen: Screen) -> None:
        if len(self._marks) in (0, _MARKS) and self._marking.is_sound:
            edge = self._marking.edge(self._size)
            self.easel.draw_line([*edge, *edge[:1]], theme.GOLD)
        for place in map(self.easel.on_the_screen, self._marks):
            screen.dot(place, 2 * theme.HANDLE, theme.faded(theme.GOLD, 0.5), theme.WHITE)
            screen.dot(place, theme.HAIR, theme.INK)

    def _take_a_mark(self, at: Point) -> int:
        gaps = [math.dist(at, mark) / self.easel.unit for mark in self._marks]
        if len(gaps) < _MARKS and all(gap > _GRIP for gap in gaps):
            self._marks.append(at)
            return len(gaps)
        return gaps.index(min(gaps))

    def _set_size(self, side: int, text: str) -> None:
        with telling_why_not(self._tell):
            self._typed[side] = sound_side(length_in(text))

    def _straighten(self) -> None:
        with telling_why_not(self._tell):
            self._go_on(straightened(self._photo, self._marking, self._size))
