"""Telling an answer from a press that was meant for the question before."""

import math
from typing import NamedTuple

import pygame

from kart import theme
from kart.track.geometry.pose import Point
from kart.ui.widgets import keys
from kart.ui.widgets.bindings import KeyCommand, command_of

_HANDOVER_TIME = 0.3
"""s after a change of player in which nobody can have read the new question."""
_DOUBLE_PRESS_TIME = 0.3
_DOUBLE_CLICK_TIME = 0.45
_ANSWERING_KEYS = ("enter", "space", "n", *"123456789")
"""The others aim, look around or open a menu, which does no harm."""


class Asking(NamedTuple):
    about: object
    """It differs from one question to the next."""
    asked_of: str | None = None
    """None for a menu, which is for whoever opened it."""


class _Press(NamedTuple):
    what: str | Point
    """A key, or the place of a click in the theme's units."""
    time: float
    serial: int
    """Of the question that was on show."""


class PressGuard:
    """Only a change of player makes anyone wait. Otherwise it drops the second of two presses."""

    def __init__(self) -> None:
        self._now = 0.0
        self._question: Asking | None = None
        self._serial = 0
        self._player: str | None = None
        self._handed_over = -math.inf
        self._last = _Press("", -math.inf, 0)
        self._button_down_at: int | None = None
        """The serial number of the question under which the mouse button went down."""

    def let_pass(self, seconds: float) -> None:
        self._now += seconds

    def follow(self, question: Asking | None) -> None:
        """None while nothing is asked."""
        if question != self._question:
            self._question, self._serial = question, self._serial + 1
        if question and question.asked_of:
            if self._player not in (None, question.asked_of):
                self._handed_over = self._now
            self._player = question.asked_of

    def refuses(self, event: pygame.Event, pointer: Point) -> bool:
        """Whether it is a key or a click that came too soon. The pointer is in units."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._refuses_click(pointer)
        return event.type == pygame.KEYDOWN and self._refuses_key(event)

    def refuses_release(self) -> bool:
        """Whether the button has been down since before the question was asked."""
        pressed, self._button_down_at = self._button_down_at, None
        return self._question is not None and pressed not in (None, self._serial)

    def _refuses_key(self, event: pygame.Event) -> bool:
        key = keys.name_of(event)
        answers = command_of(event) in (KeyCommand.GO, KeyCommand.END_TURN)
        if key not in _ANSWERING_KEYS and not answers:
            self._last = _Press(key, self._now, self._serial)
            return False
        again = key == self._last.what and self._now - self._last.time < _DOUBLE_PRESS_TIME
        return self._is_hasty(key, again)

    def _refuses_click(self, at: Point) -> bool:
        before = self._last.what
        unmoved = not isinstance(before, str) and math.dist(before, at) < theme.CLICK_SLOP
        refused = self._is_hasty(at, unmoved and self._now - self._last.time < _DOUBLE_CLICK_TIME)
        self._button_down_at = None if refused else self._serial
        return refused

    def _is_hasty(self, what: str | Point, again: bool) -> bool:
        if self._question:
            too_soon = self._question.asked_of and self._now - self._handed_over < _HANDOVER_TIME
            if too_soon or (again and self._last.serial != self._serial):
                return True
        self._last = _Press(what, self._now, self._serial)
        return False
