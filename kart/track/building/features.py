"""What a generated track may get. Each is one try, which gives None or may spoil the track."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.building import layouts
from kart.track.building.dice import Dice
from kart.track.building.furnishing import kept_clear
from kart.track.building.layouts import rounded
from kart.track.building.shortcuts import NoShortcut, with_shortcut
from kart.track.file.thing_entries import kinds_called
from kart.track.geometry.pose import Point, Pose, turn_between
from kart.track.model.pieces import IMMOVABLE, KART_WIDTH, area_under
from kart.track.model.prop_kind import PropKind
from kart.track.model.solids import solids_of
from kart.track.model.track import Outline, Patch, Ramp, Route, Surface, Track, Wall, usual_prop
from kart.track.road.centreline import Centreline
from kart.track.road.course import Course
from kart.track.road.painted_way import paint_along

_LITTER = kinds_called("coin domino eraser disc")
_GRIPS = (Surface.FELT, Surface.ICE, Surface.WOOD)
_WORTH_A_SHORTCUT = 0.62
"""The most of the road that it skips that a shortcut may be long."""


def _somewhere(dice: Dice, route: Centreline) -> float:
    """A station that is not at the start."""
    return dice.between(400, route.length - 400)


def _blob(dice: Dice, middle: Pose, length: float, width: float) -> Outline:
    phases = [dice.between(0, 7) for _ in range(2)]
    corners = []
    for turn in np.linspace(0, math.tau, 24, endpoint=False).tolist():
        swell = 1 + 0.08 * math.sin(3 * turn + phases[0]) + 0.06 * math.sin(2 * turn + phases[1])
        local = (swell * length / 2 * math.cos(turn), swell * width / 2 * math.sin(turn))
        corners.append(rounded(middle.to_table(local)))
    return tuple(corners)


def _with_a_patch(dice: Dice, track: Track) -> Track | None:
    route = Centreline(track.route)
    middle = route.pose(_somewhere(dice, route))
    outline = _blob(
        dice, middle, dice.between(200, 320), dice.between(0.6, 0.85) * track.route.width
    )
    others = [shapely.Polygon(patch.outline) for patch in track.patches]
    if shapely.intersects(others, shapely.Polygon(outline)).any():
        return None
    surface = dice.pick([other for other in _GRIPS if other is not track.table.surface])
    return replace(track, patches=(*track.patches, Patch(surface, outline)))


def _with_a_rail(dice: Dice, track: Track) -> Track | None:
    """Round the outside of a bend."""
    route, half = Centreline(track.route), track.route.width / 2
    station = _somewhere(dice, route)
    turn = turn_between(route.pose(station - 200).heading, route.pose(station + 200).heading)
    stations = np.linspace(station - 260, station + 260, 12).tolist()
    points = tuple(
        rounded(route.pose(s).to_table((0, -math.copysign(half + 8, turn)))) for s in stations
    )
    line = shapely.LineString(points)
    others = [shapely.LineString(wall.points) for wall in track.walls]
    if abs(turn) < 50 or _paint(track).intersects(line) or shapely.dwithin(others, line, 30).any():
        return None
    return replace(track, walls=(*track.walls, Wall(points, 10.0, 30.0)))


def _with_a_jump(dice: Dice, track: Track) -> Track | None:
    """A hole in one side of a straight, with a ramp before it."""
    route, half = Centreline(track.route), track.route.width / 2
    stations = [_somewhere(dice, route) for _ in range(12)]
    station = min(
        stations,
        key=lambda s: abs(turn_between(route.pose(s - 250).heading, route.pose(s + 300).heading)),
    )
    middle, side = route.pose(station), dice.pick((-1, 1))
    blocks = [block for gate in track.gates for block in gate.blocks]
    if route.is_shared(station, spare=1.6) or any(math.dist(middle.at, b) < 230 for b in blocks):
        return None
    corners = layouts.rectangle(0, -side * 0.2 * half, 50, side * (half + 5))
    hole = tuple(rounded(middle.to_table(corner)) for corner in corners)
    at = rounded(middle.to_table((-48, side * 0.35 * half)))
    ramp = Ramp(at, float(round(middle.heading) % 360), (88.0, 90.0), 24.0)
    return replace(track, table=replace(track.table, holes=(hole,)), ramps=(ramp,))


def _with_a_narrows(dice: Dice, track: Track) -> Track | None:
    points = list(track.route.points)
    index = int(dice.between(2, len(points) - 2))
    points[index] = replace(points[index], width=10.0 * round(dice.between(13, 16)))
    narrowed = replace(track, route=Route(track.route.width, tuple(points)))
    return layouts.with_gates(narrowed, len(track.gates))


def _with_round_corners(dice: Dice, track: Track) -> Track | None:
    radius = dice.between(120, 380)
    table = shapely.Polygon(track.table.outline).buffer(-radius).buffer(radius, 8)
    if not table.covers(_paint(track)):
        return None
    outline = tuple(rounded((x, y)) for x, y in table.exterior.coords[:-1])
    return replace(track, table=replace(track.table, outline=outline))


def with_props(dice: Dice, track: Track, kinds: Sequence[PropKind]) -> Track:
    """Large things beside the road, and a few small ones on it."""
    course = Course(track)
    route, (_, _, length, breadth) = course.centreline, course.ground.table.bounds
    solids = [fixture.shape.area for fixture in course.fixtures]
    solids += [shapely.Point(pose.at).buffer(KART_WIDTH) for pose in course.layout.values()]
    free = course.ground.table.buffer(-8).difference(shapely.union_all(solids).buffer(8))
    beside = free.difference(_paint(course.track).buffer(6))
    wanted = [(kind, True) for kind in [*kinds, *kinds[2:]]]
    wanted += [(dice.pick(_LITTER), False) for _ in range(dice.pick((0, 1, 2, 3)))]
    for kind, aside in wanted:
        room = beside if aside else free
        shapely.prepare(room)
        for _ in range(60 if kind.mass > IMMOVABLE else 25):
            at: Point = (dice.between(0, length), dice.between(0, breadth))
            if not aside:
                at = route.pose(_somewhere(dice, route)).to_table((0, dice.between(-60, 60)))
            prop = usual_prop(kind, rounded(at), float(int(dice.between(0, 360))))
            if room.contains(shapely.Point(at)) and room.covers(area_under(prop)):
                track = replace(track, props=(*track.props, prop))
                taken = area_under(prop).buffer(10)
                free, beside = free.difference(taken), beside.difference(taken)
                break
    return track


def with_a_shortcut(dice: Dice, track: Track) -> Track | None:
    """Straight across a loop of the road."""
    route, paint = Centreline(track.route), _paint(track)
    for _ in range(40):
        fork, skipped = _somewhere(dice, route), dice.between(0.2, 0.36) * route.finish
        ends = [route.pose(fork).at, route.pose(fork + skipped).at]
        if math.dist(*ends) > _WORTH_A_SHORTCUT * skipped or fork + skipped > route.finish - 300:
            continue
        if shapely.LineString(ends).difference(paint).geom_type == "LineString":
            with contextlib.suppress(NoShortcut):
                return with_shortcut(track, ends)
    return None


def with_obstacles(dice: Dice, track: Track, kinds: Sequence[PropKind], aside: float) -> Track:
    """On the road, up to that many mm from its middle, and well apart."""
    route, clear, places = Centreline(track.route), kept_clear(track), list[Point]()
    for kind in kinds:
        for _ in range(20):
            station = _somewhere(dice, route)
            at = route.pose(station).to_table((0, dice.between(-aside, aside)))
            prop = usual_prop(kind, rounded(at), float(int(dice.between(0, 360))))
            busy = route.is_shared(station, 1) or any(math.dist(at, p) < 350 for p in places)
            if not (busy or clear.intersects(area_under(prop)) or solids_of(track).crowd(prop, 20)):
                track, places = replace(track, props=(*track.props, prop)), [*places, at]
                break
    return track


FEATURES: tuple[tuple[float, Callable[[Dice, Track], Track | None]], ...] = (
    (0.4, _with_a_narrows),
    (0.35, _with_round_corners),
    (0.45, _with_a_jump),
    (0.7, _with_a_rail),
    (0.4, _with_a_rail),
    (0.85, _with_a_patch),
    (0.4, _with_a_patch),
)
"""Each with its odds."""


def _paint(track: Track) -> BaseGeometry:
    return paint_along(Centreline(track.route))
