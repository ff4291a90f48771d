"""A link, as a code that a phone's camera reads."""

from functools import lru_cache

import pygame
import segno

from kart import theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


def draw_code(screen: Screen, square: Box, link: str) -> None:
    pixels = screen.pixels(square)
    code = _code_for(link, pixels.width)
    screen.surface.blit(code, code.get_rect(center=pixels.center))


@lru_cache(maxsize=1)
def _code_for(link: str, most_pixels: int) -> pygame.Surface:
    """Each of its squares is a whole number of pixels."""
    rows = [list(row) for row in segno.make_qr(link, error="m").matrix_iter()]
    code = pygame.Surface((len(rows), len(rows)))
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            code.set_at((x, y), theme.BLACK if dark else theme.WHITE)
    return pygame.transform.scale_by(code, max(1, most_pixels // len(rows)))
