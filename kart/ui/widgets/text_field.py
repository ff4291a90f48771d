"""A line of text being edited."""

import pygame

from kart import theme
from kart.ui.draw.text.direction import starts_right_to_left
from kart.ui.draw.text.letters import on_one_line
from kart.ui.widgets.box import Box
from kart.ui.widgets.excerpt import Excerpt, Slot, scrolled_to
from kart.ui.widgets.screen import Screen
from kart.ui.widgets.text_buffer import TextBuffer
from kart.ui.widgets.typist import Typist

_BLINK = 0.53
"""s for which the caret shows, and then doesn't."""


class TextField:
    """Made when a field is clicked, and closed when the editing ends."""

    def __init__(self, screen: Screen, box: Box, text: str, longest: int) -> None:
        self._screen, self._box = screen, box
        self._buffer = TextBuffer(on_one_line(text), longest)
        self._buffer.select_all()
        self._typist = Typist(self._buffer, _as_one_line)
        self._first = 0
        """The first index that shows."""
        self._idle = 0.0

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def composing(self) -> bool:
        return bool(self._typist.composing)

    @property
    def _caret_is_lit(self) -> bool:
        return self._idle % (2 * _BLINK) < _BLINK

    def is_left_by(self, event: pygame.Event) -> bool:
        """Whether the event is a click somewhere else."""
        clicked = event.type == pygame.MOUSEBUTTONDOWN
        return clicked and not self._box.holds(self._screen.to_units(event.pos))

    def handle(self, event: pygame.Event) -> None:
        if self._typist.handle(event, self._pointed_at, starts_right_to_left(self.text)):
            self._idle = 0.0

    def update(self, seconds: float) -> bool:
        """True if the picture changes."""
        was_lit = self._caret_is_lit
        self._idle += seconds
        return was_lit != self._caret_is_lit

    def draw(self, box: Box) -> None:
        screen, shown, self._box = self._screen, self._typist.shown(), box
        screen.panel(box, theme.FIELD, outline=theme.ACCENT, thickness=2.5)
        screen.typing_area(box)
        slot = self._slot(shown.text)
        self._first = scrolled_to(screen, slot, shown.text, self._first, shown.cursor)
        excerpt = Excerpt(screen, slot, shown.text, self._first)
        with screen.clipped(box.inset(theme.TIGHT, theme.HAIR)):
            excerpt.draw_selection(*shown.span)
            excerpt.draw_text()
            excerpt.draw_caret(shown.cursor, len(self._typist.composing), self._caret_is_lit)

    def close(self) -> None:
        self._typist.stop_composing()

    def _slot(self, text: str) -> Slot:
        box = self._box.inset(theme.GAP, 0).centred(height=theme.BODY.line)
        return Slot(box, theme.BODY, starts_right_to_left(text))

    def _pointed_at(self) -> int:
        excerpt = Excerpt(self._screen, self._slot(self.text), self.text, self._first)
        return excerpt.index_at(self._screen.pointer[0])


def _as_one_line(text: str) -> str:
    """What is copied from elsewhere often ends in a line break."""
    return on_one_line(text.replace("\r\n", "\n").strip("\n"))
