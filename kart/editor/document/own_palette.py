"""The user's own kinds of thing, which any of their tracks may use. All raise Refused.

Each is a file of its own: a track that has nothing but that kind.
"""

import contextlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from kart import folders, saving
from kart.editor.document.own_tracks import delete, explained
from kart.editor.edits import drafts
from kart.track.file.reading import content_of
from kart.track.file.text import decode
from kart.track.file.writing import text_of
from kart.track.model.prop_kind import PropKind


def kept_kinds() -> dict[PropKind, Path]:
    """The newest first. A file that can't be read is left out, and left alone."""
    found: dict[PropKind, Path] = {}
    for path in saving.newest_first(folders.own_things().glob("*.json")):
        with contextlib.suppress(OSError, ValueError):
            found |= dict.fromkeys(_kinds_in(path, path.stat().st_mtime_ns), path)
    return found


def keep(kind: PropKind) -> PropKind:
    """Returns it as it is read back. No other is replaced."""
    holder = drafts.tidied(replace(drafts.empty_track(kind.name), spare_kinds=(kind,)))
    if holder.kinds[0] not in kept_kinds():
        path = folders.own_things() / f"{saving.file_name(kind.key)}.json"
        with explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            saving.write_under_a_free_name(path, text_of(holder).encode(errors="replace"))
    return holder.kinds[0]


def forget(kind: PropKind) -> None:
    """A backup is left of it, and the tracks that use it keep their own copy."""
    if path := kept_kinds().get(kind):
        delete(path)


@lru_cache(maxsize=512)
def _kinds_in(path: Path, _modified: int) -> list[PropKind]:
    return drafts.read(decode(content_of(path)), path).kinds
