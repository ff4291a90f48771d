"""Pictures of rounded panels and discs, and of cards that are turned."""

import math
from functools import partial

import pygame

from kart import theme
from kart.ui.draw.caching import PictureCache
from kart.ui.draw.sketch import paint, rasterise

_PANELS = PictureCache(megabytes=8)
_LARGE_PANEL = 100


def turned_card(picture: pygame.Surface, degrees: float) -> pygame.Surface:
    """A clear margin keeps its edges smooth."""
    if not degrees:
        return picture
    padded = pygame.Surface((picture.width + 4, picture.height + 4), pygame.SRCALPHA)
    padded.fill(theme.faded(theme.LIP, 0))
    padded.blit(picture, (2, 2))
    return pygame.transform.rotozoom(padded, -degrees, 1).convert(padded)


def draw_panel(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: str | None,
    radius: float,
    outline: str | None,
    line: int,
) -> None:
    """Of a large one, only the two ends are pictures. Filling is far quicker than blending."""
    if not fill or theme.is_faded(fill) or min(rect.size) <= _LARGE_PANEL:
        surface.blit(_rounded(rect.size, fill, radius, outline, line), rect)
        return
    cap = math.ceil(max(radius, line))
    ends = _rounded((rect.width, 2 * cap + 2), fill, radius, outline, line)
    surface.blit(ends, rect, (0, 0, rect.width, cap))
    surface.blit(ends, (rect.x, rect.bottom - cap), (0, cap + 2, rect.width, cap))
    middle = rect.inflate(0, -2 * cap)
    if outline:
        surface.fill(outline, middle.clip(surface.get_clip()))
    surface.fill(fill, middle.inflate(-2 * line, 0).clip(surface.get_clip()))


def disc(
    radius: float, fill: str | None, outline: str | None = None, line: float = 0
) -> pygame.Surface:
    """The outline lies within the radius."""
    size = max(1, round(2 * radius))
    return _rounded((size, size), fill, size / 2, outline, line)


def _rounded(
    size: tuple[int, int], fill: str | None, radius: float, outline: str | None, line: float
) -> pygame.Surface:
    make = partial(_draw_rounded, size, fill, radius, outline, line)
    return _PANELS.fetch(make.args, make)


def _draw_rounded(
    size: tuple[int, int], fill: str | None, radius: float, outline: str | None, line: float
) -> pygame.Surface:
    cap = math.ceil(max(radius, line)) + 1
    if size[0] > 4 * cap:
        # Stretching the middle of a short one is far quicker than drawing a long one.
        short = _draw_rounded((2 * cap + 1, size[1]), fill, radius, outline, line)
        long = pygame.transform.scale(short.subsurface(cap, 0, 1, size[1]), size)
        for source, target in ((0, 0), (cap + 1, size[0] - cap)):
            long.fill((0, 0, 0, 0), (target, 0, cap, size[1]))
            long.blit(short, (target, 0), (source, 0, cap, size[1]), pygame.BLEND_RGBA_MAX)
        return long
    shape = f'x="{line / 2}" y="{line / 2}" width="{size[0] - line}" height="{size[1] - line}"'
    style = f'{paint("fill", fill)} {paint("stroke", outline)} stroke-width="{line}"'
    return rasterise(f'<rect {shape} rx="{max(0, radius - line / 2)}" {style}/>', size)
