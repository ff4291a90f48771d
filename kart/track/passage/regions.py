"""The road cut into regions, within each of which a kart can drive from anywhere to anywhere."""

import math

import numpy as np
from numpy.typing import NDArray

from kart.track.geometry.arrays import Flags, Indices, Points
from kart.track.geometry.pose import Point
from kart.track.geometry.stencil import Stencil
from kart.track.road.centreline import Centreline
from kart.track.road.start import GRID_PROGRESS
from kart.track.road.way import Breadth

_LANE = 4.0
_MOST_LANES = 120
_ROWS_AT_ONCE = 500
_MOST_NEAR = 6_000
"""Places that `near` gives. Of more, it gives every so many."""


class Regions:
    """Over a lattice with a row across the road at each sample of the route.

    The start line cuts them all, so a region lies in one lap. Region 0 is where no kart can be.
    """

    def __init__(self, route: Centreline, clear: Stencil, breadth: Breadth) -> None:
        self._route, self.rows = route, route.count
        self.lanes = max(3, min(_MOST_LANES, math.ceil(2 * breadth.halves.max() / _LANE)))
        self._lane_steps = route.tangents * 2j * breadth.halves / (self.lanes - 1)
        batches = np.array_split(np.arange(self.rows), math.ceil(self.rows / _ROWS_AT_ONCE))
        free = np.concatenate([self._free(rows[:, None], clear, breadth) for rows in batches])
        if not route.closed:
            # Nothing between a stage's finish and its grid matters, so it counts as open road.
            free[route.index(route.finish) + 1 : route.index(GRID_PROGRESS)] = True
        begins = free & ~np.pad(free, ((0, 0), (1, 0)))[:, :-1]
        # A run is free places side by side.
        runs = begins.cumsum(dtype=np.int32).reshape(free.shape) * free
        of_run = _joined(int(runs.max()) + 1, *_touching(runs[:-1], runs[1:]))
        self.of: NDArray[np.int32] = of_run[runs]
        """The region of each place, by row and lane."""
        self.last_row = np.zeros(len(of_run), np.intp)
        """By region."""
        np.maximum.at(self.last_row, of_run[1:], np.nonzero(begins)[0])
        before, after = _touching(self.of[-1:], self.of[:1])
        self.over_the_line = set(zip(before.tolist(), after.tolist(), strict=True))
        """The pairs of regions that meet at the start line."""

    def places(self, rows: Indices, lanes: Indices) -> Points:
        from_the_middle = lanes - (self.lanes - 1) / 2
        return np.asarray(self._route.points[rows] + self._lane_steps[rows] * from_the_middle)

    def near(self, point: Point, reach: float, among: Indices) -> tuple[Indices, Indices]:
        """The rows and lanes of the free places within reach, and of a few more, in those rows."""
        steps = self._lane_steps[among]
        seen = (complex(*point) - self._route.points[among]) / steps + (self.lanes - 1) / 2
        in_lanes = reach / np.abs(steps)
        first = np.maximum(0, np.floor(seen.real - in_lanes)).astype(np.intp)
        last = np.minimum(self.lanes - 1, np.ceil(seen.real + in_lanes)).astype(np.intp)
        counts = np.where(abs(seen.imag) < in_lanes, last - first + 1, 0).clip(0)
        ends = counts.cumsum()
        picked = np.arange(0, ends[-1], 1 + ends[-1] // _MOST_NEAR)
        which = np.searchsorted(ends, picked, "right")
        rows, lanes = among[which], last[which] - (ends[which] - 1 - picked)
        free = self.of[rows, lanes] > 0
        return rows[free], lanes[free]

    def _free(self, rows: Indices, clear: Stencil, breadth: Breadth) -> Flags:
        places = self.places(rows, np.arange(self.lanes))
        return clear.holds(places) & breadth.holds(places, rows)


def _touching(
    upper: NDArray[np.int32], lower: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The pairs of numbers, other than 0, that lie one above the other or a lane aside."""
    pairs = []
    for above, below in (
        (upper, lower),
        (upper[:, 1:], lower[:, :-1]),
        (upper[:, :-1], lower[:, 1:]),
    ):
        both = (above > 0) & (below > 0)
        # Of neighbours in a row, the first stands for all.
        both[:, 1:] &= ~both[:, :-1]
        pairs.append((above[both], below[both]))
    ones, others = zip(*pairs, strict=True)
    return np.concatenate(ones), np.concatenate(others)


def _joined(count: int, one: NDArray[np.int32], other: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each number below `count`, the least that the pairs join it to."""
    least = np.arange(count, dtype=np.int32)
    while len(one):
        least[np.maximum(one, other)] = np.minimum(one, other)
        while ((further := least[least]) != least).any():
            least = further
        one, other = least[one], least[other]
        one, other = one[one != other], other[one != other]
    return least
