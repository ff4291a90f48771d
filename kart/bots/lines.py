"""Straight lines from a kart, judged by geometry alone: nothing is simulated."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from kart.bots.roadmap import HEAVY, roadmap_of
from kart.physics.constants import FRICTION, FULL_SLIDE
from kart.rules.state import State
from kart.track.arrays import Numbers, Points
from kart.track.course import Course
from kart.track.model import Surface
from kart.track.pieces import KART_WIDTH, Colour
from kart.track.pose import normal_heading

_DIRECTIONS = 90
_PACE = 12.0
"""mm between the points that are tried along a line; less than any obstacle's breadth."""
_FIRST_PACES = 2
"""Paces within which a kart may be brushing what it stands beside."""
_STRAY = 0.07
"""mm of margin wanted for each mm of a line, since no hand is steady."""
_OVERSHOOT = 1.18
"""The line must stay on the road for this much more power than is meant."""
_PUSH_THROUGH = 60.0
"""mm that a kart is expected to get beyond something light that it hits."""
_TOKEN_BERTH = 42.0
"""mm kept between the kart's centre and a token's."""
_RISKY_STOP = 25.0
"""mm of gain given up to stop away from walls and edges."""


@dataclass(frozen=True, slots=True)
class Line:
    heading: float
    power: float
    gain: float
    """mm by which the goal comes nearer."""
    station: float
    """Where on the route it ends."""
    jump: bool = False


def best_lines(
    state: State, colour: Colour, longest: float, strongest: float, wary: bool = True
) -> list[Line]:
    """For directions all round the kart, the best place to stop within `longest` mm.

    No line takes more power than `strongest`. A wary kart keeps clear of tokens.
    """
    pose, progress = state.poses[colour], state.players[colour].progress
    roadmap = roadmap_of(state.course, state.poses)
    headings = pose.heading + np.arange(_DIRECTIONS) * 360 / _DIRECTIONS
    distances = np.arange(0, longest * _OVERSHOOT, _PACE)
    points = complex(*pose.at) + np.exp(1j * np.radians(headings))[:, None] * distances
    way = state.course.way
    cells, near = way.grid.cells.at(points), progress + distances / 2
    stations, margins = way.grid.along(cells, near, way.reach(progress))
    rows = np.rint(stations / roadmap.spacing).astype(np.intp)
    powers = _powers(state.course, points)

    on_road = margins >= np.minimum(_STRAY * distances, margins[:, :1] + _STRAY * distances / 2)
    is_open = roadmap.is_open(points)
    for token in state.tokens if wary else ():
        berth = min(_TOKEN_BERTH, abs(complex(*token.at) - complex(*pose.at)) - 1)
        is_open &= np.abs(points - complex(*token.at)) > berth
    is_open[:, :_FIRST_PACES] = True
    clear = np.logical_and.accumulate(on_road & is_open, axis=1)
    most_power = np.where(clear, powers, 0).max(axis=1, keepdims=True)
    allowed = clear & (powers * _OVERSHOOT <= most_power) & (powers <= strongest)
    allowed &= distances <= _first_knock(state, colour, points, distances) + _PUSH_THROUGH
    allowed[:, 0] = True

    to_go = roadmap.to_go(points, rows)
    gains = to_go[0, 0] - to_go - _RISKY_STOP * ~roadmap.is_safe(points)
    gains[:, 0] = -np.inf
    stops = np.where(allowed, gains, -np.inf).argmax(axis=1)
    rays = np.flatnonzero(stops > 0)
    ends = (each[rays, stops[rays]].tolist() for each in (powers, gains, rows))
    return [
        Line(normal_heading(heading), power, gain, row * roadmap.spacing)
        for heading, power, gain, row in zip(headings[rays].tolist(), *ends, strict=True)
    ]


def _powers(course: Course, points: Points) -> Numbers:
    """The power that stops a lone kart at each point, given the surfaces on the way."""
    friction = np.full(points.shape, FRICTION[course.track.table.surface])
    x, y = points.real, points.imag
    for surface, area in course.ground.patches:
        left, top, right, bottom = area.bounds
        inside = (left < x) & (x < right) & (top < y) & (y < bottom)
        inside[inside] = shapely.contains_xy(area, x[inside], y[inside])
        friction[inside] = FRICTION[surface]
    friction[:, 0] = 0
    return np.asarray(friction.cumsum(axis=1) * _PACE / FRICTION[Surface.WOOD] / FULL_SLIDE)


def _first_knock(state: State, colour: Colour, points: Points, distances: Numbers) -> Numbers:
    """For each line, how far it goes before it meets a kart or another light piece."""
    blocked: NDArray[np.bool_] = np.zeros(points.shape, dtype=bool)
    start, reach = state.poses[colour].at, distances[-1] + KART_WIDTH
    for name, pose in state.poses.items():
        piece = state.course.pieces[name]
        if name != colour and piece.mass <= HEAVY and math.dist(start, pose.at) < reach:
            breadth = min(piece.reach, KART_WIDTH / 2)
            blocked |= np.abs(points - complex(*pose.at)) < breadth + KART_WIDTH / 2
    blocked[:, 0] = False
    return np.asarray(np.where(blocked, distances, np.inf).min(axis=1, keepdims=True))
