"""The numbered backups beside a track's file: NAME.json.1.bak and on. None is ever replaced."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kart.editor.document.files import folded
from kart.editor.edits import drafts
from kart.editor.edits.folding import unfolded
from kart.saving import write_atomically
from kart.track.file import text
from kart.track.model.faults import TrackError

_NAME = re.compile(r"(.*)\.([0-9]+)\.bak", re.IGNORECASE)


class Backup(NamedTuple):
    path: Path
    text: str


def keep(path: Path, content: bytes) -> Path:
    """A backup that has the same text already will do. Raises OSError."""
    wanted = text_in(content)
    same = (backup.path for backup in _newest_first(path) if backup.text == wanted)
    return next(same, None) or _add(path, content)


def keep_texts(path: Path, texts: Iterable[str]) -> list[Path]:
    return [keep(path, unfolded(each).encode(errors="replace")) for each in texts if each]


def keep_as_last_good(path: Path, good: str) -> Path:
    """So that `last_good` finds it. Raises OSError."""
    found, good = last_good(path), unfolded(good)
    if found and found.text == good:
        return found.path
    return _add(path, good.encode(errors="replace"))


def last_good(path: Path) -> Backup | None:
    """The newest that can be read as a track."""
    for backup in _newest_first(path):
        with contextlib.suppress(TrackError):
            drafts.read(backup.text, path)
            return backup
    return None


def text_in(content: bytes) -> str | None:
    try:
        return text.decode(content)
    except ValueError:
        return None


def _add(path: Path, content: bytes) -> Path:
    number = 1 + max((number for number, _path in _numbered(path)), default=0)
    backup = path.with_name(f"{path.name}.{number}.bak")
    write_atomically(backup, content)
    return backup


def _newest_first(path: Path) -> Iterator[Backup]:
    """Those that hold text."""
    with contextlib.suppress(OSError):
        for _number, backup in sorted(_numbered(path), reverse=True):
            with contextlib.suppress(OSError):
                if written := text_in(backup.read_bytes()):
                    yield Backup(backup, written)


def _numbered(path: Path) -> Iterator[tuple[int, Path]]:
    for other in path.parent.iterdir():
        if (name := _NAME.fullmatch(other.name)) and folded(name[1]) == folded(path.name):
            yield int(name[2]), other
