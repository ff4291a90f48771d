"""A copy of unsaved work, which outlives a crash. It is locked while its editor is open."""

import contextlib
import io
import json
import secrets
from pathlib import Path
from typing import Any

from kart import folders
from kart.editor.document.document import Document
from kart.editor.document.files import TrackFile
from kart.editor.edits import drafts
from kart.editor.edits.folding import unfolded
from kart.match.lines import RecordingError
from kart.match.recorder import locked
from kart.saving import delete, write_atomically
from kart.track.building.layouts import o_track
from kart.track.model.faults import TrackError


class RecoveryCopy:
    def __init__(self, lock: Path | None = None) -> None:
        self._lock = lock or folders.unsaved_tracks() / f"{secrets.token_hex(6)}.lock"
        self._copy = self._lock.with_suffix(".json")
        self._held: io.FileIO | None = None
        self._kept: dict[str, Any] | None = None

    def keep(self, document: Document) -> None:
        """Call it often. Where nothing can be written it does nothing, and saving will say why."""
        if not document.unsaved:
            self.discard()
        elif (work := _work_of(document)) != self._kept:
            with contextlib.suppress(OSError, RecordingError):
                self._hold()
                write_atomically(self._copy, json.dumps(_with_its_pictures(work)).encode())
                self._kept = work

    def discard(self) -> None:
        if self._held:
            # While it is still locked, so that no other window is offered it.
            with contextlib.suppress(OSError):
                delete(self._copy)
            self._held.close()
            with contextlib.suppress(OSError):
                delete(self._lock)
        self._held = self._kept = None

    def release(self) -> None:
        """Leave it for another time."""
        if self._held:
            self._held.close()
        self._held = None

    def document(self) -> Document | None:
        """The work that was left here; None if its editor is still open, or it can't be read."""
        try:
            self._hold()
            return _document_of(json.loads(self._copy.read_bytes()))
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            self.release()
            return None

    def _hold(self) -> None:
        if self._held is None:
            self._lock.parent.mkdir(parents=True, exist_ok=True)
            self._lock.touch()
            self._held = locked(self._lock)


def left_behind() -> tuple[RecoveryCopy, Document] | None:
    for lock in sorted(folders.unsaved_tracks().glob("*.lock")):
        if document := (recovery := RecoveryCopy(lock)).document():
            return recovery, document
    return None


def _work_of(document: Document) -> dict[str, Any]:
    file, now = document.file, document.now
    return {
        "file": str(file.path) if file else None,
        "known": file.known if file else "",
        "text": now.text,
        "last_good": now.last_good,
        "set_aside": now.set_aside,
    }


def _with_its_pictures(work: dict[str, Any]) -> dict[str, Any]:
    texts = {key: unfolded(work[key]) for key in ("text", "last_good")}
    return work | texts | {"set_aside": [*map(unfolded, work["set_aside"])]}


def _document_of(work: dict[str, Any]) -> Document:
    file = TrackFile(Path(work["file"]), work["known"]) if work["file"] else None
    last_good = work["last_good"]
    if "set_aside" not in work and file and _was_a_stand_in(last_good, file.path):
        last_good = ""
    set_aside = [str(text) for text in work.get("set_aside", ())]
    return Document.recovered(work["text"], last_good, set_aside, file)


def _was_a_stand_in(last_good: str, path: Path) -> bool:
    """Copies without `set_aside` give the stock O as the last good text of an unreadable file."""
    with contextlib.suppress(TrackError):
        track = drafts.read(last_good, path)
        if track != drafts.tidied(o_track(track.name)):
            return False
        return Document.open(path).track != track
    return True
