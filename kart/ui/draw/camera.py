"""Which part of the table is shown where."""

from dataclasses import dataclass
from functools import cached_property

import pygame

from kart.track.geometry.pose import Point
from kart.track.road.course import Course

_SURROUND = 0.006
"""The share of the table's length that is left free round it when all of it is shown."""
_BESIDE_THE_ROAD = 0.02


@dataclass(frozen=True)
class Camera:
    viewport: pygame.Rect
    centre: Point
    """The point of the table in the middle of the viewport."""
    scale: float
    """Pixels a millimetre."""

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The pixel of the table's (0, 0). It is whole, so that panning can reuse pictures."""
        x, y = self.viewport.center
        return round(x - self.centre[0] * self.scale), round(y - self.centre[1] * self.scale)

    def to_screen(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def to_table(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale


def whole_table(course: Course, viewport: pygame.Rect) -> Camera:
    return _showing(course.ground.table.bounds, viewport, _SURROUND)


def whole_road(course: Course, viewport: pygame.Rect) -> Camera:
    return _showing(course.way.road.bounds, viewport, _BESIDE_THE_ROAD)


def _showing(bounds: tuple[float, ...], viewport: pygame.Rect, surround: float) -> Camera:
    left, top, right, bottom = bounds
    spare = 2 * surround * max(right - left, bottom - top)
    width, height = max(1, viewport.width), max(1, viewport.height)
    scale = min(width / (right - left + spare), height / (bottom - top + spare))
    return Camera(viewport, ((left + right) / 2, (top + bottom) / 2), scale)
