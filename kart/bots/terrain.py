"""A course as grids of numbers, so that thousands of lines can be judged at once."""

import itertools
import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kart.physics.constants import FRICTION
from kart.track.course import Course
from kart.track.footprint import Shape
from kart.track.model import Surface
from kart.track.pieces import IMMOVABLE
from kart.track.pose import Pose

_FAR = 80.0
"""mm. Distances to edges and solids are known up to here."""
_STILL_AT_HOME = 25.0
"""mm. A heavy prop is part of the terrain, until it has been pushed further than this."""


class Terrain:
    def __init__(self, course: Course, heavy: frozenset[str]) -> None:
        self.course, self.heavy = course, heavy
        self.grid = course.way.grid()
        self.edge = self._depth_in(course.ground.table)
        """For each cell, mm to the table's edge; negative beyond it."""
        solids = [(f.shape, 0.0 if f.slope else f.height) for f in course.fixtures]
        for name in sorted(heavy):
            piece = course.pieces[name]
            solids += [(shape, piece.height) for shape in piece.shapes_at(course.layout[name])]
        self.room = self._room_between(shape for shape, _ in solids)
        """mm to the nearest wall, ramp or heavy thing."""
        lip = min((slope.rise for slope in course.ground.slopes), default=math.inf)
        self.headroom = self._room_between(shape for shape, height in solids if height >= lip)
        """The same for a kart in the air."""
        self.drag = self._drag()
        """Friction, as a multiple of wood's."""

    def _depth_in(self, area: BaseGeometry) -> NDArray[np.float32]:
        distances = np.full(self.grid.points.shape, _FAR, np.float32)
        for ring in shapely.get_rings(shapely.get_parts(area)):
            corners = shapely.get_coordinates(ring.simplify(0.5)) @ (1, 1j)
            for start, end in itertools.pairwise(corners):
                window = self.grid.window(np.array([start, end]), _FAR)
                along = (self.grid.points[window] - start) / (end - start or 1)
                gaps = abs(along - np.clip(along.real, 0, 1)) * abs(end - start or 1)
                distances[window] = np.minimum(distances[window], gaps)
        inside = shapely.contains_xy(area, self.grid.points.real, self.grid.points.imag)
        return np.where(inside, distances, -distances).ravel()

    def _room_between(self, shapes: Iterable[Shape]) -> NDArray[np.float32]:
        return -self._depth_in(shapely.union_all([shape.area for shape in shapes]))

    def _drag(self) -> NDArray[np.float32]:
        points = self.grid.points.ravel()
        friction = np.full(points.shape, FRICTION[self.course.track.table.surface], np.float32)
        for surface, area in self.course.ground.patches:
            friction[shapely.contains_xy(area, points.real, points.imag)] = FRICTION[surface]
        return friction / np.float32(FRICTION[Surface.WOOD])


def terrain_of(course: Course, poses: Mapping[str, Pose]) -> Terrain:
    in_place = (
        name
        for name, home in course.layout.items()
        if course.pieces[name].mass > IMMOVABLE
        and name in poses
        and math.dist(poses[name].at, home.at) < _STILL_AT_HOME
    )
    return _terrain(course, frozenset(in_place))


_terrain = lru_cache(maxsize=8)(Terrain)
