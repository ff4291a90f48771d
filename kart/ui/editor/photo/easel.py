"""A picture that is fitted into a box, and the strokes that the pointer makes on it."""

import math
from collections.abc import Sequence

import pygame
from PIL import Image

from kart import theme
from kart.track.building.layouts import rectangle
from kart.track.geometry.pose import Point
from kart.ui.draw.sketch import Sketch
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class Easel:
    def __init__(self, picture: Image.Image, size: Point | None = None) -> None:
        """Places on it are in its pixels, or else such that it has that size."""
        self._whole = pygame.image.frombytes(
            picture.convert("RGBA").tobytes(), picture.size, "RGBA"
        )
        self._fitted, self._size = self._whole, size or picture.size
        self._room = self._box = Box(0, 0, 1, 1)
        self._screen: Screen | None = None
        self.stroke: list[Point] = []
        """While the button is held. For a click it has one point."""

    @property
    def unit(self) -> float:
        """The length on the picture of one unit of the screen."""
        return self._size[0] / self._box.width

    def handle(self, event: pygame.Event) -> list[Point]:
        """Returns the stroke that ends with this event, if one does."""
        if (screen := self._screen) is None:
            return []
        x, y = Box(*screen.pointer, 0, 0).inside(self._room).centre
        at = ((x - self._box.x) * self.unit, (y - self._box.y) * self.unit)
        if event.type == pygame.MOUSEBUTTONDOWN:
            begins = event.button == pygame.BUTTON_LEFT and self._room.holds(screen.pointer)
            self.stroke = [at] * begins
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP) and self.stroke:
            if self.stroke[1:] or math.dist(at, self.stroke[0]) > theme.CLICK_SLOP * self.unit:
                self.stroke.append(at)
            if event.type == pygame.MOUSEBUTTONUP or not any(event.buttons):
                ended, self.stroke = self.stroke, []
                return ended
        return []

    def draw(self, screen: Screen, room: Box, margin: float = theme.PAD) -> None:
        self._screen, self._room, inner = screen, room, room.inset(margin)
        scale = min(inner.width / self._size[0], inner.height / self._size[1])
        self._box = inner.centred(self._size[0] * scale, self._size[1] * scale)
        pixels = screen.pixels(self._box)
        if self._fitted.size != pixels.size:
            self._fitted = pygame.transform.smoothscale(self._whole, pixels.size)
        screen.panel(room, theme.FLOOR, theme.PANEL_CORNER)
        screen.surface.blit(self._fitted, pixels)

    def on_the_screen(self, at: Point) -> Point:
        return self._box.x + at[0] / self.unit, self._box.y + at[1] / self.unit

    def draw_line(self, points: Sequence[Point], ink: str, width: float = 2.5) -> None:
        """With a dark rim, so that it shows on any photo."""
        if (screen := self._screen) and points[1:]:
            sketch, places = Sketch(), map(self.on_the_screen, points)
            pixels = [(x * screen.scale, y * screen.scale) for x, y in places]
            if not theme.is_faded(ink):
                sketch.line(pixels, theme.faded(theme.INK, 0.7), (width + 2) * screen.scale)
            sketch.line(pixels, ink, width * screen.scale)
            with screen.clipped(self._room):
                sketch.draw(screen.surface)

    def draw_stroke(self, as_a_box: bool) -> None:
        corners = rectangle(*self.stroke[0], *self.stroke[-1]) if self.stroke[1:] else ()
        self.draw_line([*corners, *corners[:1]] if as_a_box else self.stroke, theme.WHITE)
