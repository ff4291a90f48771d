"""The text fields of a screen, of which one at a time is being edited."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from kart import theme
from kart.ui.draw.text.direction import as_typed, starts_right_to_left
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box
from kart.ui.widgets.gamepad import step_of
from kart.ui.widgets.screen import Align, Screen
from kart.ui.widgets.text_field import TextField
from kart.ui.widgets.typist import TEXT_EVENTS


class _Editing(NamedTuple):
    name: str
    field: TextField
    before: str
    commit: Callable[[str], object]
    on_enter: Callable[[], object] | None
    is_prose: bool
    committed: str


class Form:
    def __init__(self) -> None:
        self._editing: _Editing | None = None
        self._wanted: str | None = None
        self._next: str | None = None
        """The first field that was drawn after the one being edited. Tab leads to it."""

    def focus(self, name: str) -> None:
        """As soon as it is drawn."""
        self._wanted = name

    def is_editing(self, name: str) -> bool:
        return name == self._wanted or (self._editing is not None and self._editing.name == name)

    def handle(self, event: pygame.Event) -> bool:
        """The field gets all keys. A click elsewhere ends the editing, and goes on its way."""
        if (editing := self._editing) is None:
            return False
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else None
        if key in ("enter", "tab", "escape", "ctrl+s") and not editing.field.composing:
            self.stop(keep=key != "escape")
            if key == "tab":
                self._wanted = self._next
            if key == "enter" and editing.on_enter:
                editing.on_enter()
            return key != "ctrl+s" and not (key == "escape" and editing.on_enter)
        if editing.field.is_left_by(event) or step_of(event):
            self.stop(keep=True)
        else:
            editing.field.handle(event)
        return key is not None or event.type in TEXT_EVENTS

    def update(self, seconds: float) -> bool:
        return self._editing is not None and self._editing.field.update(seconds)

    def commit_so_far(self) -> None:
        """Prose makes sense when half typed, as a number doesn't. Esc still takes it back."""
        if (editing := self._editing) and editing.is_prose:
            self._editing = editing._replace(committed=editing.field.text)
            _commit(editing, editing.field.text)

    def stop(self, keep: bool) -> None:
        editing, self._editing, self._wanted = self._editing, None, None
        if editing:
            text = editing.field.text if keep else editing.before
            editing.field.close()
            _commit(editing, text)

    def field(
        self,
        screen: Screen,
        name: str,
        box: Box,
        text: str,
        commit: Callable[[str], object],
        longest: int = 24,
        *,
        when_empty: str = "",
        on_enter: Callable[[], object] | None = None,
        is_prose: bool = False,
    ) -> None:
        if self._wanted == name:
            field = TextField(screen, box, text, longest)
            self._editing = _Editing(
                name, field, field.text, commit, on_enter, is_prose, field.text
            )
            self._wanted = None
        if self._editing and self._editing.name == name:
            self._editing.field.draw(box)
            self._next = None
            return
        self._next = self._next or name
        hovered = screen.hotspot(name, box, partial(self.focus, name))
        screen.panel(box, theme.FIELD, outline=theme.TEXT_FAINT if hovered else theme.LIP)
        align: Align = "right" if starts_right_to_left(text) else "left"
        ink = theme.TEXT if text else theme.TEXT_FAINT
        screen.text(as_typed(text) or when_empty, box.inset(theme.GAP, 0), theme.BODY, align, ink)


def _commit(editing: _Editing, text: str) -> None:
    if text != editing.committed:
        editing.commit(text)
