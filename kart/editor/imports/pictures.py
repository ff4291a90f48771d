"""Pictures in the editor: opening photos, and giving a picture a track to carry."""

import contextlib
import io
import struct
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageOps, ImageStat, PngImagePlugin
from PIL.ExifTags import Base

from kart.editor.edits.edits import Refused
from kart.track.file.pictures import KEYWORD, opened
from kart.track.file.writing import text_of
from kart.track.model.faults import TrackError
from kart.track.model.track import Track

_LONGEST_SIDE = 2000
"""Pixels, to which a photo is shrunk."""
_PALE = 220
"""Of 255. A drawing that is brighter than this would not show on white."""


def carrying(picture: Image.Image, track: Track, more: Mapping[str, str] = {}) -> bytes:
    """A PNG file. It may carry more texts, by their keywords."""
    notes, content = PngImagePlugin.PngInfo(), io.BytesIO()
    for keyword, text in {KEYWORD: text_of(track), **more}.items():
        notes.add_itxt(keyword, text)
    picture.save(content, "png", pnginfo=notes)
    return content.getvalue()


def photo_in(source: Path | bytes) -> Image.Image:
    """Upright, in plain colours, and no larger than is of use. Raises Refused."""
    try:
        with opened(source) as picture:
            # A JPEG can be decoded at a fraction of its size, which is far quicker.
            shrinking = max(1, max(picture.size) // _LONGEST_SIDE)
            picture.draft(None, (picture.width // shrinking or 1, picture.height // shrinking or 1))
            small = _in_eight_bits(picture)
            small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), reducing_gap=1.0)
            return _upright(_on_paper(small), picture)
    except TrackError as error:
        raise Refused(str(error.faults[0])) from None


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Pillow's own conversion makes white of every 16-bit grey above 255."""
    if picture.mode.startswith("I"):
        picture = picture.point(lambda grey: grey / 257)
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def _on_paper(picture: Image.Image) -> Image.Image:
    """What is clear becomes white, or black behind a pale drawing. No metadata is kept."""
    opacity = picture.convert("RGBA").getchannel("A")
    greys = ImageStat.Stat(picture.convert("L"), opacity)
    is_pale = greys.sum[0] > _PALE * greys.count[0]
    paper = Image.new("RGB", picture.size, "black" if is_pale else "white")
    paper.paste(picture, mask=opacity)
    return paper


def _upright(photo: Image.Image, original: Image.Image) -> Image.Image:
    """Only the one tag is copied, as Pillow fails on writing back any that is mistyped."""
    with contextlib.suppress(SyntaxError, ValueError, struct.error):
        photo.getexif()[Base.Orientation] = original.getexif().get(Base.Orientation, 1)
    return ImageOps.exif_transpose(photo)
