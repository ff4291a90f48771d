"""The editor's text has a short stand-in for each picture's data, which is put back on saving.

So typing and undo cost no more with a photo than without.
"""

import contextlib
import re
from pathlib import Path

from kart.track.file import writing
from kart.track.file.reading import read_draft
from kart.track.model.picture import DATA_URI, Picture, digest_of, picture_at
from kart.track.model.track import Track

_DATA = re.compile(rf'(?<=["\']){DATA_URI.pattern}[A-Za-z0-9+/=]++(?=["\'])')
_FOLDED = re.compile(r"data:…[0-9a-f]{16}")
_known: dict[str, Picture] = {}
"""By their stand-ins. They are kept for as long as the game runs, for undo and for pasting."""


def folded(text: str) -> str:
    return _DATA.sub(lambda data: _stand_in_for(data[0]), text)


def unfolded(text: str) -> str:
    return _FOLDED.sub(lambda short: _known[short[0]].uri if short[0] in _known else short[0], text)


def text_of(track: Track, schema: str = "") -> str:
    remember(track)
    return writing.text_of(track, schema, folded=True)


def remember(track: Track) -> None:
    _known.update({picture.folded: picture for picture in track.pictures})


def read_folded(content: bytes, path: Path) -> Track:
    """Raises TrackError."""
    return read_draft(content, path, _known)


def _stand_in_for(uri: str) -> str:
    """What the reader refuses stays as it is, so that the fault is shown."""
    with contextlib.suppress(ValueError):
        picture = _known.get(f"data:…{digest_of(uri)}") or picture_at(uri)
        return _known.setdefault(picture.folded, picture).folded
    return uri
