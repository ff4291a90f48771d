"""The edited track, drawn by the game's own renderer.

Painting the still table takes a fifth of a second, so it is done between frames once an edit
is over. Until then, what has changed is drawn plainly over the old picture.
"""

import itertools
from typing import NamedTuple

import numpy as np
import pygame

from kart.editor.drafts import has_road, with_some_road
from kart.editor.parts import Part, points_of, things
from kart.track.centreline import Centreline
from kart.track.course import Course, course_of
from kart.track.model import Edges, Patch, Route, Track, Wall
from kart.track.pieces import GOLD, block_names
from kart.ui import theme
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import draw_figures, draw_gate, figures_in_the_file, figures_of
from kart.ui.draw.table import TablePainter

_ROAD_STEP = 14.0
"""Pixels between the samples of a road that is drawn plainly."""


class _Painting(NamedTuple):
    track: Track
    course: Course
    painter: TablePainter


class Canvas:
    def __init__(self, track: Track) -> None:
        self._shown = self._next = _painting_of(track)
        self._film = pygame.Surface((1, 1), pygame.SRCALPHA)

    def catch_up(self, track: Track, camera: Camera) -> bool:
        """Do a little towards painting that track. True until that is done."""
        if self._shown.track == track:
            return False
        if self._next.track != track:
            self._next = _painting_of(track, self._shown)
        with PICTURE_THREAD.hurry():
            if self._next.painter is self._shown.painter or self._next.painter.prepare(camera):
                self._shown = self._next
        return True

    def draw(self, surface: pygame.Surface, camera: Camera, track: Track) -> None:
        painted, course, painter = self._shown
        painter.draw(surface, camera)
        if _still(painted) != _still(track):
            self._draw_changes(surface, camera, track, painted)
        for gate in track.gates:
            draw_gate(surface, camera, gate.colour, *gate.blocks)
        gold = {name: course.layout[name] for name in block_names(GOLD)}
        gold = gold if track.route == painted.route and has_road(track) else {}
        draw_figures(
            surface, camera, [*figures_in_the_file(track), *figures_of(course, gold).values()]
        )

    def _draw_changes(
        self, surface: pygame.Surface, camera: Camera, track: Track, painted: Track
    ) -> None:
        viewport = camera.viewport
        if self._film.size != viewport.size:
            self._film = pygame.Surface(viewport.size, pygame.SRCALPHA)
        film, camera = self._film, Camera(self._film.get_rect(), camera.centre, camera.scale)
        film.fill((0, 0, 0, 0))
        for part in (Part.TABLE, Part.PATCH, Part.HOLE, Part.ROUTE, Part.WALL):
            before = things(painted, part)
            for value in (value for value in things(track, part) if value not in before):
                points = [camera.to_screen(point) for point in points_of(value)]
                if isinstance(value, Route):
                    _draw_road(film, camera, value)
                elif isinstance(value, Wall):
                    width = max(2, min(viewport.width, round(value.thickness * camera.scale)))
                    pygame.draw.lines(film, theme.WALL_TOP, False, points, width)
                else:
                    fill = (
                        theme.SURFACE[value.surface].plain
                        if isinstance(value, Patch)
                        else theme.BACKGROUND
                    )
                    fill = theme.SURFACE[track.table.surface].plain if part is Part.TABLE else fill
                    pygame.draw.polygon(
                        film, theme.faded(fill, 0.4 if part is Part.TABLE else 0.85), points
                    )
                    pygame.draw.lines(film, theme.WHITE, True, points, 2)
        surface.blit(film, viewport)


def _painting_of(track: Track, old: _Painting | None = None) -> _Painting:
    """With the old one's painter, if it would paint the same."""
    course = course_of(with_some_road(track))
    if old and _still(old.track) == _still(track) and old.course.start.ends == course.start.ends:
        return _Painting(track, course, old.painter)
    return _Painting(track, course, TablePainter(course, theme.BACKGROUND, road=has_road(track)))


def _still(track: Track) -> tuple[object, ...]:
    bounding = track.props if track.route.edges is Edges.THINGS else ()
    return track.table, track.route, track.walls, track.patches, bounding


def _draw_road(film: pygame.Surface, camera: Camera, route: Route) -> None:
    line = Centreline(route)
    some = line.on_the_route[:: max(1, round(_ROAD_STEP / camera.scale / line.step))]
    centres = line.points[some] * camera.scale + complex(*camera.origin)
    across, halves = line.tangents[some] * 1j, line.half_widths[some] * camera.scale
    for colour, inset in ((theme.WHITE, 0), (theme.faded(theme.ROAD, 0.45), 3)):
        sides = np.column_stack([centres + sign * across * (halves - inset) for sign in (-1, 1)])
        rungs = np.stack([sides.real, sides.imag], axis=2).tolist()
        for (left, right), (next_left, next_right) in itertools.pairwise(
            rungs + rungs[: route.closed]
        ):
            pygame.draw.polygon(film, colour, [left, next_left, next_right, right])
