"""The map of the road: how far it is to go from anywhere, round walls, holes and heavy things."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely

from kart.bots.maps.terrain import Terrain
from kart.track.geometry.arrays import Flags, Indices, Numbers, Points, within
from kart.track.geometry.footprint import Shape
from kart.track.model.pieces import KART_WIDTH

SQUEEZE = KART_WIDTH / 2 - 2
"""mm from an obstacle within which a kart's centre can't be."""
_ROW_SPACING, _MOST_ROWS, _LANES = 10.0, 3000, 45
_COMFORT = KART_WIDTH + 5
"""mm from an obstacle or an edge within which driving is risky."""
_RISKY, _CLUTTERED, _BLOCKED = 1.6, 8.0, 200.0
"""What a millimetre there costs. Blocked is dear, not impossible, so there is always a way."""
_JUMP = 150.0
"""mm beyond a ramp's lip that a kart can be expected to fly."""
_RUN_UP, _LONGEST_FLIGHT = 60.0, 50
"""In mm, and in rows."""
_BEYOND = 150
"""Rows from the end of the lap to the goal."""
_MOST_TURNS_BACK = 4
_STRAIGHTER = 0.9
"""The share of a step that counts against it, so that going on beats standing still."""


class Lattice:
    """Rows across the road, and lanes along it. Rows count on from lap to lap."""

    def __init__(self, terrain: Terrain, spacing: float, lanes: int) -> None:
        self.spacing, self._centres, rights, half_widths = terrain.course.way.rows(spacing)
        self.terrain, self.rows, self.lanes = terrain, len(self._centres), lanes
        self.forwards: Points = rights * -1j
        self._lane_steps = rights * 2 * half_widths / lanes
        across = self._lane_steps[:, None] * (np.arange(lanes) - lanes // 2)
        self.places: Points = self._centres[:, None] + across
        self.cells = terrain.cells.at(self.places)
        progresses = np.arange(self.rows, dtype=float)[:, None] * self.spacing
        self.margins = np.minimum(
            terrain.edge[self.cells], terrain.grid.beside(self.cells, progresses)
        )
        self.free: Flags = (self.margins > 0) & (terrain.room[self.cells] > SQUEEZE)

    def nearest(self, points: Points, progresses: Numbers) -> tuple[Indices, Indices]:
        """The row and the lane of each."""
        row = np.rint(progresses / self.spacing).astype(np.intp)
        here = row % self.rows
        across = ((points - self._centres[here]) / self._lane_steps[here]).real
        return row, within(np.rint(across) + self.lanes // 2, 0, self.lanes - 1).astype(np.intp)


class Roadmap(Lattice):
    def __init__(self, terrain: Terrain, clutter: Sequence[Shape] = ()) -> None:
        """The way goes round that `clutter` too, if it can."""
        super().__init__(terrain, max(_ROW_SPACING, terrain.course.way.lap / _MOST_ROWS), _LANES)
        is_roomy = np.minimum(self.margins, terrain.room[self.cells]) > _COMFORT
        rates = np.where(self.free, np.where(is_roomy, 1, _RISKY), _BLOCKED)
        if clutter:
            taken = shapely.union_all([shape.area for shape in clutter]).buffer(SQUEEZE, 2)
            rates += _CLUTTERED * shapely.contains_xy(taken, self.places.real, self.places.imag)
        rows = np.arange(self.rows + _BEYOND) % self.rows
        self._jumps = list(self._jumps_onwards())
        jumps = [(run_up[rows], landing[rows]) for run_up, landing in self._jumps]
        self._to_go = _costs_to_the_last_row(self.places[rows], rates[rows], jumps)
        self._lap_cost = self._to_go[0].min() - self._to_go[self.rows].min()

    def to_go(self, points: Points, progresses: Numbers) -> Numbers:
        """The cost in mm from each point to a goal far ahead."""
        return self._at(*self.nearest(points, progresses))

    def is_blocked(self, start: complex, progress: float) -> bool:
        """Whether the best way from there goes through something solid before long."""
        row, lane = self.nearest(np.array([start]), np.array([progress]))
        beyond = self._at(row + _BEYOND, np.arange(self.lanes)).min()
        return bool(self._at(row, lane)[0] - beyond > 2 * _BEYOND * self.spacing)

    def way_on(self, start: complex, progress: float, length: float) -> Points:
        """The places on the best way from there, for about so many mm."""
        [row], [lane] = self.nearest(np.array([start]), np.array([progress]))
        node, following = int(row % self.rows * self.lanes + lane), self._next
        nodes = [node := following[node] for _ in range(round(length / self.spacing))]
        return np.append(start, self.places.take(nodes))

    @cached_property
    def _next(self) -> list[int]:
        """For each node, the best of its neighbours."""
        down, across = np.mgrid[-1:2, -1:2].reshape(2, -1, 1, 1)
        rows = np.arange(self.rows)[:, None] + down
        lanes = np.clip(np.arange(self.lanes) + across, 0, self.lanes - 1)
        steps = abs(self.places[rows % self.rows, lanes] - self.places)
        best = (self._at(rows, lanes) + _STRAIGHTER * steps).argmin(axis=0)[None]
        nodes = np.take_along_axis(rows % self.rows * self.lanes + lanes, best, axis=0)[0]
        for run_up, landing in self._jumps:
            # Where the way up to a ramp can get no lower, it jumps.
            at_the_foot = np.isfinite(run_up) & (best[0] == len(down) // 2)
            nodes[at_the_foot] = np.where(landing, self._to_go[: self.rows], math.inf).argmin()
        return list(nodes.ravel().tolist())

    def _at(self, rows: Indices, lanes: Indices) -> Numbers:
        laps, rows = np.divmod(rows, self.rows)
        return np.asarray(self._to_go[rows, lanes] - laps * self._lap_cost)

    def _jumps_onwards(self) -> Iterator[tuple[Numbers, Flags]]:
        """For each ramp: the cost of its jump from each place, if any, and where it can land."""
        for slope in self.terrain.course.ground.slopes:
            uphill, foot = complex(*slope.uphill), complex(*slope.foot.at)
            seen = (self.places - foot) / uphill
            in_line = self.free & (abs(seen.imag) < max(self.spacing, slope.width / 2 - SQUEEZE))
            run_up = in_line & (seen.real > -_RUN_UP) & (seen.real < 0)
            over = self.places[run_up, None] + uphill * np.arange(0, slope.length + _JUMP, SQUEEZE)
            run_up[run_up] = ~self.terrain.bars_a_jump(slope, over).any(axis=1)
            landing = in_line & (seen.real > slope.length) & (seen.real < slope.length + _JUMP)
            yield np.where(run_up, slope.length + _JUMP - 2 * seen.real, math.inf), landing


def _costs_to_the_last_row(
    places: Points, rates: Numbers, jumps: Sequence[tuple[Numbers, Flags]]
) -> Numbers:
    """A step costs its length times the rate where it ends.

    Each sweep settles a row at a time from the one before. A way that turns back takes more sweeps.
    """
    lanes = np.clip(np.arange(_LANES) + np.array([[-1], [0], [1]]), 0, _LANES - 1)
    sideways = abs(places[:, 1] - places[:, 0])[:, None] * rates
    rightwards, leftwards = sideways.cumsum(axis=1), sideways[:, ::-1].cumsum(axis=1)
    costs = np.full(places.shape, math.inf)
    costs[-1] = 0
    jumps_from = [[j for j in jumps if j[0][row].min() < math.inf] for row in range(len(costs))]
    for way in itertools.islice(itertools.cycle((1, -1)), 1 + 2 * _MOST_TURNS_BACK):
        there, its_rates = (np.roll(each, -way, axis=0)[:, lanes] for each in (places, rates))
        steps, changed = abs(there - places[:, None]) * its_rates, False
        for row in range(len(costs) - 2, -1, -1) if way > 0 else range(1, len(costs) - 1):
            best = (costs[row + way][lanes] + steps[row]).min(axis=0)
            for run_up, landing in jumps_from[row]:
                ahead = slice(row, row + _LONGEST_FLIGHT)
                best = np.minimum(
                    best, run_up[row] + costs[ahead][landing[ahead]].min(initial=math.inf)
                )
            if (best < costs[row] - 1).any():
                best, changed = np.minimum(best, costs[row]), True
                best = _along_a_row(best, rightwards[row] - sideways[row])
                costs[row] = _along_a_row(best[::-1], leftwards[row] - sideways[row, ::-1])[::-1]
        if not changed:
            break
    return costs


def _along_a_row(costs: Numbers, from_the_side: Numbers) -> Numbers:
    return np.asarray(np.minimum.accumulate(costs - from_the_side) + from_the_side)


roadmap_of = lru_cache(maxsize=8)(Roadmap)
