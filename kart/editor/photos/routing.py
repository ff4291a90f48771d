"""Suggesting a road round the things on a table."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.language import _
from kart.track.building import layouts
from kart.track.checks.errors import errors_of, faults_of
from kart.track.checks.warnings import warnings_of
from kart.track.geometry.arrays import Numbers, Points, corners_of
from kart.track.geometry.pose import Point
from kart.track.model.pieces import area_under
from kart.track.model.track import Edges, Route, RoutePoint, Track
from kart.track.road.course import course_of

_BERTHS = (85.0, 62.0, 44.0, 32.0)
"""mm from the middle of the road to anything, which are tried in turn."""
_ELBOW_ROOM, _STRONGEST_PUSH = 230.0, 14.0
"""mm within which things push the road away, and by how much at most."""
_OWN_BEND = 450.0
"""mm along the road, within which it may come close to itself."""
_TIGHTEST_BEND, _SHORTEST_LAP = 75.0, 1100.0
_STEP, _POINT_SPACING = 20.0, 130.0
_MOST_STEPS, _MOST_POINTS = 400, 80
_RELAXATIONS = 50
_NARROWEST = 100.0
_GRID_LENGTH = 200.0
_MOST_CHECKED = 3
"""Each check of a road takes a good part of a second."""


def with_a_suggested_road(track: Track) -> Track:
    """Raises Refused if none fits."""
    free = _bare_part(track)
    loops = sorted(_loops(free), key=lambda loop: -_merit(loop, free))
    raceable = []
    for loop in loops[:_MOST_CHECKED]:
        with contextlib.suppress(Refused):
            raceable.append(_laid(track, _route_along(loop, free)))
            if not warnings_of(course_of(raceable[-1])):
                return raceable[-1]
    if raceable:
        return raceable[0]
    raise Refused(_("No road fits between these things. Drop some, or give a larger size."))


def with_a_drawn_road(track: Track, stroke: Sequence[Point]) -> Track:
    """The stroke must be a loop. It is eased clear of the things. Raises Refused."""
    route, free = layouts.route_along(stroke), _bare_part(track)
    assert route
    line = shapely.LinearRing([(point.x, point.y) for point in route.points])
    if line.is_simple:
        route = _route_along(_relaxed(_evenly(line), free, _RELAXATIONS // 5), free)
    return _laid(track, layouts.clear_of_crossings(route))


def _bare_part(track: Track) -> BaseGeometry:
    things = shapely.union_all([area_under(prop) for prop in track.props])
    return shapely.Polygon(track.table.outline).difference(things)


def _loops(free: BaseGeometry) -> Iterator[Points]:
    """For each berth: the outermost way round, without its dead ends."""
    for berth in _BERTHS:
        room = max(shapely.get_parts(free.buffer(-berth, 4)), key=lambda part: part.area)
        if room.is_empty:
            continue
        blunt = shapely.Polygon(room.exterior).buffer(-_TIGHTEST_BEND, 4).buffer(_TIGHTEST_BEND, 4)
        islands = [shapely.Polygon(ring) for ring in room.interiors]
        inside = shapely.union_all([blunt, *(each for each in islands if each.intersects(blunt))])
        largest = max(shapely.get_parts(inside), key=lambda part: part.area, default=None)
        if largest and largest.exterior.length > _SHORTEST_LAP:
            loop = _relaxed(_evenly(largest.exterior), free)
            if len(loop) * _STEP > _SHORTEST_LAP:
                yield loop


def _evenly(ring: shapely.LinearRing) -> Points:
    count = min(_MOST_STEPS, max(8, round(ring.length / _STEP)))
    return corners_of(
        shapely.line_interpolate_point(ring, np.arange(count) / count, normalized=True)
    )


def _away(loop: Points, free: BaseGeometry) -> Points:
    """To each point, from the nearest thing or edge."""
    lines = shapely.shortest_line(shapely.points(loop.real, loop.imag), free.boundary)
    return np.asarray(loop - corners_of(np.asarray(lines))[1::2])


def _relaxed(loop: Points, free: BaseGeometry, rounds: int = _RELAXATIONS) -> Points:
    """Smoother, and nearer to the middle of each gap. It also keeps away from itself."""
    for _round in range(rounds):
        away = _away(loop, free)
        room = abs(away) * np.where(shapely.contains_xy(free, loop.real, loop.imag), 1, -1)
        push = away / (room + 1e-9) * _urge(np.asarray(room))
        steps = abs(np.arange(len(loop))[:, None] - np.arange(len(loop)))
        is_far = np.minimum(steps, len(loop) - steps) > min(len(loop) / 3, _OWN_BEND / _STEP)
        gaps = np.where(is_far, loop[:, None] - loop, 1e6)
        apart = gaps[np.arange(len(loop)), abs(gaps).argmin(axis=1)]
        loop = loop + push + apart / (abs(apart) + 1e-9) * _urge(np.abs(apart) / 2)
        for _pass in range(2):
            loop = (np.roll(loop, 1) + 2 * loop + np.roll(loop, -1)) / 4
        loop = _evenly(shapely.LinearRing(np.column_stack([loop.real, loop.imag])))
    return loop


def _urge(room: Numbers) -> Numbers:
    """mm by which a point gives way in one round."""
    return np.asarray(_STRONGEST_PUSH * np.clip(1 - room / _ELBOW_ROOM, 0, 1) ** 2)


def _merit(loop: Points, free: BaseGeometry) -> float:
    """A long lap that goes round many things is best, unless it is tight."""
    ring = shapely.Polygon(np.column_stack([loop.real, loop.imag])).buffer(0)
    islands = (hole for part in shapely.get_parts(free) for hole in part.interiors)
    encircled = sum(ring.contains(hole) for hole in islands)
    tightest = min(_BERTHS[1], float(abs(_away(loop, free)).min()))
    return float(ring.length * math.sqrt(1 + encircled) * tightest)


def _route_along(loop: Points, free: BaseGeometry) -> Route:
    """It starts where it is wide and straight, and narrows where things stand close."""
    steps = np.roll(loop, -1) - loop
    room, bends = np.abs(_away(loop, free)), abs(np.angle(steps * np.roll(steps, 1).conj()))
    span = max(1, round(_GRID_LENGTH / 2 / abs(steps).mean()))

    def nearby(values: Numbers) -> Numbers:
        return np.array([np.roll(values, shift) for shift in range(-span, span + 1)])

    fitness = nearby(room).min(axis=0).clip(max=layouts.USUAL_WIDTH / 2) - 40 * nearby(bends).sum(
        axis=0
    )
    start = int(fitness.argmax())
    effort = np.cumsum(np.roll(np.hypot(abs(steps) / _POINT_SPACING, bends / 0.7), -start))
    count = min(_MOST_POINTS, max(6, round(effort[-1])))
    wanted = np.linspace(0, effort[-1], count, endpoint=False)
    points = []
    for index in dict.fromkeys(((np.searchsorted(effort, wanted) + start) % len(loop)).tolist()):
        width = max(_NARROWEST, round(2 * float(room[index]) - 4, -1))
        at = layouts.rounded((loop[index].real, loop[index].imag))
        points.append(RoutePoint(*at, width if width < layouts.USUAL_WIDTH else None))
    return Route(layouts.USUAL_WIDTH, tuple(points))


def _laid(track: Track, route: Route) -> Track:
    """With as many gates as have room. Raises Refused."""
    bare = replace(track, route=replace(route, edges=Edges.THINGS), gates=())
    gated = drafts.tidied(layouts.with_gates(bare))
    blamed = " ".join(f"{fault.place} {fault.cause}" for fault in faults_of(gated))
    gates = tuple(gate for n, gate in enumerate(gated.gates) if f"gates[{n}]" not in blamed)
    if errors_of(laid := replace(gated, gates=gates)):
        raise Refused(_("A kart can’t get round that way. Draw another loop, or drop a thing."))
    return laid
