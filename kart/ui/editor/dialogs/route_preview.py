"""The picture of a drawing that is being imported: its road, and the lines that were not taken."""

from collections.abc import Callable, Sequence

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from kart import theme
from kart.editor.edits.roads import centreline_of
from kart.editor.imports.drawings import DrawnLine, as_pairs
from kart.editor.imports.drawn_routes import BARE, SizedLine, placed
from kart.track.geometry.pose import Point
from kart.track.model.track import Route
from kart.track.road.painted_way import paint_along
from kart.ui.draw.sketch import Sketch
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_REACH = 24.0
"""Units within which a click takes a line."""
_DETAIL = 0.3
"""Pixels by which a line may be drawn away from where it is."""


class RoutePreview:
    def __init__(self, sized: SizedLine, route: Route | None, others: Sequence[DrawnLine]) -> None:
        """There is no route if the line can't have that size."""
        self._look, self._route = theme.SURFACE[BARE.table.surface], route
        self._lines = [sized.line, *others]
        # The road is in mm on the table, and the lines are in the drawing's own units.
        origin = placed(sized).points[0] - sized.line.points[0] * sized.scale
        self._paths = [
            shapely.LineString(as_pairs(line.path * sized.scale + origin)) for line in self._lines
        ]
        self._room, self._sketch, self._reach = pygame.Rect(), Sketch(), _REACH
        self._on_the_screen: dict[DrawnLine, BaseGeometry] = {}

    def draw(self, screen: Screen, box: Box) -> None:
        if (room := screen.pixels(box.inset(theme.MARGIN))) != self._room:
            self._room, self._reach = room, _REACH * screen.scale
            self._sketch = self._sketch_in(room, screen.scale)
        self._sketch.draw(screen.surface)

    def line_at(self, pixel: Point) -> DrawnLine | None:
        """The nearest, if it is near. The one that is taken already wins a tie."""
        gaps = {line: at.distance(shapely.Point(pixel)) for line, at in self._on_the_screen.items()}
        nearest = min(gaps, key=lambda line: round(gaps[line]))
        return nearest if gaps[nearest] <= self._reach else None

    def _sketch_in(self, room: pygame.Rect, zoom: float) -> Sketch:
        lines, paths, route, look = self._lines, self._paths, self._route, self._look
        road = paint_along(centreline_of(route)) if route else paths[0]
        in_pixels = _fitting(shapely.GeometryCollection([road, *paths]), room)
        self._on_the_screen = dict(zip(lines, map(in_pixels, paths), strict=True))
        sketch = Sketch()
        sketch.area(in_pixels(road), look.plain)
        on_the_road = look.line if route else theme.WHITE
        for line, path in reversed(self._on_the_screen.items()):
            ink, width = (on_the_road, 4) if line is lines[0] else (theme.SELECTED, 2)
            sketch.line(shapely.get_coordinates(path).tolist(), ink, width * zoom)
        if route:
            start = in_pixels(shapely.Point(centreline_of(route).pose(0).at))
            at = shapely.get_coordinates(start).tolist()[0]
            sketch.circle(at, theme.HANDLE * zoom, theme.GOLD, theme.INK, 2)
        return sketch


def _fitting(whole: BaseGeometry, room: pygame.Rect) -> Callable[[BaseGeometry], BaseGeometry]:
    """From mm to pixels, so that the whole just fits the room."""
    left, top, right, bottom = whole.bounds
    scale = 1 / max((right - left) / room.width, (bottom - top) / room.height)
    middle = (left + right) / 2, (top + bottom) / 2

    def in_pixels(shape: BaseGeometry) -> BaseGeometry:
        moved = shapely.transform(shape, lambda points: (points - middle) * scale + room.center)
        return moved.simplify(_DETAIL)

    return in_pixels
