"""A course with branches as one plain road, for whatever works along a single line."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from kart.track.geometry.pose import Point
from kart.track.model.track import RoutePoint
from kart.track.passage.leeway import Leeway
from kart.track.passage.passage import passage_of
from kart.track.road.branches import LaidBranch
from kart.track.road.centreline import Centreline, Fix
from kart.track.road.course import Course

_SPACING = 40.0
"""mm between the points through which the plain road is drawn."""


class PlainRoad:
    """It takes these branches, and has no others. Get one from `plain_road`."""

    def __init__(self, real: Course, taken: tuple[int, ...]) -> None:
        self.taken, self._real = taken, real
        self._branches = sorted(
            (real.way.branches[index] for index in taken), key=lambda branch: branch.fork
        )
        route = replace(real.track.route, branches=())
        route = replace(route, points=tuple(self._points())) if taken else route
        plain = replace(real.track, route=route)
        self.course = Course(plain, within=real.way.road) if real.way.branches else real
        self.place = lru_cache(maxsize=16)(self._place)

    def also(self, branch: int) -> "PlainRoad":
        """In place of any that it overlaps."""
        branches, new = self._real.way.branches, self._real.way.branches[branch]
        kept = (
            i for i in self.taken if branches[i].join <= new.fork or new.join <= branches[i].fork
        )
        return plain_road(self._real, tuple(sorted((*kept, branch))))

    def _place(self, at: Point, progress: float) -> Fix:
        """Of a kart of the real course. If it is on another branch, it is off this road."""
        real, plain = self._real.way, self.course.way
        start, own = real.lap_start(progress), real.branch_at(at, progress)
        within = progress - start
        behind = [
            branch
            for branch in self._branches
            if branch is own or within > (branch.fork + branch.join) / 2
        ]
        if own and own in behind:
            within = own.join - (own.line.ends[1] - own.station_of(at))
        within -= sum(branch.saving for branch in behind)
        return plain.locate(at, round(start / real.lap) * plain.lap + within)

    def real_progress(self, at: Point, progress: float) -> float:
        """Of a place on this road."""
        if not self.taken:
            return progress
        real, plain = self._real.way, self.course.way
        start = plain.lap_start(progress)
        within = progress - start
        for branch in self._branches:
            if branch.fork < within < branch.join - branch.saving:
                within = branch.progress_at(branch.line.ends[0] + within - branch.fork)
                break
            within += branch.saving * (within > branch.fork)
        return real.locate(at, round(start / plain.lap) * real.lap + within).progress

    def _points(self) -> Iterator[RoutePoint]:
        route = self._real.centreline
        station, last = (0, route.length) if route.closed else route.ends
        for branch in self._branches:
            yield from _points_along(route, station, branch.fork)
            # The route's width holds at the fork, so that a kart can turn in there.
            yield from _points_along(route, branch.fork, branch.fork + _SPACING / 2)
            yield from _points_along(
                branch.line, branch.line.ends[0] + _SPACING, branch.line.ends[1]
            )
            station = branch.join
        yield from _points_along(route, station, last)
        if not route.closed:
            yield RoutePoint(*route.pose(last).at, route.width(last))


def _points_along(line: Centreline, first: float, last: float) -> Iterator[RoutePoint]:
    """Short of the last."""
    count = max(0, math.ceil((last - first) / _SPACING - 0.25))
    for station in np.linspace(first, last, count, endpoint=False).tolist():
        yield RoutePoint(*line.pose(station).at, line.width(station))


plain_road = lru_cache(maxsize=16)(PlainRoad)


@lru_cache(maxsize=8)
def open_road(course: Course, leeway: Leeway) -> PlainRoad:
    """With the branches that it takes to get round, or to get furthest."""
    road, untried = plain_road(course, ()), set(range(len(course.way.branches)))
    while untried and (dead_end := passage_of(road.course, course.layout, leeway).dead_end):
        progress = road.real_progress(*dead_end)
        round_it = (i for i in sorted(untried) if _spans(course.way.branches[i], progress))
        if (branch := next(round_it, None)) is None:
            break
        road, untried = road.also(branch), untried - {branch}
    return road


def road_of_a_kart(course: Course, at: Point, progress: float, leeway: Leeway) -> PlainRoad:
    """The open one, by the kart's own road."""
    road, branch = open_road(course, leeway), course.way.branch_at(at, progress)
    return road.also(course.way.branches.index(branch)) if branch else road


def _spans(branch: LaidBranch, progress: float) -> bool:
    return branch.fork <= progress <= branch.join
