"""A road that is painted on the table, half a width to either side of the route."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.arrays import Flags, Indices, Numbers, Points
from kart.track.geometry.pose import Point
from kart.track.geometry.stencil import Stencil
from kart.track.model.ground import Ground
from kart.track.model.pieces import Fixture
from kart.track.model.track import Branch
from kart.track.road.among_things.gaps import polygons_of
from kart.track.road.branches import LaidBranch, line_of_branch
from kart.track.road.centreline import Centreline, Fix
from kart.track.road.way import Breadth, Segment, Way, edges_near, flared
from kart.track.road.way_grid import SKIRT, WayGrid, bands_along, cells_of

WIDEST_VERGE = 60.0
"""mm. Ground between the paint and a wall that is no further away is road too."""
_SEAM = 0.5
_POINTS_AT_ONCE = 80
_PAINT_SAMPLING = 3
"""The paint's outline is drawn round every third sample of the route."""
_ACROSS_A_VERGE = np.arange(2, WIDEST_VERGE + 2, 4)


class PaintedWay(Way):
    def __init__(
        self,
        route: Centreline,
        branches: Sequence[Branch],
        ground: Ground,
        walls: Sequence[Fixture],
    ) -> None:
        super().__init__(route, [LaidBranch(route, line_of_branch(branch)) for branch in branches])
        self._ground, self._walls = ground, walls

    @cached_property
    def road(self) -> BaseGeometry:
        return shapely.union_all([*map(paint_along, self.lines), self._verges])

    def locate(self, point: Point, near: float) -> Fix:
        return self._find(point, near)[1]

    def margins(self, points: Points, near: float) -> Numbers:
        if self.branches:
            return np.array([self.locate((z.real, z.imag), near).margin for z in points.tolist()])
        margins = self._route.margins(points, near)
        on_a_verge = shapely.intersects_xy(self._verges, points.real, points.imag)
        return np.where((margins >= -WIDEST_VERGE) & (margins < 0) & on_a_verge, _SEAM, margins)

    def follow(self, path: Iterable[Point], progress: float) -> Iterator[Fix]:
        points = iter(path)
        while some := list(itertools.islice(points, _POINTS_AT_ONCE)):
            plain = itertools.repeat(None) if self.branches else self._route.follow(some, progress)
            for point, fix in zip(some, plain, strict=False):
                fix = fix if fix and fix.margin >= 0 else self._find(point, progress)[1]
                progress = fix.progress
                yield fix

    def branch_at(self, at: Point, progress: float) -> LaidBranch | None:
        return self._find(at, progress)[0] if self.branches else None

    def reach(self, progress: float) -> float:
        return self._route.stretch(progress)[1] - progress

    def own_edges(self, progress: float, branch: LaidBranch | None) -> list[Segment]:
        """Without holes, verges or the mouths of other roads."""
        edges = edges_near(self._route, branch, progress - self.lap_start(progress) * bool(branch))
        if self.branches:
            edges = [edge for edge in edges if self._is_an_edge(edge[0], branch)]
        edges = [edge for edge in edges if not self._verges.dwithin(shapely.Point(edge[0]), 2)]
        return [edge for edge in edges if all(map(self._ground.holds, edge))]

    def ends_of_line(self, progress: float) -> tuple[float, float]:
        sample = np.array([self._route.index(progress)])
        left, right = self._sides_at(sample)
        return -float(left[0]), float(right[0])

    def breadth(self, inset: float) -> Breadth:
        route = self._route
        painted = np.maximum(1, route.half_widths - inset)
        if self._verges.is_empty:
            return Breadth(painted, lambda places, _samples: np.ones(places.shape, bool))
        # Grown towards the paint, so that the inset doesn't part it from the road.
        stencil = Stencil(self._verges.buffer(max(0, inset), 1), 0, (), 0)

        def holds(places: Points, samples: Indices) -> Flags:
            on_the_paint = abs(places - route.points[samples]) <= painted[samples] + _SEAM
            return np.asarray(on_the_paint | stencil.holds(places))

        return Breadth(np.maximum(1, np.maximum(*self._sides()) - inset), holds)

    def _left_by_the_route(self, at: Point, progress: float) -> float:
        return self.lap - progress

    def _sides(self) -> tuple[Numbers, Numbers]:
        left, right = self._sides_at(np.arange(self._route.count))
        if self._verges.is_empty:
            return left, right
        return flared(left, self._route.step), flared(right, self._route.step)

    @cached_property
    def grid(self) -> WayGrid:
        cells, verges = cells_of(self._ground.table), self._verges
        skirt = SKIRT if verges.is_empty else WIDEST_VERGE + SKIRT
        stations, margins = bands_along(self._route, cells, skirt)
        if not verges.is_empty:
            edges = self.road.boundary.difference(self._walled.buffer(2 * _SEAM))
            on_a_verge, near = cells.within(verges), cells.within(verges.buffer(WIDEST_VERGE))
            own = (margins > -WIDEST_VERGE) & on_a_verge | (margins > 0) & near
            margins = np.where(own, cells.distances_to(edges), margins)
        return WayGrid(cells, self._route.length, stations, margins)

    @cached_property
    def _walled(self) -> BaseGeometry:
        """The ground under the walls that may stand near the edge of the paint."""
        cores = np.array([wall.shape.core for wall in self._walls])
        radii = np.array([wall.shape.radius for wall in self._walls])
        ways = shapely.MultiLineString([line.path for line in self.lines])
        halves = np.concatenate([line.half_widths for line in self.lines])
        shapely.prepare(ways)
        # A wide road is slow to outline, which is needless if every wall is far inside it.
        well_inside = halves.min() - 2 * WIDEST_VERGE - (shapely.length(cores) + radii).max()
        if well_inside > 0 and shapely.dwithin(ways, cores, float(well_inside)).all():
            return shapely.Polygon()
        near = shapely.dwithin(ways, cores, float(radii.max() + halves.max() + WIDEST_VERGE + 1))
        return shapely.union_all(shapely.buffer(cores[near], radii[near], quad_segs=4))

    @cached_property
    def _verges(self) -> BaseGeometry:
        if not self._walls or self._walled.is_empty:
            return shapely.Polygon()
        walled, half = self._walled, WIDEST_VERGE / 2
        near = walled.buffer(2 * WIDEST_VERGE, 2)
        paint = shapely.union_all([paint_along(line, near) for line in self.lines])
        paint = paint.simplify(_SEAM / 4).intersection(near)
        both = paint.union(walled)
        between = both.buffer(half, 8).buffer(-half, 8).difference(both)
        parts = shapely.get_parts(between.intersection(walled.buffer(WIDEST_VERGE, 4)))
        # The buffers leave slivers along every outline, which are worn away.
        parts = shapely.get_parts(shapely.buffer(parts, -_SEAM, join_style="mitre"))
        shapely.prepare([paint, walled])
        touching = shapely.dwithin(paint, parts, 2 * _SEAM) & shapely.dwithin(
            walled, parts, 2 * _SEAM
        )
        verges = polygons_of(
            shapely.union_all(shapely.buffer(parts[touching], 2 * _SEAM, quad_segs=2))
        )
        shapely.prepare(verges)
        return verges

    def _sides_at(self, samples: Indices) -> tuple[Numbers, Numbers]:
        route, halves = self._route, self._route.half_widths[samples]
        if self._verges.is_empty:
            return halves, halves
        across = route.tangents[samples, None] * 1j * (halves[:, None] + _ACROSS_A_VERGE)
        places = route.points[samples, None] + np.array([-across, across])
        on_it = shapely.contains_xy(self._verges, places.real, places.imag)
        left, right = halves + np.logical_and.accumulate(on_it, axis=2).sum(axis=2) * 4.0
        return left, right

    def _is_an_edge(self, point: Point, branch: LaidBranch | None) -> bool:
        """Of that branch, or of the route."""
        near = branch.progress_at(branch.station_of(point)) if branch else self.nearest(point)
        fixes = (
            self._route.locate(point, near),
            *(each.locate(point, near) for each in self.branches),
        )
        return all(fix.margin < 1 for fix in fixes if fix)

    def _find(self, point: Point, near: float) -> tuple[LaidBranch | None, Fix]:
        """The margin is that of whichever road has most; on a verge, next to none."""
        own, (progress, margin) = None, self._route.locate(point, near)
        on_the_route = margin >= 0
        for branch in self.branches:
            lap = self.lap_start(near)
            if (fix := branch.locate(point, near - lap)) and fix.margin > margin:
                margin = fix.margin
                own, progress = (own, progress) if on_the_route else (branch, lap + fix.progress)
        if -WIDEST_VERGE <= margin < 0 and shapely.intersects_xy(self._verges, *point):
            margin = _SEAM
        return own, Fix(progress, margin)


def paint_along(line: Centreline, near: BaseGeometry | None = None) -> BaseGeometry:
    """All of it, or what reaches into that area."""
    first, last = (0, line.length) if line.closed else line.ends
    count = max(2, math.ceil((last - first) / line.step / _PAINT_SAMPLING) + 1)
    samples = [line.index(station) for station in np.linspace(first, last, count)]
    centres = shapely.points(line.points[samples].real, line.points[samples].imag)
    halves, wanted = line.half_widths[samples], np.ones(count, bool)
    if near is not None:
        shapely.prepare(near)
        wanted = np.asarray(shapely.dwithin(near, centres, float(halves.max())))
    discs = np.full(count, None, object)
    discs[wanted] = shapely.buffer(np.asarray(centres)[wanted], halves[wanted], quad_segs=24)
    pairs = np.column_stack([discs[:-1], discs[1:]])[wanted[:-1] & wanted[1:]]
    return shapely.union_all(shapely.convex_hull(shapely.multipolygons(pairs)))
