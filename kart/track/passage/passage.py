"""Whether a kart can get round: past walls, heavy props and holes, or over them from a ramp."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np

from kart.track.geometry.pose import Point, Pose
from kart.track.geometry.stencil import Stencil
from kart.track.model.pieces import KART_WIDTH, Kind
from kart.track.passage.leeway import Leeway, obstacles_of
from kart.track.passage.ramp_links import RampLink, RampLinks
from kart.track.passage.regions import Regions
from kart.track.road.course import Course
from kart.track.road.start import GRID_PROGRESS

_ROWS_AT_ONCE = 40
_SPARSE = 2
"""Every so many rows and lanes are tried."""

_Node = tuple[int, int]
"""A region, and a lap."""


class Passage:
    """Get one from `passage_of`."""

    def __init__(self, course: Course, props: tuple[tuple[str, Pose], ...], leeway: Leeway) -> None:
        self._course, self._leeway = course, leeway
        self.obstacles = obstacles_of(course, dict(props), leeway)
        shapes = [each.shape for each in self.obstacles]
        clear = Stencil(course.ground.table, leeway.brink, shapes, leeway.berth)
        self.regions = Regions(course.centreline, clear, course.way.breadth(leeway.inset))
        self._goes_round: dict[int, bool] = {0: False}

    @cached_property
    def dead_end(self) -> tuple[Point, float] | None:
        """If no lap can be driven from the grid: how far a kart gets, and its progress there."""
        regions, step = self.regions, self._course.centreline.step
        lap, row = divmod(round(GRID_PROGRESS / step), regions.rows)
        starts = {(region, lap) for region in regions.of[row].tolist() if region}
        if not starts or (end := self._end_from(starts, (lap + 1) * regions.rows + row)) is None:
            return None
        last = regions.last_row[end]
        lanes = np.flatnonzero(regions.of[last] == end)
        side_by_side = max(np.split(lanes, np.flatnonzero(np.diff(lanes) > 1) + 1), key=len)
        middle = regions.places(last, side_by_side).mean()
        return (middle.real, middle.imag), float(last * step)

    def goes_round(self, region: int) -> bool:
        """Whether a kart can drive on from there for more than a lap."""
        if region not in self._goes_round:
            goal = int(self.regions.last_row[region]) + self.regions.rows
            self._goes_round[region] = self._end_from({(region, 0)}, goal) is None
        return self._goes_round[region]

    def is_a_trap(self, point: Point, progress: float) -> bool:
        """Whether a kart there can't get round, though one from the grid can."""
        route, regions = self._course.centreline, self.regions
        span = round(KART_WIDTH / route.step)
        among = (route.index(progress) + np.arange(-span, span + 1)) % regions.rows
        rows, lanes = regions.near(point, KART_WIDTH / 2, among)
        here = set(regions.of[rows, lanes].tolist())
        return bool(here) and not any(map(self.goes_round, here)) and self.dead_end is None

    def places_behind(self, at: Point, progress: float) -> Iterator[tuple[Pose, float]]:
        """Those from which the way leads on, up to a lap back, facing the way of the race."""
        route, regions = self._course.centreline, self.regions
        lanes = np.arange(0, regions.lanes, _SPARSE)
        beside = route.offsets(np.array([complex(*at)]), route.index(progress))
        if self._course.way.has_nooks:
            # At the side, a kart would only be put in the same one again.
            beside = 0 * beside
        last = int(np.ceil(progress / route.step)) - 1
        for first in range(last, last - regions.rows, -_ROWS_AT_ONCE):
            rows = np.arange(first, first - _ROWS_AT_ONCE, -_SPARSE)[:, None]
            found = regions.of[rows % regions.rows, lanes]
            onwards = [region for region in np.unique(found).tolist() if self.goes_round(region)]
            behind_the_grid = (not route.closed) & (rows * route.step < GRID_PROGRESS)
            row, lane = np.nonzero(np.isin(found, onwards) & ~behind_the_grid)
            progresses, in_lap = rows[row, 0] * route.step, rows[row, 0] % regions.rows
            places = regions.places(in_lap, lanes[lane])
            offsets = route.offsets(places, in_lap)
            for index in np.hypot(progress - progresses, offsets - beside).argsort(kind="stable"):
                place, there = complex(places[index]), float(progresses[index])
                yield Pose(place.real, place.imag, route.pose(there).heading), there

    def links_onwards(self) -> list[RampLink]:
        """Those to another region, from which a kart can get round."""
        return [
            link
            for link in self._ramp_links
            if link.start != link.end and self.goes_round(link.end)
        ]

    def _end_from(self, starts: set[_Node], goal: int) -> int | None:
        """The furthest region that can be reached; None if that row can."""
        # Most roads need no ramp, and jumps take far longer to work out.
        end = self._search((), starts, goal)
        return end and self._search(self._ramp_links, starts, goal)

    def _search(self, jumps: Sequence[RampLink], starts: set[_Node], goal: int) -> int | None:
        def last_row(node: _Node) -> int:
            return int(self.regions.last_row[node[0]]) + node[1] * self.regions.rows

        links = {(jump.start, jump.end, jump.laps) for jump in jumps}
        for before, after in self.regions.over_the_line:
            links |= {(before, after, 1), (after, before, -1)}
        reached, frontier = set(starts), sorted(starts)
        while frontier:
            region, lap = node = frontier.pop()
            if last_row(node) >= goal:
                return None
            onwards = ((end, lap + laps) for start, end, laps in links if start == region)
            further = {(end, its_lap) for end, its_lap in onwards if its_lap >= -1}
            frontier += sorted(further - reached)
            reached |= further
        return max(sorted(reached), key=last_row)[0]

    @cached_property
    def _ramp_links(self) -> list[RampLink]:
        links = RampLinks(self._course, self.regions, self.obstacles, self._leeway)
        return [link for slope in self._course.ground.slopes for link in links.over(slope)]


def passage_of(course: Course, poses: Mapping[str, Pose], leeway: Leeway) -> Passage:
    """With the loose props where they are in `poses`."""
    matter = (
        (name, pose)
        for name, pose in poses.items()
        if course.pieces[name].kind is Kind.PROP
        and (leeway.wedged is not None or course.pieces[name].mass > leeway.heavy)
    )
    return _passage(course, tuple(matter), leeway)


_passage = lru_cache(maxsize=4)(Passage)
