"""The way on from where a kart is stuck, to the millimetre: round things, or to a ramp's foot."""

import heapq
import itertools
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from kart.rules.state import State
from kart.track.centreline import Numbers
from kart.track.course import Course
from kart.track.leeway import EASY, TIGHT
from kart.track.passage import Passage, passage_of
from kart.track.pieces import Colour
from kart.track.pose import Point
from kart.track.slope import Slope

_BEHIND, _SECTION, _AHEAD = 130, 40, 170
"""In rows. One detour serves the karts of a section, and reaches this far to either side."""
_BY_A_RAMP = 1e6
"""Added to the mm that are to go, since a way on the ground is surer."""
_RUN_UP = (-75.0, -30.0)
"""mm along a ramp from its foot, between which a kart stands to jump."""
_BESIDE_SOMETHING = 1.0
"""What each of the two nearest lanes adds to the cost of a millimetre, if no kart can be there."""
_NOTICED = 30.0
"""mm from a kart within which it is taken to be on the way."""
_STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]

_Node = tuple[int, int]


class Detour:
    """Dijkstra's search over some rows of a passage, backwards from the last."""

    def __init__(self, course: Course, passage: Passage, first: int) -> None:
        regions, self._route, self._first = passage.regions, course.centreline, first
        rows = np.arange(first, first + _BEHIND + _SECTION + _AHEAD) % regions.rows
        self._places = regions.places(rows[:, None], np.arange(regions.lanes))
        self._regions = regions.of[rows]
        leads_on = [r for r in np.unique(self._regions).tolist() if passage.goes_round(r)]
        self._open = np.isin(self._regions, leads_on)
        self._next: dict[_Node, _Node] = {}
        goals = [(0.0, (len(rows) - 1, lane)) for lane in np.flatnonzero(self._open[-1]).tolist()]
        self.ramps = passage.ramps_needed()
        goals += [goal for slope, start in self.ramps for goal in self._feet(slope, start)]
        self._to_go = self._search(goals)

    def to_go(self, point: Point, station: float) -> float:
        """mm; infinite where the way doesn't lead on."""
        if station >= (self._first + len(self._places) - 1) * self._route.step:
            return 0.0
        node = self._node(point, station)
        return math.inf if node is None else float(self._to_go[node] + self._gap(node, point))

    def way(self, point: Point, station: float) -> Iterator[Point]:
        """Its places in order, a few mm apart."""
        node = self._node(point, station)
        while node is not None:
            yield self._places[node].real, self._places[node].imag
            node = self._next.get(node)

    def _gap(self, node: _Node, point: Point) -> float:
        return float(abs(self._places[node] - complex(*point)))

    def _node(self, point: Point, station: float) -> _Node | None:
        """The nearest where a kart can be."""
        row, span = round(station / self._route.step) - self._first, round(_NOTICED / 5)
        near = slice(max(0, row - span), max(0, row + span + 1))
        gaps = np.where(self._regions[near] > 0, abs(self._places[near] - complex(*point)), np.inf)
        if gaps.min(initial=np.inf) > _NOTICED + abs(self._places[0, 1] - self._places[0, 0]):
            return None
        row, lane = divmod(int(gaps.argmin()), gaps.shape[1])
        return near.start + row, lane

    def _feet(self, slope: Slope, region: int) -> Iterator[tuple[float, _Node]]:
        """Of two ramps the further is better, and at each the place most nearly in line."""
        seen = (self._places - complex(*slope.foot.at)) / complex(*slope.uphill)
        ready = (self._regions == region) & (_RUN_UP[0] < seen.real) & (seen.real < _RUN_UP[1])
        for row, lane in np.argwhere(ready & (abs(seen.imag) < slope.width / 2)).tolist():
            lead = row * self._route.step + abs(seen[row, lane].real)
            yield _BY_A_RAMP - 10 * round(lead, -2) + 4 * abs(seen[row, lane].imag), (row, lane)

    def _search(self, frontier: list[tuple[float, _Node]]) -> Numbers:
        shut = np.pad(~self._open, 2, constant_values=True).astype(float)
        beside = sum(np.roll(shut, (2 * r, 2 * lane), (0, 1)) for r, lane in _STEPS)
        prices = np.where(shut, np.inf, 1 + _BESIDE_SOMETHING * beside / 3)[2:, 2:].tolist()
        places, best = self._places.tolist(), {node: cost for cost, node in frontier}
        heapq.heapify(frontier)
        while frontier:
            cost, (row, lane) = heapq.heappop(frontier)
            for rows, lanes in _STEPS if cost == best[row, lane] else ():
                # Past either end, both ways, lies the padding.
                if (price := prices[row + rows][lane + lanes]) < math.inf:
                    node = row + rows, lane + lanes
                    further = cost + price * abs(places[node[0]][node[1]] - places[row][lane])
                    if further < best.get(node, math.inf):
                        best[node], self._next[node] = further, (row, lane)
                        heapq.heappush(frontier, (further, node))
        to_go = np.full(self._places.shape, np.inf)
        for node, cost in best.items():
            to_go[node] = cost
        return to_go


def detour_for(state: State, colour: Colour) -> Detour | None:
    """An easy one, or failing that any."""
    course, progress = state.course, state.players[colour].progress
    row = round(progress / course.centreline.step)
    for poses, leeway in ((state.poses, EASY), (state.poses, TIGHT), ({}, TIGHT)):
        detour = _detour(course, passage_of(course, poses, leeway), row - row % _SECTION - _BEHIND)
        if detour.to_go(state.poses[colour].at, progress) < math.inf:
            return detour
    return None


_detour = lru_cache(maxsize=4)(Detour)
