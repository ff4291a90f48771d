"""Par: how many action points it takes to go on from each place and heading, on an empty table.

It is worked out backwards from some way ahead, over a lattice on the road, so it knows the best
sequence of flicks, spins, steers and jumps from anywhere. Only differences within one `Par` mean
anything, unless the finish is in sight.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kart.bots.bot import OFF_COST, Skill
from kart.bots.maps.banks import with_banks
from kart.bots.maps.roadmap import Lattice, Roadmap, roadmap_of
from kart.bots.maps.shots import Lines
from kart.bots.maps.terrain import Terrain, as_laid_out
from kart.physics.constants import FULL_TURN
from kart.rules.driving import CONE
from kart.rules.state import State
from kart.track.geometry.arrays import Indices, Numbers, Points, within
from kart.track.model.pieces import Colour

KNOCK_COST = 0.8
STRIDE = 450.0
"""mm that a point is worth, where no better is known."""

_SHORT_STRIDE, _GLANCE = 300.0, 100.0
"""Without a plan: mm to a point, and on to where a bot sees which way the road goes."""
_WORTH_A_STEER = math.radians(140)
_ROW_SPACING = 30.0
_LANES = 9
_HEADINGS = 24
_BIN = 360 / _HEADINGS
_ANY_HEADING, _ENDINGS = _HEADINGS, _HEADINGS + 1
"""A flick ends with one of the headings or, after a bank, with any."""
_DIRECTIONS = np.arange(2.5, 360, 5)
_BEHIND, _SECTION, _AHEAD = 20, 40, 90
"""In rows. One `Par` serves the karts of a section, and reaches this far to either side."""
_CRAWL = 120.0
"""mm a point at which the way is reckoned to go on where the lattice finds none."""
_MOST_PASSES = 5
_ROWS_AT_ONCE = 8
_SPINS = np.arange(-round(FULL_TURN / _BIN), round(FULL_TURN / _BIN) + 1)
_WITHIN_SPIN = (np.arange(_HEADINGS)[:, None] + _SPINS) % _HEADINGS
_WITHIN_CONE = np.arange(1 - round(CONE / _BIN), 1 + round(CONE / _BIN))
_STAND_INS = ((0, 0), (0, -1), (0, 1), (-1, 0), (-1, -1), (-1, 1), (1, 0), (-2, 0))
"""Steps in row and lane to the node that stands in for one where no kart can be."""


class _Moves(NamedTuple):
    """The flicks from one row."""

    slot: NDArray[np.int16]
    """For each heading that the flick can be made with: lane × headings + heading."""
    goal: NDArray[np.int32]
    """Where it stops: lane × endings + ending, with lanes counted on from the row's first."""
    cost: NDArray[np.float32]


class Par:
    """For a bot that looks no further than its flick: by the distance, and by facing the road."""

    to_the_finish = False
    """Whether the values are the points that are left of the whole race."""

    def __init__(self, roadmap: Roadmap, skill: Skill, stride: float = _SHORT_STRIDE) -> None:
        self.roadmap, self.skill, self._stride = roadmap, skill, stride

    def around(self, points: Points, progresses: Numbers) -> Numbers:
        """A row for each place, with a value for each of the headings that `facing` reads."""
        rows = np.rint((progresses + _GLANCE) / self.roadmap.spacing).astype(np.intp)
        askew = _askew(self.roadmap).take(rows, axis=0, mode="wrap")
        return np.asarray(self.roadmap.to_go(points, progresses)[:, None] / self._stride + askew)

    def at(self, point: complex, progress: float, heading: float | None) -> float:
        """With no heading, for the best one."""
        values: list[float] = self.around(np.array([point]), np.array([progress]))[0].tolist()
        if heading is None:
            return min(values)
        first, share = divmod(heading / _BIN, 1)
        before, after = (values[(int(first) + step) % _HEADINGS] for step in (0, 1))
        return before + (after - before) * share


class PlannedPar(Par):
    """For the karts of one section of the road."""

    def __init__(self, book: "ParBook", first_row: int, values: Numbers, finish: float) -> None:
        super().__init__(book.roadmap, book.skill)
        self._book, self._first_row, self._values = book, first_row, values
        self.to_the_finish = finish < math.inf
        self.horizon = (first_row + _BEHIND + _SECTION + _AHEAD) * book.spacing
        """The progress up to which the values count, unless the finish comes first."""

    def around(self, points: Points, progresses: Numbers) -> Numbers:
        nodes = self._book.nodes(points, progresses) - self._first_row * _LANES
        return self._values.take(nodes, axis=0, mode="clip")

    def best_across(self, progress: float) -> float:
        """The least par at that progress, in any lane."""
        first = (round(progress / self._book.spacing) - self._first_row) * _LANES
        return float(self._values.take(first + np.arange(_LANES), axis=0, mode="clip").min())


class ParBook(Lattice):
    """It works out the par of a section when that is first wanted, and keeps it."""

    def __init__(self, terrain: Terrain, skill: Skill) -> None:
        super().__init__(terrain, _ROW_SPACING, _LANES)
        self.skill, self.roadmap = skill, roadmap_of(terrain)
        self._stand_in = np.zeros(self.free.shape, np.intp)
        for rows, across in reversed(_STAND_INS):
            lane = np.clip(np.arange(_LANES) + across, 0, _LANES - 1)
            free = np.roll(self.free, -rows, axis=0)[:, lane]
            self._stand_in = np.where(
                free, rows * _LANES + lane - np.arange(_LANES), self._stand_in
            )
        self._moves: dict[int, _Moves] = {}
        self._pars: dict[tuple[int, float], Numbers] = {}

    def nodes(self, points: Points, progresses: Numbers) -> Indices:
        """They count on from lap to lap."""
        row, lane = self.nearest(points, progresses)
        return np.asarray(row * _LANES + lane + self._stand_in[row % self.rows, lane])

    def par(self, progress: float, laps: int) -> PlannedPar:
        """For a kart at that progress, in a race of so many laps."""
        lap, row = divmod(round(progress / self.spacing), self.rows)
        first = row - row % _SECTION - _BEHIND
        finish_row = round(laps * self.terrain.course.way.lap / self.spacing)
        finish: float = finish_row - lap * self.rows - first
        finish = finish if finish < _BEHIND + _SECTION + _AHEAD else math.inf
        if (first, finish) not in self._pars:
            self._pars[first, finish] = self._solve(first, finish)
        return PlannedPar(self, lap * self.rows + first, self._pars[first, finish], finish)

    def _moves_from(self, row: int) -> _Moves:
        row %= self.rows
        if row not in self._moves:
            first = row - row % _ROWS_AT_ONCE
            self._work_out_moves(np.arange(first, min(self.rows, first + _ROWS_AT_ONCE)))
        return self._moves[row]

    def _work_out_moves(self, some: Indices) -> None:
        rows, lanes = np.nonzero(self.free[some] | (np.arange(_LANES) == _LANES // 2))
        rows, lanes = (values.repeat(len(_DIRECTIONS)) for values in (some[rows], lanes))
        headings = np.resize(_DIRECTIONS, len(lanes))
        # A way seldom turns back, and then it need not be found to the degree.
        onwards = (np.exp(1j * np.radians(headings)) / self.forwards[rows]).real > -0.2
        wanted = onwards | (np.arange(len(lanes)) % 4 == 0)
        rows, lanes, headings, onwards = (each[wanted] for each in (rows, lanes, headings, onwards))
        starts = self.places[rows, lanes]
        lines = Lines(self.terrain, self.skill, starts, headings, rows.astype(float) * self.spacing)
        shots = with_banks(lines, onwards & (np.arange(len(lanes)) % 2 == 0), every=2)
        rows, lanes = rows[shots.line], lanes[shots.line]
        goal = self.nodes(shots.stop, shots.progress) - rows * _LANES
        bins = (headings[shots.line] // _BIN).astype(np.intp)
        bins = (bins[:, None] + _WITHIN_CONE) % _HEADINGS
        after = np.where(shots.banked[:, None], _ANY_HEADING, bins)
        cost = (1 + OFF_COST * shots.off + KNOCK_COST * shots.knock).astype(np.float32)
        for row in some.tolist():
            own = np.flatnonzero((rows == row) & self.free[rows, lanes])
            self._moves[row] = _Moves(
                (lanes[own, None] * _HEADINGS + bins[own]).astype(np.int16).ravel(),
                (goal[own, None] * _ENDINGS + after[own]).astype(np.int32).ravel(),
                cost[own].repeat(len(_WITHIN_CONE)),
            )

    def _solve(self, first: int, finish: float) -> Numbers:
        """Par by node and heading, from that row on. A way that turns back takes another pass."""
        last = int(min(finish, _BEHIND + _SECTION + _AHEAD))
        values = self._without_a_plan(first, last, flat=finish < math.inf)
        spun = _by_ending(values)
        for _ in range(_MOST_PASSES):
            before = values.copy()
            for row in reversed(range(last)):
                slot, goal, cost = self._moves_from(first + row)
                after = spun.take(goal + row * _LANES * _ENDINGS, mode="clip")
                np.minimum.at(values[row].reshape(-1), slot, cost + after)
                np.minimum(values[row], values[row].min(axis=1, keepdims=True) + 1, out=values[row])
                spun[row] = _by_ending(values[row])
            if (before - values)[_BEHIND // 2 :].max(initial=0) < 0.1:
                break
        return values.reshape(-1, _HEADINGS)

    def _without_a_plan(self, first: int, last: int, flat: bool) -> Numbers:
        """Too dear before the last row, though it leads the right way; and a reward beyond it."""
        rows = np.arange(first, first + last + _AHEAD)
        to_go = self.roadmap.to_go(
            self.places[rows % self.rows], rows.astype(float)[:, None] * self.spacing
        )
        values = 2 + np.maximum(0, to_go - to_go[last].min()) / _CRAWL
        values[last:] = 0 if flat else -np.arange(_AHEAD)[:, None] * self.spacing / STRIDE
        return np.repeat(values[:, :, None], _HEADINGS, axis=2).astype(np.float32)


@lru_cache(maxsize=8)
def _askew(roadmap: Roadmap) -> Numbers:
    """For each row and heading, the share of a steer that facing away from the road will cost."""
    turns = np.angle(
        roadmap.forwards[:, None] * np.exp(-1j * np.radians(np.arange(_HEADINGS) * _BIN))
    )
    return within(abs(turns) / _WORTH_A_STEER, 0, 1) ** 2


def _by_ending(values: Numbers) -> Numbers:
    """From par by heading: with the best spin for each heading of the slide, and then by luck."""
    spun = values[..., _WITHIN_SPIN.T].min(axis=-2)
    return np.concatenate([spun, values.mean(axis=-1, keepdims=True)], axis=-1)


def facing(values: Numbers, headings: Numbers) -> Numbers:
    """From the rows of `Par.around`, the values for the headings in the same rows."""
    bins = headings / _BIN + 3 * _HEADINGS
    rows, first = np.arange(len(values))[:, None], bins.astype(np.intp)
    before, after = values[rows, first % _HEADINGS], values[rows, (first + 1) % _HEADINGS]
    return np.asarray(before + (after - before) * (bins - first))


book_of = lru_cache(maxsize=8)(ParBook)


def par_for(state: State, colour: Colour, skill: Skill) -> Par:
    terrain = as_laid_out(state.course)
    if skill.looks_ahead:
        par = book_of(terrain, skill).par(state.players[colour].progress, state.settings.laps)
        par.skill = skill  # The book may be that of an equal skill, with other patience.
        return par
    return Par(roadmap_of(terrain), skill)
