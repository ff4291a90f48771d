"""Sharing a table of things out among the stretches of the route and its branches."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kart.track.geometry.arrays import Flags, Indices, Numbers, the_short_way
from kart.track.geometry.cells import Cells
from kart.track.model.track import Branch
from kart.track.road.among_things.flood import Flood
from kart.track.road.branches import Anchor, LaidBranch, line_of_branch
from kart.track.road.centreline import STRETCH, Centreline
from kart.track.road.crossings import CHUNK, Strand, near_crossings

LONGEST_SKIP = 600.0
"""mm of the lap. A step that would skip more crosses chalk."""
ROUTE = -1
"""In place of a branch's number."""

_LONGEST_MOUTH = 220.0
"""mm from the route within which a branch is still on the route's ground, short of any gap."""
_SHORTEST_BRANCH, _FASTEST_BRANCH = 60.0, 25.0
"""mm of a branch that are its own at least, and the most progress that one of them may be worth."""
_MOST_LAYERS = 4
_NO_WRAP = 1e9


class ProgressLayers:
    """A cell has its progress within the lap. At a crossing it has more, in further layers."""

    def __init__(
        self, cells: Cells, flood: Flood, route: Centreline, branches: Sequence[Branch]
    ) -> None:
        self.cells, self._points = cells, cells.points.ravel()
        self.period = route.length if route.closed else _NO_WRAP
        self.skip = min(LONGEST_SKIP, self.period / 4)
        self.branches: list[LaidBranch] = []
        self.progress: Numbers = np.zeros((1, len(self._points)))
        """By layer and cell, as are the next two. NaN where a layer has none."""
        self.branch: NDArray[np.int8] = np.full(self.progress.shape, ROUTE, np.int8)
        self.inside: Numbers = np.full(self.progress.shape, np.inf)
        """mm to the side of that layer's way through a crossing."""
        self.entered = np.zeros(len(self._points))
        """The progress at the source that the flood came from."""
        strands = [Strand(ROUTE, route, route.on_the_route, None)]
        self._take(flood, strands[0])
        self._close = abs(self._points - flood.sources[flood.source]) < _LONGEST_MOUTH
        """The cells that are near the route, whatever lies between."""
        self._home = (flood.toll == 0) & (flood.cost < _LONGEST_MOUTH)
        """The cells that are the route's beyond doubt."""
        strands += [self._own_part(route, branch) for branch in branches]
        for strand in strands[1:]:
            flood.open_gaps_across(strand.line.path)
            self._take(flood, strand)
        self._add_crossings(strands, flood.source)

    def apart(self, one: Numbers, other: Numbers | float) -> Numbers:
        """The shorter way round the lap."""
        return abs(the_short_way(one - other, self.period))

    def _take(self, flood: Flood, strand: Strand) -> None:
        first, line = len(flood.sources), strand.line
        flood.spread_from(line.points[strand.samples])
        taken = np.flatnonzero(flood.source >= first)
        samples = strand.samples[flood.source[taken] - first]
        stations = line.progress_near(self._points[taken], samples)
        entered = line.progress_of(samples)
        if strand.branch:
            # Before its own part and beyond it, the ground stays the route's.
            start, end = line.progress_of(strand.samples[[0, -1]])
            own = (start <= stations) & (stations <= end)
            # But not where it is another stretch's, whose wave came through the branch.
            own |= self._is_of_another_stretch(taken, strand.progress(stations))
            # Only a branch through one thin gap needs some of the route's to gain its progress on.
            if not self._home[self.cells.at(line.points[strand.samples[[1, -2]]])].any():
                own &= ~self._home[taken]
            taken, stations, entered = taken[own], stations[own], stations[own]
        self.progress[0, taken], self.branch[0, taken] = strand.progress(stations), strand.number
        self.entered[taken] = strand.progress(entered)

    def _own_part(self, route: Centreline, branch: Branch) -> Strand:
        """Of a branch, between its two mouths, which lie on the route's ground."""
        line = line_of_branch(branch)
        samples = line.on_the_route
        stations, cells = line.progress_of(samples), self.cells.at(line.points[samples])
        fork, join = (route.nearest(line.pose(end).at) for end in line.ends)
        for end in (fork, join):
            self._keep_for_the_route(route, end)
        beside = self.progress[0, cells]
        first = self._in_the_mouth(cells, fork, join) - 1
        last = len(samples) - self._in_the_mouth(cells[::-1], join, fork)
        least = math.ceil(max(_SHORTEST_BRANCH, (join - fork) / _FASTEST_BRANCH) / line.step / 2)
        middle = (first + last) // 2
        first = max(0, min(first, middle - least))
        last = min(len(samples) - 1, max(last, middle + least))
        anchors = [Anchor(line.ends[0] - 1, fork), Anchor(line.ends[1] + 1, join)]
        start = max(fork + 1, fork + math.remainder(beside[first] - fork, self.period))
        end = min(join - 1, join + math.remainder(beside[last] - join, self.period))
        anchors[1:1] = [Anchor(stations[first], start), Anchor(stations[last], end)]
        self.branches.append(LaidBranch(route, line, anchors))
        return Strand(len(self.branches) - 1, line, samples[first : last + 1], self.branches[-1])

    def _keep_for_the_route(self, route: Centreline, station: float) -> None:
        """Its full width there, whatever lies in the way, so that no branch juts into it."""
        middle, reach = complex(*route.pose(station).at), STRETCH * route.width(station)
        cells = np.flatnonzero(abs(self._points - middle) < reach)
        samples = route.on_the_route
        samples = samples[abs(route.points[samples] - middle) < 2 * reach]
        places, along = self._points[cells, None], route.points[samples]
        squares = (places.real - along.real) ** 2 + (places.imag - along.imag) ** 2
        nearest = samples[squares.argmin(axis=1)]
        progress = route.progress_near(self._points[cells], nearest)
        own = abs(self._points[cells] - route.points[nearest]) < route.half_widths[nearest]
        own &= self.apart(progress, station) < min(reach, self.skip)
        self._home[cells[own]] = True
        # Behind a thing in the road, another stretch's wave may have come first.
        own &= self._is_of_another_stretch(cells, progress)
        self.progress[0, cells[own]] = self.entered[cells[own]] = progress[own]

    def _is_of_another_stretch(self, cells: Indices, progress: Numbers) -> Flags:
        known = np.array([self.progress[0, cells], self.entered[cells]])
        return np.asarray((self.apart(known, progress) > self.skip).any(axis=0))

    def _in_the_mouth(self, cells: Indices, end: float, other_end: float) -> int:
        """How many of a branch's cells, from one end on, lie on the route's ground.

        A thing or a hole in the mouth doesn't end it, if that ground goes on beyond.
        """
        to_this, to_other = (self.apart(self.progress[0, cells], each) for each in (end, other_end))
        home, beside = self._home[cells], to_this < self.skip
        may_go_on = home | self._close[cells] & (to_this < to_other)
        mouth = np.logical_and.accumulate(beside & may_go_on)
        return int(np.flatnonzero(mouth & home).max(initial=-1)) + 1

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
                stations = line.progress_of(some)[inside.argmax(axis=1)]
                self._lay(cells, strand.progress(stations), inside.max(axis=1), strand.number)

    def _lay(self, cells: Indices, progress: Numbers, inside: Numbers, branch: int) -> None:
        """In the layer that has that stretch already, or else in the first with room."""
        homeless = inside > 0
        for layer in range(_MOST_LAYERS):
            if not homeless.any():
                return
            if layer == len(self.progress):
                self.progress = np.vstack([self.progress, np.full(len(self._points), np.nan)])
                self.inside = np.vstack([self.inside, np.zeros(len(self._points))])
                self.branch = np.vstack([self.branch, self.branch[0]])
            fits = homeless & ~(self.apart(self.progress[layer, cells], progress) > self.skip)
            better = fits & (inside > self.inside[layer, cells])
            taken = (layer, cells[better])
            self.progress[taken], self.inside[taken] = progress[better], inside[better]
            self.branch[taken] = branch
            homeless &= ~fits
