"""Opening picture files, and reading the track that one carries."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from kart.language import _
from kart.track.model.faults import Fault, TrackError

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".bmp", ".gif", ".heic", ".heif")
KEYWORD = "Kart sur Glace track"
"""Of the PNG's text chunk that holds the track's JSON."""
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
MOST_MEGABYTES, _MOST_MEGAPIXELS = 50, 64


def is_a_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def carried_text(path: Path, keyword: str = KEYWORD) -> str | None:
    """The JSON of its track, or what else has that keyword, if it has any. Raises TrackError."""
    with opened(path) as picture:
        # Text that a program has moved behind the pixels is only found by reading them all.
        text = picture.info.get(keyword) or getattr(picture, "text", {}).get(keyword)
        return None if text is None else str(text)


def holds_no_track(path: Path) -> TrackError:
    cause = _(
        "this picture holds no track. If it was one, a messenger has stripped its data: ask for "
        "it as a file, or as text. A photo of a table can be dropped on the editor."
    )
    return TrackError(str(path), [Fault("", cause)])


def too_large() -> str:
    cause = _("the picture is larger than the limit of {pixels} megapixels or {size} MB")
    return cause.format(pixels=_MOST_MEGAPIXELS, size=MOST_MEGABYTES)


@contextmanager
def opened(source: Path | bytes) -> Iterator[Image.Image]:
    """Raises TrackError, also for damage that is only met as the pixels are read."""
    cause, file = too_large(), source if isinstance(source, Path) else io.BytesIO(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            size = source.stat().st_size if isinstance(source, Path) else len(source)
            if size <= MOST_MEGABYTES * 1e6:
                with Image.open(file, formats=_FORMATS) as picture:
                    if picture.width * picture.height <= _MOST_MEGAPIXELS * 1e6:
                        yield picture
                        return
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        cause = _("this is not a picture that can be read; save it as JPEG or PNG")
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        damage = getattr(error, "strerror", None) or _("the picture is damaged or cut short")
        cause = _("can't be read: {cause}").format(cause=damage)
    raise TrackError(str(source) if isinstance(source, Path) else "", [Fault("", cause)])
