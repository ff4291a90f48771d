"""How far round the lap every place on a table of things lies, and where that leaps."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kart.track.arrays import Flags, Indices, Numbers, Points, lines_through
from kart.track.cells import Cells
from kart.track.centreline import Centreline
from kart.track.crossings import CHUNK, Strand, near_crossings
from kart.track.flood import Flood
from kart.track.legs import Leg, Mark, line_of_branch
from kart.track.model import Branch
from kart.track.pose import Point

LONGEST_SKIP = 600.0
"""mm of the lap. A step that would skip more crosses chalk."""
ROUTE = -1
"""In place of a branch's number."""

_SLACK = 1.25
"""Chalk decides on the ground. A kart is on another stretch only past this many skips."""
_LONGEST_MOUTH = 220.0
"""mm from the route within which a branch is still on the route's ground, short of any gap."""
_SHORTEST_LEG, _FASTEST_LEG = 60.0, 25.0
"""mm of a branch that are its own at least, and the most progress that one of them may be worth."""
_MOST_LAYERS = 4
_NO_WRAP = 1e9


class Corner(NamedTuple):
    """One of the four cells round a point."""

    node: int
    """Its number, counted on through the layers."""
    gain: float
    """Its progress, less the kart's."""
    share: float


class Stations:
    """A cell has its progress within the lap. At a crossing it has more, in further layers."""

    def __init__(
        self, cells: Cells, flood: Flood, route: Centreline, branches: Sequence[Branch]
    ) -> None:
        self.cells, self._points = cells, cells.points.ravel()
        self.period = route.length if route.closed else _NO_WRAP
        self.skip = min(LONGEST_SKIP, self.period / 4)
        self.legs: list[Leg] = []
        self.progress: Numbers = np.zeros((1, len(self._points)))
        """By layer and cell, as are the next two. NaN where a layer has none."""
        self.leg: NDArray[np.int8] = np.full(self.progress.shape, ROUTE, np.int8)
        self.inside: Numbers = np.full(self.progress.shape, np.inf)
        """mm to the side of that layer's way through a crossing."""
        self._entered = np.zeros(len(self._points))
        """The progress at the source that the flood came from."""
        strands = [Strand(ROUTE, route, route.on_the_route, None)]
        self._take(flood, strands[0])
        self._home = (flood.toll == 0) & (flood.cost < _LONGEST_MOUTH)
        """The cells that are the route's beyond doubt."""
        strands += [self._own_part(route, branch) for branch in branches]
        for strand in strands[1:]:
            flood.open_gaps_across(strand.line.path)
            self._take(flood, strand)
        self._add_crossings(strands, flood.source)
        self._flat = cast(Sequence[float], self.progress.ravel().data)
        """The same, for reading one at a time."""

    def apart(self, one: Numbers, other: Numbers | float) -> Numbers:
        """The shorter way round the lap."""
        gaps = one - other
        return np.asarray(abs(gaps - self.period * np.rint(gaps / self.period)))

    def corners(self, point: Point, near: float) -> list[Corner]:
        """Those on the stretch of a kart whose progress is `near`."""
        return [Corner(*each) for each in self._corners(point, near)]

    def plain_start_of(self, path: Points, near: float) -> Numbers:
        """As `progress_at` for each point in turn, up to the first at a crossing or at a leap."""
        cells, (rows, columns) = self.cells, self.cells.points.shape
        places = (path - cells.corner) / cells.size
        (x, right), (y, down) = np.divmod(places.real, 1), np.divmod(places.imag, 1)
        nodes = (y * columns + x).astype(np.intp) + np.array([[0], [1], [columns], [columns + 1]])
        layers = self.progress.take(nodes, axis=1, mode="clip")
        gains = layers[0] - near
        gains -= self.period * np.rint(gains / self.period)
        above, below = gains[::2] + (gains[1::2] - gains[::2]) * right
        found = np.concatenate([[0], above + (below - above) * down])
        plain = (abs(gains - found[:-1]) < self.skip).all(axis=0) & np.isnan(layers[1:]).all((0, 1))
        plain &= (x >= 0) & (x < columns - 1) & (y >= 0) & (y < rows - 1)
        return np.asarray(near + found[1:][np.logical_and.accumulate(plain)])

    def progress_at(self, point: Point, near: float) -> float | None:
        """Between its corners; None if it has none."""
        gain = shares = 0.0
        for _node, own, share in self._corners(point, near):
            gain += own * share
            shares += share
        return near + gain / shares if shares else None

    def _corners(self, point: Point, near: float) -> list[tuple[int, float, float]]:
        corner, size, (rows, columns) = self.cells.corner, self.cells.size, self.cells.points.shape
        x, y = (point[0] - corner.real) / size, (point[1] - corner.imag) / size
        if not (0 <= x < columns - 1 and 0 <= y < rows - 1):
            return []
        first, right, down = int(y) * columns + int(x), x % 1, y % 1
        flat, period, reach, layer = self._flat, self.period, _SLACK * self.skip, rows * columns
        found, nodes = [], len(flat)
        for node, share in (
            (first, (1 - right) * (1 - down)),
            (first + 1, right * (1 - down)),
            (first + columns, (1 - right) * down),
            (first + columns + 1, right * down),
        ):
            best, least = None, reach
            while node < nodes:
                gain = math.remainder(flat[node] - near, period)
                if -least <= gain <= least:
                    best, least = (node, gain, share + 1e-9), abs(gain)
                node += layer
            if best:
                found.append(best)
        return found

    def is_shared(self, points: Points) -> Flags:
        """Whether each lies in a crossing, or a cell from it."""
        cells = self.cells.at(points)[:, None] + (0, *self.cells.steps)
        return np.asarray(np.isfinite(self.progress[1:].take(cells, 1, mode="clip")).any((0, 2)))

    def leaps(self, step: int) -> Flags:
        """For each cell, whether going on to the one that many further skips too much."""
        there = np.roll(self.progress, -step, axis=1)
        leaps = self.apart(self.progress[0], there[0]) > self.skip
        leaps |= self.apart(self._entered, np.roll(self._entered, -step)) > self.skip
        for layer in range(1, len(there)):
            leaps &= ~(self.apart(self.progress[layer], there[0]) <= self.skip)
            leaps &= ~(self.apart(self.progress[0], there[layer]) <= self.skip)
        return leaps

    def cuts(self) -> BaseGeometry:
        """The lines along which progress leaps."""
        half, (rows, columns), borders = self.cells.size / 2, self.cells.points.shape, []
        inner = np.pad(np.ones((rows - 3, columns - 3), bool), (1, 2)).ravel()
        for step, way in ((1, 1), (columns, 1j)):
            middles = self._points[self.leaps(step) & inner] + half * way
            borders.append(middles[:, None] + half * way * np.array([1j, -1j]))
        lines = lines_through(np.concatenate(borders).round(3))
        stairs = shapely.line_merge(shapely.MultiLineString(list(lines)))
        return stairs.simplify(0.9 * self.cells.size, preserve_topology=False)

    def _take(self, flood: Flood, strand: Strand) -> None:
        first, line = len(flood.sources), strand.line
        flood.spread_from(line.points[strand.samples])
        taken = np.flatnonzero(flood.source >= first)
        samples = strand.samples[flood.source[taken] - first]
        stations, entered = (
            line.stations_near(self._points[taken], samples),
            line.stations_of(samples),
        )
        if strand.leg:
            # Before its own part and beyond it, the ground stays the route's.
            start, end = line.stations_of(strand.samples[[0, -1]])
            own = (start <= stations) & (stations <= end)
            # Only a branch through one thin gap needs some of the route's to gain its progress on.
            if not self._home[self.cells.at(line.points[strand.samples[[1, -2]]])].any():
                own &= ~self._home[taken]
            taken, stations, entered = taken[own], stations[own], stations[own]
        self.progress[0, taken], self.leg[0, taken] = strand.progress(stations), strand.number
        self._entered[taken] = strand.progress(entered)

    def _own_part(self, route: Centreline, branch: Branch) -> Strand:
        """Of a branch, between its two mouths, which lie on the route's ground."""
        line = line_of_branch(branch)
        samples = line.on_the_route
        stations, cells = line.stations_of(samples), self.cells.at(line.points[samples])
        fork, join = (route.nearest(line.pose(end).at) for end in line.ends)
        beside, near = self.progress[0, cells], self._home[cells]
        leaving, joining = (near & (self.apart(beside, end) < self.skip) for end in (fork, join))
        first = int(np.append(leaving, False).argmin()) - 1
        last = len(samples) - int(np.append(joining[::-1], False).argmin())
        least = math.ceil(max(_SHORTEST_LEG, (join - fork) / _FASTEST_LEG) / line.step / 2)
        middle = (first + last) // 2
        first = max(0, min(first, middle - least))
        last = min(len(samples) - 1, max(last, middle + least))
        marks = [Mark(line.ends[0] - 1, fork), Mark(line.ends[1] + 1, join)]
        start = max(fork + 1, fork + math.remainder(beside[first] - fork, self.period))
        end = min(join - 1, join + math.remainder(beside[last] - join, self.period))
        marks[1:1] = [Mark(stations[first], start), Mark(stations[last], end)]
        self.legs.append(Leg(route, line, marks))
        return Strand(len(self.legs) - 1, line, samples[first : last + 1], self.legs[-1])

    def _add_crossings(self, strands: list[Strand], source: Indices) -> None:
        """There, each way is as wide as the route says, over the ground of the other."""
        crossing = near_crossings(strands, lambda one, other: self.apart(one, other) > self.skip)
        shared = np.concatenate(crossing)[source].reshape(self.cells.points.shape)
        numbers = np.arange(shared.size).reshape(shared.shape)
        for strand, flags in zip(strands, crossing, strict=True):
            for first in CHUNK * np.flatnonzero(flags[::CHUNK]):
                some, line = strand.samples[first : first + CHUNK], strand.line
                centres, halves = line.points[some], line.half_widths[some]
                window = self.cells.window(centres, halves.max())
                cells = numbers[window][shared[window]]
                inside = halves - abs(self._points[cells, None] - centres)
                stations = line.stations_of(some)[inside.argmax(axis=1)]
                self._lay(cells, strand.progress(stations), inside.max(axis=1), strand.number)

    def _lay(self, cells: Indices, progress: Numbers, inside: Numbers, leg: int) -> None:
        """In the layer that has that stretch already, or else in the first with room."""
        homeless = inside > 0
        for layer in range(_MOST_LAYERS):
            if not homeless.any():
                return
            if layer == len(self.progress):
                self.progress = np.vstack([self.progress, np.full(len(self._points), np.nan)])
                self.inside = np.vstack([self.inside, np.zeros(len(self._points))])
                self.leg = np.vstack([self.leg, self.leg[0]])
            fits = homeless & ~(self.apart(self.progress[layer, cells], progress) > self.skip)
            better = fits & (inside > self.inside[layer, cells])
            taken = (layer, cells[better])
            self.progress[taken], self.inside[taken] = progress[better], inside[better]
            self.leg[taken] = leg
            homeless &= ~fits
