"""The file of a track that is being edited: writing it, and noticing when others change it."""

import hashlib
import re
import unicodedata
from pathlib import Path

from kart import folders
from kart.language import _
from kart.saving import file_name, move_to_a_free_name, write_atomically
from kart.track.file import text
from kart.track.file.library import SHIPPED
from kart.track.file.reading import content_of
from kart.track.file.schema import SCHEMA_FILE
from kart.track.model.faults import Fault, TrackError

_ENDINGS = re.compile(r"(\.json|\.schema|[. ])+\Z", re.IGNORECASE)


class TrackFile:
    def __init__(self, path: Path, known: str = "") -> None:
        self.path = path.absolute()
        self.known = known
        """A digest of what it held when it was last read or written here."""
        self.is_gone = False
        """Whether it had been deleted or emptied, or couldn't be read, at the last look."""

    @classmethod
    def named(cls, name: str) -> "TrackFile":
        """Among the user's tracks, and never under the name of a shipped track or the schema."""
        stem = file_name(_ENDINGS.sub("", file_name(name)))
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
        return self._present_digest() not in (self.known, "")

    def look_for_it(self) -> None:
        """Another file in its place doesn't bring it back."""
        present = self._present_digest()
        self.is_gone = present != self.known and (self.is_gone or not present)

    def namesake(self) -> "TrackFile | None":
        """The file that has this name already. Case is ignored, as it is on most disks."""
        try:
            others = sorted(self.path.parent.iterdir(), key=lambda p: p.name != self.path.name)
        except OSError:
            return None
        return next(
            (TrackFile(p) for p in others if folded(p.name) == folded(self.path.name)), None
        )

    def is_same_as(self, other: "TrackFile") -> bool:
        try:
            return self.path.samefile(other.path)
        except OSError:
            return self.path == other.path

    def read(self) -> str:
        """Raises TrackError."""
        content = content_of(self.path)
        self.remember(content)
        try:
            if len(content) > text.MAX_BYTES:
                raise ValueError(_("the file is larger than the limit of 2 MB"))
            return text.decode(content)
        except ValueError as error:
            raise TrackError(str(self.path), [Fault("", str(error))]) from None

    def whole_content(self) -> bytes:
        """Empty if there is no such file. Raises OSError."""
        return self.path.read_bytes() if self.path.is_file() else b""

    def remember(self, content: bytes) -> None:
        self.known, self.is_gone = _digest(content), False

    def prepare_folder(self) -> None:
        """Raises OSError."""
        if self.is_among_the_users:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            schema = (folders.SHIPPED_TRACKS / SCHEMA_FILE).read_bytes()
            write_atomically(self.path.with_name(SCHEMA_FILE), schema)

    def write(self, new: str) -> None:
        """Raises OSError."""
        content = new.encode(errors="replace")
        write_atomically(self.path, content)
        self.remember(content)

    def rename(self, name: str) -> None:
        """Raises OSError."""
        if name != self.path.name:
            self.path = move_to_a_free_name(self.path, self.path.with_name(name))

    def _present_digest(self) -> str:
        try:
            return _digest(content_of(self.path))
        except TrackError:
            return ""


def folded(name: str) -> str:
    """Two names that some disk takes for one are the same in this form."""
    return unicodedata.normalize("NFC", name.casefold())


def _digest(content: bytes) -> str:
    """Of as much as is ever read."""
    return hashlib.sha256(content[: text.MAX_BYTES + 1]).hexdigest() if content else ""
