"""Looking up how far round the lap a place on a table of things lies, and where that leaps."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.arrays import Flags, Numbers, Points, lines_through, the_short_way
from kart.track.geometry.pose import Point
from kart.track.road.among_things.progress_layers import ProgressLayers

_SLACK = 1.25
"""Chalk decides on the ground. A kart is on another stretch only past this many skips."""


class Corner(NamedTuple):
    """One of the four cells round a point."""

    node: int
    """Its number, counted on through the layers."""
    gain: float
    """Its progress, less the kart's."""
    share: float


class ProgressMap:
    def __init__(self, layers: ProgressLayers) -> None:
        self.cells, self._points = layers.cells, layers.cells.points.ravel()
        self.period, self.skip, self.apart = layers.period, layers.skip, layers.apart
        self.progress, self.branch, self.inside = layers.progress, layers.branch, layers.inside
        self.branches, self._entered = layers.branches, layers.entered
        self._flat = cast(Sequence[float], self.progress.ravel().data)
        """The same, for reading one at a time."""

    def room_at(self, points: Points, near: float) -> Numbers:
        """mm to the side of a kart's own way through a crossing. Off that, next to none."""
        cells = self.cells.at(points)
        own = self.apart(self.progress[:, cells], near) <= _SLACK * self.skip
        return np.asarray(np.where(own, self.inside[:, cells], 1e-6).max(axis=0))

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
        gains = the_short_way(layers[0] - near, self.period)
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
