"""A track made ready to race on: everything that is worked out from it, once."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.footprint import Shape
from kart.track.geometry.pose import Point, Pose
from kart.track.model import pieces
from kart.track.model.curves import line_of
from kart.track.model.ground import Ground
from kart.track.model.pieces import GOLD, Colour, Piece
from kart.track.model.track import Edges, Track
from kart.track.road.among_things.chalk import Thing
from kart.track.road.among_things.way_among_things import WayAmongThings
from kart.track.road.centreline import Centreline
from kart.track.road.painted_way import PaintedWay
from kart.track.road.start import StartLine, lay_start_line
from kart.track.road.way import Way

_FLOOR = 1000.0
_DETAIL = 0.4


class Course:
    """Never changed once made. Get one from `course_of`.

    A road among things is slow to work out, and a list of recordings needs none. So `way`, and
    `start` and `layout` which depend on it, wait until they are asked for.
    """

    def __init__(self, track: Track, within: BaseGeometry | None = None) -> None:
        """A road among things keeps `within` that area."""
        self.track, self._within = track, within
        self.centreline = Centreline(track.route)
        """Only for this package, and for the drawing of paint. All else asks `way`."""
        self.ground = Ground(track)
        self.fixtures = tuple(pieces.fixtures(track))
        self._fixture_index = shapely.STRtree([fixture.shape.area for fixture in self.fixtures])
        self.pieces: dict[str, Piece] = {colour: pieces.kart(colour) for colour in Colour}
        self._loose: dict[str, Pose] = {}
        for name, piece, pose in pieces.loose_pieces(track):
            self.pieces[name], self._loose[name] = piece, pose
        self.pieces |= dict.fromkeys(pieces.block_names(GOLD), pieces.block(GOLD))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Course) and self.track == other.track

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Course({self.track.name!r})"

    def __reduce__(self) -> tuple[Callable[[Track], "Course"], tuple[Track]]:
        """Only the track goes to a worker process, which works out the rest once."""
        return course_of, (self.track,)

    @cached_property
    def _hash(self) -> int:
        return hash(self.track)

    @cached_property
    def way(self) -> Way:
        route, branches = self.centreline, self.track.route.branches
        if self.track.route.edges is Edges.THINGS:
            things, chalk = [*self._things()], shapely.MultiLineString(self.track.route.chalk)
            return WayAmongThings(route, branches, self.ground, things, chalk, self._within)
        walls = [fixture for fixture in self.fixtures if fixture.name.startswith("wall")]
        return PaintedWay(route, branches, self.ground, walls)

    @cached_property
    def start(self) -> StartLine:
        return lay_start_line(self.way, self.centreline.width(0), self._fits_the_layout)

    @cached_property
    def layout(self) -> dict[str, Pose]:
        """Where the blocks and the loose props stand before the race."""
        return self._loose | dict(zip(pieces.block_names(GOLD), self.start.blocks, strict=True))

    @cached_property
    def surroundings(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the table and the floor about it. Nothing gets further."""
        return self.ground.table.envelope.buffer(_FLOOR).bounds

    def fixtures_near(self, point: Point, distance: float) -> list[int]:
        """Indices into `fixtures`, in order, of those within that distance."""
        if not self.fixtures:
            return []
        near = self._fixture_index.query(shapely.points(point), "dwithin", distance)
        return sorted(near.tolist())

    def solids_near(
        self, poses: Mapping[str, Pose], point: Point, distance: float
    ) -> Iterator[tuple[str, Shape]]:
        """The named shapes of the fixtures and pieces that may come within that distance."""
        for index in self.fixtures_near(point, distance):
            yield self.fixtures[index].name, self.fixtures[index].shape
        for name, pose in poses.items():
            piece = self.pieces[name]
            if math.dist(point, pose.at) < distance + piece.reach:
                for shape in piece.shapes_at(pose):
                    yield name, shape

    def in_the_way(self, poses: Mapping[str, Pose], piece: Piece, pose: Pose) -> Iterator[str]:
        """The names of what the piece would overlap there."""
        shapes = piece.shapes_at(pose)
        for name, solid in self.solids_near(poses, pose.at, piece.reach):
            if any(shape.overlaps(solid) for shape in shapes):
                yield name

    def crosses_a_fixture(self, start: Point, end: Point) -> bool:
        crossed = self._fixture_index.query(shapely.linestrings([start, end]), "intersects")
        return len(crossed) > 0

    def _things(self) -> Iterator[Thing]:
        """Walls and props. Karts drive over ramps, and between blocks."""
        for index, wall in enumerate(self.track.walls):
            under = shapely.LineString(line_of(wall)).buffer(wall.thickness / 2, 4)
            yield Thing(f"wall-{index}", under.simplify(_DETAIL), math.inf)
        for index, prop in enumerate(self.track.props):
            mass = math.inf if prop.fixed else prop.mass
            yield Thing(pieces.prop_name(index), pieces.area_under(prop).simplify(_DETAIL), mass)

    def _fits_the_layout(self, piece: Piece, pose: Pose) -> bool:
        on_table = all(self.ground.table.covers(shape.core) for shape in piece.shapes_at(pose))
        return on_table and not any(self.in_the_way(self._loose, piece, pose))


@lru_cache(maxsize=48)
def course_of(track: Track) -> Course:
    """There is room for the shipped tracks either way round."""
    return Course(track)


@lru_cache(maxsize=64)
def lap_of(track: Track) -> float:
    """mm, without working out the whole course."""
    return Centreline(track.route).finish
