"""A furnished track from a seed. A seed gives the same track in any process."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.match import chance
from kart.track import layouts
from kart.track.arrays import Numbers, Points
from kart.track.catalogue import CATALOGUE
from kart.track.centreline import Centreline
from kart.track.checks import errors_of
from kart.track.course import Course
from kart.track.layouts import rounded
from kart.track.model import Outline, Patch, Ramp, Route, Surface, Track, Wall
from kart.track.painted_way import paint_along
from kart.track.pieces import KART_WIDTH, prop_piece
from kart.track.pose import Point, Pose, turn_between
from kart.track.reading import as_read_back
from kart.track.schema import usual_prop
from kart.track.slips import slips_of

T = TypeVar("T")

SHORT_SEEDS = 1_000_000
"""A random seed is below this, to be easy to note."""
_RACE_LENGTH = 14_000.0
"""mm. A race this long lasts two cycles of cards or more."""
_THEMES = {
    "Breakfast": ("plate", "mug", "toast", "apple", "spoon", "fork", "biscuit"),
    "Homework": ("book", "phone", "ruler", "pencil", "eraser", "mug", "coin"),
    "Games Night": ("game_box", "box", "mug", "domino", "disc", "biscuit", "coin"),
    "Tea Time": ("plate", "book", "mug", "spoon", "biscuit", "apple"),
}
_LITTER = ("coin", "domino", "eraser", "disc")
_ENDINGS = ("Circuit", "Dash", "Loop", "Rally", "Ring", "Speedway", "Tour")
_TIGHTEST_BEND = 0.55
"""The least radius of the route, in road widths."""


class _Dice:
    def __init__(self, seed: int) -> None:
        self._throws = (chance.uniform(seed, "track", n) for n in itertools.count())

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * next(self._throws)

    def happens(self, odds: float) -> bool:
        return next(self._throws) < odds

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.between(0, len(choices)))]


def generate(seed: int) -> Track:
    """It has no errors and no warnings."""
    dice = _Dice(seed)
    shape = dice.pick((_wavy_ring, _wavy_ring, _horseshoe, _eight))
    while not _is_sound(track := _bare(dice, shape)):
        pass
    for odds, feature in _FEATURES:
        if dice.happens(odds):
            tries = (feature(dice, track) for _ in range(6))
            track = next((more for more in tries if more and _is_sound(more)), track)
    theme = dice.pick(list(_THEMES))
    furnished = (_with_props(dice, track, _THEMES[theme]) for _ in range(6))
    track = next(filter(_is_sound, furnished), track)
    name, about = f"{theme} {dice.pick(_ENDINGS)}", f"Generated from the seed {seed}."
    laps = math.ceil(_RACE_LENGTH / Centreline(track.route).length)
    return as_read_back(replace(track, name=name, description=about, laps=laps))


def _is_sound(track: Track) -> bool:
    route = Centreline(track.route)
    bends = np.abs(np.angle(np.roll(route.tangents, -8) / route.tangents)) / (8 * route.step)
    gentle = bends.max() * _TIGHTEST_BEND * track.route.width < 1
    return bool(gentle) and not slips_of(Course(track)) and not errors_of(track)


_Shape = Callable[[_Dice, Numbers], Points]


def _wavy_ring(dice: _Dice, turns: Numbers) -> Points:
    waves = (
        dice.between(0, 0.62 / n) * np.cos(n * turns + dice.between(0, 7)) for n in (2, 3, 4, 5)
    )
    return np.asarray((1 + sum(waves)) * np.exp(1j * turns))


def _horseshoe(dice: _Dice, turns: Numbers) -> Points:
    ring = np.cos(turns) + 1j * np.sin(turns)
    dent = np.exp(-(((ring.real - dice.between(-0.2, 0.2)) / dice.between(0.3, 0.45)) ** 2))
    return np.asarray(ring - 1j * dice.between(0.7, 1.2) * dent * np.maximum(0, ring.imag))


def _eight(dice: _Dice, turns: Numbers) -> Points:
    lopsided = 1 + dice.between(-0.25, 0.25) * np.cos(turns)
    skew = dice.between(-0.35, 0.35) * np.cos(turns)
    return np.asarray(np.cos(turns) + 1j * (np.sin(2 * turns) * lopsided + skew))


def _bare(dice: _Dice, shape: _Shape) -> Track:
    width = 10.0 * round(dice.between(19, 24))
    length = 20.0 * round(dice.between(76, 102))
    breadth, verge = 20.0 * round(length * dice.between(0.54, 0.62) / 20), width / 2 + 30
    loop = shape(dice, np.linspace(0, dice.pick((-1, 1)) * math.tau, 300))
    xs, ys = (
        np.interp(values, (values.min(), values.max()), ends[:: dice.pick((-1, 1))]).tolist()
        for values, ends in (
            (loop.real, (verge, length - verge)),
            (loop.imag, (verge, breadth - verge)),
        )
    )
    route = layouts.route_along(list(zip(xs, ys, strict=True)), width)
    assert route
    outline = layouts.rectangle(0, 0, length, breadth)
    track = layouts.bare_track("track", outline, layouts.clear_of_crossings(route))
    surface = dice.pick([Surface.WOOD] * 5 + [Surface.FELT, Surface.ICE])
    track = replace(track, table=replace(track.table, surface=surface))
    return layouts.with_gates(track, dice.pick((2, 3, 3, 4)))


def _somewhere(dice: _Dice, route: Centreline) -> float:
    """A station that is not at the start."""
    return dice.between(400, route.length - 400)


def _blob(dice: _Dice, middle: Pose, length: float, width: float) -> Outline:
    phases = [dice.between(0, 7) for _ in range(2)]
    corners = []
    for turn in np.linspace(0, math.tau, 24, endpoint=False).tolist():
        swell = 1 + 0.08 * math.sin(3 * turn + phases[0]) + 0.06 * math.sin(2 * turn + phases[1])
        local = (swell * length / 2 * math.cos(turn), swell * width / 2 * math.sin(turn))
        corners.append(rounded(middle.to_table(local)))
    return tuple(corners)


def _with_a_patch(dice: _Dice, track: Track) -> Track | None:
    route = Centreline(track.route)
    middle = route.pose(_somewhere(dice, route))
    outline = _blob(
        dice, middle, dice.between(200, 320), dice.between(0.6, 0.85) * track.route.width
    )
    others = [shapely.Polygon(patch.outline) for patch in track.patches]
    if shapely.intersects(others, shapely.Polygon(outline)).any():
        return None
    surface = dice.pick([other for other in Surface if other is not track.table.surface][::-1][:2])
    return replace(track, patches=(*track.patches, Patch(surface, outline)))


def _with_a_rail(dice: _Dice, track: Track) -> Track | None:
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


def _with_a_jump(dice: _Dice, track: Track) -> Track | None:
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


def _with_a_narrows(dice: _Dice, track: Track) -> Track | None:
    points = list(track.route.points)
    index = int(dice.between(2, len(points) - 2))
    points[index] = replace(points[index], width=10.0 * round(dice.between(13, 16)))
    narrowed = replace(track, route=Route(track.route.width, tuple(points)))
    return layouts.with_gates(narrowed, len(track.gates))


def _with_round_corners(dice: _Dice, track: Track) -> Track | None:
    radius = dice.between(120, 380)
    table = shapely.Polygon(track.table.outline).buffer(-radius).buffer(radius, 8)
    if not table.covers(_paint(track)):
        return None
    outline = tuple(rounded((x, y)) for x, y in table.exterior.coords[:-1])
    return replace(track, table=replace(track.table, outline=outline))


def _with_props(dice: _Dice, track: Track, kinds: Sequence[str]) -> Track:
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
        shapely.prepare([free, beside])
        for _ in range(60 if CATALOGUE[kind].mass > 100 else 25):
            at: Point = (dice.between(0, length), dice.between(0, breadth))
            at = (
                at
                if aside
                else route.pose(_somewhere(dice, route)).to_table((0, dice.between(-60, 60)))
            )
            prop = usual_prop(kind, rounded(at), float(int(dice.between(0, 360))))
            if (beside if aside else free).contains(shapely.Point(at)):
                shapes = prop_piece(prop).shapes_at(Pose(*prop.at, prop.angle))
                area = shapely.union_all([shape.area for shape in shapes])
                if (beside if aside else free).covers(area):
                    track, taken = replace(track, props=(*track.props, prop)), area.buffer(10)
                    free, beside = free.difference(taken), beside.difference(taken)
                    break
    return track


_FEATURES: tuple[tuple[float, Callable[[_Dice, Track], Track | None]], ...] = (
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
