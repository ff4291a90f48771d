"""The dialog in which a race's keys are changed."""

from collections.abc import Callable
from functools import partial

import pygame

from kart import theme
from kart.language import _
from kart.ui.preferences import PREFERENCES
from kart.ui.widgets import keys
from kart.ui.widgets.bindings import KeyCommand, bind, can_be_bound
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW, done_button
from kart.ui.widgets.controls import button, dialog, draw_pad_button
from kart.ui.widgets.screen import Screen

_SIZE = (1080.0, 490.0)
_COLUMNS, _ROWS = 3, 7
_KEY_WIDTH, _BUTTON_WIDTH = 128.0, 46.0


class KeysDialog:
    def __init__(self, close: Callable[[], object]) -> None:
        self._close = close
        self._waiting: KeyCommand | None = None
        self._refused = False

    def draw(self, screen: Screen) -> None:
        box = dialog(screen, _("Keys and gamepad"), *_SIZE)
        done, box = box.cut_bottom(theme.BIG_BUTTON, theme.PAD)
        advice, box = box.cut_bottom(2 * theme.BODY.line, theme.GAP)
        columns = box.columns(_COLUMNS, theme.MARGIN)
        cells = (cell for each in columns for cell in each.rows(_ROWS, theme.GAP, CHOICE_ROW))
        for command, cell in zip(KeyCommand, cells, strict=False):
            self._draw_command(screen, cell, command)
        ink = theme.WARNING if self._refused else None
        screen.paragraph(self._advice(), advice, theme.BODY, "centre", ink)
        usual = partial(PREFERENCES.change, "keys", ())
        place = done.cut_left(theme.MENU_WIDTH)[0]
        button(
            screen,
            "usual_keys",
            place,
            _("Back to the usual keys"),
            usual,
            dim=not PREFERENCES.keys,
        )
        done_button(screen, done, self._close)
        screen.key_catcher = self._take if self._waiting else None

    def _draw_command(self, screen: Screen, box: Box, command: KeyCommand) -> None:
        key, rest = box.cut_left(_KEY_WIDTH, theme.GAP)
        title = _(command.title)
        words, rest = rest.cut_left(screen.width_of(title, theme.STRONG), theme.GAP)
        screen.text(title, words, theme.STRONG)
        waits, wait = command is self._waiting, partial(setattr, self, "_waiting", command)
        label = "…" if waits else keys.key_label(command.key)
        button(screen, f"key_of:{command.name.lower()}", key, label, wait, lit=waits)
        if command.button:
            draw_pad_button(screen, rest.cut_left(_BUTTON_WIDTH)[0].centre, command.button)

    def _advice(self) -> str:
        if self._refused:
            return _("That key can’t be used. Press another, or Esc to keep the old one.")
        if self._waiting:
            return _("Press the new key for “{command}”.").format(command=_(self._waiting.title))
        return _(
            "Click a key to change it. The dark labels are a gamepad’s buttons: its left stick "
            "pulls the band, its cross picks cards and buttons, and B goes back."
        )

    def _take(self, event: pygame.Event) -> None:
        key = keys.name_of(event)
        gives_up = key == "escape" or hasattr(event, "button")
        self._refused = not (gives_up or can_be_bound(key))
        if not (self._refused or event.held):
            if self._waiting and not gives_up:
                bind(self._waiting, key)
            self._waiting = None
