"""The track as text, beside the table."""

from functools import lru_cache

import pygame
from pygments.lexer import Lexer
from pygments.lexers.data import JsonLexer
from pygments.token import Token, is_token_subtype

from kart import theme
from kart.editor.edits import parts
from kart.editor.edits.edits import telling_why_not
from kart.editor.edits.parts import Selection
from kart.language import _
from kart.track.file.json_positions import line_of, lines_of_places, reading_after
from kart.track.model.faults import Fault, place_of
from kart.ui.editor.panes.completing import Completing
from kart.ui.editor.panes.find_bar import FindBar
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.code_box import CodeBox
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.excerpt import Inks
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_PAUSE = 1.0
"""s without typing after which a new step to undo begins."""
_INKS = {
    Token.Name: theme.CODE_KEY,
    Token.Literal.String: theme.CODE_TEXT,
    Token.Literal.Number: theme.CODE_NUMBER,
    Token.Keyword: theme.CODE_WORD,
    Token.Comment: theme.TEXT_FAINT,
}
_LEXER: Lexer = JsonLexer()
_lines_of = lru_cache(maxsize=2)(lines_of_places)


@lru_cache(maxsize=256)
def inks_of(line: str) -> Inks:
    return tuple(
        (start, start + len(text), ink)
        for start, kind, text in _LEXER.get_tokens_unprocessed(line + "\n")
        for family, ink in _INKS.items()
        if is_token_subtype(kind, family)
    )


def with_its_line(fault: Fault, text: str) -> str:
    if fault.line:
        return str(fault)
    return _("line {line}: {fault}").format(line=line_of(fault, _lines_of(text)), fault=fault)


class JsonPane:
    def __init__(self, state: EditorState, form: Form) -> None:
        self._state = state
        self.box = CodeBox(inks_of)
        self._completing = Completing(self.box)
        self._finding = FindBar(state, self.box, form)
        self._known = ""
        """The document's text when the two were last the same."""
        self._selection: Selection = frozenset()
        self._idle, self._run = 0.0, 0

    def handle(self, event: pygame.Event, screen: Screen) -> bool:
        self._follow_the_document()
        cursor = self.box.buffer.cursor
        taken = self._completing.handle(event, screen) or self.box.handle(event, screen)
        self._completing.follow(event)
        if self.box.buffer.text != self._known:
            self._run, self._idle = self._run + (self._idle > _PAUSE), 0.0
            self._known = self.box.buffer.text
            self._state.document.type(self._known, run=("typing", self._run))
            self._follow_the_document()
        elif taken and (cursor != self.box.buffer.cursor or event.type == pygame.MOUSEBUTTONDOWN):
            self._select_under_the_cursor()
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
                self.box.buffer.go(self.box.buffer.start_of_line(min(chosen) - 1))
        self._selection = now.selection
        if now.faults:
            note, box = box.cut_bottom(3 * theme.SMALL.line, theme.GAP)
            fault, line = now.faults[0], line_of(now.faults[0], _lines_of(now.text))
            screen.hotspot("json:error", note, lambda: self.box.show_line(line))
            screen.paragraph(with_its_line(fault, now.text), note, theme.SMALL, colour=theme.DANGER)
        row, box = box.cut_top(theme.SIDE_BUTTON, theme.TIGHT)
        tidy = Command(
            "json:format",
            _("Format"),
            self._tidy,
            ["ctrl+shift+f"],
            _("Lay it out as a save would."),
        )
        draw_commands(screen, row, [self._finding.command(), tidy])
        self.box.draw(screen, self._finding.draw(screen, box), marks)
        self._completing.draw(screen)

    def _tidy(self) -> None:
        with telling_why_not(self._state.tell):
            self._state.document.tidy()

    def _select_under_the_cursor(self) -> None:
        """In the margin of a line or past its last comma, it is what the line holds."""
        state, buffer = self._state, self.box.buffer
        if state.document.now.faults or not self.box.focused:
            return
        line_end = len(buffer.text[: buffer.line_end].rstrip(", "))
        path = reading_after(buffer.text[: min(buffer.cursor, line_end)]).path
        track = state.document.track
        owner = parts.owner_of(track, place_of(path))
        if (selection := frozenset([owner] if owner else [])) != state.document.selection:
            state.document.select(selection)
            if owner:
                state.view.look_at(parts.points_at(track, owner)[0])

    def _follow_the_document(self) -> None:
        if (text := self._state.document.now.text) is not self._known:
            self.box.buffer.replace_all(text)
            self._known = text
