"""Naming keys so that shortcuts work on any keyboard layout."""

import pygame

from kart.ui.language import _

_TOP_ROW = {pygame.KSCAN_1 + index: str(index + 1) for index in range(9)}
_KEYPAD = {pygame.KSCAN_KP_1 + index: str(index + 1) for index in range(9)}
_NAMED = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_SPACE: "space",
    pygame.K_HOME: "home",
    pygame.K_KP_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_MINUS: "-",
}


def name_of(event: pygame.Event) -> str:
    """Letters go by what is printed on the key; digits by place, as AZERTY has them shifted."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI):
        return ""
    if event.key == pygame.K_MINUS:
        return "-"
    by_place = _TOP_ROW.get(event.scancode) or _KEYPAD.get(event.scancode)
    return by_place or _NAMED.get(event.key) or pygame.key.name(event.key)


def key_label(name: str) -> str:
    """As the key is printed."""
    printed = {
        "escape": _("Esc"),
        "enter": _("Enter"),
        "space": _("Space"),
        "backspace": _("Backspace"),
    }
    return printed.get(name, name.title())
