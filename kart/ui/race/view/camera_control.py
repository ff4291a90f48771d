"""Moving the camera, which has only a few zooms so that their pictures can be kept."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import pygame

from kart.track.geometry.pose import Point
from kart.track.road.course import Course
from kart.ui.draw.camera import Camera, whole_table
from kart.ui.preferences import PREFERENCES

_CLOSE, _CLOSER = 0.9, 1.5
"""Theme units a millimetre."""
_CLOSE_ENOUGH = 0.84
"""At which a kart is 40 units long. A table that fits whole at this needs no other zoom."""
_EASE_TIME = 0.13
"""s. The camera follows its goal through two such lags, so it starts and stops gently."""
_FURTHEST_GLIDE = 0.8
"""Of the view's width. Further than that, it cuts."""
_OVERSCROLL = 260.0
"""mm beyond the table's edge that can be brought into view: room to pull a flick."""


class Wish(NamedTuple):
    """That a point of the table be in that part of the window."""

    point: Point
    area: pygame.Rect


class CameraControl:
    def __init__(self, course: Course, whole: bool) -> None:
        self._course = course
        self.viewport = self.framed = self.clear = pygame.Rect(0, 0, 1, 1)
        self._whole = whole_table(course, self.framed)
        self._unit = 1.0
        self._level = 0 if whole else 1
        self._span: float | None = None
        self._far = False
        self._centre = self._lead = self._goal = self._whole.centre
        self._placed = False
        self.following = True
        """Off from when the player moves the view until something new happens."""
        self.cuts = 0
        """How often the view has jumped."""

    @property
    def camera(self) -> Camera:
        return Camera(self.viewport, self._centre, self.scale)

    @property
    def at_rest(self) -> Camera:
        """The camera, once it has got to where it is going."""
        return Camera(self.viewport, self._goal, self.scale)

    @property
    def scales(self) -> list[float]:
        """Pixels a millimetre: of the whole table, and then closer."""
        whole = self._whole.scale
        close = whole if whole >= _CLOSE_ENOUGH * self._unit else _CLOSE * self._unit
        return [whole, close, max(close, _CLOSER * self._unit)]

    @property
    def scale(self) -> float:
        if self._span:
            return max(self._whole.scale, min(self.viewport.size) / self._span)
        return self.scales[0 if self._far else self._level]

    @property
    def close_up(self) -> bool:
        """Whether less than the whole table shows."""
        return self.scale > self._whole.scale

    @property
    def wants_the_whole(self) -> bool:
        """Whether the player has asked for it."""
        return self._level == 0

    @property
    def moving(self) -> bool:
        return self._centre != self._goal

    @property
    def span(self) -> float:
        """mm across the view's shorter side; infinite if the whole table shows."""
        return min(self.viewport.size) / self.scale if self.close_up else math.inf

    def fit(
        self, viewport: pygame.Rect, unit: float, framed: pygame.Rect, clear: pygame.Rect
    ) -> None:
        """The table's edges come no further in than `framed`, and nothing covers `clear`."""
        new = viewport, framed, clear, unit
        if new != (self.viewport, self.framed, self.clear, self._unit):
            self.viewport, self.framed, self.clear, self._unit = new
            self._whole, self._placed = whole_table(self._course, self.framed), False
            self._jump_to(self._bounded(self._centre))

    def show_across(self, span: float) -> None:
        """So many mm, whatever the zooms."""
        self._span = span

    def cut_to(self, point: Point) -> None:
        self._jump_to(self._bounded(point))
        self._placed = True

    def show_all(self) -> None:
        self.zoom_by(-len(self.scales))

    def zoom_by(self, steps: int, pixel: Point | None = None) -> None:
        """The point under `pixel` stays there. Without one, the view closes in on the action."""
        before, level = self.camera, self._level + steps
        # On a small table, two of the zooms are the same.
        level += steps * (level == 1 and self.scales[0] == self.scales[1])
        self._level, self._far = max(0, min(len(self.scales) - 1, level)), False
        if self.scale == before.scale:
            return
        self.cuts += 1
        self.following = pixel is None or not self.close_up
        self._placed = not self.following
        if pixel and self.close_up:
            (x, y), (u, v) = before.to_table(pixel), self.viewport.center
            centre = x - (pixel[0] - u) / self.scale, y - (pixel[1] - v) / self.scale
            self._jump_to(self._bounded(centre))
        else:
            self._jump_to(self._bounded(self._centre))

    def stand_back(self, far: bool) -> None:
        """Show the whole table for a while, whichever zoom the player has chosen."""
        before, self._far = self.scale, far
        if self.scale != before:
            self.cuts, self._placed, self.following = self.cuts + 1, False, True
            self._jump_to(self._bounded(self._centre))

    def pan(self, pixels: Point) -> None:
        """Move the table by that much."""
        scale, (x, y) = self.scale, self._centre
        self._jump_to(self._bounded((x - pixels[0] / scale, y - pixels[1] / scale), _OVERSCROLL))
        self.following = False

    def hold(self) -> None:
        self._jump_to(self._centre)

    def head_for(self, ideal: Point, wishes: list[Wish], lazily: bool) -> None:
        """For a view with `ideal` in the clear part's middle, if the wishes allow. The last wish
        comes first. A lazy camera stays where it is for as long as they are all met there.
        """
        if not self.following:
            return
        if lazily and self._placed and self.granting(self._goal, wishes) == self._goal:
            return
        (x, y), (u, v) = self.viewport.center, self.clear.center
        centre = ideal[0] + (x - u) / self.scale, ideal[1] + (y - v) / self.scale
        self._goal = self.granting(self._bounded(centre), wishes)
        far = (
            math.dist(self._goal, self._centre) * self.scale > _FURTHEST_GLIDE * self.viewport.width
        )
        if far or not self._placed:
            self.cuts += self._placed
            self._jump_to(self._goal)
        self._placed = True

    def insist_on(self, wish: Wish) -> None:
        """At once, since a fast kart outruns a camera that eases after it."""
        if self.following:
            self._centre = self.granting(self._centre, [wish])
            self._lead = self.granting(self._lead, [wish])

    def granting(self, centre: Point, wishes: Iterable[Wish]) -> Point:
        """The nearest centre at which the wishes are met, or at least the later ones."""
        (x, y), (middle, level), scale = centre, self.viewport.center, self.scale
        for (u, v), area in wishes:
            x = max(u - (area.right - middle) / scale, min(x, u + (middle - area.left) / scale))
            y = max(v - (area.bottom - level) / scale, min(y, v + (level - area.top) / scale))
        return x, y

    def update(self, seconds: float) -> None:
        share = 1 if PREFERENCES.reduce_motion else 1 - math.exp(-seconds / _EASE_TIME)
        self._lead = _towards(self._lead, self._goal, share)
        self._centre = _towards(self._centre, self._lead, share)
        if math.dist(self._centre, self._goal) * self.scale < 1:
            self._jump_to(self._goal)

    def _jump_to(self, centre: Point) -> None:
        self._centre = self._lead = self._goal = centre

    def _bounded(self, centre: Point, overscroll: float = 0) -> Point:
        """With no more of the floor in sight than lies round `framed`."""
        left, top, right, bottom = self._course.ground.table.bounds
        framed, scale = self.framed, self.scale
        across = max(0, (right - left - framed.width / scale) / 2) + overscroll
        down = max(0, (bottom - top - framed.height / scale) / 2) + overscroll
        x = self._whole.centre[0] + (self.viewport.centerx - framed.centerx) / scale
        y = self._whole.centre[1] + (self.viewport.centery - framed.centery) / scale
        return max(x - across, min(x + across, centre[0])), max(y - down, min(y + down, centre[1]))


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
