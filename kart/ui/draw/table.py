"""The still table, painted in tiles that are kept for as long as the zoom stays."""

import itertools
import math
from collections import OrderedDict
from collections.abc import Iterator
from functools import lru_cache

import pygame

from kart.track.course import Course
from kart.ui import theme
from kart.ui.draw import grain
from kart.ui.draw.camera import Camera
from kart.ui.draw.paintwork import FLOOR, paintwork, patch_mask

_TILE = 256
_MOST_TILES = 220
"""58 MB: enough for a 4K screen."""
_ROUGH_SIZE = 700
"""Pixels across the rough picture that stands in for tiles that are yet to be painted."""
_SHADOW = FLOOR / 5
"""mm round the table that are painted at all."""


class TablePainter:
    def __init__(self, course: Course, floor: str, road: bool = True) -> None:
        self._course = course
        self._paintwork = paintwork(course, floor, road)
        self._masks = [(surface, patch_mask(region)) for surface, region in course.ground.patches]
        self._tiles: OrderedDict[tuple[float, int, int], pygame.Surface] = OrderedDict()
        self._rough: tuple[pygame.Surface, float] | None = None

    def draw(self, surface: pygame.Surface, camera: Camera, most_new: int | None = None) -> bool:
        """False if it had to leave parts rough, having painted `most_new` tiles."""
        tiles = list(self._in_sight(camera, surface.get_clip()))
        allowance = len(tiles) if most_new is None or not self._tiles else most_new
        for key, pixels in tiles:
            if key not in self._tiles:
                allowance -= 1
            if key in self._tiles or allowance >= 0:
                tile = self._tile(key, pixels)
            else:
                tile = self._stand_in(pixels, camera.scale)
            surface.blit(tile, pixels.move(camera.origin))
        return allowance >= 0

    def prepare(self, camera: Camera, most_new: int) -> bool:
        """Paint so many tiles without showing them. True if none was left to paint."""
        missing = [t for t in self._in_sight(camera, camera.viewport) if t[0] not in self._tiles]
        for key, pixels in missing[:most_new]:
            self._tile(key, pixels)
        return len(missing) <= most_new

    def _in_sight(
        self, camera: Camera, clip: pygame.Rect
    ) -> Iterator[tuple[tuple[float, int, int], pygame.Rect]]:
        whole = self._pixels(camera.scale)
        shown = whole.clip(clip.move(-camera.origin[0], -camera.origin[1]))
        columns = range(shown.left // _TILE, math.ceil(shown.right / _TILE))
        rows = range(shown.top // _TILE, math.ceil(shown.bottom / _TILE))
        for row, column in itertools.product(rows, columns if shown else ()):
            pixels = pygame.Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(whole)
            yield (camera.scale, column, row), pixels

    def _pixels(self, scale: float) -> pygame.Rect:
        left, top, right, bottom = self._course.ground.table.bounds
        corner = (math.floor((left - _SHADOW) * scale), math.floor((top - _SHADOW) * scale))
        size = ((right - left + 2 * _SHADOW) * scale, (bottom - top + 2 * _SHADOW) * scale)
        return pygame.Rect(corner, (math.ceil(size[0]), math.ceil(size[1])))

    def _tile(self, key: tuple[float, int, int], pixels: pygame.Rect) -> pygame.Surface:
        if key not in self._tiles:
            self._tiles[key] = self._paint(pixels, key[0])
            if len(self._tiles) > _MOST_TILES:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end(key)
        return self._tiles[key]

    def _paint(self, pixels: pygame.Rect, scale: float) -> pygame.Surface:
        image = grain.texture(self._course.track.table.surface, pixels, scale)
        for surface, mask in self._masks:
            if patch := mask.tile(pixels, scale):
                patch.blit(
                    grain.texture(surface, pixels, scale), special_flags=pygame.BLEND_RGB_MIN
                )
                image.blit(patch)
        if paint := self._paintwork.tile(pixels, scale):
            image.blit(paint)
        return image

    def _stand_in(self, pixels: pygame.Rect, scale: float) -> pygame.Surface:
        if self._rough is None:
            small = _ROUGH_SIZE / max(self._pixels(1).size)
            self._rough = self._paint(self._pixels(small), small), small
        rough, small = self._rough
        corner, ratio = self._pixels(small).topleft, small / scale
        part = pygame.Rect(
            round(pixels.x * ratio) - corner[0],
            round(pixels.y * ratio) - corner[1],
            max(1, round(pixels.width * ratio)),
            max(1, round(pixels.height * ratio)),
        )
        part = part.clamp(rough.get_rect()).clip(rough.get_rect())
        return pygame.transform.smoothscale(rough.subsurface(part), pixels.size)


@lru_cache(maxsize=2)
def painter_of(course: Course, floor: str = theme.BACKGROUND) -> TablePainter:
    return TablePainter(course, floor)
