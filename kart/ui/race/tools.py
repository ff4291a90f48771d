"""What the pointer does on the table. Each tool turns a gesture into an action."""

import math
from dataclasses import replace
from typing import Protocol

import pygame

from kart.match.refusal import IllegalAction
from kart.physics.constants import FULL_TURN
from kart.rules.actions import Action, Steer
from kart.rules.driving import CONE
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.track.pose import Point, Pose, ahead, bearing
from kart.ui import theme
from kart.ui.draw import marks
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import draw_figures, figures_of
from kart.ui.language import _
from kart.ui.race.pull import FULL_PULL, SLACK, Pull, can_grab
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import label
from kart.ui.widgets.screen import Screen

_GHOST = 0.85
_LABEL_DROP = 34.0
"""Theme units from the pointer to the figures that go with it."""


class Tool(Protocol):
    """Made afresh for each decision. Points are on the table."""

    @property
    def instruction(self) -> str: ...

    @property
    def holding(self) -> bool:
        """Whether a gesture is under way."""
        return False

    @property
    def needs_room(self) -> list[Point]:
        """Points that the pointer must be able to reach."""
        return []

    def press(self, point: Point) -> bool:
        """False if there is nothing for the tool there."""

    def move(self, point: Point, fine: bool) -> None: ...

    def release(self) -> Action | str | None:
        """The action; or why there is none."""

    def wheel(self, notches: float, fine: bool) -> None:
        return

    def draw_below(self, surface: pygame.Surface, camera: Camera) -> None:
        """Under the pieces."""

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None: ...


class FlickTool(Tool):
    def __init__(self, view: View, colour: Colour) -> None:
        self._view, self._colour = view, colour
        self._kart = view.poses[colour]
        self._hovered = False
        self.pull: Pull | None = None

    @property
    def instruction(self) -> str:
        if self.pull is None:
            return _("press on your kart, pull back and let go.")
        if self.pull.flick is None:
            return _("pull back, away from where you want to go.")
        if abs(self.pull.angle) > CONE:
            return _("that is the edge of the cone. To turn further, Steer first.")
        return _("let go to flick. Wheel: spin. Shift: fine. Right-click cancels.")

    @property
    def holding(self) -> bool:
        return self.pull is not None

    @property
    def wants_more(self) -> bool:
        """Whether a pull is under way, and short of full power."""
        return self.pull is not None and (self.pull.flick is None or self.pull.flick.power < 1)

    @property
    def needs_room(self) -> list[Point]:
        return [ahead(self._kart.at, self._kart.heading, -SLACK - FULL_PULL)]

    def press(self, point: Point) -> bool:
        if can_grab(self._kart, point):
            self.pull = Pull(self._kart, point)
        return self.holding

    def move(self, point: Point, fine: bool) -> None:
        self._hovered = can_grab(self._kart, point)
        if self.pull:
            self.pull.move(point, fine)

    def release(self) -> Action | str | None:
        pull, self.pull = self.pull, None
        if pull is None:
            return None
        return pull.flick or _("No flick. Hold the button and pull back behind the kart.")

    def wheel(self, notches: float, fine: bool) -> None:
        if self.pull:
            self.pull.add_spin(notches, fine)

    def draw_below(self, surface: pygame.Surface, camera: Camera) -> None:
        progress = self._view.players[self._colour].progress
        marks.draw_stretch(surface, camera, self._view.state.course, self._colour, progress)
        marks.draw_cone(surface, camera, self._colour, self._kart, strong=self.holding)
        marks.draw_ring(surface, camera, self._colour, self._kart.at, lit=self._hovered)
        if self.pull:
            power = self.pull.flick.power if self.pull.flick else 0
            marks.draw_band(surface, camera, self._colour, self._kart.at, self.pull.hand, power)

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        if self.pull is None or (flick := self.pull.flick) is None:
            return
        marks.draw_aim(screen.surface, camera, self._kart, flick)
        figures = [f"{flick.power:.0%}", f"{round(flick.angle):+d}°"]
        if flick.spin:
            turn = round(abs(flick.spin) * FULL_TURN)
            words = _("spin {turn}° right") if flick.spin > 0 else _("spin {turn}° left")
            figures.append(words.format(turn=turn))
        x, y = screen.to_units(camera.to_screen(self.pull.hand))
        drop = math.copysign(_LABEL_DROP, self.pull.hand[1] - self._kart.y + SLACK)
        label(screen, "  ·  ".join(figures), (x, y + drop), table)


class SteerTool(Tool):
    def __init__(self, view: View, colour: Colour) -> None:
        self._view, self._colour = view, colour
        self._kart = view.poses[colour]
        self._action = Steer(self._kart.heading)
        self._pressed = False

    @property
    def instruction(self) -> str:
        return _("point where the kart should face, and click. Right-click cancels.")

    @property
    def holding(self) -> bool:
        return self._pressed

    def press(self, point: Point) -> bool:
        self.move(point, fine=False)
        self._pressed = True
        return True

    def move(self, point: Point, fine: bool) -> None:
        if point != self._kart.at:
            self._action = Steer(bearing(self._kart.at, point))

    def release(self) -> Action | None:
        pressed, self._pressed = self._pressed, False
        return self._action if pressed else None

    def draw_below(self, surface: pygame.Surface, camera: Camera) -> None:
        progress = self._view.players[self._colour].progress
        marks.draw_stretch(surface, camera, self._view.state.course, self._colour, progress)
        if pose := self._outcome():
            marks.draw_cone(surface, camera, self._colour, pose, strong=True)
        marks.draw_ring(surface, camera, self._colour, self._kart.at, lit=True)

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        if pose := self._outcome():
            ghost = figures_of(self._view.state.course, {self._colour: pose})[self._colour]
            draw_figures(screen.surface, camera, [replace(ghost, opacity=_GHOST)])
            marks.draw_pointer(screen.surface, camera, pose)
        else:
            x, y = screen.pointer
            label(screen, _("No room to face that way"), (x, y + _LABEL_DROP), table, theme.DANGER)

    def _outcome(self) -> Pose | None:
        try:
            return self._view.after(self._action).poses[self._colour]
        except IllegalAction:
            return None
