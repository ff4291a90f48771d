"""Looking after the user's folder of tracks. No file is ever replaced, and all raise Refused."""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kart import saving
from kart.editor.document import backups
from kart.editor.document.document import Document
from kart.editor.document.files import TrackFile
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.edits.folding import unfolded
from kart.language import _
from kart.track.building.reversal import REVERSED
from kart.track.file.library import known_tracks, readable
from kart.track.file.schema import SCHEMA_FILE
from kart.track.file.writing import text_of
from kart.track.model.faults import TrackError
from kart.track.model.track import Track

_ROOM_FOR_A_NUMBER = 6


def is_known(track: Track) -> bool:
    """Whether set-up offers it, either way round."""
    for path in known_tracks().values():
        with contextlib.suppress(TrackError):
            known = drafts.read(TrackFile(path).read(), path)
            if known == track or REVERSED.format(track=known.name) == track.name:
                return True
    return False


def keep(track: Track) -> Path:
    """Under its name, with a number if that is taken."""
    return _add(track.name, text_of(track, SCHEMA_FILE))


def duplicate(path: Path) -> Path:
    """A text with a fault is copied as it is."""
    with explained():
        now = Document.open(path).now
    name = _("{name}, copy").format(name=now.track.name)
    return _add(name, unfolded(now.text)) if now.faults else keep(replace(now.track, name=name))


def rename(path: Path, name: str) -> list[Path]:
    """Both the track and its file. Returns any backups, as of comments."""
    wanted, own = TrackFile.named(name), TrackFile(path)
    if (taken := wanted.namesake()) and not own.is_same_as(taken):
        raise Refused(_("That name is taken: {file}").format(file=readable(taken.path.name)))
    with explained():
        document = Document.open(path)
        own.rename(wanted.path.name)
        if document.now.faults:
            return []
        document.edit(replace(document.track, name=name.strip()))
        return document.save(own)


def delete(path: Path) -> Path:
    """Returns the backup that is left of it."""
    with explained():
        backup = backups.keep(path, path.read_bytes())
        saving.delete(path)
    return backup


def free_name(name: str) -> str:
    """With a number, if a file of the user's has that name."""
    stem = saving.file_name(name)[: saving.LONGEST_NAME - _ROOM_FOR_A_NUMBER]
    names = itertools.chain([name], (f"{stem} ({number})" for number in itertools.count(2)))
    return next(each for each in names if not TrackFile.named(each).namesake())


def new_name() -> str:
    return free_name(_("My track"))


def _add(name: str, text: str) -> Path:
    file = TrackFile.named(free_name(name))
    with explained():
        file.prepare_folder()
        return saving.write_under_a_free_name(file.path, text.encode(errors="replace"))


@contextlib.contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(_("That could not be done: {cause}").format(cause=error.strerror)) from None
    except TrackError as error:
        raise Refused(_("That could not be done: {cause}").format(cause=error.faults[0])) from None
