"""The ground that a solid thing covers, as a few convex shapes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.pose import Point, Pose

TOUCHING = 0.15
"""mm. Shapes that overlap by less are only touching: physics leaves about 0.1 in a pile."""


@dataclass(frozen=True)
class Shape:
    """All that lies within `radius` of the convex hull of `points`.

    One point makes a disc, two a stick with round ends, more a polygon with round corners.
    """

    points: tuple[Point, ...]
    radius: float

    def placed(self, pose: Pose) -> "Shape":
        return Shape(tuple(pose.to_table(point) for point in self.points), self.radius)

    def scaled(self, along: float, across: float) -> "Shape":
        """Stretched about the origin. A rectangle keeps its round corners, and stays one."""
        radius = self.radius * min(along, across)
        xs, ys = zip(*self.points, strict=True)
        if (len(xs), len(set(xs)), len(set(ys)), sum(set(ys))) != (4, 2, 2, 0):
            return Shape(tuple((x * along, y * across) for x, y in self.points), radius)
        return rectangle(
            (max(xs) - min(xs) + 2 * self.radius) * along,
            (max(ys) - min(ys) + 2 * self.radius) * across,
            corner=radius,
            x=(max(xs) + min(xs)) / 2 * along,
        )

    @cached_property
    def core(self) -> BaseGeometry:
        return _hull(self.points)

    @cached_property
    def area(self) -> BaseGeometry:
        return self.core.buffer(self.radius)

    def gap(self, other: "Shape") -> float:
        """mm between the two; negative if they overlap."""
        apart = float(self.core.distance(other.core))
        # Two sharp shapes have no rims whose overlap would show.
        if apart == 0 and self.radius + other.radius <= TOUCHING:
            shared = self.core.intersection(other.core)
            apart = -2 * shared.area / (shared.length or 1)
        return apart - self.radius - other.radius

    def overlaps(self, other: "Shape") -> bool:
        return self.gap(other) < -TOUCHING

    def no_go_area(self, mover: "Shape", gap: float) -> BaseGeometry:
        """Where the origin of `mover` would bring it within `gap` of this shape."""
        corners = [(x - u, y - v) for x, y in self.points for u, v in mover.points]
        return _hull(corners).buffer(self.radius + mover.radius + gap)


def _hull(points: Sequence[Point]) -> BaseGeometry:
    """A line through them is much quicker to make than a set of them."""
    return shapely.convex_hull(shapely.linestrings([points[0], *points]))


Footprint = tuple[Shape, ...]


def disc(radius: float) -> Shape:
    return Shape(((0.0, 0.0),), radius)


def rectangle(length: float, width: float, corner: float = 1.0, x: float = 0.0) -> Shape:
    """A rectangle along the x axis, centred at `x`, with rounded corners."""
    along, across = length / 2 - corner, width / 2 - corner
    corners = ((-along, -across), (along, -across), (along, across), (-along, across))
    return Shape(tuple((x + u, v) for u, v in corners), corner)


def reach(footprint: Footprint) -> float:
    """How far the footprint extends from its origin."""
    return max(math.hypot(*point) + shape.radius for shape in footprint for point in shape.points)
