"""All the straight flicks from where a kart stands, ranked cheaply with the table as it is now."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kart.bots.maps.banks import with_banks
from kart.bots.maps.par import KNOCK_COST, STRIDE, Par, facing
from kart.bots.maps.shots import BERTH, Lines, chance_beyond, stray
from kart.bots.maps.terrain import terrain_of
from kart.bots.planning import judge
from kart.physics.boxes import box_round, extent_of
from kart.physics.constants import FULL_TURN
from kart.rules.driving import CONE
from kart.rules.gates import is_yet_to_open
from kart.rules.state import State
from kart.track.geometry.arrays import Flags, Indices, Numbers
from kart.track.geometry.footprint import Footprint
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import GOLD, TOKEN_RADIUS, Colour, block_names

FORWARDS = np.arange(-CONE, CONE + 1, 2.0)
"""Degrees from the kart's heading."""
ALL_ROUND = np.arange(-180, 180, 4.0)
_SPINS = np.linspace(-1, 1, 7)
_STEERS = np.linspace(-1, 1, 7) * (CONE - 4)
_SHAKES = (-1.2, 0.0, 1.2)
"""Errors of power, in standard deviations, over which par is averaged."""
_ALIKE = (3.0, 0.07)
"""Shots within so many degrees and so much power count as one."""
_FOR_EACH_LINE = 50
"""Shots that are looked at with every spin."""
_SPOILT = 0.6
_NEAR = 70.0
"""mm beyond the longest shot within which a thing may still be met."""


class Sighting(NamedTuple):
    heading: float
    """Of the slide."""
    power: float
    spin: float
    cost: float
    off: float
    doubt: float
    """The chance that it goes otherwise than foreseen. A jump's or a bank's is 1."""
    stop: Pose
    progress: float


class _Disc(NamedTuple):
    at: complex
    radius: float
    cost: float
    height: float


class Survey:
    def __init__(
        self, colour: Colour, par: Par, progress: float, state: State, fan: Numbers, banks: bool
    ) -> None:
        every = 1 if par.skill.lines > 1 else 2
        fan = fan[::every]
        self._state, self._colour, self._par = state, colour, par
        self._kart = kart = state.poses[colour]
        start, skill, self._headings = complex(*kart.at), par.skill, kart.heading + fan
        starts, progresses = np.full(len(fan), start), np.full(len(fan), progress, float)
        self._terrain = terrain_of(state.course, state.poses)
        lines = Lines(self._terrain, skill, starts, self._headings, progresses)
        shots = self._shots = (
            with_banks(lines, np.ones(len(fan), bool)) if banks else lines.shots(every)
        )
        self._spins = _SPINS * skill.most_spin
        self._units, self._sight = lines.units, shots.length.max(initial=0)
        self._obstructed = lines.brushing() if skill.gambles else np.zeros(len(fan), bool)
        errors = np.array(_SHAKES if skill.looks_ahead else [0])[:, None] * skill.hand.power
        stops = shots.stop + shots.overshoot * errors
        ends = progress + (shots.progress - progress) * (1 + errors)
        pars = par.around(np.append(stops, start), np.append(ends, progress))
        self._pars = pars[:-1].reshape(len(errors), -1, pars.shape[1]).mean(axis=0)
        if banks:
            self._pars[shots.banked] = self._pars[shots.banked].mean(axis=1, keepdims=True)
        self._at_best = self._pars.min(axis=1)
        self._extras, self._doubts = self._hazards(start)
        saved = pars[-1].min() - self._at_best
        self._extras += judge.dithering(np.abs(shots.stop - start), saved, skill)
        if skill.looks_ahead and len(state.racing) > 1:
            self._extras -= self._prizes(start, progress)
        self._costs = 1 + skill.fall * shots.off + KNOCK_COST * shots.knock + self._extras
        # A knock may lose what a long shot would have saved.
        self._costs += _SPOILT * shots.knock * ~shots.banked * np.maximum(0, saved)
        self._costs += judge.haste(1) * (shots.progress - progress)
        self._costs[shots.power < skill.softest_flick] = math.inf

    def best_aims(self, count: int, banked: bool = False) -> Iterator[Sighting]:
        """Best first, and no two alike."""
        shots = self._shots
        some = self._promising(shots.banked == banked)
        pars = facing(self._pars[some], self._kart.heading + FULL_TURN * self._spins[None, :])
        pars += 0.02 * abs(self._spins)
        costs = self._costs[some] + pars.min(axis=1, initial=math.inf)
        headings, powers = self._headings[shots.line[some]], shots.power[some]
        for _ in range(count if len(some) else 0):
            if costs[best := costs.argmin()] == math.inf:
                return
            shot, spin = some[best], float(self._spins[pars[best].argmin()])
            is_wild = banked or shots.airborne[shot, 1] > 0
            doubt = 1 if is_wild else min(0.99, shots.knock[shot] + self._doubts[shot])
            numbers = headings[best], powers[best], spin, costs[best], shots.off[shot], doubt
            heading, power, spin, cost, off, doubt = map(float, numbers)
            at = complex(shots.stop[shot])
            stop = Pose(at.real, at.imag, self._kart.heading + FULL_TURN * spin)
            progress = float(shots.progress[shot])
            yield Sighting(heading, power, spin, cost, off, doubt, stop, progress)
            alike = (abs(headings - heading) < _ALIKE[0]) & (
                abs(powers - power) < _ALIKE[1] + shots.knock[shot] * (not banked)
            )
            costs[alike] = math.inf

    def best_heading(self) -> tuple[float, float] | None:
        """To steer to, and the cost of the best flick that could follow."""
        if not len(some := self._promising(np.ones(len(self._costs), bool))):
            return None
        headings = self._headings[self._shots.line[some], None] + _STEERS
        ends = (headings[..., None] + FULL_TURN * self._spins).reshape(len(some), -1)
        spun = facing(self._pars[some], ends).reshape(*headings.shape, -1).min(axis=2)
        costs = self._costs[some, None] + spun + 0.001 * abs(_STEERS)
        return float(headings.ravel()[costs.argmin()]), float(costs.min())

    def obstructed(self) -> list[float]:
        """The headings along which the kart would hit something."""
        return list(self._headings[self._obstructed].tolist())

    def trouble(self) -> float:
        """How much dearer tokens, karts and gates make the next flick than par thinks."""
        pars = facing(self._pars, self._kart.heading + FULL_TURN * self._spins[None, :])
        costs = self._costs + pars.min(axis=1, initial=math.inf)
        if costs.min(initial=math.inf) == math.inf:
            return 0.0
        return min(1.0, float(costs.min() - (costs - self._extras).min()))

    def _promising(self, wanted: Flags) -> Indices:
        """Facing badly costs at most a steer, so no other can be the best."""
        costs = np.where(wanted, self._costs + self._at_best, math.inf)
        some = np.flatnonzero(costs < costs.min(initial=math.inf) + 1)
        return some[costs[some].argsort(kind="stable")[: _FOR_EACH_LINE * self._par.skill.lines]]

    def _hazards(self, start: complex) -> tuple[Numbers, Numbers]:
        """What tokens and loose things may cost each shot, and its chance of meeting one."""
        shots, skill = self._shots, self._par.skill
        if not (discs := list(self._discs())):
            return np.zeros(len(shots.line)), np.zeros(len(shots.line))
        at = np.array([disc.at for disc in discs], complex)
        radius, cost, height = np.array([disc[1:] for disc in discs]).reshape(-1, 3).T
        reach, seen = radius + BERTH, (at - start)[:, None] / self._units
        chance = chance_beyond((abs(seen.imag) - reach[:, None]) / stray(skill, np.abs(seen)))
        chance *= seen.real > 0
        self._obstructed |= ((chance > 0.5) & (seen.real < STRIDE))[height > 0].any(axis=0)
        disc, shot = np.nonzero((chance > 0.002)[:, shots.line])
        line = shots.line[shot]
        length = shots.length[shot]
        (off_the_ground, down) = shots.airborne[shot].T
        seen, reach = seen[disc, line], reach[disc]
        meets = seen.real - np.sqrt(np.maximum(0, reach**2 - seen.imag**2))
        gets_there = chance_beyond((meets - length) / (skill.hand.power * length + 3))
        flown = (meets > off_the_ground) & (seen.real + reach < down)
        spoilt = np.minimum(1, 0.3 + np.maximum(0, length - meets) / STRIDE)
        spoilt[height[disc] == 0] = 1
        met = chance[disc, line] * gets_there * ~flown
        costs, doubts = (
            np.bincount(shot, each, len(shots.line)) for each in (met * cost[disc] * spoilt, met)
        )
        return costs.astype(float), doubts.astype(float)

    def _discs(self) -> Iterator[_Disc]:
        """The tokens and what is loose, as circles. A long thing is a row of them."""
        state, heavy, at = self._state, self._terrain.heavy, self._kart.at
        for token in state.tokens:
            if math.dist(token.at, at) < self._sight + _NEAR:
                cost = judge.token_cost(state, self._colour, token)
                yield _Disc(complex(*token.at), TOKEN_RADIUS, cost, 0)
        own = state.course.pieces[self._colour].mass
        for name, pose in state.poses.items():
            if name in heavy or name == self._colour:
                continue
            piece = state.course.pieces[name]
            if math.dist(pose.at, at) > self._sight + piece.reach + _NEAR:
                continue
            cost = 3 * piece.mass / (piece.mass + own) + state.settings.collision_penalty
            discs = _discs_over(piece.footprint)
            for at_rest, radius in discs:
                part = complex(*pose.to_table(at_rest))
                yield _Disc(part, radius, cost / math.sqrt(len(discs)), piece.height)

    def _prizes(self, start: complex, progress: float) -> Numbers:
        state, shots = self._state, self._shots
        gates = [gate.colour.value for gate in state.course.track.gates]
        passed = np.zeros(len(shots.line))
        for gate in gates + [GOLD] * (not is_yet_to_open(state, self._colour)):
            first, second = (
                (complex(*state.poses[name].at) - start) / self._units for name in block_names(gate)
            )
            between = first.imag * second.imag < 0
            share = first.imag / np.where(between, first.imag - second.imag, 1)
            distance = np.where(between, first.real + share * (second - first).real, -1)[shots.line]
            passed += (distance > 0) & (distance < 0.95 * shots.length)
        return passed * (shots.progress > progress) * judge.card_worth(state, self._colour)


@lru_cache(maxsize=1024)
def _discs_over(footprint: Footprint) -> list[tuple[Point, float]]:
    """A row of them; or for a track's own thing, which may be hollow, a row for each part."""
    boxes = [extent_of(footprint)]
    if not any(shape.radius for shape in footprint):
        boxes = [box_round("", shape) for shape in footprint]
    discs = []
    for _thing, x, y, cos, sin, length, width, _corner in boxes:
        count = math.ceil(length / max(width, BERTH))
        for index in range(count):
            along = length * ((2 * index + 1) / count - 1)
            discs.append(((x + along * cos, y + along * sin), width))
    return discs
