"""Marks, painted on the table."""

import itertools
from collections.abc import Iterable, Sequence

import pygame

from kart.telling.race.table.pieces import Figure
from kart.telling.race.table.shapes import CircleMark, Mark, PathMark
from kart.theme import is_faded
from kart.track.geometry.pose import Point
from kart.ui.draw.camera import Camera
from kart.ui.draw.panels import disc
from kart.ui.draw.pieces import draw_figures
from kart.ui.draw.sketch import Sketch, bounds_of

_MOST_DOTS = 60


def paint_marks(surface: pygame.Surface, camera: Camera, marks: Iterable[Mark]) -> None:
    """Smooth paths that follow each other make one picture, which is kept for the next frame."""
    sketch = Sketch()
    for mark in marks:
        if sketch and (not isinstance(mark, PathMark) or mark.rough):
            sketch.draw(surface)
            sketch = Sketch()
        match mark:
            case Figure():
                draw_figures(surface, camera, [mark])
            case CircleMark(rough=True):
                _rough_circle(surface, camera, mark)
            case CircleMark(at, radius, ink, width, fill):
                (x, y), unit = camera.to_screen(at), camera.scale
                image = disc((radius + width / 2) * unit, fill, ink, round(width * unit, 1))
                surface.blit(image, image.get_rect(center=(round(x), round(y))))
            case PathMark():
                paths = [[camera.to_screen(point) for point in path] for path in mark.paths]
                if mark.rough:
                    _rough_paths(surface, camera, mark, paths)
                else:
                    _smooth_paths(sketch, camera, mark, paths)
    sketch.draw(surface)


def _smooth_paths(sketch: Sketch, camera: Camera, mark: PathMark, paths: list[list[Point]]) -> None:
    width, dashes = mark.width * camera.scale, [dash * camera.scale for dash in mark.dashes]
    if mark.closed and paths:
        sketch.rings(paths, mark.fill, mark.ink, width)
    for path in paths if not mark.closed else ():
        sketch.line(path, mark.ink, width, dashes)


def _rough_circle(surface: pygame.Surface, camera: Camera, mark: CircleMark) -> None:
    at, unit = camera.to_screen(mark.at), camera.scale
    if mark.fill and is_faded(mark.fill):
        faded_stroke(surface, [at], mark.fill, 2 * mark.radius * unit)
    elif mark.fill:
        pygame.draw.aacircle(surface, mark.fill, at, max(1.5, mark.radius * unit))
    if mark.ink:
        radius, line = (mark.radius + mark.width / 2) * unit, max(1, round(mark.width * unit))
        pygame.draw.aacircle(surface, mark.ink, at, radius, line)


def _rough_paths(
    surface: pygame.Surface, camera: Camera, mark: PathMark, paths: list[list[Point]]
) -> None:
    width = mark.width * camera.scale
    for path in paths:
        if mark.fill:
            _faded_fill(surface, path, mark.fill)
        elif is_faded(mark.ink):
            faded_stroke(surface, path, mark.ink, width)
        elif mark.dashes:
            _dots(surface, path, mark.ink, max(1, width / 2), mark.dashes[1] * camera.scale)
        else:
            for start, end in itertools.pairwise(path):
                pygame.draw.aaline(surface, mark.ink, start, end, max(1, round(width)))


def _dots(
    surface: pygame.Surface, ends: list[Point], ink: str, radius: float, spacing: float
) -> None:
    start, end = pygame.Vector2(ends[0]), pygame.Vector2(ends[-1])
    dots, dot = min(_MOST_DOTS, int(start.distance_to(end) / spacing) + 1), disc(radius, ink)
    pixels = (start.lerp(end, (index + 0.5) / dots) for index in range(dots))
    surface.fblits([(dot, (x - dot.width // 2, y - dot.height // 2)) for x, y in pixels])


def faded_stroke(
    surface: pygame.Surface, pixels: Sequence[Point], colour: str, width: float
) -> None:
    """With round ends and corners. Its edges are hard, which a faint colour hides."""
    place = pygame.Rect(bounds_of(pixels, width + 4)).clip(surface.get_clip())
    layer = pygame.Surface(place.size, pygame.SRCALPHA)
    points = [pygame.Vector2(pixel) - place.topleft for pixel in pixels]
    for start, end in itertools.pairwise(points):
        if start != end:
            side = (end - start).rotate(90).normalize() * width / 2
            pygame.draw.polygon(layer, colour, [start + side, end + side, end - side, start - side])
    for point in points:
        pygame.draw.circle(layer, colour, point, width / 2)
    surface.blit(layer, place)


def _faded_fill(surface: pygame.Surface, pixels: Sequence[Point], colour: str) -> None:
    place = pygame.Rect(bounds_of(pixels, 4)).clip(surface.get_clip())
    layer = pygame.Surface(place.size, pygame.SRCALPHA)
    pygame.draw.polygon(layer, colour, [pygame.Vector2(pixel) - place.topleft for pixel in pixels])
    surface.blit(layer, place)
