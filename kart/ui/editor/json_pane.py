"""The track as text, beside the table."""

from functools import lru_cache

import pygame

from kart.editor.parts import Selection
from kart.language import _
from kart.track.faults import Fault, place_of
from kart.track.places import line_of, lines_of_places
from kart.ui import theme
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.code_box import CodeBox
from kart.ui.widgets.screen import Screen

_PAUSE = 1.0
"""s without typing after which a new step to undo begins."""
_lines_of = lru_cache(maxsize=2)(lines_of_places)


def with_its_line(fault: Fault, text: str) -> str:
    if fault.line:
        return str(fault)
    return _("line {line}: {fault}").format(line=line_of(fault, _lines_of(text)), fault=fault)


class JsonPane:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self.box = CodeBox()
        self._known = ""
        """The document's text when the two were last the same."""
        self._selection: Selection = frozenset()
        self._idle, self._run = 0.0, 0

    def handle(self, event: pygame.Event, screen: Screen) -> bool:
        self._follow_the_document()
        taken = self.box.handle(event, screen)
        if self.box.buffer.text != self._known:
            self._run, self._idle = self._run + (self._idle > _PAUSE), 0.0
            self._known = self.box.buffer.text
            self._state.document.type(self._known, run=("typing", self._run))
        return taken

    def update(self, seconds: float) -> None:
        self._idle += seconds

    def draw(self, screen: Screen, box: Box) -> None:
        self._follow_the_document()
        now = self._state.document.now
        marks = {}
        if now.faults or now.selection:
            lines = _lines_of(now.text)
            chosen = [lines[p] for ref in now.selection if (p := place_of(ref.path)) in lines]
            marks = dict.fromkeys(chosen, theme.SELECTED)
            marks |= {line_of(fault, lines): theme.DANGER for fault in now.faults}
            if chosen and now.selection != self._selection and not self.box.focused:
                self.box.show_line(min(chosen))
        self._selection = now.selection
        if now.faults:
            note, box = box.cut_bottom(3 * theme.SMALL.line, theme.GAP)
            fault, line = now.faults[0], line_of(now.faults[0], _lines_of(now.text))
            screen.hotspot("json:error", note, lambda: self.box.show_line(line))
            screen.paragraph(with_its_line(fault, now.text), note, theme.SMALL, colour=theme.DANGER)
        self.box.draw(screen, box, marks)

    def _follow_the_document(self) -> None:
        if (text := self._state.document.now.text) is not self._known:
            self.box.buffer.replace_all(text)
            self._known = text
