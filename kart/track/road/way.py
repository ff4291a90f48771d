"""The way round a track: all that the rules, the bots and the screen may ask about the road.

Progress is mm from the start line, over all laps. Where two stretches of the road overlap, it tells
which of them a kart is on, so most questions come with the kart's own.
"""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.arrays import Flags, Indices, Numbers, Points
from kart.track.geometry.pose import Point, Pose
from kart.track.road.branch_distance import LANES, BranchDistance, Sample
from kart.track.road.branches import LaidBranch
from kart.track.road.centreline import Centreline, Fix
from kart.track.road.way_grid import WayGrid

_MOST_FLARE = 0.5
"""mm by which a row may reach further than the one a mm before it, so that lanes run on."""

Segment = tuple[Point, Point]


class Rows(NamedTuple):
    """Lines across the road, evenly spaced round one lap. A stage has more than it needs.

    Where the road's edge is ragged, they reach beyond it.
    """

    spacing: float
    centres: Points
    rights: Points
    """Unit steps along each, to the driver's right."""
    half_widths: Numbers


class Breadth(NamedTuple):
    """The road at each sample of the route."""

    halves: Numbers
    """mm to either side within which all of it lies."""
    holds: Callable[[Points, Indices], Flags]
    """Whether each of some places, which lie beside those samples, is on it."""


class Way(ABC):
    has_nooks = False
    """Whether its sides are too ragged to drive along."""

    def __init__(self, route: Centreline, branches: list[LaidBranch]) -> None:
        self._route = route
        self.lap = route.finish
        """mm from the start line to the finish line."""
        self.branches = branches
        """The branches. A kart is on one of them wherever it is not on the route's own road."""
        self.lines = [route, *(branch.line for branch in branches)]
        """The middle of the route, and of each branch."""
        self.lead = lru_cache(maxsize=32)(self._lead)

    @property
    @abstractmethod
    def road(self) -> BaseGeometry:
        """All of it. Paint may overhang the table."""

    @abstractmethod
    def locate(self, point: Point, near: float) -> Fix:
        """Its progress, and whether it is out, for a kart whose progress is `near`."""

    @abstractmethod
    def margins(self, points: Points, near: float) -> Numbers:
        """For each of many points, no less than the margin that `locate` gives, and seldom more."""

    @abstractmethod
    def follow(self, path: Iterable[Point], progress: float) -> Iterator[Fix]:
        """The same for each point of a path in turn. They must be a few mm apart.

        Only the sign of each margin is sure.
        """

    @abstractmethod
    def branch_at(self, at: Point, progress: float) -> LaidBranch | None:
        """None for the route."""

    @abstractmethod
    def reach(self, progress: float) -> float:
        """mm of progress, either way, that count as a kart's own stretch."""

    @abstractmethod
    def own_edges(self, progress: float, branch: LaidBranch | None) -> list[Segment]:
        """Along both sides of a kart's road, to show which of several it is."""

    @abstractmethod
    def ends_of_line(self, progress: float) -> tuple[float, float]:
        """The offsets to the route's right at which a line across the road there ends."""

    @abstractmethod
    def breadth(self, inset: float) -> Breadth:
        """Of what lies that many mm inside the road's edges."""

    @abstractmethod
    def _left_by_the_route(self, at: Point, progress: float) -> float:
        """mm to the line, for a kart on the route in its first lap."""

    def _can_be_reached(self, points: list[Point]) -> Flags:
        """Whether nothing heavy keeps a kart from each."""
        return np.ones(len(points), bool)

    @property
    def _scale(self) -> float:
        """The mm to go that a mm of driving counts as."""
        return 1.0

    @abstractmethod
    def _sides(self) -> tuple[Numbers, Numbers]:
        """mm of road to the left and the right of each sample that are worth driving on."""

    @property
    @abstractmethod
    def grid(self) -> WayGrid:
        """To locate thousands of points at once, roughly."""

    def _lead(self, at: Point, progress: float) -> float:
        """mm less that a kart has to go than its progress would say."""
        within = progress - self.lap_start(progress)
        if progress < 0 or within >= self.lap:
            return 0.0
        if branch := self.branch_at(at, progress):
            left = self._branch_distances[branch].left_from(at)
        else:
            left = self._left_by_the_route(at, within)
            for mouth in (m for each in self._branch_distances.values() for m in each.mouths):
                left = mouth.held(left, at, within, self.reach(within))
        return self.lap - within - left

    @cached_property
    def _branch_distances(self) -> dict[LaidBranch, BranchDistance]:
        return {
            branch: BranchDistance(
                branch, [self._along(branch, lane) for lane in LANES], self._scale
            )
            for branch in self.branches
        }

    def _along(self, branch: LaidBranch, lane: float) -> list[Sample]:
        line, (first, last) = branch.line, branch.line.ends
        stations = np.linspace(first, last, 2 + int((last - first) / line.step)).tolist()
        path = [line.pose(mm).to_table((0, lane * line.width(mm))) for mm in stations]
        fixes, clear = self.follow(path, branch.fork), self._can_be_reached(path)
        clear[[0, -1]] = True
        every = zip(stations, path, fixes, strict=True)
        return [
            Sample(station, at, mm, self._left_by_the_route(at, mm), not self.branch_at(at, mm))
            for station, at, (mm, _margin) in itertools.compress(every, clear)
        ]

    def to_go(self, at: Point, progress: float, laps: int) -> float:
        return max(0.0, laps * self.lap - progress - self.lead(at, progress))

    def middle(self, progress: float) -> Pose:
        """Of the route, facing the way of the race."""
        return self._route.pose(progress)

    def onwards(self, at: Point, progress: float, ahead: float = 0) -> Pose:
        """The middle of the kart's branch, that many mm further on, or else of the route."""
        if (branch := self.branch_at(at, progress)) is None:
            return self.middle(progress + ahead)
        station = branch.station_of(at) + ahead
        if not (beyond := station - branch.line.clamped(station)):
            return branch.line.pose(station)
        return self.middle((branch.join if beyond > 0 else branch.fork) + beyond)

    def lap_start(self, progress: float) -> float:
        return progress // self.lap * self.lap if self._route.closed else 0.0

    def nearest(self, point: Point) -> float:
        """The progress in the first lap, on whichever stretch is nearest."""
        return self._route.nearest(point)

    def places_to_put_back(self, left_at: Pose, progress: float) -> Iterator[tuple[Pose, float]]:
        """Where to look for room, each with its progress: there, then ever further back."""
        there, near, branch = progress, left_at, self.branch_at(left_at.at, progress)
        if branch:
            yield near, there
            own, lap = branch.station_of(near.at), self.lap_start(progress)
            while (own := own - branch.line.width(own)) > branch.line.ends[0]:
                there = min(there, lap + branch.progress_at(own))
                yield Pose(*branch.line.pose(own).at, left_at.heading), there
            there = min(there, lap + branch.fork)
            near = Pose(*self.middle(there).at, left_at.heading)
        while there > progress - self.lap and there >= self._route.ends[0]:
            yield near, there
            there -= self._route.width(there)
            near = Pose(*self.middle(there).at, left_at.heading)

    def rows(self, about_every: float) -> Rows:
        route, count = self._route, max(8, round(self._route.length / about_every))
        spacing = route.length / count
        at = [route.index(row * spacing) for row in range(count)]
        rights, (left, right) = route.tangents[at] * 1j, (side[at] for side in self._sides())
        return Rows(
            spacing, route.points[at] + rights * (right - left) / 2, rights, (left + right) / 2
        )


def flared(reaches: Numbers, step: float) -> Numbers:
    """The least that covers these, one for each sample round the lap, with no sudden change."""
    slope = _MOST_FLARE * step * np.arange(3 * len(reaches))
    laps = np.tile(reaches, 3)
    after = np.maximum.accumulate(laps + slope) - slope
    before = np.maximum.accumulate((laps - slope)[::-1])[::-1] + slope
    return np.asarray(np.maximum(after, before)[len(reaches) : -len(reaches)])


def edges_near(route: Centreline, branch: LaidBranch | None, progress: float) -> list[Segment]:
    """Half a width from the middle of a kart's road, without the loops inside a tight bend."""
    line, station = (branch.line, branch.station_at(progress)) if branch else (route, progress)
    beyond = (line.stretch(station)[1] - station) / 2
    # The stretch travels with the kart, so what matters is where it goes next.
    stations = np.arange(station - beyond, station + 3.5 * beyond, 3 * line.step)
    samples = np.rint(stations.clip(*line.ends) / line.step).astype(int) % line.count
    centres, halves = line.points[samples], line.half_widths[samples]
    edges: list[Segment] = []
    for side in (1j, -1j):
        places = centres + side * line.tangents[samples] * halves
        outside = (halves - np.abs(places[:, None] - centres)).max(axis=1) < 1
        edges += itertools.pairwise((place.real, place.imag) for place in places[outside].tolist())
    return edges
