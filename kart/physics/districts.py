"""What lies near each square of a table, so that a flick's cost doesn't grow with the table."""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple

import shapely

from kart.physics.boxes import Extent, Thing, box_at, box_round, extent_of
from kart.track.geometry.footprint import Footprint, Shape
from kart.track.geometry.pose import Pose
from kart.track.model.track import Surface
from kart.track.road.course import Course

HORIZON = 160.0
"""mm that a piece may slide on the strength of one look round."""
_SIDE = 64.0
_LEAST_DEPTH = 0.5
"""mm. A sliver of a track's own thing is no reason for endless steps."""
_SMALL_PIECE = 32.0
"""mm of reach. Larger pieces look further round, in steps that double."""


class District(NamedTuple):
    fixtures: list[Extent]
    pieces: list[Extent]
    """Where the track lays them out."""
    borders: list[Extent]
    """Edges of the table, of patches and of ramps."""
    surface: Surface | None
    """Of the whole square, if no border crosses it."""


class Districts:
    def __init__(self, course: Course) -> None:
        self._outlines = {name: extent_of(piece.footprint) for name, piece in course.pieces.items()}
        self._ground = course.ground
        fixtures = [box_round(index, f.shape) for index, f in enumerate(course.fixtures)]
        pieces = [self.box(name, pose) for name, pose in course.layout.items()]
        self.depths: dict[Thing, float] = {box.thing: _depth(box) for box in fixtures}
        """For each solid, mm from its side to its middle, where it is thinnest."""
        self.depths |= {
            name: _least_depth(piece.footprint) for name, piece in course.pieces.items()
        }
        lines = [
            shapely.get_coordinates(line).tolist()
            for line in shapely.get_parts(course.ground.borders)
        ]
        sides = (Shape(ends, 0) for line in lines for ends in itertools.pairwise(line))
        self._boxes = [fixtures, pieces, [box_round("", side) for side in sides]]
        self._indexes = [shapely.STRtree([_outline(box) for box in boxes]) for boxes in self._boxes]
        self._districts: dict[tuple[float, float, int], District] = {}

    def box(self, name: str, pose: Pose) -> Extent:
        return box_at(name, self._outlines[name], pose.x, pose.y, math.radians(pose.heading))

    def around(self, x: float, y: float, reach: float) -> District:
        """All that a piece of that reach could meet within the horizon."""
        size = 0 if reach <= _SMALL_PIECE else math.ceil(math.log2(reach / _SMALL_PIECE))
        key = (x // _SIDE, y // _SIDE, size)
        return self._districts.get(key) or self._districts.setdefault(key, self._survey(*key))

    def _survey(self, column: float, row: float, size: int) -> District:
        square = shapely.box(column * _SIDE, row * _SIDE, (column + 1) * _SIDE, (row + 1) * _SIDE)
        # A box that is widened all round reaches further at its corners.
        reach = HORIZON + math.sqrt(2) * _SMALL_PIECE * 2**size
        fixtures, pieces, borders = (
            [boxes[found] for found in sorted(index.query(square, "dwithin", distance))]
            for boxes, index, distance in zip(
                self._boxes, self._indexes, (reach, reach, HORIZON), strict=True
            )
        )
        plain = not self._ground.borders.intersects(square)
        surface = self._ground.surface_at((column * _SIDE, row * _SIDE)) if plain else None
        return District(fixtures, pieces, borders, surface)


def _depth(box: Extent) -> float:
    return max(_LEAST_DEPTH, min(box.half_length, box.half_width))


def _least_depth(footprint: Footprint) -> float:
    return min(_depth(box_round("", shape)) for shape in footprint)


def _outline(box: Extent) -> shapely.Geometry:
    centre, axis = complex(box.x, box.y), complex(box.cos, box.sin)
    corners = itertools.product(
        (-box.half_length, box.half_length), (-box.half_width, box.half_width)
    )
    points = [centre + complex(*corner) * axis for corner in corners]
    return shapely.multipoints([(point.real, point.imag) for point in points]).convex_hull


@lru_cache(maxsize=16)
def districts_of(course: Course) -> Districts:
    return Districts(course)
