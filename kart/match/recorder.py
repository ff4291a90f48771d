"""Writing a recording as the game goes. Only one process at a time may write a file."""

import contextlib
import io
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kart.language import _
from kart.match.lines import RecordingError, line_of
from kart.saving import draft_beside, move_to_a_free_name

SUFFIX = ".jsonl"


def locked(path: Path) -> io.FileIO:
    """Open to write. The lock ends when the file is closed, or its process dies."""
    file = io.FileIO(path, "r+")
    try:
        if sys.platform == "win32":
            import msvcrt

            # A byte far beyond the end, since Windows keeps readers out of what is locked.
            file.seek(2**30)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise RecordingError(path, _("it is being played in another window")) from None
    return file


class Recorder:
    """Lines that can't be written are kept, and tried again with the next. It never raises."""

    def __init__(self, path: Path, file: io.FileIO | None = None, sound_bytes: int = 0) -> None:
        """For a new file at `path`, or the next free name; or for one that is open already."""
        self.path = path
        self.trouble: str | None = None
        """Why the file is behind the game, if it is."""
        self._file, self._size = file, sound_bytes
        self._unwritten = b""
        if file:
            file.seek(sound_bytes - 1)
            self._unwritten = b"" if file.read(1) == b"\n" else b"\n"

    @property
    def has_a_file(self) -> bool:
        return self._file is not None

    def append(self, entries: Iterable[dict[str, Any]]) -> None:
        self._unwritten += b"".join(map(line_of, entries))
        try:
            if self._file is None:
                self._create()
            else:
                self._write(self._file)
        except OSError as error:
            self.trouble = error.strerror or str(error)
        else:
            self._size += len(self._unwritten)
            self._unwritten, self.trouble = b"", None

    def close(self) -> None:
        if self._unwritten:
            self.append([])
        if self._file:
            self._file.close()

    def _create(self) -> None:
        """The file appears whole or not at all, and never in place of another."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(self.path) as draft:
            draft.write_bytes(self._unwritten)
            self.path = move_to_a_free_name(draft, self.path)
        try:
            self._file = locked(self.path)
        except RecordingError as error:
            raise OSError(error.cause) from None

    def _write(self, file: io.FileIO) -> None:
        try:
            file.truncate(file.seek(self._size))
            rest = memoryview(self._unwritten)
            while rest:
                rest = rest[file.write(rest) :]
        except OSError:
            with contextlib.suppress(OSError):
                file.truncate(self._size)
            raise
