"""Knocking aside what lies across the foot of a ramp, where no kart can push it on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from kart.bots.jumps import jump_lines
from kart.physics.constants import FRICTION, FULL_SLIDE
from kart.rules.actions import Flick, Steer
from kart.rules.driving import CONE, slide_of
from kart.rules.placing import room_to_turn
from kart.rules.progress import follow
from kart.rules.state import State
from kart.rules.view import View
from kart.track.checks import errors_of
from kart.track.course import Course
from kart.track.footprint import rectangle
from kart.track.model import Surface
from kart.track.pieces import Colour
from kart.track.pose import Point, bearing, turn_between
from kart.track.slope import Slope

_AT_THE_FOOT, _DOORWAY = 35.0, 100.0
"""mm before the foot: within the first a thing bars the way, and out of the second it is to go."""
_NEAR = 220.0
"""mm from the foot at which a kart sets to work."""
_STANDS = ((-22, 45), (-85, 55))
"""Where to knock from, on either side: mm along the ramp from its foot, and out from its side."""
_POWERS = (0.25, 0.9)
_EACH_MOVE = 0.8
"""What is left of a plan's worth for each further move that it takes, and for a fall."""
_WORTH_DOING = 0.05


def clear_a_ramp(view: View, colour: Colour) -> Flick | Steer | None:
    """None unless the kart is at a barred ramp, there is no way round, and a knock would help."""
    state, kart = view.state, view.poses[colour]
    for index, slope in enumerate(state.course.ground.slopes if Flick in view.options else ()):
        if slope.along(kart.at) > 0 or math.dist(kart.at, slope.foot.at) > _NEAR:
            continue
        loose = (name for name in state.poses if name not in state.players)
        barring = [name for name in loose if _area_before(slope, _AT_THE_FOOT, state, name)]
        if barring and _is_the_only_way(state.course, index) and not jump_lines(state, colour):
            moves = _Job(colour, slope, barring).moves(state)
            allowed = (move for move in moves if type(move[1]) in view.options)
            worth, move = max(allowed, key=lambda move: move[0], default=(0.0, None))
            return move if worth > _WORTH_DOING else None
    return None


@dataclass(frozen=True)
class _Job:
    colour: Colour
    slope: Slope
    barring: list[str]

    def moves(self, state: State) -> Iterator[tuple[float, Flick | Steer]]:
        """Each with the share of the doorway that it leads to clearing, less for a long way."""
        for worth, heading, power in (*self._knocks(state), *self._approaches(state)):
            angle = turn_between(state.poses[self.colour].heading, heading)
            if abs(angle) <= CONE:
                yield worth, Flick(power, angle)
            elif worth > 0 and room_to_turn(state, self.colour, heading):
                yield worth * _EACH_MOVE, Steer(heading)

    def _knocks(self, state: State) -> Iterator[tuple[float, float, float]]:
        """Worth, heading and power, at the middle of each thing and near its ends."""
        before = self._in_the_doorway(state)
        for name in self.barring:
            pose, reach = state.poses[name], state.course.pieces[name].reach
            for share in (0, -0.75, 0.75):
                heading = bearing(state.poses[self.colour].at, pose.to_table((share * reach, 0)))
                for power in _POWERS:
                    after, safe = self._after(state, heading, power)
                    cleared = 1 - self._in_the_doorway(after) / before if before else 1
                    yield cleared * (1 if safe else _EACH_MOVE), heading, power

    def _approaches(self, state: State) -> Iterator[tuple[float, float, float]]:
        kart = state.poses[self.colour].at
        surface = state.course.ground.surface_at(kart) or Surface.WOOD
        for stand in self._stands():
            power = math.dist(kart, stand) / FULL_SLIDE * FRICTION[surface] / FRICTION[Surface.WOOD]
            there, safe = self._after(state, bearing(kart, stand), power)
            if safe:
                best = max(worth for worth, _heading, _power in self._knocks(there))
                yield best * _EACH_MOVE**2, bearing(kart, stand), power

    def _stands(self) -> Iterator[Point]:
        for along, out in _STANDS:
            for side in (-1, 1):
                yield self.slope.foot.to_table((along, side * (self.slope.width / 2 + out)))

    def _after(self, state: State, heading: float, power: float) -> tuple[State, bool]:
        """And whether the kart stays on the road."""
        turned = replace(state.poses[self.colour], heading=heading)
        state = replace(state, poses=state.poses.set(self.colour, turned))
        slide = slide_of(state, self.colour, Flick(power))
        trail = slide.trails.get(self.colour)
        safe = trail is None or follow(state, self.colour, trail).back_to is None
        return replace(state, poses=slide.poses), safe

    def _in_the_doorway(self, state: State) -> float:
        return math.fsum(_area_before(self.slope, _DOORWAY, state, name) for name in self.barring)


def _area_before(slope: Slope, depth: float, state: State, name: str) -> float:
    """mm² of a piece in the strip of that depth before the foot."""
    piece, pose = state.course.pieces[name], state.poses[name]
    if math.dist(pose.at, slope.foot.at) > piece.reach + depth + slope.width:
        return 0
    strip = rectangle(depth, slope.width, x=-depth / 2).placed(slope.foot).area
    return math.fsum(shape.placed(pose).area.intersection(strip).area for shape in piece.footprint)


@lru_cache(maxsize=8)
def _is_the_only_way(course: Course, ramp: int) -> bool:
    ramps = course.track.ramps
    return bool(errors_of(replace(course.track, ramps=ramps[:ramp] + ramps[ramp + 1 :])))
