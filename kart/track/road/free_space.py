"""Finding room for a piece that is set down by hand."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely

from kart.track.geometry.arrays import Points
from kart.track.geometry.footprint import Shape
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Piece
from kart.track.road.course import Course

_GAP = 0.3
"""mm left between a piece that is set down and its neighbours."""
_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 360, 5)))
_RINGS_AT_ONCE = 4
_FIRST_SEARCH = 40.0
"""mm. Room is nearly always found this close, so the search widens only when it must."""


def is_free(
    course: Course, poses: Mapping[str, Pose], piece: Piece, pose: Pose, avoid: Sequence[Shape]
) -> bool:
    touches = (shape.gap(other) < _GAP / 2 for shape in piece.shapes_at(pose) for other in avoid)
    return not any(course.in_the_way(poses, piece, pose)) and not any(touches)


def free_places(
    course: Course,
    poses: Mapping[str, Pose],
    piece: Piece,
    near: Pose,
    within: float,
    avoid: Sequence[Shape] = (),
) -> Iterator[Points]:
    """Where the piece, with the heading of `near`, is on the table and touches nothing.

    They come nearest first, a few rings at a time. `poses` are those of the other pieces.
    """
    if course.ground.holds(near.at) and is_free(course, poses, piece, near, avoid):
        yield np.array([complex(*near.at)])
    turned = piece.shapes_at(Pose(0, 0, near.heading))
    inner = 0.0
    while inner < within:
        outer = min(within, max(_FIRST_SEARCH, 2 * inner))
        solids = course.solids_near(poses, near.at, outer + piece.reach + _GAP)
        taken = [
            solid.no_go_area(shape, _GAP)
            for solid in (*avoid, *(solid for _, solid in solids))
            for shape in turned
        ]
        shapely.prepare(taken)
        for radii in np.linspace(inner, outer, 41)[1:].reshape(-1, _RINGS_AT_ONCE):
            points = np.asarray(complex(*near.at) + radii[:, None] * _DIRECTIONS, complex).ravel()
            points = points[shapely.contains_xy(course.ground.table, points.real, points.imag)]
            for area in taken:
                points = points[~shapely.intersects_xy(area, points.real, points.imag)]
            if len(points):
                yield points
        inner = outer


def spot_on_the_table(course: Course, poses: Mapping[str, Pose], piece: Piece, near: Pose) -> Pose:
    """The nearest free spot that leaves nothing of the piece hanging over an edge."""
    left, top, right, bottom = course.ground.table.bounds
    for points in free_places(course, poses, piece, near, math.hypot(right - left, bottom - top)):
        if safe := points[course.ground.distances_to_edge(points) >= piece.reach].tolist():
            return Pose(safe[0].real, safe[0].imag, near.heading)
    return near
