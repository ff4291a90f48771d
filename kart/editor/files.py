"""The file of a track that is being edited: saving it, and noticing when others change it."""

import contextlib
import hashlib
import itertools
from pathlib import Path

from kart import folders
from kart.language import _
from kart.saving import file_name, write_atomically
from kart.track import text
from kart.track.faults import Fault, TrackError
from kart.track.library import SHIPPED
from kart.track.reading import content_of
from kart.track.schema import SCHEMA_FILE


class TrackFile:
    def __init__(self, path: Path, known: str = "") -> None:
        self.path = path.absolute()
        self.known = known
        """A digest of what it held when it was last read or written here."""

    @classmethod
    def named(cls, name: str) -> "TrackFile":
        """Among the user's tracks, and never under a shipped track's name."""
        stem = file_name(name.removesuffix(".json").removesuffix(".schema"))
        stem += " 2" * (stem.lower() in SHIPPED)
        return cls(folders.user_tracks() / f"{stem}.json")

    @property
    def is_shipped(self) -> bool:
        return self.path.resolve().parent == folders.SHIPPED_TRACKS.resolve()

    @property
    def is_among_the_users(self) -> bool:
        return self.path.parent == folders.user_tracks().absolute()

    @property
    def has_changed(self) -> bool:
        """A file that is gone or empty has not: another program may be about to write it."""
        return _digest(self._content()) not in (self.known, "")

    def notice_changes(self) -> None:
        self.known = _digest(self._content())

    def read(self) -> str:
        """Raises TrackError."""
        content = content_of(self.path)
        self.known = _digest(content)
        try:
            if len(content) > text.MAX_BYTES:
                raise ValueError(_("the file is larger than the limit of 2 MB"))
            return text.decode(content)
        except ValueError as error:
            raise TrackError(str(self.path), [Fault("", str(error))]) from None

    def write(self, new: str, typed: str, sound: bool) -> list[Path]:
        """First back up what would be lost: comments, or a file that unsound text replaces."""
        if self.is_among_the_users:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            schema = (folders.SHIPPED_TRACKS / SCHEMA_FILE).read_bytes()
            write_atomically(self.path.with_name(SCHEMA_FILE), schema)
        old, old_text, content = self._content(), "", new.encode(errors="replace")
        with contextlib.suppress(ValueError):
            old_text = text.decode(old or b"")
        precious = (
            [old] if old and old != content and (text.has_comments(old_text) or not sound) else []
        )
        if text.has_comments(typed) and typed not in (old_text, new):
            precious.append(typed.encode(errors="replace"))
        backups = [self._back_up(each) for each in precious]
        write_atomically(self.path, content)
        self.known = _digest(content)
        return backups

    def _back_up(self, content: bytes) -> Path:
        names = (f"{self.path.name}.{number}.bak" for number in itertools.count(1))
        path = next(path for path in map(self.path.with_name, names) if not path.exists())
        write_atomically(path, content)
        return path

    def _content(self) -> bytes | None:
        try:
            return content_of(self.path)
        except TrackError:
            return None


def _digest(content: bytes | None) -> str:
    return hashlib.sha256(content).hexdigest() if content else ""
