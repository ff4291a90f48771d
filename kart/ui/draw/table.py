"""The still table, painted in tiles that are kept for as long as the zoom stays."""

import itertools
import math
from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache, partial

import pygame
import shapely

from kart.track.road.course import Course
from kart.ui.draw import grain, own_art
from kart.ui.draw.caching import PICTURE_THREAD, Make, PictureCache
from kart.ui.draw.camera import Camera, whole_table
from kart.ui.draw.paintwork import paintwork, patch_mask
from kart.ui.draw.room import SURROUND, draw_floor
from kart.ui.draw.sketch import Sketch

_TILE = 256
_TILES = PictureCache(megabytes=42)
"""It holds a usual table from close to, and from far."""
_MOST_READY = 0.7
"""The share of that which one zoom may fill in advance."""
_LARGEST_OVERVIEW = 1800
"""Pixels across the picture of the whole table, which stands in for tiles in the editor."""
_SHADOW = 18.0
"""mm that the table's shadow reaches to the left. It falls down and to the right."""
_serial_numbers = itertools.count()


class TablePainter:
    def __init__(self, course: Course, road: bool = True) -> None:
        self._course, self._number = course, next(_serial_numbers)
        self._road, self._whole_at = road, 0.0
        self._masks = [(surface, patch_mask(region)) for surface, region in course.ground.patches]
        self._bounds = course.ground.table.bounds
        self._pictured = shapely.MultiPoint(course.track.table.outline).bounds
        self._overview: tuple[pygame.Surface, float] | None = None

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        PictureCache.make_room_for(surface.size)
        if PICTURE_THREAD.hurried and self._overview is None:
            scale = self._overview_scale(camera)
            self._overview = self._paint(self._pixels(scale), scale), scale
        whole = self._pixels(camera.scale)
        draw_floor(surface, camera, whole.move(camera.origin))
        if self._overview and self._overview[1] == camera.scale:
            surface.blit(self._overview[0], whole.move(camera.origin))
            return
        shown = self._shown(surface, camera)
        tiles = [
            (PICTURE_THREAD.order(_TILES, key, paint), pixels)
            for key, pixels, paint in self._tiles(shown, camera.scale)
        ]
        if missing := [pixels for tile, pixels in tiles if tile is None]:
            assert self._overview
            self._stand_in(
                surface, camera, missing[0].unionall(missing).clip(shown), *self._overview
            )
        surface.fblits([(tile, pixels.move(camera.origin)) for tile, pixels in tiles if tile])

    def get_ready(self, scale: float) -> None:
        """Paint the whole table at that zoom now, if there is room to keep it."""
        whole = self._pixels(scale)
        if whole.width * whole.height < _MOST_READY * _TILES.room:
            for key, _pixels, paint in self._tiles(whole, scale):
                _TILES.fetch(key, paint)
            self._whole_at = scale

    def look_ahead(self, camera: Camera) -> None:
        """Paint one tile that is just out of sight. Only a very large table has any left."""
        if camera.scale == self._whole_at:
            return
        near = camera.viewport.move(-camera.origin[0], -camera.origin[1])
        for key, _pixels, paint in self._tiles(near.inflate(2 * _TILE, 2 * _TILE), camera.scale):
            if _TILES.get(key) is None:
                _TILES.put(key, paint())
                return

    def prepare(self, camera: Camera) -> bool:
        """Ask for the overview without showing it. True once it is there."""
        if self._overview is None:
            scale = self._overview_scale(camera)
            paint = partial(self._paint, self._pixels(scale), scale)
            if picture := PICTURE_THREAD.order(_TILES, (self._number, scale), paint):
                self._overview = picture, scale
        return self._overview is not None

    @cached_property
    def _paintwork(self) -> Sketch:
        return paintwork(self._course, self._road)

    def _tiles(
        self, wanted: pygame.Rect, scale: float
    ) -> Iterator[tuple[Hashable, pygame.Rect, Make]]:
        whole = self._pixels(scale)
        wanted = wanted.clip(whole)
        columns = range(wanted.left // _TILE, math.ceil(wanted.right / _TILE))
        rows = range(wanted.top // _TILE, math.ceil(wanted.bottom / _TILE))
        for row, column in itertools.product(rows, columns if wanted else ()):
            pixels = pygame.Rect(column * _TILE, row * _TILE, _TILE, _TILE).clip(whole)
            yield (self._number, scale, column, row), pixels, partial(self._paint, pixels, scale)

    def _overview_scale(self, camera: Camera) -> float:
        """The camera's own if that shows the table whole, so that no tile is needed."""
        fitting = whole_table(self._course, camera.viewport).scale
        return min(camera.scale, fitting, _LARGEST_OVERVIEW / max(self._pixels(1).size))

    def _pixels(self, scale: float) -> pygame.Rect:
        left, top, right, bottom = self._bounds
        corner = (math.floor((left - _SHADOW) * scale), math.floor((top - _SHADOW) * scale))
        size = ((right + 2 * _SHADOW) * scale - corner[0], (bottom + SURROUND) * scale - corner[1])
        return pygame.Rect(corner, (math.ceil(size[0]), math.ceil(size[1])))

    def _shown(self, surface: pygame.Surface, camera: Camera) -> pygame.Rect:
        in_sight = surface.get_clip().move(-camera.origin[0], -camera.origin[1])
        return self._pixels(camera.scale).clip(in_sight)

    def _paint(self, pixels: pygame.Rect, scale: float) -> pygame.Surface:
        image = grain.texture(self._course.track.table.surface, pixels, scale)
        if picture := self._course.track.table.picture:
            own_art.paint_the_table(image, picture, self._pictured, pixels, scale)
        for surface, mask in self._masks:
            part = mask.pixels(scale).clip(pixels)
            if part and (patch := mask.tile(part, scale)):
                patch.blit(grain.texture(surface, part, scale), special_flags=pygame.BLEND_RGB_MIN)
                image.blit(patch, part.move(-pixels.x, -pixels.y))
        if paint := self._paintwork.tile(pixels, scale):
            image.blit(paint)
        return image

    def _stand_in(
        self,
        surface: pygame.Surface,
        camera: Camera,
        pixels: pygame.Rect,
        overview: pygame.Surface,
        small: float,
    ) -> None:
        target = pixels.move(camera.origin)
        corner, ratio = self._pixels(small).topleft, small / camera.scale
        part = pygame.Rect(
            round(pixels.x * ratio) - corner[0],
            round(pixels.y * ratio) - corner[1],
            max(1, round(pixels.width * ratio)),
            max(1, round(pixels.height * ratio)),
        )
        source = overview.subsurface(part.clamp(overview.get_rect()).clip(overview.get_rect()))
        surface.blit(pygame.transform.scale(source, target.size), target)


@lru_cache(maxsize=1)
def painter_of(course: Course) -> TablePainter:
    return TablePainter(course)
