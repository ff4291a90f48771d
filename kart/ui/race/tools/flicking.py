"""The tool for a flick, a Double Boost and a Reverse."""

import math
from dataclasses import replace

import pygame

from kart.language import _
from kart.physics.constants import FULL_TURN
from kart.rules.actions import Action, DoubleBoost, Flick, Reverse
from kart.rules.driving import CONE
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.track.pose import Point, ahead
from kart.ui.draw import marks
from kart.ui.draw.camera import Camera
from kart.ui.race.tools.pull import FULL_PULL, SLACK, Pull, can_grab
from kart.ui.race.tools.tool import LABEL_DROP, Tool
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import label
from kart.ui.widgets.screen import Screen


class FlickTool(Tool):
    def __init__(self, view: View, colour: Colour, kind: type[Action]) -> None:
        super().__init__(view, colour, kind)
        if kind is Reverse:
            self.kart = replace(self.kart, heading=self.kart.heading + 180)
        self._hovered = False
        self.pull: Pull | None = None

    @property
    def instruction(self) -> str:
        if self.pull is None:
            return self._invitation()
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
        return [ahead(self.kart.at, self.kart.heading, -SLACK - FULL_PULL)]

    def outcome(self) -> Action | str:
        flick = self.pull.flick if self.pull else None
        if flick is None or not issubclass(self.kind, Flick):
            return _("No flick. Hold the button and pull back, away from the cone.")
        return self.kind(flick.power, flick.angle, flick.spin)

    def press(self, point: Point) -> bool:
        if can_grab(self.kart, point):
            self.pull = Pull(self.kart, point)
        return self.holding

    def move(self, point: Point, fine: bool) -> None:
        self._hovered = can_grab(self.kart, point)
        if self.pull:
            self.pull.move(point, fine)

    def release(self) -> Action | str:
        outcome, self.pull = self.outcome(), None
        return outcome

    def wheel(self, notches: float, fine: bool) -> None:
        if self.pull:
            self.pull.add_spin(notches, fine)

    def draw_below(self, surface: pygame.Surface, camera: Camera) -> None:
        progress = self.view.players[self.colour].progress
        marks.draw_stretch(surface, camera, self.view.state.course, self.colour, progress)
        marks.draw_cone(surface, camera, self.colour, self.kart, strong=self.holding)
        marks.draw_glow(surface, camera, self.kart.at, lit=self._hovered)

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        marks.draw_ring(screen.surface, camera, self.colour, self.kart.at)
        if self.pull and self.pull.flick:
            marks.draw_aim(screen.surface, camera, self.kart, self.pull.flick)

    def draw_on_top(self, screen: Screen, camera: Camera) -> None:
        if self.pull is None:
            return
        flick, hand = self.pull.flick, self.pull.hand
        power = flick.power if flick else 0
        marks.draw_band(screen.surface, camera, self.colour, self.kart.at, hand, power)
        if flick:
            x, y = screen.to_units(camera.to_screen(hand))
            drop = math.copysign(LABEL_DROP, hand[1] - self.kart.y + SLACK)
            label(screen, "  ·  ".join(figures_of_a_flick(flick)), (x, y + drop), screen.box)

    def _invitation(self) -> str:
        if self.kind is Reverse:
            return _("press on your kart, pull out in front of it and let go.")
        if self.kind is DoubleBoost:
            return _("make the first of your two flicks. Right-click cancels.")
        if self.view.options[Flick].cost == 0:
            return _("flick again now, for free.")
        return _("press on your kart, pull back and let go.")


def figures_of_a_flick(flick: Flick) -> list[str]:
    figures = [f"{flick.power:.0%}"]
    if angle := round(flick.angle):
        words = _("{angle}° right") if angle > 0 else _("{angle}° left")
        figures.append(words.format(angle=abs(angle)))
    if flick.spin:
        words = _("spin {turn}° right") if flick.spin > 0 else _("spin {turn}° left")
        figures.append(words.format(turn=round(abs(flick.spin) * FULL_TURN)))
    return figures
