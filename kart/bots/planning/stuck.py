"""A kart that gets nowhere: when it asks for a rescue, and what else its search may try."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from kart.bots.bot import Skill, player_of
from kart.bots.maps.par import Par
from kart.bots.maps.roadmap import Roadmap, roadmap_of
from kart.bots.maps.terrain import as_laid_out, terrain_of
from kart.physics.boxes import extent_of
from kart.physics.constants import FULL_SLIDE
from kart.physics.slide import Slide
from kart.rules.actions import Rescue
from kart.rules.rescue import is_trapped
from kart.rules.state import State
from kart.rules.view import View
from kart.track.geometry.footprint import rectangle
from kart.track.geometry.pose import Point, Pose, bearing
from kart.track.model.pieces import KART_WIDTH, Colour

_TURNS_TO_NOTICE, _TURNS_TO_GIVE_UP = 3, 12
_NEAR, _DOORWAY = 260.0, 35.0
"""mm from a ramp's foot within which a kart is at it, and within which a thing bars it."""
_STRIDE, _PATIENCE = 100.0, 3000
_ALONG_THE_WAY = (25, 60, 120, 260)
"""mm to the places at which it tries aiming."""
_JUMP_POWERS = [power / 100 for power in range(24, 101, 6)]
_KNOCKS = tuple(itertools.product((0, -0.85, 0.85), (0.25, 0.9)))
"""Where on a thing to aim, as a share of its reach along it, and the power."""
_BY_AN_END = ((40, 0), (10, -45), (10, 45))
"""Where to knock a thing from: mm beyond its end, and to its side."""
_CLEARING, _TO_A_STAND = 4.0, 2.5
"""mm of the way that it is worth to slide a thing by 1 mm, and to come 1 mm nearer to its end."""

_cluttered = lru_cache(maxsize=2)(Roadmap)


def needs_a_rescue(view: View) -> bool:
    """The map is asked first, since the rules take far longer to be sure of a pen."""
    state, player = view.state, view.players[player_of(view)]
    if Rescue not in view.options:
        return False
    at, roadmap = complex(*state.poses[player.colour].at), roadmap_of(as_laid_out(state.course))
    may_be_penned = player.stalled or state.course.ground.slopes
    if may_be_penned and (
        player.stalled >= _TURNS_TO_NOTICE or roadmap.is_blocked(at, player.progress)
    ):
        return player.stalled >= _TURNS_TO_GIVE_UP or is_trapped(state, player.colour)
    return False


def is_stuck(state: State, colour: Colour) -> bool:
    return state.players[colour].stalled >= _TURNS_TO_NOTICE or _is_at_a_barred_ramp(state, colour)


def _is_at_a_barred_ramp(state: State, colour: Colour) -> bool:
    """No kart can push a thing up a ramp, so there is no need to wait and see."""
    course, at = state.course, state.poses[colour].at
    for slope in course.ground.slopes:
        if slope.along(at) <= 0 and math.dist(at, slope.foot.at) < _NEAR:
            doorway = rectangle(_DOORWAY, slope.width, x=-_DOORWAY / 2).placed(slope.foot)
            loose = {name: pose for name, pose in state.poses.items() if name not in state.players}
            near = course.solids_near(loose, slope.foot.at, slope.width + _DOORWAY)
            if any(name in loose and doorway.overlaps(shape) for name, shape in near):
                return True
    return False


class Obstacles:
    """The way on, round loose things if there is one, and what still lies in it."""

    def __init__(self, state: State, colour: Colour, skill: Skill) -> None:
        self._state, self._colour, self._at = state, colour, state.poses[colour].at
        terrain, pieces = terrain_of(state.course, state.poses), state.course.pieces
        loose = {n: p for n, p in state.poses.items() if n != colour and n not in terrain.heavy}
        near = (name for name, pose in loose.items() if math.dist(pose.at, self._at) < 2 * _NEAR)
        stubborn = (name for name in near if pieces[name].reach > KART_WIDTH)
        clutter = tuple(shape for name in stubborn for shape in pieces[name].shapes_at(loose[name]))
        roadmap = _cluttered(terrain, clutter) if clutter else roadmap_of(terrain)
        skill = replace(skill, looks_ahead=False, longest_slide=_NEAR, hardest_flick=1, fall=0.3)
        skill = replace(skill, trust=0, lines=4, banks=0, gambles=0, patience=_PATIENCE)
        self.par = Par(roadmap, skill, _STRIDE)
        self._way = roadmap.way_on(complex(*self._at), state.players[colour].progress, 1.5 * _NEAR)
        barring = (name for name in loose if self._barring(name, loose[name]))
        self._worst = sorted(barring, key=lambda name: -self._barring(name, loose[name]))[:2]
        self._now = self._cost_with(state.poses)

    def aims(self) -> Iterator[tuple[float, float]]:
        """Headings and powers: along the way, up a ramp, at what is in the way, and to its ends."""
        poses, pieces = self._state.poses, self._state.course.pieces
        gaps, terrain = abs(self._way - complex(*self._at)), self.par.roadmap.terrain
        stops = {
            complex(self._way[(gaps >= min(mm, gaps.max())).argmax()]) for mm in _ALONG_THE_WAY
        }
        places = sorted((stop.real, stop.imag) for stop in stops)
        for place in (*places, *self._stands(poses)):
            drag = terrain.drag[terrain.cells.at(np.array(complex(*place)))]
            power = math.dist(self._at, place) * float(drag) / FULL_SLIDE
            yield bearing(self._at, place), min(1, power)
        for slope in self._state.course.ground.slopes:
            if (
                -_NEAR < slope.along(self._at) <= 0
                and abs(slope.across(self._at)) < slope.width / 2
            ):
                lip = bearing(self._at, slope.foot.to_table((slope.length, 0)))
                yield from itertools.product((lip, slope.foot.heading), _JUMP_POWERS)
        for name, (share, power) in itertools.product(self._worst, _KNOCKS):
            yield bearing(self._at, poses[name].to_table((share * pieces[name].reach, 0))), power

    def cost(self, slide: Slide) -> float:
        """Points, beside par, for what the slide does to those things."""
        return (self._cost_with(slide.poses) - self._now) / _STRIDE

    def _cost_with(self, poses: Mapping[str, Pose]) -> float:
        barred = sum(self._barring(name, poses[name]) for name in self._worst)
        gaps = (math.dist(poses[self._colour].at, stand) for stand in self._stands(poses))
        return _CLEARING * barred + _TO_A_STAND * min(gaps, default=0)

    def _stands(self, poses: Mapping[str, Pose]) -> Iterator[Point]:
        """By the ends of a long thing that is in the way."""
        for name in self._worst[:1]:
            reach = self._state.course.pieces[name].reach
            for end, (beyond, aside) in itertools.product((-1, 1), _BY_AN_END):
                if self._barring(name, poses[name]):
                    yield poses[name].to_table((end * (reach + beyond), aside))

    def _barring(self, name: str, pose: Pose) -> float:
        """mm that a piece would have to slide lengthways, to be out of the way."""
        box = extent_of(self._state.course.pieces[name].footprint)
        seen = (self._way - complex(*pose.at)) / np.exp(1j * math.radians(pose.heading))
        beside = abs(seen.imag) < box.half_width + KART_WIDTH / 2
        depths = box.half_length + KART_WIDTH / 2 - abs(seen.real - box.x)
        return float(depths[beside].max(initial=0))
