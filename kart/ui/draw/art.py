"""The drawings in `assets/art`, made crisp at any size and angle.

Each is an SVG in millimetres, centred on the origin and facing +x.
"""

import math
import re
from functools import cache, lru_cache

import pygame

from kart import folders
from kart.track.pose import Point
from kart.ui.draw.sketch import rasterise

Stretch = tuple[float, float]
"""Pixels a millimetre along the drawing, and across it."""

_FILE = re.compile(r'<svg[^>]*viewBox="\S+ \S+ (\S+) (\S+)"[^>]*>(.*)</svg>', re.DOTALL)
_SHADOW_DETAIL = 3.0
"""A shadow is made so small that its blur is this many pixels, and then enlarged."""
_SHADOW_INK = (28, 14, 4, 120)
_LARGEST_KEPT = 1200
"""Pixels across. Of a larger picture, only what shows is drawn."""


@cache
def _source(name: str) -> tuple[float, float, str]:
    match = _FILE.search((folders.ASSETS / "art" / f"{name}.svg").read_text(encoding="utf-8"))
    if match is None:
        raise ValueError(f"assets/art/{name}.svg has no viewBox")
    return float(match[1]), float(match[2]), match[3]


def size_of(name: str) -> tuple[float, float]:
    return _source(name)[:2]


def _extent(name: str, stretch: Stretch, angle: float) -> tuple[int, int]:
    """Even, and with a pixel to spare all round."""
    length, width = size_of(name)[0] * stretch[0], size_of(name)[1] * stretch[1]
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    spans = (length * cos + width * sin, length * sin + width * cos)
    return 2 * math.ceil(spans[0] / 2) + 2, 2 * math.ceil(spans[1] / 2) + 2


def _render(
    name: str, stretch: Stretch, angle: float, size: tuple[int, int], centre: Point
) -> pygame.Surface:
    transform = (
        f"translate({centre[0]} {centre[1]}) rotate({angle}) scale({stretch[0]} {stretch[1]})"
    )
    return rasterise(_source(name)[2], size, transform)


_render_part = lru_cache(maxsize=8)(_render)


@lru_cache(maxsize=256)
def picture(name: str, stretch: Stretch, angle: float = 0.0) -> pygame.Surface:
    """Centred on its surface, which is shared: don't draw on it."""
    size = _extent(name, stretch, angle)
    return _render(name, stretch, angle, size, (size[0] / 2, size[1] / 2))


def draw(
    surface: pygame.Surface,
    name: str,
    at: Point,
    stretch: Stretch,
    angle: float,
    opacity: float = 1,
) -> None:
    angle = round(angle, 1)
    whole = pygame.Rect((0, 0), _extent(name, stretch, angle))
    whole.center = (round(at[0]), round(at[1]))
    shown = whole.clip(surface.get_clip())
    if not shown:
        return
    if max(whole.size) <= _LARGEST_KEPT:
        image, shown = picture(name, stretch, angle), whole
    else:
        centre = (whole.centerx - shown.x, whole.centery - shown.y)
        image = _render_part(name, stretch, angle, shown.size, centre)
    if opacity < 1:
        image = image.copy()
        image.set_alpha(round(255 * opacity))
    surface.blit(image, shown)


def draw_shadow(
    surface: pygame.Surface, name: str, at: Point, stretch: Stretch, angle: float, blur: float
) -> None:
    size = _extent(name, stretch, angle)
    around = pygame.Rect((0, 0), size).inflate(4 * blur, 4 * blur)
    around.center = (round(at[0]), round(at[1]))
    if max(size) <= _LARGEST_KEPT and around.colliderect(surface.get_clip()):
        image = _shadow(name, stretch, round(angle), round(blur, 1))
        surface.blit(image, image.get_rect(center=around.center))


@lru_cache(maxsize=256)
def _shadow(name: str, stretch: Stretch, angle: float, blur: float) -> pygame.Surface:
    shrink = max(1, blur / _SHADOW_DETAIL)
    small = (stretch[0] / shrink, stretch[1] / shrink)
    radius = max(1, round(blur / shrink))
    width, height = (side + 4 * radius for side in _extent(name, small, angle))
    outline = _render(name, small, angle, (width, height), (width / 2, height / 2))
    outline.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    outline.fill(_SHADOW_INK, special_flags=pygame.BLEND_RGBA_MULT)
    soft = pygame.transform.gaussian_blur(outline, radius)
    return pygame.transform.smoothscale_by(soft, shrink) if shrink > 1 else soft
