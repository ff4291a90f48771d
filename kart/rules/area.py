"""A part of the table where something may be put."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.pose import Point

_ROUNDING = 0.05
"""mm by which a point may miss the outline, whose curves are polygons."""


@dataclass(frozen=True)
class Area:
    """Never empty."""

    geometry: BaseGeometry

    def holds(self, point: Point) -> bool:
        return bool(shapely.dwithin(self.geometry, shapely.Point(point), _ROUNDING))

    def nearest(self, point: Point) -> Point:
        """The point itself, or the one of the area that is closest to it."""
        x, y = shapely.shortest_line(self.geometry, shapely.Point(point)).coords[0]
        return x, y
