"""A link, as a code that a phone's camera reads."""

import io
from functools import lru_cache

import pygame
import segno

from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


def draw_code(screen: Screen, square: Box, link: str) -> None:
    pixels = screen.pixels(square)
    code = _code_for(link, pixels.width)
    screen.surface.blit(code, code.get_rect(center=pixels.center))


@lru_cache(maxsize=1)
def _code_for(link: str, most_pixels: int) -> pygame.Surface:
    """Each of its squares is a whole number of pixels."""
    code, file = segno.make_qr(link, error="m"), io.BytesIO()
    code.save(file, "png", scale=max(1, most_pixels // code.symbol_size()[0]))
    file.seek(0)
    return pygame.image.load(file)
