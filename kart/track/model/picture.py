"""A picture that a track's file carries, of its table or of one of its own things."""

import base64
import contextlib
import hashlib
import io
import re
import warnings
from dataclasses import dataclass, field
from functools import lru_cache

from PIL import Image

from kart.language import _

LONGEST_SIDE = 4096
"""Pixels."""
DATA_URI = re.compile(r"data:image/(webp|jpeg|png);base64,", re.IGNORECASE)
_FORMATS = ("WEBP", "JPEG", "PNG")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)


@dataclass(frozen=True)
class Picture:
    name: str
    digest: str
    """Of the URI, for which it stands in comparisons."""
    uri: str = field(compare=False, repr=False)
    pixels: int = field(compare=False)

    @property
    def folded(self) -> str:
        """What the editor's text shows in place of the data."""
        return f"data:…{self.digest}"


def picture_at(uri: str) -> Picture:
    """With no name yet. Raises ValueError, but not for damage: a track can do without it."""
    if not DATA_URI.match(uri):
        cause = _(
            "must be a picture’s own data, in WebP, JPEG or PNG, and begin like "
            '"data:image/webp;base64,"; links and SVG are not read'
        )
        raise ValueError(cause)
    size = (0, 0)
    try:
        with contextlib.suppress(*_DAMAGE):
            size = _opened(uri).size
    except Image.DecompressionBombError:
        size = (LONGEST_SIDE + 1, 1)
    if max(size) > LONGEST_SIDE:
        cause = _("the picture is larger than the limit of {limit} pixels each way")
        raise ValueError(cause.format(limit=LONGEST_SIDE))
    return Picture("", digest_of(uri), uri, size[0] * size[1])


def digest_of(uri: str) -> str:
    return hashlib.sha256(uri.encode(errors="replace")).hexdigest()[:16]


def uri_of(image: Image.Image, quality: int) -> str:
    """Only its pixels are kept."""
    content = io.BytesIO()
    Image.frombytes(image.mode, image.size, image.tobytes()).save(content, "webp", quality=quality)
    return "data:image/webp;base64," + base64.b64encode(content.getvalue()).decode()


def decoded(picture: Picture) -> Image.Image | None:
    """In RGBA. None if its data is damaged."""
    with contextlib.suppress(*_DAMAGE):
        return _opened(picture.uri).convert("RGBA")
    return None


@lru_cache(maxsize=256)
def is_damaged(picture: Picture) -> bool:
    return decoded(picture) is None


def _opened(uri: str) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        return Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2])), formats=_FORMATS)
