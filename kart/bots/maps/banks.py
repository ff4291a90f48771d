"""Where flicks would stop that bounce off walls and heavy things, or ride a rail round a bend.

The kart is taken for a disc. Its path then doesn't depend on its speed, of which each bounce leaves
a fixed share, so one path serves every power. Which way it faces afterwards is left to chance.
"""

import math
from typing import NamedTuple

import numpy as np

from kart.bots.bot import Skill
from kart.bots.maps.shots import (
    GRAIN,
    HOPELESS,
    PACE,
    Lines,
    Shots,
    all_of,
    chance_beyond,
    eased,
    first_of,
)
from kart.bots.maps.terrain import Terrain
from kart.physics.constants import FULL_SLIDE
from kart.track.geometry.arrays import Flags, Indices, Numbers, Points

_TOUCH, _WEDGED = 19.0, 11.0
"""mm from a solid at which a kart's centre bounces, and at which it can't be."""
_LONGEST_ON_ICE = 2100.0
_OFF_CENTRE = 0.8
"""The share of its bounce that is left to a kart, which hits with a corner and is set spinning."""
_SCATTER = math.radians(9)
"""One standard deviation of its direction after a bounce, for the sine of the angle of impact."""
_LEAST_RUN_ON = 45.0
"""mm from its first bounce to its stop."""
_LOST = 170.0
"""mm of stray at which it could be anywhere, and is as good as a wasted point."""


class _Paths(NamedTuple):
    """Each has a row for each line, and a column for each pace."""

    places: Points
    cells: Indices
    powers: Numbers
    """That stop the kart there; infinite where it can't get to."""
    strays: Numbers
    """mm: one standard deviation, sideways."""
    bounced: Flags


def with_banks(lines: Lines, wanted: Flags, every: int = 1) -> Shots:
    """A shot for every so many paces of each line, and beyond the first bounce of those wanted."""
    straight = lines.shots(every)
    if not (lines.skill.hardest_bank and len(which := np.flatnonzero(lines.brushing() & wanted))):
        return straight
    return all_of(straight, _banks(lines, which, every + 1))


def _banks(lines: Lines, which: Indices, every: int) -> Shots:
    terrain, skill = lines.terrain, lines.skill
    paths = _paths(terrain, skill, lines.starts[which], lines.units[which])
    steps = np.arange(paths.cells.shape[1])
    paces = steps.astype(float) * PACE
    near = lines.progresses[which, None] + paces / 2
    progresses, margins = terrain.grid.along(paths.cells, near, lines.reach)
    margins = eased(np.minimum(margins, terrain.edge[paths.cells]), 3 * GRAIN, paces)
    off_at, first_bounce = first_of(margins < 0), first_of(paths.bounced).astype(float) * PACE
    wanted = (steps % every == 0) & (paces >= first_bounce[:, None] + _LEAST_RUN_ON)
    wanted &= (steps < off_at[:, None]) & (paths.powers <= skill.hardest_bank)
    line, step = np.nonzero(wanted)
    power, stops = paths.powers[line, step], paths.places[line, step]
    too_much = np.where(off_at[line] < len(steps), paths.powers[line, off_at[line] - 1], np.inf)
    off = chance_beyond(np.minimum.accumulate(margins / paths.strays, axis=1)[line, step])
    off += chance_beyond((too_much - power) / (_power_error(skill) * power))
    last_pace = stops - paths.places[line, step - 1]
    shots = Shots(
        line=which[line],
        power=power,
        length=first_bounce[line],
        stop=stops,
        overshoot=last_pace * power / (power - paths.powers[line, step - 1]),
        progress=progresses[line, step],
        off=off,
        knock=np.minimum(1, paths.strays[line, step] / _LOST),
        airborne=np.zeros((len(line), 2)),
        banked=np.ones(len(line), bool),
    )
    return Shots._make(values[off < HOPELESS] for values in shots)


def _power_error(skill: Skill) -> float:
    """The bounces add their own to the hand's."""
    return math.hypot(skill.hand.power, 0.05)


def _paths(terrain: Terrain, skill: Skill, at: Points, way: Points) -> _Paths:
    """All the lines go on together, a pace at a time."""
    power, dearer, stray = np.zeros(len(at)), np.ones(len(at)), np.full(len(at), GRAIN)
    spread, way = np.full(len(at), math.radians(skill.hand.angle)), way.copy()
    cells, bounced = terrain.cells.at(at), np.zeros(len(at), bool)
    paces = [(at, cells, power, stray, bounced)]
    (outwards, roundness), (bounces, grips) = terrain.faces, terrain.bounce_and_grip
    longest = _LONGEST_ON_ICE if terrain.icy else 1.1 * FULL_SLIDE
    most = 1.15 * skill.hardest_bank
    while len(paces) * PACE < longest and power.min() < most:
        at = at + PACE * way
        cells = terrain.cells.at(at)
        power = power + dearer * terrain.drag[cells] * (PACE / FULL_SLIDE)
        power[terrain.outside[cells]] = math.inf
        stray = stray + spread * PACE
        closing = -(way * outwards[cells].conjugate()).real
        bounced = (terrain.room[cells] < _TOUCH) & (closing > 0.02) & (power < most)
        if len(hit := bounced.nonzero()[0]):
            there, sine = cells[hit], np.minimum(1, closing[hit])
            out, bounce = outwards[there], _OFF_CENTRE * bounces[there]
            along = way[hit] + out * sine
            grip = grips[there] * (1 + bounce) * sine
            after = along * np.maximum(0, 1 - grip / (abs(along) + 1e-9)) + out * bounce * sine
            speed = abs(after) + 1e-9
            way[hit], dearer[hit] = after / speed, dearer[hit] / np.maximum(0.01, speed**2)
            at[hit] += out * (_TOUCH - terrain.room[there])
            # A wall gathers paths together. A round thing fans them out.
            fanned = stray[hit] * roundness[there] * (1 + bounce)
            spread[hit] = np.hypot(spread[hit] * (1 + bounce) / 2, _SCATTER * sine) + fanned
            stray[hit] = np.maximum(GRAIN, stray[hit] * (1 + bounce) / 2)
            wedged = terrain.room[terrain.cells.at(at[hit])] < _WEDGED
            power[hit[wedged | (bounce == 0)]] = math.inf
        paces.append((at, cells, power, stray, bounced))
    return _Paths._make(np.array(column).T for column in zip(*paces, strict=True))
