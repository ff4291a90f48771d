"""The JSON files in which a career is kept. Each says which format it has."""

import json
from pathlib import Path
from typing import Any

from kart import saving
from kart.language import _
from kart.match.codec import Malformed
from kart.track.file import text

READ_ERRORS = (OSError, ValueError, RecursionError)
_LARGEST_FILE = 5_000_000


def read(path: Path, own_format: int) -> dict[str, Any]:
    """Without its format. Raises one of READ_ERRORS.

    It is as forgiving as with a track, since people do open these files and save them.
    """
    with path.open("rb") as file:
        data = json.loads(text.plain(text.decode(file.read(_LARGEST_FILE))))
    if not isinstance(data, dict) or data.pop("format", None) != own_format:
        raise Malformed(_("it is not of the format that this version reads"))
    return data


def write(path: Path, own_format: int, data: dict[str, Any], indent: int | None = None) -> None:
    """Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps({"format": own_format, **data}, indent=indent)
    saving.write_atomically(path, content.encode())
