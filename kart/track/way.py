"""The way round a track: all that the rules, the bots and the screen may ask about the road.

Progress is mm from the start line, over all laps. Where two stretches of the road overlap, it tells
which of them a kart is on, so most questions come with the kart's own.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kart.track.arrays import Numbers, Points
from kart.track.centreline import STRETCH, Centreline, Fix
from kart.track.ground import Ground
from kart.track.legs import Leg
from kart.track.model import Branch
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
    def __init__(self, route: Centreline, branches: Sequence[Branch], ground: Ground) -> None:
        self._route, self._ground = route, ground
        self.lap = route.finish
        """mm from the start line to the finish line."""
        self.legs = [Leg(route, branch) for branch in branches]
        """The branches. A kart is on one of them wherever it is not on the route's own road."""

    def to_go(self, at: Point, progress: float, laps: int) -> float:
        return max(0.0, laps * self.lap - progress - self.lead(at, progress))

    def lead(self, at: Point, progress: float) -> float:
        """mm less that a kart has to go than one on the route with the same progress."""
        if (leg := self.leg_at(at, progress)) is None:
            return 0.0
        by_the_route = self.lap_start(progress) + leg.join - progress
        return by_the_route - (leg.line.ends[1] - leg.place(at).station)

    def middle(self, progress: float) -> Pose:
        """Of the route, facing the way of the race."""
        return self._route.pose(progress)

    def onwards(self, at: Point, progress: float, ahead: float = 0) -> Pose:
        """The middle of a kart's own leg, that many mm further on; beyond its ends, the route's."""
        if (leg := self.leg_at(at, progress)) is None:
            return self.middle(progress + ahead)
        station = leg.place(at).station + ahead
        if not (beyond := station - leg.line.clamped(station)):
            return leg.line.pose(station)
        return self.middle((leg.join if beyond > 0 else leg.fork) + beyond)

    def leg_at(self, at: Point, progress: float) -> Leg | None:
        """None for the route."""
        return self._find(at, progress)[0] if self.legs else None

    def locate(self, point: Point, near: float) -> Fix:
        """Its progress, and whether it is out, for a kart whose progress is `near`."""
        return self._find(point, near)[1]

    def follow(self, path: Iterable[Point], progress: float) -> Iterator[Fix]:
        """The same for each point of a path in turn. They must be a few mm apart."""
        for point in path:
            fix = self.locate(point, progress)
            progress = fix.station
            yield fix

    def lap_start(self, progress: float) -> float:
        return progress // self.lap * self.lap if self._route.closed else 0.0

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
        station, near, leg = progress, left_at, self.leg_at(left_at.at, progress)
        if leg:
            yield near, station
            own, lap = leg.place(near.at).station, self.lap_start(progress)
            while (own := own - leg.line.width(own)) > leg.line.ends[0]:
                station = min(station, lap + leg.progress_at(own))
                yield Pose(*leg.line.pose(own).at, left_at.heading), station
            station = min(station, lap + leg.fork)
            near = Pose(*self.middle(station).at, left_at.heading)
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

    def own_edges(self, progress: float, leg: Leg | None) -> list[tuple[Point, Point]]:
        """Steps along both sides of a kart's road, without holes or the mouths of other legs."""
        edges = _edges_near(self._route, progress)
        if leg:
            edges = _edges_near(leg.line, leg.station_at(progress - self.lap_start(progress)))
        if self.legs:
            edges = [step for step in edges if self._is_an_edge(step[0], leg)]
        return [step for step in edges if all(map(self._ground.holds, step))]

    def _is_an_edge(self, point: Point, leg: Leg | None) -> bool:
        """Of that leg, or of the route."""
        near = leg.progress_at(leg.place(point).station) if leg else self.nearest(point)
        fixes = (self._route.locate(point, near), *(each.locate(point, near) for each in self.legs))
        return all(fix.margin < 1 for fix in fixes if fix)

    def _find(self, point: Point, near: float) -> tuple[Leg | None, Fix]:
        """The margin is that of whichever leg has most."""
        own, (progress, margin) = None, self._route.locate(point, near)
        on_the_route = margin >= 0
        for leg in self.legs:
            lap = self.lap_start(near)
            if (fix := leg.locate(point, near - lap)) and fix.margin > margin:
                margin = fix.margin
                own, progress = (own, progress) if on_the_route else (leg, lap + fix.station)
        return own, Fix(progress, margin)


def _edges_near(line: Centreline, station: float) -> list[tuple[Point, Point]]:
    """Without the loops inside a tight bend."""
    beyond = (line.stretch(station)[1] - station) / 2
    # The stretch travels with the kart, so what matters is where it goes next.
    stations = np.arange(station - beyond, station + 3.5 * beyond, 3 * line.step)
    samples = np.rint(stations.clip(*line.ends) / line.step).astype(int) % line.count
    centres, halves = line.points[samples], line.half_widths[samples]
    edges: list[tuple[Point, Point]] = []
    for side in (1j, -1j):
        places = centres + side * line.tangents[samples] * halves
        outside = (halves - np.abs(places[:, None] - centres)).max(axis=1) < 1
        edges += itertools.pairwise((place.real, place.imag) for place in places[outside].tolist())
    return edges
