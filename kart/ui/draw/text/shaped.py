"""A stretch of a line in any font, shaped and drawn by HarfBuzz.

SDL's own text can't tell where each letter went, nor scale the pictures of an emoji font.
"""

import contextlib
import io
import math
from functools import lru_cache
from typing import NamedTuple

import pygame
import uharfbuzz
from PIL import Image

from kart.ui.draw.text import own_fonts
from kart.ui.draw.text.system_fonts import Typeface, opened

_FINE = 64
"""HarfBuzz counts in whole numbers, so it is given this many to a pixel."""
_WEIGHTS = {"Medium": 500, "Bold": 700, own_fonts.MONO: 400}
_THICKENING = {"Medium": 0.008, "Bold": 0.025, own_fonts.MONO: 0.0}
"""Of the size, for a font that has one weight only."""
_HEADROOM = 0.3
"""Of the size, above and below Inter's line: Arabic and Thai reach further."""


class _Glyph(NamedTuple):
    number: int
    start: int
    """The index in the text of what it stands for."""
    x: float
    y: float
    advance: float


class ShapedRun:
    def __init__(
        self, text: str, typeface: Typeface, weight: str, size: int, right_to_left: bool
    ) -> None:
        self.text, self.right_to_left = text, right_to_left
        self._font = _sized(typeface, weight, size)
        line, headroom = own_fonts.font(weight, size), math.ceil(size * _HEADROOM)
        self._height = line.size(" ")[1] + 2 * headroom
        self._baseline = line.get_ascent() + headroom
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer)
        self._glyphs, pen = [], 0.0
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            x, y = pen + place.x_offset / _FINE, place.y_offset / _FINE
            self._glyphs.append(_Glyph(info.codepoint, info.cluster, x, y, place.x_advance / _FINE))
            pen += self._glyphs[-1].advance
        self.width = max(0, math.ceil(pen))

    def advance_to(self, index: int) -> float:
        if index >= len(self.text):
            return self.width
        return sum(glyph.advance for glyph in self._glyphs if glyph.start < index)

    def picture(self, colour: str) -> pygame.Surface:
        image = pygame.Surface((self.width, self._height), pygame.SRCALPHA)
        if not self.width:
            return image
        painter = uharfbuzz.RasterPaint()
        painter.foreground = uharfbuzz.Color(*pygame.Color(colour))
        bottom = self._baseline - self._height
        painter.extents = uharfbuzz.RasterExtents(0, bottom, self.width, self._height, 0)
        for glyph in self._glyphs:
            if not self._draw_png(image, glyph):
                painter.transform = (1 / _FINE, 0, 0, 1 / _FINE, glyph.x, glyph.y)
                painter.paint_glyph(self._font, glyph.number)
        if painted := painter.render():
            image.blit(_surface_of(painted))
        return image

    def _draw_png(self, image: pygame.Surface, glyph: _Glyph) -> bool:
        """The emoji of macOS and of most Linux systems, which HarfBuzz does not paint."""
        png = self._font.get_glyph_color_png(glyph.number)
        if not (png and png.data and (box := self._font.get_glyph_extents(glyph.number))):
            return False
        size = round(abs(box.width) / _FINE), round(abs(box.height) / _FINE)
        corner = glyph.x + box.x_bearing / _FINE, self._baseline - glyph.y - box.y_bearing / _FINE
        with contextlib.suppress(pygame.error):
            large = pygame.image.load(io.BytesIO(png.data)).convert(image)
            image.blit(pygame.transform.smoothscale(large, size), corner)
        return True


@lru_cache(maxsize=1024)
def script_of(letter: str) -> str | None:
    """None for what all scripts share, such as punctuation."""
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(letter[0])])
    buffer.guess_segment_properties()
    return buffer.script or None


@lru_cache(maxsize=64)
def _sized(typeface: Typeface, weight: str, size: int) -> uharfbuzz.Font:
    font = uharfbuzz.Font(opened(typeface).face)
    font.scale, font.ppem = (size * _FINE, size * _FINE), (size, size)
    face = font.face
    coloured = face.has_color_png or face.has_color_layers or face.has_color_paint
    if any(axis.tag == "wght" for axis in face.axis_infos):
        font.set_variations({"wght": _WEIGHTS[weight]})
    elif not coloured and typeface.file != own_fonts.file_of(weight):
        font.synthetic_bold = (_THICKENING[weight], _THICKENING[weight], True)
    return font


def _surface_of(painted: uharfbuzz.RasterImage) -> pygame.Surface:
    """HarfBuzz's rows run upwards, and its colours are multiplied by their alpha."""
    size, stride = (painted.extents.width, painted.extents.height), painted.extents.stride
    image = Image.frombytes("RGBA", size, painted.buffer, "raw", "BGRa", stride, -1)
    return pygame.image.frombytes(image.tobytes(), size, "RGBA")
