"""Where straight flicks would stop, and how risky they are. Nothing is simulated here."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kart.bots.bot import Skill
from kart.bots.maps.terrain import Terrain
from kart.physics.constants import FRICTION, FULL_SLIDE, GRAVITY
from kart.track.geometry.arrays import Flags, Indices, Numbers, Points, within
from kart.track.model.slope import Slope
from kart.track.model.track import Surface

BERTH = 22.0
"""mm from a kart's centre to its side, since it slides somewhat askew."""

PACE = 15.0
_BLOCKED = 10.0
"""mm from a solid at which a line ends. A pace can't step over twice this and a wall."""
_LONGEST = 1500.0
_BEYOND_THE_STOP = 1.35
"""How many times its longest slide a bot looks along a line."""
GRAIN = 3.0
"""mm by which the terrain's grid may be wrong."""
_SETTING_OFF = 60.0
"""mm in which a kart that stands at an edge or a wall is allowed to be that near to it."""
HOPELESS = 0.3
"""A shot that is likelier than this to leave the track is not listed."""
_MOST_ASKEW = 25.0
_RAMP_SIDE = 8.0
_JUMP_POWERS = np.arange(0.2, 1.01, 0.04)
_JUMP_SHAKES = ((-2.2, 0.06), (-1.1, 0.25), (1.1, 0.25), (2.2, 0.06))
"""Errors of power, in standard deviations, and how likely each is."""
_FULL_SPEED_SQUARED = 2 * FRICTION[Surface.WOOD] * GRAVITY * FULL_SLIDE


class Shots(NamedTuple):
    """Each array has an entry for each shot."""

    line: Indices
    """Which of the lines that were asked about it runs along."""
    power: Numbers
    length: Numbers
    """mm for which it runs straight."""
    stop: Points
    overshoot: Points
    """How much further it would go with twice the power, if it went on as it ends."""
    progress: Numbers
    off: Numbers
    """The chance that it leaves the track."""
    knock: Numbers
    """The chance that something immovable spoils it."""
    airborne: Numbers
    """From and to how many mm it is off the ground, in two columns."""
    banked: Flags


def all_of(*some: Shots) -> Shots:
    return Shots._make(map(np.concatenate, zip(*some, strict=True)))


def chance_beyond(deviations: Numbers) -> Numbers:
    """Of a normal error, with tails a little too fat: the planner errs towards safety."""
    return np.asarray(1 / (1 + np.exp(1.7 * within(deviations, -20, 20))))


def stray(skill: Skill, distance: Numbers) -> Numbers:
    """One standard deviation, sideways, after that many mm."""
    return GRAIN + math.radians(skill.hand.angle) * distance


class Lines:
    """Straight lines over the terrain, a row of samples for each."""

    def __init__(
        self, terrain: Terrain, skill: Skill, starts: Points, headings: Numbers, progresses: Numbers
    ) -> None:
        self.terrain, self.skill, self.starts, self.progresses = terrain, skill, starts, progresses
        self.reach = terrain.course.way.reach(float(progresses[0]))
        self.units = np.exp(1j * np.radians(headings))
        longest = _LONGEST if terrain.icy else 1.15 * FULL_SLIDE
        sight = min(longest, _BEYOND_THE_STOP * skill.longest_slide)
        slopes = terrain.course.ground.slopes
        self._slopes = [s for s in slopes if abs(starts - complex(*s.foot.at)).min() < sight]
        self._paces = np.arange(0, longest if self._slopes else sight, PACE)
        self._cells = terrain.cells.at(starts[:, None] + self.units[:, None] * self._paces)
        near = progresses[:, None] + self._paces / 2
        self._progresses, margins = terrain.grid.along(self._cells, near, self.reach)
        self._margins = eased(
            np.minimum(margins, terrain.edge.take(self._cells)), 3 * GRAIN, self._paces
        )
        self._room = terrain.room.take(self._cells)
        drag = terrain.drag.take(self._cells)
        self._powers = (drag.cumsum(axis=1) - (drag + drag[:, :1]) / 2) * (PACE / FULL_SLIDE)

    def shots(self, every: int = 1) -> Shots:
        """A shot for every so many paces of each line, and those that jump."""
        jumps = [jump for slope in self._slopes for jump in self._jumps(slope)]
        return all_of(self._slides(every), *jumps) if jumps else self._slides(every)

    def brushing(self) -> Flags:
        """Whether each touches something solid before it leaves the road, or turns back on it."""
        touch = first_of(self._room[:, 1:] < np.minimum(BERTH, self._room[:, :-1])) + 1
        there = self._progresses[np.arange(len(touch)), np.minimum(touch, len(self._paces) - 1)]
        onwards = there - self._progresses[:, 0] > -PACE * touch / 3
        return np.asarray((touch < first_of(self._margins < 0)) & onwards)

    def _straight(
        self, line: Indices, step: Indices, power: Numbers, off: Numbers, knock: Numbers
    ) -> Shots:
        length, progress = self._paces[step], self._progresses[line, step]
        slide, airborne = self.units[line] * length, np.zeros((len(line), 2))
        stop, banked = self.starts[line] + slide, np.zeros(len(line), bool)
        return Shots(line, power, length, stop, slide, progress, off, knock, airborne, banked)

    def _slides(self, every: int) -> Shots:
        off_at, blocked_at = first_of(self._margins < 0), first_of(self._room < _BLOCKED)
        steps = np.arange(len(self._paces))
        wanted = (steps % every == 0) & (steps > 0) & (self._paces <= self.skill.longest_slide)
        open_ = wanted & (steps < np.minimum(off_at, blocked_at)[:, None])
        line, step = np.nonzero(open_ & (self._powers <= self.skill.hardest_flick))
        power, sideways = self._powers[line, step], stray(self.skill, self._paces)
        too_much = np.where(
            blocked_at < off_at, np.inf, self._powers[np.arange(len(off_at)), off_at - 1]
        )
        off = chance_beyond(np.minimum.accumulate(self._margins / sideways, axis=1)[line, step])
        off += chance_beyond((too_much[line] - power) / (self.skill.hand.power * power))
        spare = eased(self._room - BERTH, 2 * GRAIN, self._paces) / sideways
        knock = chance_beyond(np.minimum.accumulate(spare, axis=1)[line, step])
        shots = self._straight(line, step, power, off, knock)
        return Shots._make(values[off < HOPELESS] for values in shots)

    def _jumps(self, slope: Slope) -> Iterator[Shots]:
        # In the ramp's own frame, x runs uphill from its foot.
        start = (self.starts - complex(*slope.foot.at)) / complex(*slope.uphill)
        unit = self.units / complex(*slope.uphill)
        uphill = np.maximum(unit.real, 1e-9)
        foot, lip = -start.real / uphill, (slope.length - start.real) / uphill
        aside = np.maximum(abs(start.imag + unit.imag * foot), abs(start.imag + unit.imag * lip))
        spare = slope.width / 2 - _RAMP_SIDE - aside
        ready = (unit.real > math.cos(math.radians(_MOST_ASKEW))) & (foot > 0) & (spare > 0)
        ready &= foot - 2 * BERTH < PACE * first_of((self._margins < 0) | (self._room < _BLOCKED))
        for line in np.flatnonzero(ready & (lip < self._paces[-1])).tolist():
            run_up = (line, slope, foot[line], lip[line])
            safe, landing, stop = self._jump(*run_up, _JUMP_POWERS)
            off = np.full(len(safe), chance_beyond(spare[line] / stray(self.skill, lip[line])) / 2)
            off += chance_beyond(self._margins[line, stop] / stray(self.skill, self._paces[stop]))
            for shake, chance in _JUMP_SHAKES:
                shaken = _JUMP_POWERS * (1 + shake * self.skill.hand.power)
                off += chance * ~self._jump(*run_up, shaken)[0]
            shots = self._straight(np.full(len(safe), line), stop, _JUMP_POWERS, off, 0 * off)
            shots.airborne[:] = np.column_stack([np.full(len(safe), foot[line]), landing])
            yield Shots._make(values[safe & (off < HOPELESS)] for values in shots)

    def _jump(
        self, line: int, slope: Slope, foot: float, lip: float, powers: Numbers
    ) -> tuple[Flags, Numbers, Indices]:
        """For each power: whether all goes well, where it lands, and at which pace it stops."""
        paces, needed = self._paces, self._powers[line]
        at_the_foot = _FULL_SPEED_SQUARED * (powers - np.interp(foot, paces, needed))
        climb = 2 * GRAVITY * (slope.gradient + slope.friction) * (lip - foot)
        speed = np.sqrt(np.maximum(0, at_the_foot - climb)) * slope.cosine
        rising = speed * slope.gradient
        landing = lip + speed * (rising + np.sqrt(rising**2 + 2 * GRAVITY * slope.rise)) / GRAVITY
        stop = np.searchsorted(
            needed, np.interp(landing, paces, needed) + speed**2 / _FULL_SPEED_SQUARED
        )
        aloft = (paces > foot) & (paces < landing[:, None] - PACE)
        grounded = (paces >= landing[:, None] - PACE) & (np.arange(len(paces)) <= stop[:, None])
        fails = aloft & (
            self.terrain.bars_a_jump(slope, self.starts[line] + self.units[line] * paces)
        )
        fails |= grounded & ((self._margins[line] < 2 * GRAIN) | (self._room[line] < _BLOCKED))
        safe = ~fails.any(axis=1) & (speed > 0) & (stop < len(paces))
        return safe, landing, np.minimum(stop, len(paces) - 1)


def eased(margins: Numbers | NDArray[np.float32], wanted: float, paces: Numbers) -> Numbers:
    """A kart is safe where it stands, however little margin it has there."""
    lacking = np.maximum(0, wanted - margins[:, :1])
    more, setting_off = margins.astype(float), slice(math.ceil(_SETTING_OFF / PACE))
    more[:, setting_off] += lacking * (1 - paces[setting_off] / _SETTING_OFF)
    return more


def first_of(flags: Flags) -> Indices:
    """In each row; its length if there is none."""
    first = flags.argmax(axis=1)
    return np.asarray(np.where(flags[:, 0] | (first > 0), first, flags.shape[1]))
