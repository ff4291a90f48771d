"""A gamepad's events, as ones that the screens know.

A button becomes the key that it stands for in a menu, with the button's name beside it.
"""

import contextlib
import math
from collections.abc import Iterator

import pygame
from pygame._sdl2 import controller

PAD = "pad:"
"""Before a button's name, among a control's shortcuts."""
STICK = pygame.event.custom_type()
"""Its `push` is how far the left stick is over, as a complex number of at most 1. Its `step` is
the arrow key that it stands for in a menu, if it has just been pushed that way."""
EVENTS = (
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
)

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: ("A", pygame.K_RETURN),
    pygame.CONTROLLER_BUTTON_B: ("B", pygame.K_ESCAPE),
    pygame.CONTROLLER_BUTTON_X: ("X", pygame.K_UNKNOWN),
    pygame.CONTROLLER_BUTTON_Y: ("Y", pygame.K_UNKNOWN),
    pygame.CONTROLLER_BUTTON_START: ("Start", pygame.K_ESCAPE),
    pygame.CONTROLLER_BUTTON_BACK: ("Back", pygame.K_UNKNOWN),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: ("LB", pygame.K_TAB),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: ("RB", pygame.K_TAB),
    pygame.CONTROLLER_BUTTON_LEFTSTICK: ("L3", pygame.K_UNKNOWN),
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: ("R3", pygame.K_UNKNOWN),
}
_WAYS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
}
STEP = pygame.event.custom_type()
"""The cross was pressed. Its `step` is the arrow key that it stands for."""
_FULL = 32767
_DEAD_ZONE, _LIVE_ZONE = 0.25, 0.7
"""Shares of a stick's reach. A worn one rests a fifth off centre, and few reach all the way."""
_STEP_AT, _STEP_AGAIN_UNDER = 0.6, 0.3


class Gamepad:
    """All that are plugged in act as one."""

    def __init__(self) -> None:
        self.in_use = False
        """Whether it was touched after the keyboard and the mouse."""
        self._open: dict[int, controller.Controller] = {}
        self._sticks: dict[int, complex] = {}
        self._has_stepped = False

    def wake(self) -> None:
        """Those that are plugged in then arrive as events."""
        with contextlib.suppress(pygame.error):
            controller.init()

    def translated(self, event: pygame.Event) -> Iterator[pygame.Event]:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                with contextlib.suppress(pygame.error):
                    added = controller.Controller(event.device_index)
                    self._open[added.as_joystick().get_instance_id()] = added
            case pygame.CONTROLLERDEVICEREMOVED:
                self._open.pop(event.instance_id, None)
                yield from self._moved(event.instance_id, 0)
                self.in_use = False
            case pygame.CONTROLLERBUTTONDOWN:
                self.in_use = True
                yield from _pressed(event.button)
            case pygame.CONTROLLERAXISMOTION:
                stick, value = self._sticks.get(event.instance_id, 0j), event.value / _FULL
                if event.axis == pygame.CONTROLLER_AXIS_LEFTX:
                    yield from self._moved(event.instance_id, complex(value, stick.imag))
                elif event.axis == pygame.CONTROLLER_AXIS_LEFTY:
                    yield from self._moved(event.instance_id, complex(stick.real, value))

    def _moved(self, pad: int, stick: complex) -> Iterator[pygame.Event]:
        before, self._sticks[pad] = _push_of(self._sticks.get(pad, 0j)), stick
        if (push := _push_of(stick)) != before:
            steps = abs(push) > _STEP_AT and not self._has_stepped
            self._has_stepped = (steps or self._has_stepped) and abs(push) > _STEP_AGAIN_UNDER
            self.in_use = True
            yield pygame.Event(STICK, push=push, step=_way_of(push) * steps)


def step_of(event: pygame.Event) -> str:
    """The way in which it moves the focus; empty if it doesn't."""
    return str(event.step) if event.type in (STEP, STICK) else ""


def _pressed(button: int) -> Iterator[pygame.Event]:
    if button in _WAYS:
        yield pygame.Event(STEP, step=_WAYS[button])
    elif button in _BUTTONS:
        name, key = _BUTTONS[button]
        mod = pygame.KMOD_SHIFT * (name == "LB")
        yield pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=mod, held=False, button=name)


def _push_of(stick: complex) -> complex:
    share = min(1, (abs(stick) - _DEAD_ZONE) / _LIVE_ZONE)
    return stick / abs(stick) * share if share > 0 else 0j


def _way_of(push: complex) -> str:
    quarter = round(math.atan2(push.imag, push.real) / (math.pi / 2))
    return ("right", "down", "left", "up")[quarter % 4]


GAMEPAD = Gamepad()
