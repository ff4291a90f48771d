"""The commands of a race: one table for the keyboard and the gamepad."""

from enum import Enum

import pygame

from kart.language import _, later
from kart.ui.preferences import PREFERENCES
from kart.ui.widgets import keys
from kart.ui.widgets.gamepad import GAMEPAD, PAD

_FIXED = {"", "escape", "tab", "home", "f1", "f10", "f11", "n", *"2345"}
"""These have one meaning on every screen, or answer a question."""


class KeyCommand(Enum):
    """Each has its words, its usual key and any button. The stick does the first four."""

    AIM_LEFT = later("Aim left"), "left"
    AIM_RIGHT = later("Aim right"), "right"
    HARDER = later("Harder"), "up"
    SOFTER = later("Softer"), "down"
    SPIN_LEFT = later("Spin left"), "q", "LB"
    SPIN_RIGHT = later("Spin right"), "e", "RB"
    GO = later("Go, or skip"), "space", "A"
    STEER = later("Steer"), "s", "X"
    END_TURN = later("End turn"), "enter", "Y"
    FLICK = later("Flick"), "f"
    FOUR_WHEELS = later("4 Wheels"), "w"
    PEEK = later("Peek"), "b"
    HINT = later("Hint"), "h", "R3"
    TAKE_BACK = later("Take back"), "backspace"
    RERUN = later("Replay flick"), "r"
    SKIP_BOTS = later("Skip bots"), "k"
    HORN = later("Horn"), "t", "L3"
    WHOLE_TABLE = later("Whole table"), "m", "Back"
    ZOOM_IN = later("Zoom in"), "+"
    ZOOM_OUT = later("Zoom out"), "-"

    def __init__(self, title: str, usual_key: str, button: str = "") -> None:
        self.title, self.usual_key, self.button = title, usual_key, button

    @property
    def key(self) -> str:
        return dict(PREFERENCES.keys).get(self.name.lower(), self.usual_key)

    @property
    def shortcuts(self) -> list[str]:
        return [self.key, PAD + self.button] if self.button else [self.key]

    @property
    def label(self) -> str:
        """What to press, on whatever was last used."""
        return self.button if GAMEPAD.in_use and self.button else keys.key_label(self.key)

    @property
    def repeats(self) -> bool:
        return keys.repeats(self.usual_key)


def command_of(event: pygame.Event) -> KeyCommand | None:
    """For a KEYDOWN. Shift only makes a command finer."""
    if button := getattr(event, "button", ""):
        return next((each for each in KeyCommand if each.button == button), None)
    key = keys.name_of(event).removeprefix("shift+")
    return next((each for each in KeyCommand if each.key == key), None)


def can_be_bound(key: str) -> bool:
    is_a_modifier = any(word in key for word in ("shift", "ctrl", "alt", "meta", "lock"))
    return key not in _FIXED and not is_a_modifier


def bind(command: KeyCommand, key: str) -> None:
    """A command that had that key gets this one's."""
    swap = {key: command.key, command.key: key}
    now = {each: swap.get(each.key, each.key) for each in KeyCommand}
    changed = ((each.name.lower(), key) for each, key in now.items() if key != each.usual_key)
    PREFERENCES.change("keys", tuple(changed))


def with_keys(text: str) -> str:
    """Each command's name in braces, in small letters, becomes what to press for it."""
    return text.format_map({each.name.lower(): each.label for each in KeyCommand})


def aiming_keys() -> str:
    return with_keys(
        _(
            "{aim_left} {aim_right} aim, {harder} {softer} power, "
            "{spin_left} and {spin_right} spin, {go} flicks."
        )
    )
