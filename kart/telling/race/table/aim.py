"""Marks round a kart that is being aimed: the cone, the band, the dots, and the wings for spin."""

import itertools
import math
from dataclasses import replace
from typing import NamedTuple

from kart import theme
from kart.physics.constants import FRICTION, FULL_SLIDE, FULL_TURN
from kart.rules import events
from kart.rules.actions import Flick
from kart.rules.driving import CONE
from kart.rules.state import State
from kart.telling.race.script import RaceMoment
from kart.telling.race.table.marks import KART_OUTLINE, RING, ring
from kart.telling.race.table.shapes import CircleMark, Mark, PathMark
from kart.theme import faded
from kart.track.geometry.pose import Point, Pose, ahead, bearing
from kart.track.model.pieces import KART_LENGTH, KART_WIDTH, Colour
from kart.track.model.track import Surface

FULL_PULL = 170.0
"""mm of pull that give full power."""
SLACK = KART_LENGTH / 2
"""mm from the kart's centre before a pull has any power."""
WING = (RING + 6, RING + 76)
"""mm to either side of a kart at which the wings for spin begin and end."""
SPIN_STEPS = 5
CONE_REACH = 170.0
DOT_SPACING = 19.0
_FIRST_DOT = 2
"""So many spacings from the kart's centre, and clear of its nose."""
_FADES = 10
_SNAP = 0.1
"""s in which the band flies back."""
_LARGER = 1.3
_SHADOW = faded(theme.INK, 0.45)


class ClearRun(NamedTuple):
    """The clear ground on a line from a kart."""

    powers: list[float]
    """For each dot's place in turn, the power that takes the kart there."""
    bumps: bool
    """Whether it ends at something solid."""


def hand_for(kart: Pose, flick: Flick) -> Point:
    """Where a pull makes that flick."""
    heading = kart.heading + flick.angle + flick.straight_on
    return ahead(kart.at, heading, -SLACK - flick.power * FULL_PULL)


def cone(colour: Colour, pose: Pose, strong: bool) -> list[Mark]:
    """Where the kart can be flicked. It fades out, so that its end promises nothing."""
    headings = [pose.heading + CONE * step / 5 for step in range(-5, 6)]
    fill = faded(theme.KART[colour], 0.13 if strong else 0.1)
    inner = [ahead(pose.at, heading, RING) for heading in reversed(headings)]
    marks: list[Mark] = [
        PathMark(
            [[*(ahead(pose.at, h, reach) for h in headings), *inner]],
            fill,
            0,
            closed=True,
            fill=fill,
            rough=True,
        )
        for reach in (CONE_REACH, 0.8 * CONE_REACH, 0.6 * CONE_REACH)
    ]
    return marks + sides_of_the_cone(colour, pose)


def sides_of_the_cone(colour: Colour, pose: Pose) -> list[Mark]:
    headings = (pose.heading - CONE, pose.heading + CONE)
    sides = [[ahead(pose.at, h, reach) for reach in (RING, 0.7 * CONE_REACH)] for h in headings]
    inks = ((theme.KART_DEEP[colour], 4), (theme.PAPER, 1.5))
    return [PathMark(sides, ink, width, rough=True) for ink, width in inks]


def band(colour: Colour, kart: Pose, hand: Point, power: float) -> list[Mark]:
    """The elastic from the kart's tail to the hand. It thins and reddens as it is pulled."""
    left, right = (kart.to_table((-0.4 * KART_LENGTH, s * 0.4 * KART_WIDTH)) for s in (-1, 1))
    strands, width = [[left, hand, right]], 7.5 - 3.5 * power
    return [
        PathMark(strands, faded(theme.INK, 0.7), width + 2.6),
        PathMark(strands, theme.mixed(theme.GOLD, theme.FALL, power), width),
        CircleMark(hand, 12.5, faded(theme.INK, 0.6), 6),
        CircleMark(hand, 12, theme.KART[colour], 4, fill=theme.WHITE),
    ]


def last_pull(hand: Point) -> list[Mark]:
    """Where the hand would repeat the power of the last flick."""
    return [CircleMark(hand, 8, _SHADOW, 4.5), CircleMark(hand, 8, theme.WHITE, 2)]


def fading_dots(at: Point) -> list[Mark]:
    """How a dot looks, from the start of a slide to its end."""
    lefts = (1 - (step / _FADES) ** 2 for step in range(_FADES))
    return [
        CircleMark(at, 2 + 4 * left, faded(theme.INK, 0.85 * left), 1.8, faded(theme.WHITE, left))
        for left in lefts
    ]


def bump(at: Point) -> list[Mark]:
    points = [ahead(at, 22.5 * corner, 6 if corner % 2 else 13) for corner in range(16)]
    return [PathMark([points], theme.INK, 1.8, closed=True, fill=theme.GOLD)]


def run_along(state: State, colour: Colour, line: Pose, most_power: float) -> ClearRun:
    course, kart, powers = state.course, state.course.pieces[colour], [0.0]
    beside = {
        name: pose
        for name, pose in state.poses.delete(colour).items()
        if abs(_aside(line, pose.at)) < course.pieces[name].reach + kart.reach
    }
    while powers[-1] < most_power:
        pose = Pose(*line.to_table((len(powers) * DOT_SPACING, 0)), state.poses[colour].heading)
        if (surface := course.ground.surface_at(pose.at)) is None:
            break
        if met := next(course.in_the_way(beside, kart, pose), None):
            return ClearRun(powers, not any(f.slope and f.name == met for f in course.fixtures))
        drag = FRICTION[surface] / FRICTION[Surface.WOOD]
        powers.append(powers[-1] + drag * DOT_SPACING / FULL_SLIDE)
    return ClearRun(powers, bumps=False)


def _aside(line: Pose, at: Point) -> float:
    return math.dist(line.at, at) * math.sin(math.radians(bearing(line.at, at) - line.heading))


def dots(line: Pose, run: ClearRun, power: float) -> list[Mark]:
    """They fade out as the kart will slow, or end in a star where it will hit something."""
    marks = [
        fading_dots(line.to_table((number * DOT_SPACING, 0)))[int(_FADES * needed / power)]
        for number, needed in enumerate(run.powers)
        if number >= _FIRST_DOT and needed < power
    ]
    if run.bumps and run.powers[-1] < power:
        marks += bump(line.to_table((len(run.powers) * DOT_SPACING + SLACK / 2, 0)))
    return marks


def aimed(state: State, colour: Colour, flick: Flick) -> list[Mark]:
    """The dots; and with spin, an outline that faces as the kart will."""
    kart = state.poses[colour]
    line = Pose(*kart.at, kart.heading + flick.straight_on + flick.angle)
    marks = dots(line, run_along(state, colour, line, flick.power), flick.power)
    if flick.spin:
        turned = Pose(*kart.at, facing(kart, flick))
        outline = [turned.to_table((x * _LARGER, y * _LARGER)) for x, y in KART_OUTLINE]
        marks.append(PathMark([outline], _SHADOW, 5.5, closed=True))
        marks.append(PathMark([outline], theme.GOLD, 3, closed=True))
    return marks


def facing(kart: Pose, flick: Flick) -> float:
    """Once it has stopped, unless it knocks something."""
    return kart.heading + FULL_TURN * flick.spin


def flick_on_show(moment: RaceMoment, calm: bool) -> list[Mark]:
    """Another's band stretches before their flick, and everyone's snaps."""
    if not isinstance(flicked := moment.event, events.Flicked) or moment.time >= _SNAP:
        return []
    flick, kart = flicked.flick, moment.state.poses[flicked.colour]
    tail = replace(kart, heading=kart.heading + flick.straight_on)
    if moment.time >= 0:
        share = 1 - 1.5 * moment.time / _SNAP
        hand = hand_for(kart, replace(flick, power=flick.power * share))
        return [] if calm else band(flicked.colour, tail, hand, flick.power)[:2]
    power = flick.power * (1 if calm else max(0, 1 - (moment.time / 0.5) ** 2))
    hand = hand_for(kart, replace(flick, power=power))
    return ring(flicked.colour, kart.at) + band(flicked.colour, tail, hand, power)


def on_a_wing(pose: Pose, spin: float) -> Point:
    """The middle of the notch for that spin, which is not 0."""
    notch = (abs(spin) - 0.5 / SPIN_STEPS) * (WING[1] - WING[0])
    return pose.to_table((0, (WING[0] + notch) * (1 if spin > 0 else -1)))


def wings(pose: Pose, spin: float) -> list[Mark]:
    """Bars that grow to each side, and are gold as far as the spin that is set."""
    marks: list[Mark] = []
    for side, step in itertools.product((-1, 1), range(1, SPIN_STEPS + 1)):
        middle = on_a_wing(pose, side * step / SPIN_STEPS)
        bar = [[ahead(middle, pose.heading, way * 2.2 * step) for way in (-1, 1)]]
        lit = side * spin * SPIN_STEPS > step - 0.5
        ink, width = (theme.GOLD, 7) if lit else (faded(theme.WHITE, 0.75), 4)
        marks += [PathMark(bar, _SHADOW, width + 2.2), PathMark(bar, ink, width)]
    return marks
