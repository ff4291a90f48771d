"""A copy of unsaved work, which outlives a crash. It is locked while its editor is open."""

import contextlib
import io
import json
import secrets
from pathlib import Path

from kart import folders
from kart.editor.document import Document
from kart.editor.files import TrackFile
from kart.match.lines import RecordingError
from kart.match.recorder import locked
from kart.saving import write_atomically
from kart.track.faults import TrackError
from kart.track.reading import read_draft
from kart.track.writing import text_of


class Rescue:
    def __init__(self, lock: Path | None = None) -> None:
        self._lock = lock or folders.unsaved_tracks() / f"{secrets.token_hex(6)}.lock"
        self._copy = self._lock.with_suffix(".json")
        self._held: io.FileIO | None = None
        self._kept: str | None = None

    def keep(self, document: Document) -> None:
        """Call it often. Where nothing can be written it does nothing, and saving will say why."""
        if not document.unsaved:
            self.discard()
        elif document.now.text != self._kept:
            work = {
                "file": str(document.file.path) if document.file else None,
                "known": document.file.known if document.file else "",
                "text": document.now.text,
                "last_good": text_of(document.track) if document.now.faults else document.now.text,
            }
            with contextlib.suppress(OSError, RecordingError):
                self._hold()
                write_atomically(self._copy, json.dumps(work).encode())
            self._kept = document.now.text

    def discard(self) -> None:
        if self._held:
            self._held.close()
            with contextlib.suppress(OSError):
                self._copy.unlink(missing_ok=True)
                self._lock.unlink()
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
            work = json.loads(self._copy.read_bytes())
            document = Document.new(read_draft(work["last_good"].encode(), Path("track")))
            document.file = TrackFile(Path(work["file"]), work["known"]) if work["file"] else None
            document.type(str(work["text"]))
        except (OSError, ValueError, KeyError, TypeError, AttributeError, TrackError):
            self.release()
            return None
        document.mark_unsaved()
        return document

    def _hold(self) -> None:
        if self._held is None:
            self._lock.parent.mkdir(parents=True, exist_ok=True)
            self._lock.touch()
            self._held = locked(self._lock)


def left_behind() -> tuple[Rescue, Document] | None:
    for lock in sorted(folders.unsaved_tracks().glob("*.lock")):
        if document := (rescue := Rescue(lock)).document():
            return rescue, document
    return None
