"""The solid things on a table: pieces that move, and fixtures that don't.

Each has a name: a kart its colour, the others `gold-0`, `yellow-1`, `prop-3`, `wall-0`, `ramp-0`,
counted from 0 in the order of the track file.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.footprint import Footprint, Shape, reach, rectangle
from kart.track.geometry.pose import Point, Pose, bearing
from kart.track.model.curves import line_of
from kart.track.model.prop_kind import Material
from kart.track.model.slope import Slope
from kart.track.model.track import Gate, Prop, Track, WallKind

KART_LENGTH = 48.0
KART_WIDTH = 30.0
_KART_HEIGHT, _KART_MASS = 14, 12
BLOCK_SIDE, _BLOCK_MASS = 20.0, 5
TOKEN_RADIUS = 14.0
GOLD = "gold"
IMMOVABLE = 100.0
"""g. The hardest flick moves a heavier prop by less than a kart's width."""


class Colour(StrEnum):
    """A kart, and so a player. Plain strings such as "red" are equal to these."""

    BLUE = "blue"
    GREEN = "green"
    ORANGE = "orange"
    BLACK = "black"
    RED = "red"

    def __repr__(self) -> str:
        return repr(self.value)


class Kind(StrEnum):
    KART = "kart"
    BLOCK = "block"
    PROP = "prop"


@dataclass(frozen=True)
class Piece:
    """Something that can be pushed. Where it stands is kept apart, as a pose."""

    kind: Kind
    picture: str
    """The name of its drawing."""
    footprint: Footprint
    mass: float
    height: float
    material: Material

    @cached_property
    def reach(self) -> float:
        return reach(self.footprint)

    def shapes_at(self, pose: Pose) -> Footprint:
        return tuple(shape.placed(pose) for shape in self.footprint)


@dataclass(frozen=True)
class Fixture:
    """A ramp, or one convex part of a wall or of a fixed prop, in table coordinates."""

    name: str
    shape: Shape
    height: float
    material: Material
    slope: Slope | None = None


def token_shape(at: Point) -> Shape:
    return Shape((at,), TOKEN_RADIUS)


def kart(colour: Colour) -> Piece:
    footprint = (rectangle(KART_LENGTH, KART_WIDTH, corner=5),)
    return Piece(
        Kind.KART, f"karts/{colour}", footprint, _KART_MASS, _KART_HEIGHT, Material.PLASTIC
    )


def block(colour: str) -> Piece:
    footprint = (rectangle(BLOCK_SIDE, BLOCK_SIDE, corner=2),)
    return Piece(Kind.BLOCK, f"blocks/{colour}", footprint, _BLOCK_MASS, BLOCK_SIDE, Material.WOOD)


def prop_piece(prop: Prop) -> Piece:
    kind = prop.kind
    footprint = tuple(shape.scaled(*prop.stretch) for shape in kind.footprint)
    return Piece(Kind.PROP, kind.picture, footprint, prop.mass, prop.height, kind.material)


@lru_cache(maxsize=1024)
def shapes_of(prop: Prop) -> Footprint:
    """Where the track puts it."""
    return prop_piece(prop).shapes_at(Pose(*prop.at, prop.angle))


@lru_cache(maxsize=1024)
def area_under(prop: Prop) -> BaseGeometry:
    return shapely.union_all([shape.area for shape in shapes_of(prop)])


def prop_name(index: int) -> str:
    return f"prop-{index}"


def prop_called(track: Track, name: str) -> Prop | None:
    """None if the name is that of a kart, a block, a wall or a ramp."""
    family, _, number = name.rpartition("-")
    return track.props[int(number)] if family == "prop" else None


def block_names(colour: str) -> tuple[str, str]:
    return f"{colour}-0", f"{colour}-1"


def block_poses(gate: Gate) -> list[Pose]:
    """They stand square on to each other."""
    return [Pose(*at, math.fmod(bearing(*gate.blocks), 90)) for at in gate.blocks]


def loose_pieces(track: Track) -> Iterator[tuple[str, Piece, Pose]]:
    """The gates' blocks and the props that can be pushed, where the track puts them."""
    for gate in track.gates:
        for name, pose in zip(block_names(gate.colour), block_poses(gate), strict=True):
            yield name, block(gate.colour), pose
    for index, prop in enumerate(track.props):
        if not prop.fixed:
            yield prop_name(index), prop_piece(prop), Pose(*prop.at, prop.angle)


def fixtures(track: Track) -> Iterator[Fixture]:
    for index, wall in enumerate(track.walls):
        material = Material.RAIL if wall.kind is WallKind.RAIL else Material.WOOD
        for ends in itertools.pairwise(line_of(wall)):
            shape = Shape(ends, wall.thickness / 2)
            yield Fixture(f"wall-{index}", shape, wall.height, material)
    for index, prop in enumerate(track.props):
        if prop.fixed:
            for shape in shapes_of(prop):
                yield Fixture(prop_name(index), shape, prop.height, prop.kind.material)
    for index, slope in enumerate(map(Slope, track.ramps)):
        yield Fixture(f"ramp-{index}", slope.shape, slope.rise, Material.PAPER, slope)


def place_of_piece(track: Track, name: str) -> str:
    """Where in the file a piece or a fixture comes from."""
    family, _, number = name.rpartition("-")
    if family in ("prop", "wall", "ramp"):
        return f"{family}s[{number}]"
    if family == "chalk":
        return f"route.chalk[{number}]"
    gate = [gate.colour.value for gate in track.gates].index(family)
    return f"gates[{gate}].blocks[{number}]"
