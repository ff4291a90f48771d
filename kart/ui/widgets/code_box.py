"""A box to type several lines in. pygame_gui's lays out all its text anew at each key."""

import bisect
import contextlib
import time
from collections.abc import Mapping

import pygame

from kart.ui import theme
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen
from kart.ui.widgets.text_buffer import TextBuffer

_STYLE = theme.CODE
_GUTTER = 38.0
_LINES_A_NOTCH = 3
_MOST_COLUMNS = 160
_DOUBLE_CLICK = 0.4
_FOR_THE_SCREEN = ("ctrl+s", "ctrl+shift+s", "ctrl+z", "ctrl+y", "ctrl+shift+z", "ctrl+o", "ctrl+w")


class CodeBox:
    def __init__(self) -> None:
        self.buffer = TextBuffer()
        self.focused = False
        self._box = Box(0, 0, 0, 0)
        self._top = self._left = 0
        """The first line and column that show."""
        self._dragging = False
        self._clicked = (0.0, 0)

    @property
    def _rows(self) -> int:
        return max(1, int(self._box.height / _STYLE.line))

    def hide(self) -> None:
        self._box, self.focused = Box(0, 0, 0, 0), False

    def show_line(self, number: int) -> None:
        """Counted from 1."""
        if not self._top < number <= self._top + self._rows:
            self._top = max(0, number - self._rows // 3)
        self._left = 0

    def handle(self, event: pygame.Event, screen: Screen) -> bool:
        over = self._box.holds(screen.pointer)
        if event.type == pygame.MOUSEWHEEL and over:
            self._top = max(0, self._top - _LINES_A_NOTCH * event.y)
            self._left = max(0, self._left + _LINES_A_NOTCH * event.x)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.focused = self._dragging = over
            if over:
                self._click(self._index_at(screen))
            return over
        if event.type == pygame.MOUSEMOTION and self._dragging and event.buttons[0]:
            self.buffer.go(self._index_at(screen), selecting=True)
        elif event.type == pygame.TEXTINPUT and self.focused:
            self.buffer.insert(event.text)
        elif event.type == pygame.KEYDOWN and self.focused:
            name = keys.name_of(event)
            if name in _FOR_THE_SCREEN or pygame.K_F1 <= event.key <= pygame.K_F12:
                return False
            self._press(name)
        else:
            self._dragging &= event.type != pygame.MOUSEBUTTONUP
            return False
        self._keep_the_cursor_in_sight(screen)
        return True

    def draw(self, screen: Screen, box: Box, marks: Mapping[int, str]) -> None:
        """`marks` tint lines, which count from 1."""
        screen.panel(box, theme.BACKGROUND, outline=theme.ACCENT if self.focused else None)
        box = self._box = box.inset(theme.TIGHT)
        lines, (first, last) = self.buffer.text.split("\n"), self.buffer.span
        self._top = min(self._top, max(0, len(lines) - self._rows))
        start = sum(map(len, lines[: self._top])) + self._top
        shown = enumerate(lines[self._top : self._top + self._rows], self._top + 1)
        with screen.clipped(box):
            for (number, line), row in zip(
                shown, box.rows(self._rows, 0, _STYLE.line), strict=False
            ):
                if number in marks:
                    screen.panel(row, theme.faded(marks[number], 0.25), corner=2)
                gutter, row = row.cut_left(_GUTTER - theme.GAP, theme.GAP)
                screen.text(str(number), gutter, theme.TINY, "right")
                if first <= start + len(line) and last >= start and self.focused:
                    left, right = (self._x(screen, line, index - start) for index in (first, last))
                    ink = theme.faded(theme.ACCENT, 0.6) if first < last else theme.TEXT
                    screen.panel(
                        Box(left, row.y, max(theme.HAIR, right - left), row.height), ink, 0
                    )
                screen.run_on(line[self._left : self._left + _MOST_COLUMNS], row, _STYLE)
                start += len(line) + 1
        if len(lines) > self._rows:
            top, height = (box.height * count / len(lines) for count in (self._top, self._rows))
            screen.panel(
                Box(box.right - 3, box.y + top, 3, max(theme.GAP, height)), theme.TEXT_FAINT
            )

    def _x(self, screen: Screen, line: str, column: int) -> float:
        shown = line[self._left : max(0, min(column, self._left + _MOST_COLUMNS))]
        return self._box.x + _GUTTER + screen.width_of(shown, _STYLE)

    def _index_at(self, screen: Screen) -> int:
        (x, y), lines = screen.pointer, self.buffer.text.split("\n")
        number = max(0, min(len(lines) - 1, self._top + int((y - self._box.y) // _STYLE.line)))
        line, columns = lines[number], range(self._left, len(lines[number]))
        column = bisect.bisect(
            columns, 2 * x, key=lambda c: self._x(screen, line, c) + self._x(screen, line, c + 1)
        )
        return sum(map(len, lines[:number])) + number + min(len(line), self._left + column)

    def _click(self, index: int) -> None:
        pygame.key.start_text_input()
        self.buffer.go(index, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        if index == self._clicked[1] and time.monotonic() - self._clicked[0] < _DOUBLE_CLICK:
            self.buffer.select_word()
            self._dragging = False
        self._clicked = time.monotonic(), index

    def _press(self, name: str) -> None:
        buffer, plain = self.buffer, name.replace("shift+", "")
        if (target := self._target(plain)) is not None:
            buffer.go(target, selecting=plain != name)
        elif plain.endswith(("backspace", "delete")):
            way = plain.replace("backspace", "left").replace("delete", "right")
            buffer.erase_to(self._target(way) or 0)
        elif plain == "enter":
            buffer.break_line()
        elif plain == "tab":
            buffer.insert("  ")
        elif plain == "escape":
            self.focused = False
        elif plain == "ctrl+a":
            buffer.anchor, buffer.cursor = 0, len(buffer.text)
        else:
            with contextlib.suppress(pygame.error, ValueError):
                self._use_the_clipboard(plain)

    def _use_the_clipboard(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+x") and self.buffer.selected:
            pygame.scrap.put_text(self.buffer.selected)
        if key == "ctrl+x":
            self.buffer.insert("")
        elif key == "ctrl+v":
            self.buffer.insert(pygame.scrap.get_text().replace("\r\n", "\n"))

    def _target(self, key: str) -> int | None:
        buffer = self.buffer
        if lines := {"up": -1, "down": 1, "page up": -self._rows, "page down": self._rows}.get(key):
            every = buffer.text.split("\n")
            number = max(0, min(len(every) - 1, buffer.line + lines))
            column = min(len(every[number]), buffer.cursor - buffer.line_start)
            return sum(map(len, every[:number])) + number + column
        return {
            "left": buffer.cursor - 1,
            "right": buffer.cursor + 1,
            "ctrl+left": buffer.word_edge(forwards=False),
            "ctrl+right": buffer.word_edge(forwards=True),
            "home": buffer.line_start,
            "end": buffer.line_end,
            "ctrl+home": 0,
            "ctrl+end": len(buffer.text),
        }.get(key)

    def _keep_the_cursor_in_sight(self, screen: Screen) -> None:
        buffer = self.buffer
        self._top = max(buffer.line - self._rows + 1, min(self._top, buffer.line))
        line, column = (
            buffer.text[buffer.line_start : buffer.line_end],
            buffer.cursor - buffer.line_start,
        )
        self._left = 0 if column < self._left else max(self._left, column - _MOST_COLUMNS + 1)
        while self._left < column and self._x(screen, line, column) > self._box.right - theme.PAD:
            self._left += max(1, (column - self._left) // 4)
