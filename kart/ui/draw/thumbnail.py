"""A small picture of a whole track."""

from functools import lru_cache

import pygame

from kart import theme
from kart.telling.race.table.pieces import figures_of
from kart.track.model.pieces import block_names
from kart.track.model.track import Track
from kart.track.road.course import course_of
from kart.ui.draw.camera import whole_road, whole_table
from kart.ui.draw.pieces import draw_figures, fixed_figures
from kart.ui.draw.table import TablePainter


@lru_cache(maxsize=32)
def thumbnail(track: Track, size: tuple[int, int], as_a_trial: bool = False) -> pygame.Surface:
    """A time trial's is of the road alone, and has no gates."""
    course = course_of(track)
    image = pygame.Surface(size, depth=32)
    image.fill(theme.FLOOR)
    camera = (whole_road if as_a_trial else whole_table)(course, image.get_rect())
    TablePainter(course).draw(image, camera)
    gates = {name for gate in track.gates for name in block_names(gate.colour) if as_a_trial}
    poses = {name: pose for name, pose in course.layout.items() if name not in gates}
    figures = [*fixed_figures(course), *figures_of(course, poses).values()]
    draw_figures(image, camera, figures)
    return image


class Thumbnails:
    """Each takes many frames to make, so their page comes first, and they follow one by one."""

    def __init__(self) -> None:
        self._made: set[tuple[Track, tuple[int, int]]] = set()
        self._may_make = self._wanted = False

    def update(self) -> bool:
        """True while one is missing."""
        self._may_make, self._wanted = self._wanted, False
        return self._may_make

    def draw(self, surface: pygame.Surface, pixels: pygame.Rect, track: Track) -> None:
        if not pixels.colliderect(surface.get_clip()):
            return
        key = (track, pixels.size)
        if key not in self._made and self._may_make:
            self._made.add(key)
            self._may_make = False
        if key in self._made:
            surface.blit(thumbnail(*key), pixels)
        else:
            surface.fill(theme.FLOOR, pixels)
            self._wanted = True
