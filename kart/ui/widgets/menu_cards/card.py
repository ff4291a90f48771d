"""A blank card, and what can be stuck on it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from kart import theme
from kart.track.geometry.pose import Point
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.screen import Screen

CARD_PAPER = theme.BUTTON
RIM = 8.0
"""Of paper round a picture."""
TICK = 24.0

_SHADOW = theme.faded(theme.TEXT, 0.1)
_SHADOW_DROPS = (3.0, 6.0)
_POINTED_AT = "#d98a12"
_LIFT = 3.0
_EMPTY_PAGE = (480.0, 240.0)
_SHARP_SCALE = 1.5
"""Pixels a unit. With fewer, a card is drawn at twice its size before it is turned."""


def draw_card(screen: Screen, box: Box, hovered: bool = False, chosen: bool = False) -> Box:
    """Returns its face. It rises under the pointer, and a chosen one has a thick outline."""
    foot = box.cut_bottom(min(box.height, 2 * theme.PANEL_CORNER))[0]
    for drop in _SHADOW_DROPS:
        screen.panel(foot.moved(0, drop), _SHADOW, theme.PANEL_CORNER)
    outline = theme.ACCENT if chosen else _POINTED_AT if hovered else None
    return screen.paper(box.moved(0, -_LIFT * hovered), CARD_PAPER, outline=outline)


def draw_tick(screen: Screen, box: Box, side: float = TICK) -> None:
    """On the top right corner of what is chosen or done."""
    screen.art("menus/tick", around((box.right - side / 4, box.y + side / 4), side, side))


def draw_sticker(screen: Screen, text: str, at: Point, style: theme.Type = theme.STRONG) -> None:
    """A few words over a picture, with their top left corner there."""
    height = style.line + theme.GAP
    box = Box(*at, max(height, screen.width_of(text, style) + 2 * theme.GAP), height)
    screen.panel(box, theme.GOLD, height, theme.TEXT)
    screen.text(text, box, style, "centre")


def draw_centred(
    screen: Screen, text: str, box: Box, style: theme.Type, colour: str | None = None
) -> None:
    """A paragraph in the middle of the box."""
    height = min(box.height, screen.height_of(text, box.width, style))
    screen.paragraph(text, box.centred(height=height), style, "centre", colour)


def draw_empty_page(screen: Screen, page: Box, art: str, text: str) -> None:
    """One card that says what will be here."""
    face = draw_card(screen, page.centred(*_EMPTY_PAGE)).inset(theme.MARGIN)
    words, picture = face.cut_bottom(2 * theme.COACH.line, theme.PAD)
    screen.art(art, picture)
    draw_centred(screen, text, words, theme.COACH)


def size_in_pixels(screen: Screen, picture: Box) -> tuple[int, int]:
    """Enough for it in any place, so that a card that rises needs no new picture."""
    width, height = (round(side, 2) * screen.scale for side in (picture.width, picture.height))
    return math.ceil(width), math.ceil(height)


@contextmanager
def tilted(screen: Screen, box: Box, degrees: float) -> Iterator[Box]:
    """What is drawn in the box that this yields is shown in `box`, turned clockwise."""
    surface, scale, margin = screen.surface, screen.scale, theme.MARGIN
    if not screen.pixels(box).colliderect(surface.get_clip()):
        yield box
        return
    zoom = 2 if scale < _SHARP_SCALE else 1
    size = [math.ceil((side + 2 * margin) * scale * zoom) for side in (box.width, box.height)]
    layer = pygame.Surface(size, pygame.SRCALPHA)
    screen.surface, screen.scale = layer, scale * zoom
    try:
        yield Box(margin, margin, box.width, box.height)
    finally:
        screen.surface, screen.scale = surface, scale
    turned = pygame.transform.rotozoom(layer, -degrees, 1 / zoom)
    surface.blit(turned, turned.get_rect(center=screen.pixels(box).center))
