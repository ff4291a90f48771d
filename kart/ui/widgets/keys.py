"""Naming keys so that shortcuts work on any keyboard layout."""

import pygame

from kart.language import _

_TOP_ROW = {pygame.KSCAN_1 + index: str(index + 1) for index in range(9)}
_KEYPAD = {pygame.KSCAN_KP_1 + index: str(index + 1) for index in range(9)}
_MOVES = ("left", "right", "up", "down", "home", "end", "page up", "page down", "tab")
_NAMED = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_MINUS: "-",
}
_SIGNS = ("+", "-")
_ARROWS = ("left", "right", "up", "down")
_HARMLESS = {
    *_ARROWS,
    *(f"ctrl+{arrow}" for arrow in _ARROWS),
    *("page up", "page down", "tab", "q", "e", *_SIGNS, "ctrl+z", "ctrl+y"),
}
"""They aim, scroll, zoom, or step through the editor's history."""
_ERASING = {"backspace", "delete", "ctrl+backspace", "ctrl+delete"}


def name_of(event: pygame.Event) -> str:
    """Such as "s", "ctrl+shift+z" or "shift+left". The Command key is "ctrl" too.

    Letters go by what is printed on the key; digits by place, as AZERTY has them shifted.
    Plus and minus go by what the key types, as many layouts have them among the digits.
    """
    if event.mod & pygame.KMOD_ALT:
        return ""
    ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    by_place = _TOP_ROW.get(event.scancode) or _KEYPAD.get(event.scancode)
    name = by_place or _NAMED.get(event.key) or pygame.key.name(event.key)
    if (typed := getattr(event, "unicode", "")) in _SIGNS:
        name = typed
    elif event.key == pygame.K_MINUS:
        name = "-"
    elif not (name and name.isascii()) and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        # With another alphabet, shortcuts are where they are on QWERTY.
        name = chr(ord("a") + event.scancode - pygame.KSCAN_A)
    shift = bool(event.mod & pygame.KMOD_SHIFT) and (ctrl or name in _MOVES)
    return "ctrl+" * ctrl + "shift+" * shift + name


def repeats(name: str) -> bool:
    """Whether holding it may press a button again. Enter would answer question after question."""
    return name.replace("shift+", "") in _HARMLESS


def repeats_in_text(name: str) -> bool:
    return repeats(name) or name.replace("shift+", "") in _ERASING


def key_label(name: str) -> str:
    """As the key is printed."""
    printed = {
        "escape": _("Esc"),
        "enter": _("Enter"),
        "space": _("Space"),
        "backspace": _("Backspace"),
        "delete": _("Del"),
        "home": _("Home"),
        **dict(zip(_ARROWS, "←→↑↓", strict=True)),
    }
    return printed.get(name, name.title())
