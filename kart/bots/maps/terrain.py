"""A course as grids of numbers, so that thousands of lines can be judged at once."""

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kart.physics.constants import BOUNCE, FRICTION, GRIP
from kart.track.geometry.arrays import Flags, Points
from kart.track.geometry.footprint import Shape, rectangle
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import IMMOVABLE, KART_WIDTH
from kart.track.model.prop_kind import Material
from kart.track.model.slope import Slope
from kart.track.model.track import Surface
from kart.track.road.course import Course

_LONGEST_JUMP = 500.0
_STILL_AT_HOME = 25.0
"""mm. A heavy prop is part of the terrain, until it has been pushed further than this."""


class _Solid(NamedTuple):
    shape: Shape
    height: float
    """0 for a ramp."""
    material: Material


class Terrain:
    def __init__(self, course: Course, heavy: frozenset[str]) -> None:
        self.course, self.heavy = course, heavy
        self.grid, self.cells = course.way.grid, course.way.grid.cells
        self.edge = self.cells.depths_in(course.ground.table)
        """For each cell, mm to the table's edge; negative beyond it."""
        self._solids = [
            _Solid(f.shape, 0.0 if f.slope else f.height, f.material) for f in course.fixtures
        ]
        for name in sorted(heavy):
            piece = course.pieces[name]
            shapes = piece.shapes_at(course.layout[name])
            self._solids += [_Solid(shape, piece.height, piece.material) for shape in shapes]
        self.room = -self.cells.depths_in(shapely.union_all([s.shape.area for s in self._solids]))
        """mm to the nearest wall, ramp or heavy thing."""
        self.drag = self._drag()
        """Friction, as a multiple of wood's."""
        self.icy = bool(self.drag.min() < 0.9)

    @cached_property
    def outside(self) -> Flags:
        """Whether each cell is well off every stretch of the road."""
        return np.asarray(self.grid.is_far_out | (self.edge < -KART_WIDTH / 2))

    def bars_a_jump(self, slope: Slope, points: Points) -> Flags:
        """Whether something stands at each that a kart can't pass as it takes that ramp."""
        return np.asarray(shapely.contains_xy(self._bars[slope], points.real, points.imag))

    @cached_property
    def _bars(self) -> dict[Slope, BaseGeometry]:
        """Whatever is on a ramp or before it; and beyond it, what is higher than its lip."""
        bars: dict[Slope, BaseGeometry] = {}
        for slope in self.course.ground.slopes:
            up_to_the_lip = rectangle(2 * slope.length, slope.width).placed(slope.foot).area
            solids = [(each.shape.area, each.height) for each in self._solids if each.height]
            parts = (area if high >= slope.rise else area & up_to_the_lip for area, high in solids)
            near = [part for part in parts if part.dwithin(up_to_the_lip, _LONGEST_JUMP)]
            bars[slope] = shapely.union_all(near).buffer(KART_WIDTH / 2, 2)
            shapely.prepare(bars[slope])
        return bars

    @cached_property
    def faces(self) -> tuple[NDArray[np.complex64], NDArray[np.float32]]:
        """The unit step away from the nearest solid; and one over its radius, if it bulges."""
        down, right = np.gradient(self.room.reshape(self.cells.points.shape))
        steepness = np.hypot(down, right) + np.float32(1e-6)
        down, right = down / steepness, right / steepness
        bulge = np.gradient(down, self.cells.size, axis=0) + np.gradient(
            right, self.cells.size, axis=1
        )
        return (right + 1j * down).ravel(), bulge.clip(0).ravel()

    @cached_property
    def bounce_and_grip(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Between it and a kart. Nothing bounces off a ramp, as far as a bot can tell."""
        bounce, grip, solids = np.zeros_like(self.room), np.zeros_like(self.room), self._solids
        for material in sorted({solid.material for solid in solids if solid.height}):
            areas = [s.shape.area for s in solids if s.material is material and s.height]
            gaps = self.cells.distances_to(shapely.union_all(areas).boundary, KART_WIDTH)
            nearest = (gaps < abs(self.room) + 1) & (gaps < KART_WIDTH)
            bounce[nearest] = BOUNCE[material] * BOUNCE[Material.PLASTIC]
            grip[nearest] = GRIP[material] * GRIP[Material.PLASTIC]
        return bounce, grip

    def _drag(self) -> NDArray[np.float32]:
        points = self.cells.points.ravel()
        friction = np.full(points.shape, FRICTION[self.course.track.table.surface], np.float32)
        for surface, area in self.course.ground.patches:
            friction[shapely.contains_xy(area, points.real, points.imag)] = FRICTION[surface]
        return friction / np.float32(FRICTION[Surface.WOOD])


def terrain_of(course: Course, poses: Mapping[str, Pose]) -> Terrain:
    heavy = (name for name in course.layout if course.pieces[name].mass > IMMOVABLE)
    in_place = (
        name
        for name in heavy
        if name in poses and math.dist(poses[name].at, course.layout[name].at) < _STILL_AT_HOME
    )
    return _terrain(course, frozenset(in_place))


@lru_cache(maxsize=8)
def as_laid_out(course: Course) -> Terrain:
    """Roadmaps and par go by this. They take too long to be redrawn whenever a thing is pushed."""
    return terrain_of(course, course.layout)


_terrain = lru_cache(maxsize=8)(Terrain)
