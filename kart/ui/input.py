"""The window's events, made ready for the scenes, and what the system is told in return."""

import contextlib
import math
from collections.abc import Iterator

import pygame

from kart.ui.widgets import gamepad, keys
from kart.ui.widgets.bindings import command_of
from kart.ui.widgets.gamepad import GAMEPAD

_KEY_REPEAT = (350, 35)
"""ms until a held key repeats, and between repeats."""
_ROUNDING = 1e-4
"""Of a step of the wheel. Ten tenths must make one."""


class Input:
    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._held: set[int] = set()
        self._scrolled_x = self._scrolled_y = 0.0
        """Less than a step of the wheel, not yet passed on."""
        self._i_beam = False
        self._caret: pygame.Rect | None = None
        pygame.key.set_repeat(*_KEY_REPEAT)

    @property
    def _density(self) -> float:
        """On a high-density screen, the system counts in points and the picture in pixels."""
        return self._window.get_surface().width / max(1, self._window.size[0])

    def events(self) -> Iterator[pygame.Event]:
        """A KEYDOWN gains `held`, which is true for a repeat."""
        for event in pygame.event.get():
            if event.type in gamepad.EVENTS:
                yield from GAMEPAD.translated(event)
                continue
            GAMEPAD.in_use &= event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
            if event.type == pygame.KEYDOWN:
                event.held = event.key in self._held
                if event.held and not _may_repeat(event):
                    continue
                self._held.add(event.key)
            elif event.type == pygame.KEYUP:
                self._held.discard(event.key)
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._held.clear()
            elif event.type == pygame.MOUSEWHEEL:
                event.x, self._scrolled_x = _whole_steps(self._scrolled_x, event.precise_x)
                event.y, self._scrolled_y = _whole_steps(self._scrolled_y, event.precise_y)
            elif hasattr(event, "pos"):
                density = self._density
                event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
            yield event

    def shape_the_pointer(self, i_beam: bool) -> None:
        if i_beam != self._i_beam:
            self._i_beam = i_beam
            with contextlib.suppress(pygame.error):
                shape = pygame.SYSTEM_CURSOR_IBEAM if i_beam else pygame.SYSTEM_CURSOR_ARROW
                pygame.mouse.set_cursor(shape)

    def place_the_caret(self, caret: pygame.Rect) -> None:
        """An input method shows its suggestions beside it."""
        if caret != self._caret:
            self._caret, density = caret, self._density
            pygame.key.set_text_input_rect([round(length / density) for length in caret])


def _may_repeat(event: pygame.Event) -> bool:
    command = command_of(event)
    return keys.repeats_in_text(keys.name_of(event)) or bool(command and command.repeats)


def _whole_steps(left_over: float, scrolled: float) -> tuple[int, float]:
    """And what is left over now. Turning back starts afresh."""
    total = scrolled if left_over * scrolled < 0 else left_over + scrolled
    steps = math.trunc(total + math.copysign(_ROUNDING, total))
    return steps, total - steps
