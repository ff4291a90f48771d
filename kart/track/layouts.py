"""Laying out a track: from a loop to a route, and from a route to its start line and gates."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from kart.track.arrays import Numbers, Points
from kart.track.centreline import Centreline
from kart.track.model import Gate, GateColour, Outline, Route, RoutePoint, Surface, Table, Track
from kart.track.pose import Point, bearing, turn_between

USUAL_WIDTH = 220.0
USUAL_GATES = 3
PLAIN_TABLE: Outline = ((0, 0), (1600, 0), (1600, 900), (0, 900))
_POINT_SPACING = 230.0
_TURN_A_POINT = math.radians(55)
"""A route gets a point for about each so many mm, and more in its bends."""
_TREMOR = 45.0
"""mm of a sketch over which the hand's tremor is smoothed away."""
_SMALLEST_LOOP = 700.0
_WIDEST_GAP = 0.3
"""Between the two ends of a loop, as a share of its diagonal."""
_THINNEST_LOOP = 50.0
"""mm. A stroke that comes back closer than this to the way that it went has only been retraced."""
_GATE_SPAN = 0.36
"""From the middle of the road to a gate's block, in road widths."""
_FINE = 10.0


def rounded(point: Point, step: float = 1.0) -> Point:
    return round(point[0] / step) * step + 0.0, round(point[1] / step) * step + 0.0


def rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def bare_track(name: str, outline: Outline, route: Route) -> Track:
    return Track(name, "", "", 3, Table(outline, (), Surface.WOOD), route, (), (), (), (), ())


def is_a_loop(stroke: Sequence[Point], width: float = USUAL_WIDTH) -> bool:
    """Whether it goes round something, and comes back to about where it began."""
    loop = _without_overshoot(stroke, width)
    if len(loop) < 3:
        return False
    ring = shapely.LineString([*loop, loop[0]])
    left, top, right, bottom = ring.bounds
    closes = math.dist(loop[0], loop[-1]) <= _WIDEST_GAP * math.hypot(right - left, bottom - top)
    enclosed = shapely.polygonize([shapely.node(ring)]).area
    return closes and bool(enclosed > _THINNEST_LOOP * ring.length / 2)


def route_along(loop: Sequence[Point], width: float = USUAL_WIDTH) -> Route | None:
    """A smooth route of few points, which starts on its longest straight. None if it is tiny."""
    corners = np.array([complex(*point) for point in _without_overshoot(loop, width)])
    corners = np.append(corners, corners[0])
    travelled = np.concatenate(([0], np.cumsum(abs(np.diff(corners)))))
    if travelled[-1] < _SMALLEST_LOOP:
        return None
    curve = _smoothed(np.interp(np.arange(0, travelled[-1], _FINE), travelled, corners), _TREMOR)
    steps = np.roll(curve, -1) - curve
    bends = np.abs(np.angle(steps * np.roll(steps, 1).conj()))
    start = int(_smoothed(bends + 0j, 3 * _TREMOR).real.argmin())
    curve, steps, bends = (np.roll(values, -start) for values in (curve, steps, bends))
    effort: Numbers = np.cumsum(np.hypot(np.abs(steps) / _POINT_SPACING, bends / _TURN_A_POINT))
    wanted = np.linspace(0, effort[-1], max(6, round(effort[-1])), endpoint=False)
    places = curve[np.searchsorted(effort, wanted)].tolist()
    return Route(width, tuple(RoutePoint(*rounded((p.real, p.imag)), None) for p in places))


def _without_overshoot(loop: Sequence[Point], width: float) -> Sequence[Point]:
    """A hand that closes a loop often runs on past where it began, or even goes round again."""
    gaps = [math.dist(point, loop[0]) for point in loop]
    away = next((index for index, gap in enumerate(gaps) if gap > width), len(loop) - 1)
    setting_off = bearing(loop[0], loop[away // 2 or away])
    for near, run in itertools.groupby(range(away, len(loop)), lambda i: gaps[i] < 0.8 * width):
        passing = list(run)
        way = bearing(loop[passing[0] - 1], loop[passing[-1]])
        # Across its start is the middle of an 8, and not the end.
        if near and (abs(turn_between(setting_off, way)) < 45 or passing[-1] == len(loop) - 1):
            return loop[: min(passing, key=gaps.__getitem__) + 1]
    return loop


def _smoothed(loop: Points, spread: float) -> Points:
    frequencies = np.fft.fftfreq(len(loop), _FINE)
    return np.fft.ifft(np.fft.fft(loop) * np.exp(-2 * (math.pi * frequencies * spread) ** 2))


def gate_across(route: Centreline, station: float, colour: GateColour) -> Gate:
    middle, half = route.pose(station), _GATE_SPAN * route.width(station)
    return Gate(colour, (rounded(middle.to_table((0, -half))), rounded(middle.to_table((0, half)))))


def with_gates(track: Track, count: int = USUAL_GATES) -> Track:
    """In place of any that it has: evenly round the lap, but clear of crossings."""
    route = Centreline(track.route)
    gates = []
    for index, colour in enumerate(list(GateColour)[:count], 1):
        wanted = index * route.length / (count + 1)
        nearby = (wanted + shift * route.width(wanted) for shift in (0, 1, -1, 1.5, -1.5))
        station = next((s for s in nearby if not route.is_shared(s, spare=1.2)), wanted)
        gates.append(gate_across(route, station, colour))
    return replace(track, gates=tuple(gates))


def o_track(name: str) -> Track:
    turns = np.linspace(0, math.tau, 200)
    xs, ys = (np.sign(v) * abs(v) ** 0.8 for v in (np.sin(turns), np.cos(turns)))
    return _on_a_plain_table(name, 800 + 630 * xs, 450 + 290 * ys)


def eight_track(name: str) -> Track:
    turns = np.linspace(0, math.tau, 200)
    return _on_a_plain_table(name, 800 + 640 * np.cos(turns), 450 + 290 * np.sin(2 * turns))


def _on_a_plain_table(name: str, xs: Numbers, ys: Numbers) -> Track:
    route = route_along(list(zip(xs.tolist(), ys.tolist(), strict=True)))
    assert route
    return with_gates(bare_track(name, PLAIN_TABLE, clear_of_crossings(route)))


def clear_of_crossings(route: Route) -> Route:
    """The same route, from the next point that is not on a crossing or just beyond one."""
    line, points = Centreline(route), route.points
    for index, point in enumerate(points):
        if not line.is_shared(line.nearest((point.x, point.y)), spare=1.4):
            return replace(route, points=points[index:] + points[:index])
    return route
