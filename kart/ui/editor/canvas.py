"""The edited track, drawn by the game's own renderer.

Painting the still table takes a fifth of a second, so it is done between frames once an edit
is over. Until then, what has changed is drawn plainly over the old picture.
"""

import itertools

import numpy as np
import pygame

from kart.editor.parts import Part, points_of, things
from kart.track.centreline import Centreline
from kart.track.course import Course, course_of
from kart.track.model import Patch, Route, Track, Wall
from kart.track.pieces import GOLD, block_names
from kart.ui import theme
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import draw_figures, draw_gate, figures_in_the_file, figures_of
from kart.ui.draw.studio import STUDIO
from kart.ui.draw.table import TablePainter

_ROAD_STEP = 14.0
"""Pixels between the samples of a road that is drawn plainly."""


class Canvas:
    def __init__(self, track: Track, blank: bool = False) -> None:
        self.blank = blank
        """Whether the table is shown bare, for a first sketch."""
        self._course, self._has_road = course_of(track), not blank
        self._painter = TablePainter(self._course, theme.BACKGROUND, road=not blank)
        self._next: tuple[Course, TablePainter] | None = None
        self._film = pygame.Surface((1, 1), pygame.SRCALPHA)

    def catch_up(self, track: Track, camera: Camera) -> bool:
        """Do a little towards painting that track. True until that is done."""
        if self.blank or (self._course.track == track and self._has_road):
            return False
        if self._next is None or self._next[0].track != track:
            course = course_of(track)
            same = _still(course) == _still(self._course) and self._has_road
            self._next = course, self._painter if same else TablePainter(course, theme.BACKGROUND)
        with STUDIO.hurry():
            if self._next[1] is self._painter or self._next[1].prepare(camera):
                (self._course, self._painter), self._has_road = self._next, True
        return True

    def draw(self, surface: pygame.Surface, camera: Camera, track: Track) -> None:
        self._painter.draw(surface, camera)
        painted = self._course.track
        if _still(self._course)[:-1] != (track.table, track.route, track.walls, track.patches):
            self._draw_changes(surface, camera, track, painted)
        if self.blank:
            return
        for gate in track.gates:
            draw_gate(surface, camera, gate.colour, *gate.blocks)
        gold = {name: self._course.layout[name] for name in block_names(GOLD)}
        gold = gold if track.route == painted.route else {}
        draw_figures(
            surface, camera, [*figures_in_the_file(track), *figures_of(self._course, gold).values()]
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
                        theme.SURFACE[value.surface]
                        if isinstance(value, Patch)
                        else theme.BACKGROUND
                    )
                    fill = theme.SURFACE[track.table.surface] if part is Part.TABLE else fill
                    pygame.draw.polygon(
                        film, theme.faded(fill, 0.4 if part is Part.TABLE else 0.85), points
                    )
                    pygame.draw.lines(film, theme.WHITE, True, points, 2)
        surface.blit(film, viewport)


def _still(course: Course) -> tuple[object, ...]:
    track = course.track
    return track.table, track.route, track.walls, track.patches, course.start.ends


def _draw_road(film: pygame.Surface, camera: Camera, route: Route) -> None:
    line = Centreline(route)
    some = slice(0, None, max(1, round(_ROAD_STEP / camera.scale / line.step)))
    centres = line.points[some] * camera.scale + complex(*camera.origin)
    across, halves = line.tangents[some] * 1j, line.half_widths[some] * camera.scale
    for colour, inset in ((theme.WHITE, 0), (theme.faded(theme.ROAD, 0.45), 3)):
        sides = np.column_stack([centres + sign * across * (halves - inset) for sign in (-1, 1)])
        rungs = np.stack([sides.real, sides.imag], axis=2).tolist()
        for (left, right), (next_left, next_right) in itertools.pairwise([*rungs, rungs[0]]):
            pygame.draw.polygon(film, colour, [left, next_left, next_right, right])
