"""Picture files: photos to trace over, and pictures that carry a track."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from kart.editor.edits import Refused
from kart.language import _
from kart.track.model import Track
from kart.track.writing import text_of

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".bmp", ".gif", ".heic", ".heif")
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
_KEYWORD = "Kart sur Glace track"
"""Of the PNG's text chunk that holds the track's JSON."""
_MOST_MEGABYTES, _MOST_MEGAPIXELS = 50, 64
_LONGEST_SIDE = 2400
"""Pixels, to which a photo is shrunk."""


def carrying(picture: Image.Image, track: Track) -> bytes:
    """A PNG file."""
    notes, content = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_itxt(_KEYWORD, text_of(track))
    picture.save(content, "png", pnginfo=notes)
    return content.getvalue()


def carried_text(path: Path) -> str | None:
    """The JSON of its track, if it has one. Raises Refused."""
    with _opened(path) as picture:
        if not isinstance(picture, PngImagePlugin.PngImageFile):
            return None
        # Text that a program has moved behind the pixels is only found by reading them all.
        text = picture.info.get(_KEYWORD) or picture.text.get(_KEYWORD)
        return None if text is None else str(text)


def photo_in(path: Path) -> Image.Image:
    """Upright, in plain colours, and no larger than is of use. Raises Refused."""
    with _opened(path) as picture:
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), reducing_gap=1.0)
        return ImageOps.exif_transpose(picture).convert("RGB")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    too_large = _("the picture is larger than the limit of {pixels} megapixels or {size} MB")
    too_large = too_large.format(pixels=_MOST_MEGAPIXELS, size=_MOST_MEGABYTES)
    try:
        if path.stat().st_size > _MOST_MEGABYTES * 1e6:
            raise Refused(too_large)
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=_FORMATS) as picture,
        ):
            if picture.width * picture.height > _MOST_MEGAPIXELS * 1e6:
                raise Refused(too_large)
            yield picture
    except Refused:
        raise
    except Image.DecompressionBombError:
        raise Refused(too_large) from None
    except UnidentifiedImageError:
        raise Refused(_("this is not a picture that can be read; save it as JPEG or PNG")) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or _("the picture is damaged or cut short")
        raise Refused(_("can't be read: {cause}").format(cause=cause)) from None
