"""Finding and replacing in the JSON. It goes by the letters as typed, whatever their case."""

import re
from functools import partial

from kart import theme
from kart.editor.edits.edits import Refused, telling_why_not
from kart.language import _, ngettext
from kart.track.file.text import MAX_BYTES
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.code_box import CodeBox
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.fitted import draw_fitted
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_LONGEST = 200


class FindBar:
    def __init__(self, state: EditorState, box: CodeBox, form: Form) -> None:
        self._state, self._box, self._form = state, box, form
        self._open = self._moved = False
        self._old = self._new = ""
        self._is_fresh = False
        """Whether the match that is selected was found by typing, and not yet stepped from."""

    @property
    def _spans(self) -> list[tuple[int, int]]:
        sought = self._box.sought
        return [match.span() for match in sought.finditer(self._box.buffer.text)] if sought else []

    def command(self) -> Command:
        action = self._close if self._open else self._start
        return Command("json:find", _("Find and replace"), action, lit=self._open, tip="Ctrl+F")

    def draw(self, screen: Screen, box: Box) -> Box:
        """Returns what is left of the box."""
        screen.shortcut("find", self._start, ["ctrl+f", "ctrl+h"])
        if not self._open:
            return box
        screen.shortcut("find:close", self._close, ["escape"])
        first, box = box.cut_top(theme.SIDE_BUTTON, theme.TIGHT)
        second, box = box.cut_top(theme.SIDE_BUTTON, theme.TIGHT)
        (old, steps), (new, changes) = (row.columns(2, theme.TIGHT) for row in (first, second))
        field = partial(self._form.field, screen, longest=_LONGEST, is_prose=True)
        field("find:old", old, self._old, self._seek, when_empty=_("Find…"), on_enter=self._enter)
        field(
            "find:new",
            new,
            self._new,
            partial(setattr, self, "_new"),
            when_empty=_("Replace with…"),
        )
        count, steps = steps.columns(2, theme.TIGHT)
        spans, span = self._spans, self._box.buffer.span
        screen.text(
            f"{spans.index(span) + 1 if span in spans else 0} / {len(spans)}",
            count,
            theme.SMALL,
            "centre",
        )
        back = Command("find:back", "↑", partial(self._step, -1))
        draw_commands(
            screen,
            steps,
            [back, Command("find:on", "↓", partial(self._step, 1), ["f3"], _("The next one."))],
        )
        one = Command("find:replace", _("Replace"), self._replace)
        draw_fitted(
            screen, changes, [one, Command("find:all", _("Replace all"), self._replace_all)]
        )
        if self._moved:
            self._box.keep_the_cursor_in_sight(screen)
        self._moved = False
        return box

    def _start(self) -> None:
        selected = self._box.buffer.selected
        self._open, self._box.focused = True, False
        self._seek(selected[:_LONGEST] if selected and "\n" not in selected else self._old)
        self._form.focus("find:old")

    def _close(self) -> None:
        self._open, self._box.sought, self._box.focused = False, None, True

    def _seek(self, text: str) -> None:
        self._old = text
        self._box.sought = re.compile(re.escape(text), re.IGNORECASE) if text else None
        self._step(0)
        self._is_fresh = True

    def _enter(self) -> None:
        self._step(0 if self._is_fresh else 1)
        self._form.focus("find:old")

    def _step(self, way: int) -> None:
        """To the next match or the one before; with 0, one at the cursor will do."""
        buffer, spans = self._box.buffer, self._spans
        here = buffer.span[0] + (way > 0 and buffer.span in spans)
        before, after = [s for s in spans if s[0] < here], [s for s in spans if s[0] >= here]
        if spans:
            buffer.anchor, buffer.cursor = (after + before)[-1 if way < 0 else 0]
        self._moved, self._is_fresh = bool(spans), False

    def _replace(self) -> None:
        buffer = self._box.buffer
        if buffer.span in self._spans:
            buffer.insert(self._new)
            self._state.document.type(buffer.text)
        self._step(0)

    def _replace_all(self) -> None:
        text, count = self._box.buffer.text, len(self._spans)
        with telling_why_not(self._state.tell):
            if len(text) + count * (len(self._new) - len(self._old)) > MAX_BYTES:
                raise Refused(_("the file is larger than the limit of 2 MB"))
            if self._box.sought:
                self._state.document.type(self._box.sought.sub(lambda _match: self._new, text))
            self._state.tell(
                ngettext("{n} was replaced.", "{n} were replaced.", count).format(n=count)
            )
