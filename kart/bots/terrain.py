"""A course as grids of numbers, so that thousands of lines can be judged at once."""

import itertools
import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kart.bots.roadmap import Indices
from kart.physics.constants import FRICTION
from kart.track.centreline import STRETCH, Numbers, Points
from kart.track.course import Course
from kart.track.footprint import Shape
from kart.track.model import Surface
from kart.track.pieces import IMMOVABLE
from kart.track.pose import Pose

_CELL = 5.0
_FAR = 80.0
"""mm. Distances to edges and solids are known up to here."""
_VERGE = 15.0
"""mm beside the road in which a cell still knows its station."""
_SAMPLES_AT_ONCE = 16
_WIDE, _LOOK_AHEAD = 150.0, 40
"""mm of half-width for each step in coarseness, over so many samples of the route."""
_MOST_BRANCHES = 4
_STILL_AT_HOME = 25.0
"""mm. A heavy prop is part of the terrain, until it has been pushed further than this."""

_Window = tuple[slice, slice]


class Terrain:
    """Where branches of the road overlap, a cell has a station and a margin for each."""

    def __init__(self, course: Course, heavy: frozenset[str]) -> None:
        self.course, self.heavy = course, heavy
        left, top, right, bottom = course.ground.table.bounds
        self._corner = complex(left - _VERGE, top - _VERGE)
        xs, ys = (np.arange(0, side + 2 * _VERGE, _CELL) for side in (right - left, bottom - top))
        self._points: Points = self._corner + xs + 1j * ys[:, None]
        stations, margins = self._branches()
        self._stations = stations.reshape(len(stations), -1)
        self._margins = margins.reshape(len(margins), -1)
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

    def cells(self, points: Points) -> Indices:
        rows, columns = self._points.shape
        places = (points - self._corner) * (1 / _CELL) + (0.5 + 0.5j)
        column = np.clip(places.real.astype(np.intp), 0, columns - 1)
        return np.asarray(np.clip(places.imag.astype(np.intp), 0, rows - 1) * columns + column)

    def on_the_road(self, cells: Indices, near: Numbers) -> tuple[Numbers, Numbers]:
        """The station of each cell on the branch nearest to `near`, and mm inside the road."""
        lap = self.course.centreline.length
        best: tuple[Numbers, Numbers] | None = None
        for stations, margins in zip(self._stations, self._margins, strict=True):
            gap, margin = stations[cells] - near, np.asarray(margins[cells], dtype=float)
            gap -= lap * np.rint(gap / lap)
            if best:
                keep = (margin <= -_VERGE) | ((abs(best[0]) < abs(gap)) & (best[1] > -_VERGE))
                gap, margin = np.where(keep, best[0], gap), np.where(keep, best[1], margin)
            best = gap, margin
        assert best
        return near + best[0], best[1]

    def _window(self, points: Points, reach: float) -> _Window:
        places = (points - self._corner) / _CELL
        rows, columns = (
            slice(max(0, int(a.min() - reach / _CELL)), max(0, int(a.max() + reach / _CELL) + 2))
            for a in (places.imag, places.real)
        )
        return rows, columns

    def _branches(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        route, shape = self.course.centreline, (_MOST_BRANCHES, *self._points.shape)
        stations, margins = np.zeros(shape, np.float32), np.full(shape, -_VERGE, np.float32)
        first = 0
        while first < route.count:
            # A wide road has many cells about each sample, and needs less detail.
            coarse = max(1, int(route.half_widths[first:][:_LOOK_AHEAD].min() / _WIDE))
            some = np.arange(first, min(route.count, first + _SAMPLES_AT_ONCE * coarse), 2 * coarse)
            first += _SAMPLES_AT_ONCE * coarse
            centres, halves = route.points[some], route.half_widths[some]
            window = self._window(centres, halves.max() + _VERGE)
            inside = halves - abs(self._points[window][::coarse, ::coarse, None] - centres)
            station, margin = (
                _enlarged(values, coarse, self._points[window].shape)
                for values in (some[inside.argmax(axis=2)] * route.step, inside.max(axis=2))
            )
            homeless = margin > -_VERGE
            for known, widest in zip(stations[:, *window], margins[:, *window], strict=True):
                apart = abs((known - station + route.length / 2) % route.length - route.length / 2)
                fits = homeless & ((widest <= -_VERGE) | (apart < 2 * STRETCH * halves.max()))
                better = fits & (margin > widest)
                known[better], widest[better] = station[better], margin[better]
                homeless &= ~fits
                if not homeless.any():
                    break
        used = max(1, int((margins > -_VERGE).any(axis=(1, 2)).sum()))
        return stations[:used].copy(), margins[:used].copy()

    def _depth_in(self, area: BaseGeometry) -> NDArray[np.float32]:
        distances = np.full(self._points.shape, _FAR, np.float32)
        for ring in shapely.get_rings(shapely.get_parts(area)):
            corners = shapely.get_coordinates(ring.simplify(0.5)) @ (1, 1j)
            for start, end in itertools.pairwise(corners):
                window = self._window(np.array([start, end]), _FAR)
                along = (self._points[window] - start) / (end - start or 1)
                gaps = abs(along - np.clip(along.real, 0, 1)) * abs(end - start or 1)
                distances[window] = np.minimum(distances[window], gaps)
        inside = shapely.contains_xy(area, self._points.real, self._points.imag)
        return np.where(inside, distances, -distances).ravel()

    def _room_between(self, shapes: Iterable[Shape]) -> NDArray[np.float32]:
        return -self._depth_in(shapely.union_all([shape.area for shape in shapes]))

    def _drag(self) -> NDArray[np.float32]:
        points = self._points.ravel()
        friction = np.full(points.shape, FRICTION[self.course.track.table.surface], np.float32)
        for surface, area in self.course.ground.patches:
            friction[shapely.contains_xy(area, points.real, points.imag)] = FRICTION[surface]
        return friction / np.float32(FRICTION[Surface.WOOD])


def _enlarged(values: Numbers, times: int, shape: tuple[int, ...]) -> Numbers:
    return values.repeat(times, axis=0).repeat(times, axis=1)[: shape[0], : shape[1]]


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
