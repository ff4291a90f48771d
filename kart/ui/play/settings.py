"""The settings, as a dialog over any screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from kart import theme
from kart.language import LANGUAGES, _
from kart.ui.play.keys_dialog import KeysDialog
from kart.ui.preferences import PREFERENCES, SCALES, VOLUMES, Gesture, Pace
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW, choices, done_button, named_row, switch
from kart.ui.widgets.controls import button, dialog
from kart.ui.widgets.screen import Screen

_SIZE = (800.0, 476.0)
_LABEL = 180.0
_ROW_GAP = 18.0
_MUTE_WIDTH = 246.0


class SettingsDialog:
    def __init__(self, close: Callable[[], object]) -> None:
        self._close = close
        self._keys: KeysDialog | None = None

    def draw(self, screen: Screen) -> None:
        if self._keys:
            self._keys.draw(screen)
        else:
            _draw_settings(screen, self._show_the_keys, self._close)

    def _show_the_keys(self) -> None:
        self._keys = KeysDialog(partial(setattr, self, "_keys", None))


def _draw_settings(
    screen: Screen, show_keys: Callable[[], object], close: Callable[[], object]
) -> None:
    done, box = dialog(screen, _("Settings"), *_SIZE).cut_bottom(theme.BIG_BUTTON)
    language, volume, pace, scale, gesture = box.rows(5, _ROW_GAP, CHOICE_ROW)
    _choice(screen, language, "language", _("Language"), {"": _("As the system"), **LANGUAGES})
    mute, steps = named_row(screen, volume, _("Volume"), _LABEL).cut_right(_MUTE_WIDTH, theme.PAD)
    _draw_volume(screen, steps)
    _switch(screen, mute, "muted", _("Mute (F10)"))
    paces = {Pace.CALM: _("Calm"), Pace.BRISK: _("Brisk"), Pace.FAST: _("Very fast")}
    _choice(screen, pace, "pace", _("The bots’ karts"), paces)
    scales = {each: _("{power}%").format(power=each) for each in SCALES}
    _choice(screen, scale, "scale", _("Interface size"), scales)
    gestures = {Gesture.PULL: _("Pulling back"), Gesture.SWIPE: _("Swiping")}
    _choice(screen, gesture, "gesture", _("Flick by"), gestures)
    box = box.cut_top(gesture.bottom - box.y, theme.GAP)[1]
    about, box = box.cut_top(2 * theme.SMALL.line, theme.GAP)
    screen.paragraph(_how_to_flick(), about.cut_left(_LABEL, theme.GAP)[1], theme.SMALL)
    full, calm = box.cut_top(theme.LIST_ROW)[0].columns(2, theme.PAD)
    _switch(screen, full, "full_screen", _("Full screen (F11)"))
    _switch(screen, calm, "reduce_motion", _("Reduce motion"))
    screen.explain("reduce_motion", _("No gliding camera, sparks, blasts or flying cards."))
    button(screen, "keys", done.cut_left(_MUTE_WIDTH)[0], _("Keys and gamepad"), show_keys)
    done_button(screen, done, close)


def _how_to_flick() -> str:
    if PREFERENCES.gesture is Gesture.PULL:
        return _("Press on the kart, pull back and let go, as with a catapult.")
    return _(
        "Hold the button and swipe through the kart. Speed gives power, and striking off "
        "centre gives spin."
    )


def _draw_volume(screen: Screen, box: Box) -> None:
    """A staircase of bars, and the number, between a minus and a plus."""
    volume = PREFERENCES.volume
    less, box = box.cut_left(theme.BIG_BUTTON, theme.PAD)
    more, box = box.cut_right(theme.BIG_BUTTON)
    for cell, name, sign, step in ((less, "less", "−", -1), (more, "more", "+", 1)):
        allowed = volume + step in VOLUMES
        change = partial(_set_volume, volume + step * allowed)
        button(screen, f"volume:{name}", cell, sign, change, dim=not allowed, style=theme.HEADING)
    number, bars = box.cut_right(theme.BIG_BUTTON)
    screen.text(str(volume), number, theme.HEADING, "centre")
    for level, cell in enumerate(bars.inset(0, 2).columns(VOLUMES[-1], theme.TIGHT), 1):
        bar = cell.cut_bottom(cell.height * (level + 2) / (VOLUMES[-1] + 2))[0]
        screen.panel(bar, theme.ACCENT if level <= volume else theme.BUTTON_OFF, theme.TIGHT)


def _set_volume(volume: int) -> None:
    PREFERENCES.change("volume", volume)
    SPEAKER.play("bonus")


def _choice(screen: Screen, row: Box, name: str, text: str, labels: Mapping[Any, str]) -> None:
    row, choose = named_row(screen, row, text, _LABEL), partial(PREFERENCES.change, name)
    choices(screen, name, row, labels, getattr(PREFERENCES, name), choose)


def _switch(screen: Screen, box: Box, name: str, text: str) -> None:
    switch(screen, name, box, text, getattr(PREFERENCES, name), partial(PREFERENCES.change, name))
