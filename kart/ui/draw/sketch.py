"""Smooth vector drawing. pygame can't antialias thick lines, but its SVG loader can."""

import io
import math
from collections.abc import Iterable, Sequence
from functools import partial

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.pose import Point
from kart.ui.draw.caching import PictureCache

_ORDER_OF_THE_WINDOW = pygame.image.frombytes(bytes(4), (1, 1), "BGRA")
"""Of colours. In it, pygame blends a picture ten times as fast."""
_DRAWN = PictureCache(megabytes=2)


def rasterise(body: str, size: tuple[int, int], transform: str = "") -> pygame.Surface:
    """SVG elements on a transparent surface."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="{transform}">{body}</g></svg>'
    )
    return pygame.image.load(io.BytesIO(document.encode()), "svg").convert(_ORDER_OF_THE_WINDOW)


def placement(origin: Point, angle: float, stretch: Point) -> str:
    """The transform that stretches a drawing, turns it, and puts its (0, 0) there."""
    return f"translate({origin[0]} {origin[1]}) rotate({angle}) scale({stretch[0]} {stretch[1]})"


def paint(attribute: str, colour: str | None) -> str:
    """A fill or a stroke, from #rrggbb or #rrggbbaa."""
    if colour is None:
        return f'{attribute}="none"'
    opacity = int(colour[7:] or "ff", 16) / 255
    return f'{attribute}="{colour[:7]}" {attribute}-opacity="{opacity:.3f}"'


class Sketch:
    """Shapes in order of drawing, in any one unit."""

    def __init__(self) -> None:
        self._elements: list[tuple[pygame.FRect, str]] = []
        """Each with its bounds."""

    def __bool__(self) -> bool:
        return bool(self._elements)

    def line(
        self, points: Sequence[Point], colour: str, width: float, dashes: Sequence[float] = ()
    ) -> None:
        """With round ends and corners, so dashes of almost no length are dots."""
        pattern = " ".join(f"{dash:.2f}" for dash in dashes)
        extra = f'stroke-dasharray="{pattern}"' if dashes else ""
        self._add(points, f'path d="{_path(points)}" {extra}', None, colour, width)

    def polygon(
        self, points: Sequence[Point], fill: str | None, stroke: str | None = None, width: float = 0
    ) -> None:
        self.rings([points], fill, stroke, width)

    def circle(
        self,
        at: Point,
        radius: float,
        fill: str | None,
        stroke: str | None = None,
        width: float = 0,
    ) -> None:
        x, y = at
        corners = [(x - radius, y - radius), (x + radius, y + radius)]
        shape = f'circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}"'
        self._add(corners, shape, fill, stroke, width)

    def area(
        self, region: BaseGeometry, fill: str | None, stroke: str | None = None, width: float = 0
    ) -> None:
        """Polygons, with their holes."""
        for polygon in shapely.get_parts(region):
            if isinstance(polygon, shapely.Polygon) and not polygon.is_empty:
                rings = shapely.get_rings(polygon)
                self.rings(
                    [shapely.get_coordinates(r).tolist()[:-1] for r in rings], fill, stroke, width
                )

    def rings(
        self, rings: Sequence[Sequence[Point]], fill: str | None, stroke: str | None, width: float
    ) -> None:
        """One inside another is a hole."""
        path = "".join(_path(ring) + "Z" for ring in rings)
        corners = [corner for ring in rings for corner in ring]
        self._add(corners, f'path d="{path}" fill-rule="evenodd"', fill, stroke, width)

    def pixels(self, scale: float) -> pygame.Rect:
        """All that it covers."""
        if not self._elements:
            return pygame.Rect()
        first, *others = (bounds for bounds, _element in self._elements)
        whole = first.unionall(others)
        left, top = math.floor(whole.left * scale), math.floor(whole.top * scale)
        right, bottom = math.ceil(whole.right * scale), math.ceil(whole.bottom * scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def tile(self, pixels: pygame.Rect, scale: float) -> pygame.Surface | None:
        """That part of the sketch at `scale` pixels a unit; None if nothing is there."""
        body = self._within(pygame.FRect([length / scale for length in pixels]))
        transform = f"translate({-pixels.x} {-pixels.y}) scale({scale})"
        return rasterise(body, pixels.size, transform) if body else None

    def draw(self, surface: pygame.Surface) -> None:
        """For a sketch in pixels. The same sketch in the next frame costs only a blit."""
        if pixels := self.pixels(1).clip(surface.get_clip()):
            transform = f"translate({-pixels.x} {-pixels.y})"
            make = partial(rasterise, self._within(pixels), pixels.size, transform)
            surface.blit(_DRAWN.fetch(make.args, make), pixels)

    def _within(self, window: pygame.Rect | pygame.FRect) -> str:
        return "".join(element for bounds, element in self._elements if bounds.colliderect(window))

    def _add(
        self,
        points: Sequence[Point],
        shape: str,
        fill: str | None,
        stroke: str | None,
        width: float,
    ) -> None:
        style = f'{paint("fill", fill)} {paint("stroke", stroke)} stroke-width="{width:.2f}"'
        element = f'<{shape} {style} stroke-linecap="round" stroke-linejoin="round"/>'
        self._elements.append((bounds_of(points, width + 2), element))


def bounds_of(points: Sequence[Point], width: float) -> pygame.FRect:
    """Of a line of that width through them."""
    xs, ys = zip(*points, strict=True)
    bare = pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return bare.inflate(width, width)


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)
