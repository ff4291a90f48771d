"""A box to type several lines in."""

import re
from collections.abc import Callable, Mapping
from functools import partial

import pygame

from kart import theme
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box
from kart.ui.widgets.excerpt import Excerpt, Inks, Slot, scrolled_to
from kart.ui.widgets.screen import Screen
from kart.ui.widgets.text_buffer import TextBuffer
from kart.ui.widgets.typist import Typist

_STYLE = theme.CODE
_GUTTER = 38.0
_LINES_A_NOTCH = 3
_SEEN, _COLOURED = 240, 5000
"""Columns that may be in sight, and the last with colours: a line is read from its start."""
_FOR_THE_SCREEN = (
    "ctrl+s",
    "ctrl+shift+s",
    "ctrl+z",
    "ctrl+y",
    "ctrl+shift+z",
    "ctrl+o",
    "ctrl+w",
    "ctrl+e",
    "ctrl+f",
    "ctrl+h",
    "ctrl+shift+f",
)
_FOUND = "#ffe58a"
_TINT = 0.13
"""Of a marked line. With more, the colours of the code are hard to read on it."""


class CodeBox:
    def __init__(self, inks_of: Callable[[str], Inks]) -> None:
        """`inks_of` colours a line."""
        self.buffer, self._inks_of = TextBuffer(), inks_of
        self.sought: re.Pattern[str] | None = None
        """Its matches are marked."""
        self.focused = False
        self._typist = Typist(self.buffer, lambda text: text.replace("\r\n", "\n"))
        self._box = Box(0, 0, 0, 0)
        self._top = self._left = 0
        """The first line and column that show."""

    @property
    def _rows(self) -> int:
        return max(1, int(self._box.height / _STYLE.line))

    def hide(self) -> None:
        self._box, self.focused = Box(0, 0, 0, 0), False
        self._typist.stop_composing()

    def show_line(self, number: int) -> None:
        """Counted from 1."""
        if not self._top < number <= self._top + self._rows:
            self._top = max(0, number - self._rows // 3)
        self._left = 0

    def handle(self, event: pygame.Event, screen: Screen) -> bool:
        over = self._box.holds(screen.pointer)
        if event.type == pygame.MOUSEWHEEL and over:
            widest = max(map(len, self.buffer.text.split("\n")))
            self._top = max(0, self._top - _LINES_A_NOTCH * event.y)
            self._left = max(0, min(widest, self._left + _LINES_A_NOTCH * event.x))
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._typist.stop_composing()
            self.focused = over
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else ""
        is_a_function_key = key and pygame.K_F1 <= event.key <= pygame.K_F12
        if not self.focused or key in _FOR_THE_SCREEN or is_a_function_key:
            return False
        taken = self._press(key) or self._typist.handle(event, partial(self._index_at, screen))
        if taken:
            self.keep_the_cursor_in_sight(screen)
        return taken

    def draw(self, screen: Screen, box: Box, marks: Mapping[int, str]) -> None:
        """`marks` tint lines, which count from 1."""
        rim, thickness = (theme.ACCENT, 2.5) if self.focused else (theme.LIP, theme.HAIR)
        screen.panel(box, theme.FIELD, outline=rim, thickness=thickness)
        box = self._box = box.inset(theme.TIGHT)
        screen.typing_area(box)
        buffer = self._typist.shown()
        lines = buffer.text.split("\n")
        self._top = min(self._top, max(0, len(lines) - self._rows))
        start = buffer.start_of_line(self._top)
        shown = enumerate(lines[self._top : self._top + self._rows], self._top + 1)
        with screen.clipped(box):
            for (number, line), row in zip(
                shown, box.rows(self._rows, 0, _STYLE.line), strict=False
            ):
                if number in marks:
                    screen.panel(row, theme.mixed(theme.FIELD, marks[number], _TINT), corner=2)
                    screen.panel(row.cut_left(theme.TIGHT)[0], marks[number], corner=2)
                gutter = row.cut_left(_GUTTER - theme.GAP)[0]
                screen.text(str(number), gutter, theme.TINY, "right")
                excerpt = Excerpt(screen, _slot(row), line, self._left)
                if self.sought:
                    for match in self.sought.finditer(line, self._left, self._left + _SEEN):
                        excerpt.draw_selection(*match.span(), _FOUND)
                if self.focused or self.sought:
                    excerpt.draw_selection(buffer.span[0] - start, buffer.span[1] - start)
                excerpt.draw_text(
                    self._inks_of(line[: self._left + _SEEN]) if self._left < _COLOURED else ()
                )
                if self.focused:
                    excerpt.draw_caret(buffer.cursor - start, len(self._typist.composing))
                start += len(line) + 1
        if len(lines) > self._rows:
            top, height = (box.height * count / len(lines) for count in (self._top, self._rows))
            screen.panel(
                Box(box.right - 3, box.y + top, 3, max(theme.GAP, height)), theme.TEXT_FAINT
            )

    def _index_at(self, screen: Screen) -> int:
        (x, y), lines = screen.pointer, self.buffer.text.split("\n")
        number = max(0, min(len(lines) - 1, self._top + int((y - self._box.y) // _STYLE.line)))
        column = Excerpt(screen, _slot(self._box), lines[number], self._left).index_at(x)
        return self.buffer.start_of_line(number) + column

    def _press(self, name: str) -> bool:
        """True for a key that a single line has no use for."""
        if self._typist.composing:
            return False
        plain = name.replace("shift+", "")
        steps = {"up": -1, "down": 1, "page up": -self._rows, "page down": self._rows}
        if plain in steps:
            self.buffer.go(self.buffer.line_away(steps[plain]), selecting=plain != name)
        elif name == "enter":
            self.buffer.break_line()
        elif name == "tab":
            self.buffer.indent()
        elif name == "shift+tab":
            self.buffer.outdent()
        elif name == "escape":
            self.focused = False
        else:
            return False
        return True

    def keep_the_cursor_in_sight(self, screen: Screen) -> None:
        buffer = self._typist.shown()
        self._top = max(buffer.line - self._rows + 1, min(self._top, buffer.line))
        line = buffer.text[buffer.line_start : buffer.line_end]
        column = buffer.cursor - buffer.line_start
        self._left = scrolled_to(screen, _slot(self._box), line, self._left, column)


def _slot(row: Box) -> Slot:
    return Slot(row.cut_left(_GUTTER)[1].cut_right(theme.PAD)[1], _STYLE)
