"""A furnished track from a seed. A seed gives the same track in any process."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import shapely

from kart.track.building import features, layouts
from kart.track.building.dice import Dice
from kart.track.building.furnishing import lined
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.reading import as_read_back
from kart.track.file.thing_entries import kinds_called
from kart.track.geometry.arrays import Numbers, Points
from kart.track.model.catalogue import GENERATORS_SETS
from kart.track.model.track import Edges, Surface, Track, WallKind
from kart.track.road.among_things.way_among_things import WayAmongThings
from kart.track.road.centreline import Centreline
from kart.track.road.course import course_of

SHORT_SEEDS = 1_000_000
"""A random seed is below this, to be easy to note."""
_RACE_LENGTH = 14_000.0
"""mm. A race this long lasts two cycles of cards or more."""
_SCENERY = {
    "Breakfast": kinds_called("plate mug toast apple spoon fork biscuit"),
    "Homework": kinds_called("book phone ruler pencil eraser mug coin"),
    "Games Night": kinds_called("game_box box mug domino disc biscuit coin"),
    "Tea Time": kinds_called("plate book mug spoon biscuit apple"),
}
"""What lies beside a painted road."""
_LARGEST_OBSTACLE = 115.0
_MOST_OPEN_GROUND = 15_000.0
"""mm² of road that may lie over a road's width from its middle."""
_ENDINGS = ("Circuit", "Dash", "Loop", "Rally", "Ring", "Speedway", "Tour")
_TIGHTEST_BEND = 0.55
"""The least radius of the route, in road widths."""

_Shape = Callable[[Dice, Numbers], Points]


def generate(seed: int, edges: Edges | None = None) -> Track:
    """It has no errors and no warnings. Left to itself, every third seed is painted."""
    dice = Dice(seed)
    shape = dice.pick((_wavy_ring, _wavy_ring, _horseshoe, _eight))
    painted = seed % 3 == 0 if edges is None else edges is Edges.PAINTED
    track, theme = (_painted if painted else _of_things)(dice, shape)
    name, about = f"{theme} {dice.pick(_ENDINGS)}", f"Generated from the seed {seed}."
    laps = math.ceil(_RACE_LENGTH / Centreline(track.route).length)
    return as_read_back(replace(track, name=name, description=about, laps=laps))


def _painted(dice: Dice, shape: _Shape) -> tuple[Track, str]:
    track, theme = _with_features(dice, shape), dice.pick(list(_SCENERY))
    furnished = (features.with_props(dice, track, _SCENERY[theme]) for _ in range(6))
    return next(filter(_is_sound, furnished), track), theme


def _of_things(dice: Dice, shape: _Shape) -> tuple[Track, str]:
    theme, forks = dice.pick(GENERATORS_SETS), dice.happens(0.6)
    small = [kind for kind in theme.heavy if max(kind.size) < _LARGEST_OBSTACLE]
    while True:
        track = _with_features(dice, shape)
        track = (features.with_a_shortcut(dice, track) if forks else None) or track
        rails = tuple(replace(wall, kind=WallKind.RAIL, smooth=True) for wall in track.walls)
        surface = theme.surface if track.table.surface is Surface.WOOD else track.table.surface
        track = replace(track, walls=rails, table=replace(track.table, surface=surface))
        track = lined(track, dice.shuffled(theme.heavy))
        heavy = [dice.pick(small) for _ in range(dice.pick((1, 2)) if small else 0)]
        track = features.with_obstacles(dice, track, heavy, aside=60)
        litter = [dice.pick(theme.light) for _ in range(dice.pick((2, 3, 4)))]
        track = features.with_obstacles(dice, track, litter, aside=40)
        if _is_hemmed_in(track) and _is_sound(track):
            return track, theme.title


def _with_features(dice: Dice, shape: _Shape) -> Track:
    while not _is_sound(track := _bare(dice, shape)):
        pass
    for odds, feature in features.FEATURES:
        if dice.happens(odds):
            tries = (feature(dice, track) for _ in range(6))
            track = next((more for more in tries if more and _is_sound(more)), track)
    return track


def _is_hemmed_in(track: Track) -> bool:
    """Whether its things leave no gap into a wide stretch of bare table."""
    way = course_of(track).way
    assert isinstance(way, WayAmongThings)
    bare = way.road.difference(shapely.union_all([thing.area for thing in way.markings.things]))
    ways = shapely.MultiLineString([line.path for line in way.lines])
    return bool(bare.difference(ways.buffer(track.route.width)).area < _MOST_OPEN_GROUND)


def _is_sound(track: Track) -> bool:
    route = Centreline(track.route)
    bends = np.abs(np.angle(np.roll(route.tangents, -8) / route.tangents)) / (8 * route.step)
    gentle = bends.max() * _TIGHTEST_BEND * track.route.width < 1
    return bool(gentle) and not warnings_of(course_of(track)) and not errors_of(track)


def _wavy_ring(dice: Dice, turns: Numbers) -> Points:
    waves = (
        dice.between(0, 0.62 / n) * np.cos(n * turns + dice.between(0, 7)) for n in (2, 3, 4, 5)
    )
    return np.asarray((1 + sum(waves)) * np.exp(1j * turns))


def _horseshoe(dice: Dice, turns: Numbers) -> Points:
    ring = np.cos(turns) + 1j * np.sin(turns)
    dent = np.exp(-(((ring.real - dice.between(-0.2, 0.2)) / dice.between(0.3, 0.45)) ** 2))
    return np.asarray(ring - 1j * dice.between(0.7, 1.2) * dent * np.maximum(0, ring.imag))


def _eight(dice: Dice, turns: Numbers) -> Points:
    lopsided = 1 + dice.between(-0.25, 0.25) * np.cos(turns)
    skew = dice.between(-0.35, 0.35) * np.cos(turns)
    return np.asarray(np.cos(turns) + 1j * (np.sin(2 * turns) * lopsided + skew))


def _bare(dice: Dice, shape: _Shape) -> Track:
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
