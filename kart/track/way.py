"""The way round a track: all that the rules, the bots and the screen may ask about the road.

Progress is mm from the start line, over all laps. Where two stretches of the road overlap, it tells
which of them a kart is on, so most questions come with the kart's own.
"""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from kart.track.arrays import Numbers, Points
from kart.track.centreline import STRETCH, Centreline, Fix
from kart.track.ground import Ground
from kart.track.pose import Point, Pose
from kart.track.way_grid import WayGrid


class Rows(NamedTuple):
    """Lines across the road, evenly spaced round one lap. A stage has more than it needs."""

    spacing: float
    centres: Points
    rights: Points
    """Unit steps along each, to the driver's right."""
    half_widths: Numbers


class Way:
    def __init__(self, route: Centreline, ground: Ground) -> None:
        self._route, self._ground = route, ground
        self.lap = route.finish
        """mm from the start line to the finish line."""

    def to_go(self, progress: float, laps: int) -> float:
        return max(0.0, laps * self.lap - progress)

    def middle(self, progress: float) -> Pose:
        """Facing the way of the race."""
        return self._route.pose(progress)

    def locate(self, point: Point, near: float) -> Fix:
        """Its progress, and whether it is out, for a kart whose progress is `near`."""
        return self._route.locate(point, near)

    def follow(self, path: Iterable[Point], progress: float) -> Iterator[Fix]:
        """The same for each point of a path in turn. They must be a few mm apart."""
        for point in path:
            fix = self._route.locate(point, progress)
            progress = fix.station
            yield fix

    def nearest(self, point: Point) -> float:
        """The progress in the first lap, on whichever stretch is nearest."""
        return self._route.nearest(point)

    def stretch(self, progress: float) -> tuple[float, float]:
        """The least and greatest progress that count as a kart's own stretch."""
        return self._route.stretch(progress)

    def reach(self, progress: float) -> float:
        """mm of progress beyond which a neighbouring point must lie on another stretch."""
        return STRETCH * self._route.width(progress)

    def places_to_put_back(self, left_at: Pose, progress: float) -> Iterator[tuple[Pose, float]]:
        """Where to look for room, each with its progress: there, then ever further back."""
        station, near = progress, left_at
        while station > progress - self.lap and station >= self._route.ends[0]:
            yield near, station
            station -= self._route.width(station)
            near = Pose(*self.middle(station).at, left_at.heading)

    def rows(self, about_every: float) -> Rows:
        route, count = self._route, max(8, round(self._route.length / about_every))
        spacing = route.length / count
        at = [route.index(row * spacing) for row in range(count)]
        return Rows(spacing, route.points[at], route.tangents[at] * 1j, route.half_widths[at])

    def grid(self) -> WayGrid:
        """To locate thousands of points at once, roughly."""
        return WayGrid(self._route, self._ground.table.bounds)

    def own_edges(self, progress: float) -> list[tuple[Point, Point]]:
        """Steps along both sides of the road, without holes, or the loops inside a tight bend."""
        route = self._route
        beyond = (route.stretch(progress)[1] - progress) / 2
        # The stretch travels with the kart, so what matters is where it goes next.
        stations = np.arange(progress - beyond, progress + 3.5 * beyond, 3 * route.step)
        samples = np.rint(stations.clip(*route.ends) / route.step).astype(int) % route.count
        centres, halves = route.points[samples], route.half_widths[samples]
        edges: list[tuple[Point, Point]] = []
        for side in (1j, -1j):
            places = centres + side * route.tangents[samples] * halves
            outside = (halves - np.abs(places[:, None] - centres)).max(axis=1) < 1
            edges += itertools.pairwise(
                (place.real, place.imag) for place in places[outside].tolist()
            )
        return [step for step in edges if all(map(self._ground.holds, step))]
