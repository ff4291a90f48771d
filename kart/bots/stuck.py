"""What every level does when its own way of driving has got it nowhere for some turns."""

import itertools
import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import shapely

from kart.bots.detour import Detour, detour_for
from kart.match import chance
from kart.physics.constants import FRICTION, FULL_SLIDE, FULL_TURN
from kart.physics.slide import Slide
from kart.rules.actions import Flick, Rescue, Steer
from kart.rules.driving import CONE, slide_of
from kart.rules.placing import room_to_turn
from kart.rules.progress import follow
from kart.rules.rescue import is_a_trap
from kart.rules.state import State
from kart.rules.view import View
from kart.track.model import Surface
from kart.track.pieces import KART_WIDTH, Colour
from kart.track.pose import Point, Pose, bearing, turn_between

_TURNS_TO_NOTICE, _TURNS_TO_GIVE_UP = 3, 14
_STRIDES = (15, 35, 60, 100, 160, 260)
"""mm along the detour at which it tries aiming."""
_JUMP_POWERS = [power / 100 for power in range(24, 101, 6)]
_LONGEST_RUN_UP = 130.0
_SHOVES = 14
_SHAKES = ((0.0, 1.0), (3.5, 1.1), (-3.5, 0.9))
"""Degrees, and shares of the power."""
_MOST_GAIN, _FALL, _WORTH_A_FLICK = 400.0, 40.0, 6.0
"""In mm of the detour."""
_AFTER_A_STEER = 0.7
"""What is left of a flick's worth if the kart must be turned first."""


class _Plan(NamedTuple):
    worth: float
    action: Flick | Steer


def get_unstuck(view: View, colour: Colour) -> Flick | Steer | Rescue | None:
    """None unless the kart is stuck."""
    state, player = view.state, view.players[colour]
    if not player.stalled or Rescue not in view.options:
        return None
    trapped = is_a_trap(state, state.poses[colour].at, player.progress)
    if trapped or player.stalled >= _TURNS_TO_GIVE_UP:
        return Rescue()
    if player.stalled < _TURNS_TO_NOTICE:
        return None
    detour = detour_for(state, colour)
    plan = detour and _Escape(state, colour, detour).best_plan(may_steer=Steer in view.options)
    return plan.action if plan else Rescue()


@dataclass(frozen=True)
class _Escape:
    state: State
    colour: Colour
    detour: Detour

    def best_plan(self, may_steer: bool) -> _Plan | None:
        """Each flick is tried out, with a shaky hand."""
        plans: list[_Plan] = []
        for aims in ((*self._along_the_way(), *self._up_ramps()), self._shoves()):
            plans += (plan for aim in aims for plan in self._plans(*aim, may_steer))
            if any(plan.worth > _WORTH_A_FLICK for plan in plans):
                break
        return max(plans, key=lambda plan: plan.worth, default=None)

    @property
    def _kart(self) -> Pose:
        return self.state.poses[self.colour]

    @cached_property
    def _way(self) -> list[Point]:
        way = self.detour.way(self._kart.at, self.state.players[self.colour].progress)
        return list(itertools.islice(way, max(_STRIDES) // 4))

    def _along_the_way(self) -> Iterator[tuple[float, float]]:
        """Headings and powers."""
        way, at = self._way, self._kart.at
        drag = FRICTION[self.state.course.ground.surface_at(at) or Surface.WOOD]
        stops = (next((p for p in way if math.dist(at, p) >= mm), way[-1]) for mm in _STRIDES)
        for stop in dict.fromkeys(stops):
            yield (
                bearing(at, stop),
                math.dist(at, stop) / FULL_SLIDE * drag / FRICTION[Surface.WOOD],
            )

    def _up_ramps(self) -> Iterator[tuple[float, float]]:
        at = self._kart.at
        for slope in dict.fromkeys(slope for slope, _region in self.detour.ramps):
            if -_LONGEST_RUN_UP < slope.along(at) <= 0 and abs(slope.across(at)) < slope.width / 2:
                lip = (slope.foot.to_table((slope.length, s * slope.width / 4)) for s in (-1, 0, 1))
                headings = dict.fromkeys([*(bearing(at, p) for p in lip), slope.foot.heading])
                yield from itertools.product(headings, _JUMP_POWERS)

    def _shoves(self) -> Iterator[tuple[float, float]]:
        """Others after each flick, so that it doesn't try the same for ever."""
        for index in range(2 * _SHOVES):
            whim = chance.uniform(self.state.flicks, "shove", index)
            yield (index + whim) * 180 / _SHOVES, (0.1, 0.7)[index % 2] * (0.4 + whim)

    def _plans(self, heading: float, power: float, may_steer: bool) -> Iterator[_Plan]:
        angle = turn_between(self._kart.heading, heading)
        if abs(angle) <= CONE:
            flick = Flick(power, angle, angle / FULL_TURN)
            yield _Plan(self._worth(self.state, flick), flick)
        if (
            may_steer
            and abs(angle) > 1
            and (spot := room_to_turn(self.state, self.colour, heading))
        ):
            turned = replace(self.state, poses=self.state.poses.set(self.colour, spot.pose))
            worth = self._worth(turned, Flick(power))
            yield _Plan(min(worth * _AFTER_A_STEER, worth - 1), Steer(heading))

    def _worth(self, state: State, flick: Flick) -> float:
        gains = []
        for stray, share in _SHAKES:
            made = Flick(min(1, flick.power * share), flick.angle + stray, flick.spin)
            gains.append(self._gain(state, slide_of(state, self.colour, made)))
            if gains[0] <= 0:
                break
        return statistics.fmean(gains)

    def _gain(self, state: State, slide: Slide) -> float:
        if self.colour not in slide.trails:
            return 0.0
        progress = self.state.players[self.colour].progress
        drive = follow(state, self.colour, slide.trails[self.colour])
        if drive.laps:
            return _MOST_GAIN
        if any(flight.onto for flight in slide.trails[self.colour].flights):
            return -_FALL
        after = self.detour.to_go(drive.back_to or drive.end.pose.at, drive.progress)
        gain = max(-_MOST_GAIN, min(_MOST_GAIN, self.detour.to_go(self._kart.at, progress) - after))
        return gain + self._cleared(slide) - _FALL * bool(drive.back_to)

    def _cleared(self, slide: Slide) -> float:
        """How much less of the way ahead is covered by loose things."""
        way = shapely.points(self._way)

        def covered(name: str, pose: Pose) -> int:
            shapes = self.state.course.pieces[name].shapes_at(pose)
            return sum(
                int(shapely.dwithin(shape.core, way, shape.radius + KART_WIDTH).sum())
                for shape in shapes
            )

        moved = (name for name in slide.trails if name != self.colour)
        return 2.0 * sum(
            covered(n, self.state.poses[n]) - covered(n, slide.poses[n]) for n in moved
        )
