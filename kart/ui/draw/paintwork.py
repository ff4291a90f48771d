"""What never moves on a table, as vector sketches in millimetres: road, start line, walls, edge."""

import itertools

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from kart.track.course import Course
from kart.track.model import Surface
from kart.track.pieces import BLOCK_SIDE
from kart.ui import theme
from kart.ui.draw.sketch import Sketch
from kart.ui.theme import faded

_ARROW_SPACING = 330.0
_ARROW = ((-7.0, -17.0), (9.0, 0.0), (-7.0, 17.0))
_CHEQUER = 10.0
_CORNER = 10.0
"""mm. The table's corners are drawn this round; at most 4 mm of them is missing."""
_DETAIL = 0.05
FLOOR = 200.0
"""mm of floor that is painted round the table."""
_RIMS = {Surface.WOOD: theme.TABLE_EDGE, Surface.ICE: theme.ICE_RIM, Surface.FELT: theme.FELT_RIM}


def patch_mask(region: BaseGeometry) -> Sketch:
    mask = Sketch()
    mask.area(region, theme.WHITE)
    return mask


def paintwork(course: Course, floor: str, road: bool = True) -> Sketch:
    """To be drawn over the bare surfaces. It covers what is not table with the `floor` colour."""
    sketch = Sketch()
    for surface, region in course.ground.patches:
        sketch.area(region, None, faded(_RIMS[surface], 0.75), 2)
    if road:
        _road(sketch, course)
        _start_line(sketch, course)
    _edges(sketch, course.ground.table, floor)
    _walls(sketch, course)
    return sketch


def _road(sketch: Sketch, course: Course) -> None:
    road, route = course.road.simplify(_DETAIL), course.centreline
    sketch.area(course.ground.table.difference(road), faded(theme.TABLE_EDGE, 0.17))
    sketch.area(road, faded(theme.ROAD, 0.2), faded(theme.TABLE_EDGE, 0.22), 6.5)
    line = theme.ROAD_LINE[course.track.table.surface]
    sketch.area(road, None, faded(line, 0.95), 4)
    arrows = max(3, round(route.length / _ARROW_SPACING))
    for index in range(arrows):
        station = (index + 0.5) * route.length / arrows
        pose = route.pose(station)
        # At a crossing, an arrow would point the wrong way for half of the karts.
        if route.is_shared(station):
            continue
        points = [pose.to_table(point) for point in _ARROW]
        sketch.line(points, faded(theme.TABLE_EDGE, 0.28), 9)
        sketch.line(points, faded(line, 0.85), 6)


def _start_line(sketch: Sketch, course: Course) -> None:
    left, right = course.start.ends
    squares = max(2, round((right - left - BLOCK_SIDE) / _CHEQUER))
    edges = np.linspace(left + BLOCK_SIDE / 2, right - BLOCK_SIDE / 2, squares + 1).tolist()
    for index, (start, end) in enumerate(itertools.pairwise(edges)):
        for row, (back, front) in enumerate(((-_CHEQUER, 0.0), (0.0, _CHEQUER))):
            corners = ((back, start), (front, start), (front, end), (back, end))
            colour = theme.INK if (index + row) % 2 else theme.WHITE
            sketch.polygon([course.start.line.to_table(c) for c in corners], faded(colour, 0.9))


def _edges(sketch: Sketch, table: BaseGeometry, floor: str) -> None:
    # Rounding takes the corners off, and would take a narrow ledge with them.
    lost = shapely.get_parts(table.difference(table.buffer(-_CORNER).buffer(_CORNER + _DETAIL)))
    top = table.difference(shapely.union_all([p for p in lost if p.area < _CORNER**2 / 2]))
    top = table if top.is_empty else top.simplify(_DETAIL)
    sketch.area(top, None, faded(theme.TABLE_EDGE, 0.16), 14)
    sketch.area(top.buffer(-3), None, faded(theme.WHITE, 0.16), 1.5)
    sketch.area(top.envelope.buffer(FLOOR, join_style="mitre").difference(top), floor)
    for spread in (1.5, 3, 4.5, 6):
        shadow = affinity.translate(top.buffer(spread), 0.5, 2).difference(top)
        sketch.area(shadow, faded(theme.BLACK, 0.11))
    sketch.area(top, None, theme.TABLE_EDGE, 2)


def _walls(sketch: Sketch, course: Course) -> None:
    for wall in course.track.walls:
        cast = min(wall.height, 40) / 8
        shadow = [(x + cast * 0.6, y + cast) for x, y in wall.points]
        for spread in (7, 4.5, 2, 0):
            sketch.line(shadow, faded(theme.BLACK, 0.08), wall.thickness + spread)
    for colour, share in ((theme.WALL, 1), (theme.WALL_TOP, 0.68), (faded(theme.WHITE, 0.25), 0.2)):
        for wall in course.track.walls:
            sketch.line(wall.points, colour, wall.thickness * share)
