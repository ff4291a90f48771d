"""The window's events, made ready for the scenes."""

from collections.abc import Iterator

import pygame

from kart.ui.widgets import keys

_KEY_REPEAT = (350, 35)
"""ms until a held key repeats, and between repeats."""
_REPEATING = (
    "left",
    "right",
    "up",
    "down",
    "delete",
    "backspace",
    "tab",
    "q",
    "e",
    "ctrl+z",
    "ctrl+y",
)
"""A held Enter must not answer one question after another."""


class Input:
    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._held: set[int] = set()
        pygame.key.set_repeat(*_KEY_REPEAT)

    def events(self) -> Iterator[pygame.Event]:
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN:
                if (
                    event.key in self._held
                    and keys.name_of(event).replace("shift+", "") not in _REPEATING
                ):
                    continue
                self._held.add(event.key)
            elif event.type == pygame.KEYUP:
                self._held.discard(event.key)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._held.clear()
            elif hasattr(event, "pos"):
                # On a high-density screen, the pointer counts in points and the picture in pixels.
                density = self._window.get_surface().width / max(1, self._window.size[0])
                event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
            yield event
