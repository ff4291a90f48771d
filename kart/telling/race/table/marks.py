"""Marks that show what has happened on the table, and what may be done there. Lengths are mm."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from kart import theme
from kart.physics.slide import Trail
from kart.telling.race.table.pieces import Figure
from kart.telling.race.table.shapes import DOTS, CircleMark, Mark, PathMark
from kart.theme import faded
from kart.track.geometry.pose import Point, Pose, ahead, bearing, towards
from kart.track.model.pieces import BLOCK_SIDE, GOLD, KART_LENGTH, Colour, block_names
from kart.track.road.branches import LaidBranch
from kart.track.road.course import Course
from kart.track.road.way import Way

RING = 38.0
KART_OUTLINE = ((-24.0, -15.0), (12.0, -15.0), (26.0, 0.0), (12.0, 15.0), (-24.0, 15.0))
FORESEEN = theme.GATE["yellow"]
_POINTER = 90.0
_STRETCH_STEP = 10.0
_DETAIL = 0.5
_RED = theme.KART[Colour.RED]
_DARK_RIM = faded(theme.INK, 0.85)


def path_so_far(slid: Trail, until: float) -> list[Point]:
    points = [frame.pose.at for frame in slid.keyframes if frame.time < until]
    if not points:
        return []
    path = shapely.LineString([*points, slid.pose_at(until).at]).simplify(_DETAIL)
    return [(x, y) for x, y in path.coords]


def trail(colour: Colour, path: Sequence[Point]) -> list[Mark]:
    return [PathMark([path], faded(theme.KART[colour], 0.3), 14, rough=True)]


def thread(colour: Colour, path: Sequence[Point]) -> list[Mark]:
    """A thin path with the kart's pattern at its end. Hundreds of these are quick to paint."""
    knot = Figure(f"patterns/{colour}", Pose(*path[-1]), 0, (0.8, 0.8))
    return [PathMark([path], theme.KART[colour], 3, rough=True), knot]


def landing(
    path: Sequence[Point], end: Pose, ink: str = FORESEEN, dashed: bool = True
) -> list[Mark]:
    """The way that a kart goes, and its outline where it stops. A steer has no path."""
    if not path:
        return pointer(end, ink)
    outline = [end.to_table(corner) for corner in KART_OUTLINE]
    return [
        mark
        for colour, width in ((_DARK_RIM, 8), (ink, 4.5))
        for mark in (
            PathMark([path], colour, width, dashes=(9, 9) if dashed else ()),
            PathMark([outline], colour, width, closed=True),
        )
    ]


def pointer(pose: Pose, ink: str = theme.WHITE) -> list[Mark]:
    """A plain arrow for the way that a kart will face."""
    shaft = [pose.to_table((reach, 0)) for reach in (RING, RING + _POINTER)]
    return [
        PathMark([shaft], faded(theme.INK, 0.4), 7),
        PathMark([shaft], ink, 4.5),
        arrowhead(Pose(*shaft[1], pose.heading), ink),
    ]


def arrowhead(pose: Pose, fill: str, size: float = 13) -> Mark:
    corners = ((size, 0.0), (-size / 2, -size * 0.8), (-size / 2, size * 0.8))
    outline = [pose.to_table(corner) for corner in corners]
    return PathMark([outline], faded(theme.INK, 0.4), 1.5, closed=True, fill=fill)


def spot(at: Point) -> list[Mark]:
    """Where the pointer should go."""
    return _crosshairs(at, 17, (9, 28), [(_DARK_RIM, 8.5), (theme.GOLD, 4.5)])


def how_to_pull(kart: Point, hand: Point) -> list[Mark]:
    """An arrow from the kart to where the pointer should go."""
    heading = bearing(kart, hand)
    tip = ahead(hand, heading, -RING)
    barbs = [ahead(tip, heading + 145, 20), tip, ahead(tip, heading - 145, 20)]
    arrow = [[ahead(kart, heading, RING), tip], barbs]
    return [PathMark(arrow, _DARK_RIM, 10), PathMark(arrow, theme.GOLD, 6), *spot(hand)]


def sights(at: Point, lit: bool = True) -> list[Mark]:
    """Round a kart that is aimed at, or that could be."""
    if not lit:
        return [CircleMark(at, RING, theme.WHITE, 3)]
    return _crosshairs(at, RING, (RING - 8, RING + 10), [(theme.WHITE, 6), (_RED, 3)])


def _crosshairs(
    at: Point, radius: float, hairs: tuple[float, float], inks: list[tuple[str, float]]
) -> list[Mark]:
    paths = [[ahead(at, heading, reach) for reach in hairs] for heading in range(0, 360, 90)]
    return [
        mark
        for ink, width in inks
        for mark in (CircleMark(at, radius, ink, width), PathMark(paths, ink, width))
    ]


def target(at: Point, radius: float, facing: float | None) -> list[Mark]:
    """A ring to stop in, perhaps with the way to face."""
    marks: list[Mark] = [
        CircleMark(at, radius, faded(theme.INK, 0.45), 8),
        CircleMark(at, radius, theme.LAWN, 5, fill=faded(theme.LAWN, 0.35)),
    ]
    if facing is not None:
        ends = [ahead(at, facing, way * radius / 2) for way in (-1, 1)]
        marks += [
            PathMark([ends], theme.WHITE, 6),
            arrowhead(Pose(*ends[1], facing), theme.WHITE, 15),
        ]
    return marks


def lit_area(area: BaseGeometry) -> list[Mark]:
    """Where a token's centre may go."""
    outlines = shapely.get_rings(shapely.get_parts(area.simplify(_DETAIL)))
    rings = [[(x, y) for x, y in outline.coords] for outline in outlines]
    return [
        PathMark(rings, faded(theme.INK, 0.5), 4, closed=True),
        PathMark(rings, theme.WHITE, 2, closed=True, fill=faded(FORESEEN, 0.6)),
    ]


def line_of_fire(start: Point, end: Point) -> list[Mark]:
    ends = [towards(start, end, KART_LENGTH / 2), end]
    return [PathMark([ends], ink, width, (12, 11)) for ink, width in ((theme.WHITE, 6), (_RED, 3))]


def exit_cross(at: Point) -> list[Mark]:
    """Where a kart left the track."""
    strokes = [[ahead(at, heading, reach) for reach in (-13, 13)] for heading in (45, 135)]
    return [PathMark(strokes, theme.WHITE, 9), PathMark(strokes, _RED, 5)]


def warning(kart: Point) -> list[Mark]:
    """A triangle beside a kart that is upside down."""
    x, y = centre = (kart[0] + RING / 2, kart[1] - RING * 0.7)
    corners = [ahead(centre, heading, 14) for heading in (30, 150, 270)]
    return [
        PathMark([corners], theme.INK, 2, closed=True, fill=theme.GOLD),
        PathMark([[(x, y - 6), (x, y - 0.5)], [(x, y + 3.6), (x, y + 3.7)]], theme.INK, 2.8),
    ]


def glow(at: Point, lit: bool) -> list[Mark]:
    """The inside of the ring, under the kart."""
    return [CircleMark(at, RING, fill=faded(theme.WHITE, 0.5 if lit else 0.25), rough=True)]


def ring(colour: Colour, at: Point) -> list[Mark]:
    inks = ((theme.PAPER, 5.5), (theme.KART[colour], 3))
    return [CircleMark(at, RING, ink, width, rough=True) for ink, width in inks]


def own_stretch(way: Way, colour: Colour, at: Point, progress: float) -> list[Mark]:
    """The road's edges along the kart's own stretch, in its colour, with a rim to show on felt."""
    roughly = round(progress / _STRETCH_STEP) * _STRETCH_STEP
    return _own_stretch(way, colour, roughly, way.branch_at(at, progress))


@lru_cache(maxsize=4)
def _own_stretch(
    way: Way, colour: Colour, progress: float, branch: LaidBranch | None
) -> list[Mark]:
    steps, inks = way.own_edges(progress, branch), ((theme.PAPER, 8), (theme.KART[colour], 4))
    return [PathMark(steps, ink, width, rough=True) for ink, width in inks]


def gates_on_show(course: Course, poses: Mapping[str, Pose]) -> list[str]:
    """Their colours. The gold one needs its line only once a block is pushed."""
    pushed = any(poses[name] != course.layout[name] for name in block_names(GOLD))
    return [gate.colour.value for gate in course.track.gates] + [GOLD] * pushed


def gates(course: Course, poses: Mapping[str, Pose]) -> list[Mark]:
    return [
        mark
        for colour in gates_on_show(course, poses)
        for mark in gate(colour, *(poses[name].at for name in block_names(colour)))
    ]


def gate(colour: str, first: Point, second: Point) -> list[Mark]:
    """A dotted line between its two blocks."""
    way = bearing(first, second)
    ends = [ahead(first, way, BLOCK_SIDE), ahead(second, way, -BLOCK_SIDE)]
    inks = ((theme.INK, 8), (theme.GATE[colour], 4.8))
    return [PathMark([ends], ink, width, (DOTS, 14), rough=True) for ink, width in inks]
