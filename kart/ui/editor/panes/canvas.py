"""The edited track, drawn by the game's own renderer.

Painting the still table takes a fifth of a second, so it is done between frames once an edit
is over. Until then, what has changed is drawn plainly over the old picture. A road among things
is no part of that picture, since every thing that moves changes it.
"""

import itertools
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame

from kart import theme
from kart.editor.edits.drafts import has_road, with_some_road
from kart.editor.edits.parts import Part, points_of, things
from kart.editor.edits.roads import centreline_of
from kart.telling.race.table import marks
from kart.track.model.track import Branch, Patch, Route, Track, Wall
from kart.track.road.course import Course, course_of
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures, figures_in_the_file, gold_blocks
from kart.ui.draw.table import TablePainter
from kart.ui.editor.panes.live_road import LiveRoad, is_among_things

_ROAD_STEP = 22.0
"""Pixels between the samples of a road that is drawn plainly."""


class _Painting(NamedTuple):
    track: Track
    course: Course
    painter: TablePainter


class Canvas:
    def __init__(self, track: Track) -> None:
        self._shown = self._next = _painting_of(_painted_part(track))
        self.road = LiveRoad()

    def catch_up(self, track: Track, camera: Camera) -> bool:
        """Do a little towards painting that track. True until that is done."""
        wanted = _painted_part(track)
        if self._shown.track == wanted:
            return False
        if self._next.track != wanted:
            self._next = _painting_of(wanted, self._shown)
        with PICTURE_THREAD.hurry():
            if self._next.painter is self._shown.painter or self._next.painter.prepare(camera):
                self._shown = self._next
        return True

    def draw(self, surface: pygame.Surface, camera: Camera, track: Track) -> None:
        painted, course, painter = self._shown
        if self.road.track is None:
            self.road.follow(track, camera)
        surface.fill(theme.FLOOR, camera.viewport)
        with PICTURE_THREAD.hurry():
            painter.draw(surface, camera)
            self.road.draw(surface, camera)
            if _still(painted) != _still(wanted := _painted_part(track)):
                _draw_changes(surface, camera, wanted, painted)
            for gate in track.gates:
                paint_marks(surface, camera, marks.gate(gate.colour, *gate.blocks))
            is_painted = track.route == painted.route and has_road(track)
            gold = gold_blocks(course) if is_painted else self.road.gold
            draw_figures(surface, camera, [*figures_in_the_file(track), *gold])


def _painted_part(track: Track) -> Track:
    if not is_among_things(track):
        return track
    return replace(track, route=Route(track.route.width, ()), props=(), gates=(), ramps=())


def _painting_of(track: Track, old: _Painting | None = None) -> _Painting:
    """With the old one's painter, if it would paint the same."""
    course = course_of(with_some_road(track))
    if old and _still(old.track) == _still(track) and old.course.start.ends == course.start.ends:
        return _Painting(track, course, old.painter)
    return _Painting(track, course, TablePainter(course, has_road(track)))


def _still(track: Track) -> tuple[object, ...]:
    return track.table, track.route, track.walls, track.patches


def _draw_changes(surface: pygame.Surface, camera: Camera, track: Track, painted: Track) -> None:
    viewport = camera.viewport
    film = pygame.Surface(viewport.size, pygame.SRCALPHA)
    camera = replace(camera, viewport=film.get_rect())
    for part in (Part.TABLE, Part.PATCH, Part.HOLE, Part.ROUTE, Part.BRANCH, Part.WALL):
        before = things(painted, part)
        for value in (value for value in things(track, part) if value not in before):
            points = [camera.to_screen(point) for point in points_of(value)]
            if isinstance(value, Route | Branch):
                _draw_road(film, camera, value)
            elif isinstance(value, Wall):
                width = max(2, min(viewport.width, round(value.thickness * camera.scale)))
                pygame.draw.lines(film, theme.WALL_TOP, False, points, width)
            else:
                ground = value if isinstance(value, Patch) else track.table
                fill = theme.FLOOR if part is Part.HOLE else theme.SURFACE[ground.surface].plain
                opacity = 0.4 if part is Part.TABLE else 0.85
                pygame.draw.polygon(film, theme.faded(fill, opacity), points)
                pygame.draw.lines(film, theme.WHITE, True, points, 2)
    surface.blit(film, viewport)


def _draw_road(film: pygame.Surface, camera: Camera, road: Route | Branch) -> None:
    line = centreline_of(road)
    some = line.on_the_route[:: max(1, round(_ROAD_STEP / camera.scale / line.step))]
    centres = line.points[some] * camera.scale + complex(*camera.origin)
    across, halves = line.tangents[some] * 1j, line.half_widths[some] * camera.scale
    for colour, inset in ((theme.WHITE, 0), (theme.faded(theme.ROAD, 0.45), 3)):
        sides = np.column_stack([centres + sign * across * (halves - inset) for sign in (-1, 1)])
        rungs = np.stack([sides.real, sides.imag], axis=2).tolist()
        for (left, right), (next_left, next_right) in itertools.pairwise(
            rungs + rungs[: line.closed]
        ):
            pygame.draw.polygon(film, colour, [left, next_left, next_right, right])
