"""A road that nothing paints: the things, the table's edge and chalk between them bound it."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.arrays import Flags, Indices, Numbers, Points
from kart.track.geometry.cells import Cells
from kart.track.geometry.pose import Point
from kart.track.geometry.stencil import Stencil
from kart.track.model.ground import Ground
from kart.track.model.pieces import KART_WIDTH
from kart.track.model.track import Branch
from kart.track.road.among_things.chalk import CHALK, Markings, Thing
from kart.track.road.among_things.flood import Flood
from kart.track.road.among_things.gaps import Gaps, polygons_of
from kart.track.road.among_things.progress_layers import ROUTE, ProgressLayers
from kart.track.road.among_things.progress_map import ProgressMap
from kart.track.road.among_things.shortest import ShortestWay
from kart.track.road.branches import LaidBranch, line_of_branch
from kart.track.road.centreline import Centreline, Fix
from kart.track.road.way import Breadth, Segment, Way, edges_near, flared
from kart.track.road.way_grid import WayGrid, cells_of

_CELL, _MOST_CELLS = 8.0, 300_000
_CORRIDOR = 30.0
"""mm either side of the route in which the way is taken to go on, over any hole or wall."""
_WORTH_DRIVING, _WORTH_CHECKING = 230.0, 600.0
"""mm to either side of the route."""
_A_FLICK_ON = 600.0
"""mm further on than a painted road shows its edges."""
_FEW = 12
"""Points, which are quicker to look up one by one."""
_ROW_STRIDE = 3
_SAME_ROW = 200.0
"""mm of progress by which a place may differ from the sample that it lies beside."""
_BOTS_BEWARE = 5.0
"""mm by which the grid's margins are short, so that no line of samples steps over chalk."""


class WayAmongThings(Way):
    has_nooks = True

    def __init__(
        self,
        route: Centreline,
        branches: Sequence[Branch],
        ground: Ground,
        things: Sequence[Thing],
        chalk: BaseGeometry,
        within: BaseGeometry | None = None,
    ) -> None:
        """`chalk` is what the track itself draws. The road keeps `within` that area too."""
        self._table = table = ground.table
        size = math.sqrt(table.envelope.area / _MOST_CELLS)
        self._cells = cells = Cells(table.bounds, max(_CELL, size))
        lines = shapely.buffer(shapely.get_parts(chalk), CHALK / 2, quad_segs=2)
        gaps = Gaps(table, [*(thing.area for thing in things), *lines], route.path)
        ways = [route.path, *(line_of_branch(branch).path for branch in branches)]
        unshaded = gaps.road(shapely.MultiLineString(ways))
        self._map = ProgressMap(
            ProgressLayers(cells, Flood(cells, gaps, unshaded), route, branches)
        )
        super().__init__(route, self._map.branches)
        self.markings = Markings(table, things, unshaded, self._map.cuts(), chalk)
        road = self.markings.road
        self._road = road if within is None else polygons_of(road.intersection(within))
        shapely.prepare(self._road)

    @property
    def road(self) -> BaseGeometry:
        return self._road

    def locate(self, point: Point, near: float) -> Fix:
        [fix] = self.follow([point], near)
        if fix.margin < 0:
            return fix
        return Fix(fix.progress, self.margins(np.array([complex(*point)]), near).item())

    def margins(self, points: Points, near: float) -> Numbers:
        inside = np.flatnonzero(shapely.intersects_xy(self._road, points.real, points.imag))
        margins, x, y = np.full(len(points), -1.0), points.real[inside], points.imag[inside]
        (found, _edges), distances = self._edge_index.query_nearest(
            shapely.points(x, y), max_distance=KART_WIDTH, return_distance=True
        )
        margins[inside], margins[inside[found]] = KART_WIDTH + 1e-6, distances + 1e-6
        return np.asarray(np.minimum(margins, self._map.room_at(points, near)))

    def follow(self, path: Iterable[Point], progress: float) -> Iterator[Fix]:
        """Over another stretch, as in a flight, a kart keeps the progress that it had."""
        points = list(path)
        places = np.array([complex(x, y) for x, y in points], complex)
        signs = np.where(shapely.intersects_xy(self._road, places.real, places.imag), 1.0, -1.0)
        plain = self._map.plain_start_of(places, progress).tolist() if points[_FEW:] else []
        yield from map(Fix, plain, signs.tolist())
        progress = plain[-1] if plain else progress
        for point, sign in zip(points[len(plain) :], signs[len(plain) :].tolist(), strict=True):
            found = self._map.progress_at(point, progress)
            progress = progress if found is None else found
            yield Fix(progress, -1.0 if found is None else sign)

    def branch_at(self, at: Point, progress: float) -> LaidBranch | None:
        corners = self._map.corners(at, progress) if self.branches else []
        nearest = max(corners, key=lambda corner: corner.share, default=None)
        number = self._map.branch.flat[nearest.node] if nearest else ROUTE
        return None if number == ROUTE else self.branches[number]

    def reach(self, progress: float) -> float:
        return self._map.skip

    def own_edges(self, progress: float, branch: LaidBranch | None) -> list[Segment]:
        """Only through a crossing. Elsewhere they are there to be seen."""
        within = progress - self.lap_start(progress) * bool(branch)
        edges = [s for mm in (0, _A_FLICK_ON) for s in edges_near(self._route, branch, within + mm)]
        starts = np.array([complex(*start) for start, _end in edges])
        on_the_road = shapely.contains_xy(self._road, starts.real, starts.imag)
        return list(itertools.compress(edges, on_the_road & self._map.is_shared(starts)))

    def ends_of_line(self, progress: float) -> tuple[float, float]:
        line, offsets = self.middle(progress), np.arange(0, self._table.envelope.length / 2, 2.0)
        across = offsets * 1j * np.exp(1j * math.radians(line.heading))
        places = complex(*line.at) + np.array([-across, across])
        lasts = self._last_of_the_road(places, np.array([[progress]]))
        left, right = offsets[lasts].tolist()
        return -left, right

    def breadth(self, inset: float) -> Breadth:
        route, progress_map = self._route, self._map
        stencil = Stencil(self._road, inset, (), 0)

        def holds(places: Points, samples: Indices) -> Flags:
            progress = progress_map.progress[:, self._cells.at(places)]
            own = progress_map.apart(progress, route.progress_of(samples)) < progress_map.skip
            return np.asarray(stencil.holds(places) & own.any(axis=0))

        return Breadth(flared(np.maximum(1, np.maximum(*self._reaches)), route.step), holds)

    def _left_by_the_route(self, at: Point, progress: float) -> float:
        """It goes by the shortest way round the things, which is stretched to be a lap long."""
        left = self.shortest.left_from(at, progress)
        return self.lap - progress if math.isinf(left) else min(self.lap, left * self._scale)

    def _can_be_reached(self, points: list[Point]) -> Flags:
        return self._are_clear(self._cells.at(np.array([complex(*point) for point in points])))

    @property
    def _scale(self) -> float:
        return self.lap / self.shortest.length

    def _sides(self) -> tuple[Numbers, Numbers]:
        left, right = (side.clip(KART_WIDTH, _WORTH_DRIVING) for side in self._reaches)
        return flared(left, self._route.step), flared(right, self._route.step)

    @cached_property
    def grid(self) -> WayGrid:
        cells, progress_map = cells_of(self._table), self._map
        coarse = self._cells.at(cells.points).ravel()
        margins = cells.depths_in(self._road, self._open_edges) - _BOTS_BEWARE
        known = np.isfinite(progress_map.progress[:, coarse])
        margins = np.where(known, np.minimum(margins, progress_map.inside[:, coarse]), -np.inf)
        return WayGrid(
            cells, progress_map.period, np.nan_to_num(progress_map.progress[:, coarse]), margins
        )

    @cached_property
    def _open_edges(self) -> BaseGeometry:
        """Those that a kart can get to."""
        return self._road.boundary.difference(self.markings.out_of_reach)

    @cached_property
    def _edge_index(self) -> shapely.STRtree:
        return shapely.STRtree(shapely.get_parts(self._open_edges))

    def _are_clear(self, cells: Indices) -> Flags:
        """Whether each is on the road, with nothing heavy to keep a kart from it."""
        at = self._cells.points.take(cells)
        unshaded = shapely.contains_xy(self.markings.unshaded, at.real, at.imag)
        barred = shapely.contains_xy(self.markings.out_of_reach, at.real, at.imag)
        return np.asarray(unshaded & ~barred)

    @cached_property
    def _reaches(self) -> tuple[Numbers, Numbers]:
        """mm of road to the left and the right of each sample."""
        route, offsets = self._route, np.arange(0, _WORTH_CHECKING, self._cells.size)
        some = np.arange(0, route.count, _ROW_STRIDE)[:, None]
        across = route.tangents[some] * 1j * offsets
        lasts = (
            self._last_of_the_road(route.points[some] + side, route.progress_of(some))
            for side in (-across, across)
        )
        left, right = (offsets[last].repeat(_ROW_STRIDE)[: route.count] for last in lasts)
        return left + self._cells.size, right + self._cells.size

    def _last_of_the_road(self, places: Points, progress: Numbers) -> Indices:
        """In each row of places, the last that is clear, before another stretch begins."""
        cells = self._cells.at(places)
        own = (self._map.apart(self._map.progress[:, cells], progress) < _SAME_ROW).any(axis=0)
        clear = np.logical_and.accumulate(own, axis=1) & self._are_clear(cells)
        return np.asarray((clear * np.arange(clear.shape[1])).max(axis=1))

    @cached_property
    def shortest(self) -> ShortestWay:
        cells = self._cells
        corridor = cells.within(self._route.path.buffer(_CORRIDOR, 2))
        clear = corridor | self._are_clear(np.arange(cells.points.size))
        return ShortestWay(self._map, self.lap, clear, cells.within(self.markings.unshaded))
