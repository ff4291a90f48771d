"""The drawings in `assets/art`, made crisp at any size and angle.

Each is an SVG in millimetres, centred on the origin and facing +x. The name "a+b" stands for
b drawn over a. A track's own things have drawings too: see `own_art`.
"""

import math
import re
from collections.abc import Hashable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import pygame

from kart import folders, theme
from kart.track.geometry.pose import Point
from kart.track.model.prop_kind import OwnDrawing
from kart.ui.draw import own_art
from kart.ui.draw.caching import PICTURE_THREAD, Make, PictureCache
from kart.ui.draw.sketch import placement, rasterise

Stretch = tuple[float, float]
"""Pixels a millimetre along the drawing, and across it."""

STANDING = pygame.BLEND_PREMULTIPLIED
"""How the picture of a standing thing is blended. It takes a third less time than the usual way."""

_FILE = re.compile(r'<svg[^>]*viewBox="\S+ \S+ (\S+) (\S+)"[^>]*>(.*)</svg>', re.DOTALL)
_SHADOW_DETAIL = 3.0
"""A shadow is made so small that its blur is this many pixels, and then enlarged."""
_SIDE_SHADES = ((108, 96, 96), (168, 156, 150))
"""By which a drawing is multiplied at the foot of its side, and at the top."""
_ROUGH_SIDE = 4
"""Pixels between the layers that make the side of a thing in motion."""
_SHADOW_INK = (28, 14, 4, 120)
_LARGEST_KEPT = 1200
"""Pixels across, in a usual window. Of a larger picture, only what shows is drawn."""
_LARGEST_SMOOTHED = 130
_SLOW_TO_TURN = 60.0
"""mm. A larger thing that is pushed without turning keeps the picture that it had."""
_MOST_REMEMBERED = 3000
_UNNOTICED = 1.5
"""Pixels by which a stand-in may be too large or too small."""
_PICTURES = PictureCache(megabytes=30)
_MOVING = PictureCache(megabytes=2)
"""Apart, since whatever turns would drive out the things that are out of sight."""


class StandingThing(NamedTuple):
    """A drawing as it stands on the table. Lengths are pixels."""

    name: str
    stretch: Stretch
    angle: float
    side: int
    fall: tuple[int, int]
    """Of its shadow."""
    blur: float
    moving: bool


_LAST_SHARP: dict[Hashable, StandingThing] = {}
"""By their likenesses, the things whose sharp pictures the editor showed last."""


@cache
def _source(name: str) -> tuple[float, float, str]:
    if "+" in name:
        below, above = (_source(each) for each in name.rsplit("+", 1))
        return below[0], below[1], below[2] + above[2]
    match = _FILE.search((folders.ASSETS / "art" / f"{name}.svg").read_text(encoding="utf-8"))
    if match is None:
        raise ValueError(f"assets/art/{name}.svg has no viewBox")
    return float(match[1]), float(match[2]), match[3]


def size_of(name: str) -> tuple[float, float]:
    return own_art.size_of(name.look) if isinstance(name, OwnDrawing) else _source(name)[:2]


def document(name: str) -> str:
    """With a size of its own, which some browsers need."""
    width, height = size_of(name)
    body = own_art.elements(name.look) if isinstance(name, OwnDrawing) else _source(name)[2]
    frame = (
        f'width="{width}" height="{height}" viewBox="{-width / 2} {-height / 2} {width} {height}"'
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{body}</svg>'


@lru_cache(maxsize=512)
def _extent(name: str, stretch: Stretch, angle: float) -> tuple[int, int]:
    """Even, and with a pixel to spare all round."""
    length, width = size_of(name)[0] * stretch[0], size_of(name)[1] * stretch[1]
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    spans = (length * cos + width * sin, length * sin + width * cos)
    return 2 * math.ceil(spans[0] / 2) + 2, 2 * math.ceil(spans[1] / 2) + 2


def _render(
    name: str, stretch: Stretch, angle: float, size: tuple[int, int], centre: Point
) -> pygame.Surface:
    if isinstance(name, OwnDrawing):
        return own_art.render(name.look, stretch, angle, size, centre)
    return rasterise(_source(name)[2], size, placement(centre, angle, stretch))


def picture(name: str, stretch: Stretch, angle: float = 0.0) -> pygame.Surface:
    """Centred on its surface."""
    size = _extent(name, stretch, angle)
    return _render(name, stretch, angle, size, (size[0] / 2, size[1] / 2))


def draw(
    surface: pygame.Surface,
    name: str,
    at: Point,
    stretch: Stretch,
    angle: float,
    opacity: float = 1,
    fleeting: bool = False,
) -> None:
    """A `fleeting` picture is unlikely to be wanted again."""
    angle = round(angle, 1)
    whole = pygame.Rect((0, 0), _extent(name, stretch, angle))
    whole.center = (round(at[0]), round(at[1]))
    shown = whole.clip(surface.get_clip())
    if not shown:
        return
    if _is_kept_whole(whole.size):
        shown = whole
    centre = (whole.centerx - shown.x, whole.centery - shown.y)
    make = partial(_render, name, stretch, angle, shown.size, centre)
    image = make() if fleeting else PICTURE_THREAD.fetch(_PICTURES, make.args, make)
    if opacity < 1:
        image = image.copy()
        image.fill(theme.faded(theme.WHITE, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(image, shown)


def in_steps(name: str, stretch: Stretch, angle: float) -> float:
    """The nearest of the angles between which its ends move by a pixel, or a large one's by two."""
    across = max(size_of(name)[0] * stretch[0], size_of(name)[1] * stretch[1], 20)
    step = math.degrees((2 if across < _LARGEST_SMOOTHED else 4) / across)
    return round(90 / round(90 / step) * round(angle % 360 * round(90 / step) / 90), 2)


def draw_standing(surface: pygame.Surface, thing: StandingThing, at: Point) -> None:
    """With its side and its shadow, as one picture."""
    size = _size_with_a_shadow(thing)
    if not _is_kept_whole(size):
        draw(surface, thing.name, at, thing.stretch, thing.angle)
        return
    place = pygame.Rect(round(at[0]) - size[0] // 2, round(at[1]) - size[1] // 2, *size)
    if place.colliderect(surface.get_clip()):
        image = get_ready(thing)
        surface.blit(image, image.get_rect(center=place.center), special_flags=STANDING)
    elif last := _last_sharp_like(thing):
        # Asking for it keeps it for when it comes into sight.
        _PICTURES.get(last)


def get_ready(thing: StandingThing) -> pygame.Surface:
    make = partial(_with_a_shadow, thing)
    if thing.moving:
        at_rest = thing._replace(moving=False)
        unturned = max(size_of(thing.name)) > _SLOW_TO_TURN and _PICTURES.get(at_rest)
        return unturned or _MOVING.fetch(thing, make)
    if PICTURE_THREAD.hurried:
        return _sharp_or_stretched(thing, make)
    return _PICTURES.fetch(thing, make)


def draw_shadow(surface: pygame.Surface, thing: StandingThing, at: Point) -> None:
    """Alone, for what is in the air."""
    if thing.blur and _is_kept_whole(_size_with_a_shadow(thing)):
        key = (thing.name, thing.stretch, thing.angle)
        blur = round(thing.blur) or 1
        image = _MOVING.fetch((key, blur), lambda: _shadow(picture(*key), blur))
        surface.blit(image, image.get_rect(center=(round(at[0]), round(at[1]))))


@lru_cache(maxsize=1024)
def _size_with_a_shadow(thing: StandingThing) -> tuple[int, int]:
    width, height = _extent(thing.name, thing.stretch, thing.angle)
    spread = math.ceil(1.6 * thing.blur)
    return width + 2 * (thing.fall[0] + spread), height + 2 * (thing.fall[1] + spread)


def _with_a_shadow(thing: StandingThing) -> pygame.Surface:
    """Its top is made smaller, so that top and side together cover just what a kart can hit."""
    name, (along, across), angle, side = thing[:4]
    image = pygame.Surface(_size_with_a_shadow(thing), pygame.SRCALPHA)
    middle = image.get_rect().center
    length, width = size_of(name)
    shrunk = (
        along - side * abs(math.sin(math.radians(angle))) / length,
        across - side * abs(math.cos(math.radians(angle))) / width,
    )
    if thing.moving:
        top = _turned(name, (along - side / 2 / length, across - side / 2 / width), angle)
    else:
        top = picture(name, shrunk, angle)
    if thing.blur:
        shadow = _shadow(top, thing.blur)
        image.blit(shadow, shadow.get_rect(center=middle).move(thing.fall))
    place = top.get_rect(center=middle).move(0, -(side // 2))
    step = _ROUGH_SIDE if thing.moving else 1
    for shade, depths in zip(_SIDE_SHADES, ([side], range(side - 1, 0, -step)), strict=True):
        if side:
            layer = top.copy()
            layer.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
            image.fblits([(layer, place.move(0, depth)) for depth in depths])
    image.blit(top, place)
    return image.premul_alpha()


def _turned(name: str, stretch: Stretch, angle: float) -> pygame.Surface:
    """For a thing in motion, turning a picture is far quicker than making one."""
    make = partial(picture, name, stretch)
    upright = _PICTURES.fetch(make.args, make)
    return pygame.transform.rotozoom(upright, -angle, 1).convert(upright)


def _is_kept_whole(size: tuple[int, int]) -> bool:
    return max(size) <= _LARGEST_KEPT * math.sqrt(PictureCache.enlargement)


def _sharp_or_stretched(thing: StandingThing, make: Make) -> pygame.Surface:
    """Until its own picture is made, the last sharp one like it is turned and stretched."""
    last = _last_sharp_like(thing)
    if not (last and (stand_in := _PICTURES.get(last))):
        sharp = PICTURE_THREAD.fetch(_PICTURES, thing, make)
    elif ordered := PICTURE_THREAD.order(_PICTURES, thing, make):
        sharp = ordered
    else:
        return _stretched(stand_in, thing.stretch[0] / last.stretch[0], last.angle - thing.angle)
    if len(_LAST_SHARP) > _MOST_REMEMBERED:
        _LAST_SHARP.clear()
    _LAST_SHARP.update(dict.fromkeys(_likenesses(thing), thing))
    return sharp


def _last_sharp_like(thing: StandingThing) -> StandingThing | None:
    at_its_angle, at_any_angle = _likenesses(thing)
    return _LAST_SHARP.get(at_its_angle) or _LAST_SHARP.get(at_any_angle)


def _likenesses(thing: StandingThing) -> tuple[Hashable, Hashable]:
    """What it shares with its pictures at other zooms: with its angle, and without."""
    proportions = round(thing.stretch[0] / thing.stretch[1], 2)
    return (thing.name, proportions, thing.angle), (thing.name, proportions)


def _stretched(image: pygame.Surface, ratio: float, turn: float) -> pygame.Surface:
    across = max(image.size)
    smooth = across * ratio < _LARGEST_SMOOTHED
    turn *= abs(math.radians(turn)) * across / 2 >= _UNNOTICED
    if turn and smooth:
        return pygame.transform.rotozoom(image, turn, ratio)
    image = pygame.transform.rotate(image, turn) if turn else image
    if abs(ratio - 1) * across < _UNNOTICED:
        return image
    return (pygame.transform.smoothscale_by if smooth else pygame.transform.scale_by)(image, ratio)


def _shadow(top: pygame.Surface, blur: float) -> pygame.Surface:
    shrink = max(1, blur / _SHADOW_DETAIL)
    small, radius = pygame.transform.smoothscale_by(top, 1 / shrink), max(1, round(blur / shrink))
    outline = pygame.Surface((small.width + 4 * radius, small.height + 4 * radius), pygame.SRCALPHA)
    outline.blit(small, (2 * radius, 2 * radius))
    outline.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    outline.fill(_SHADOW_INK, special_flags=pygame.BLEND_RGBA_MULT)
    soft = pygame.transform.box_blur(outline, radius)
    return pygame.transform.smoothscale_by(soft, shrink) if shrink > 1 else soft
