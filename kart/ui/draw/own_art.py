"""Drawing what a track brings with it: its own things, and the picture of its table."""

import math
from functools import lru_cache

import pygame
import shapely
from PIL import Image

from kart import theme
from kart.track.geometry.pose import Point
from kart.track.model.picture import Picture, decoded, uri_of
from kart.track.model.prop_kind import OwnLook
from kart.ui.draw.sketch import placement, rasterise

_RIM = 1.4
"""mm across the dark line that sets a thing off from a photo of its table."""
_LONGEST_ON_A_PAGE, _QUALITY = 768, 85


def size_of(look: OwnLook) -> tuple[float, float]:
    """Like every drawing's, it is centred on the origin."""
    xs, ys = zip(*look.outline, strict=True)
    return 2.0 * math.ceil(max(map(abs, xs)) + _RIM), 2.0 * math.ceil(max(map(abs, ys)) + _RIM)


def elements(look: OwnLook) -> str:
    """SVG for a browser. The picture is written afresh, so only its pixels get there."""
    if (image := _filled(look)) is None:
        return _plain(look)
    image = image.copy()
    image.thumbnail((_LONGEST_ON_A_PAGE, _LONGEST_ON_A_PAGE))
    left, top, right, bottom = shapely.Polygon(look.outline).bounds
    place = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
    return (
        f'<clipPath id="c">{_polygon(look, "")}</clipPath><image {place} clip-path="url(#c)" '
        f'preserveAspectRatio="none" href="{uri_of(image, _QUALITY)}"/>{_rim(look)}'
    )


def render(
    look: OwnLook, stretch: Point, angle: float, size: tuple[int, int], centre: Point
) -> pygame.Surface:
    transform = placement(centre, angle, stretch)
    if (image := _filled(look)) is None:
        return rasterise(_plain(look), size, transform)
    left, top, right, bottom = shapely.Polygon(look.outline).bounds
    image = _reduced(image, (right - left) * stretch[0], (bottom - top) * stretch[1])
    across, down = image.width / (right - left), image.height / (bottom - top)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    # From a pixel of the surface, back to one of the picture.
    a, b = cos * across / stretch[0], sin * across / stretch[0]
    d, e = -sin * down / stretch[1], cos * down / stretch[1]
    c = -a * centre[0] - b * centre[1] - left * across
    f = -d * centre[0] - e * centre[1] - top * down
    turned = image.transform(
        size,
        Image.Transform.AFFINE,
        (a, b, c, d, e, f),
        Image.Resampling.BILINEAR,
        fillcolor=look.colour,
    )
    cut_out = rasterise(_polygon(look, 'fill="white"'), size, transform)
    cut_out.blit(_surface_of(turned), special_flags=pygame.BLEND_RGB_MULT)
    cut_out.blit(rasterise(_rim(look), size, transform))
    return cut_out


def paint_the_table(
    surface: pygame.Surface,
    picture: Picture,
    bounds: tuple[float, float, float, float],
    pixels: pygame.Rect,
    scale: float,
) -> None:
    """The surface is for those pixels of the table, at so many a millimetre."""
    left, top, right, bottom = (edge * scale for edge in bounds)
    if image := _table_at(picture, right - left, bottom - top):
        across, down = image.width / (right - left), image.height / (bottom - top)
        xs = [(x - left) * across for x in (pixels.left, pixels.right)]
        ys = [(y - top) * down for y in (pixels.top, pixels.bottom)]
        part = (xs[0], ys[0], xs[1], ys[1])
        shown = image.transform(
            pixels.size, Image.Transform.EXTENT, part, Image.Resampling.BILINEAR
        )
        surface.blit(_surface_of(shown))


@lru_cache(maxsize=2)
def _table_at(picture: Picture, width: float, height: float) -> Image.Image | None:
    image = decoded(picture)
    return image and _reduced(image, width, height)


@lru_cache(maxsize=128)
def _filled(look: OwnLook) -> Image.Image | None:
    """Where its picture is clear, its colour shows: all that can be hit can be seen."""
    if not (image := look.picture and decoded(look.picture)):
        return None
    under = Image.new("RGBA", image.size, look.colour)
    return Image.alpha_composite(under, image).convert("RGB")


def _reduced(image: Image.Image, width: float, height: float) -> Image.Image:
    """To under twice that size, from which it can be sampled smoothly."""
    return image.reduce((max(1, int(image.width / width)), max(1, int(image.height / height))))


def _surface_of(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA")


def _plain(look: OwnLook) -> str:
    return _polygon(look, f'fill="{look.colour}"') + _rim(look)


def _rim(look: OwnLook) -> str:
    ink = f'stroke="{theme.INK}" stroke-opacity="0.55" stroke-width="{_RIM}"'
    return _polygon(look, f'fill="none" stroke-linejoin="round" {ink}')


def _polygon(look: OwnLook, style: str) -> str:
    return f'<polygon points="{" ".join(f"{x},{y}" for x, y in look.outline)}" {style}/>'
