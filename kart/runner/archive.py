"""The user's folder of recordings."""

import contextlib
from datetime import datetime
from pathlib import Path

from kart import folders, saving
from kart.language import _
from kart.match.lines import RecordingError
from kart.match.recorder import SUFFIX, locked
from kart.runner.recordings import Recording
from kart.saving import file_name, move_to_a_free_name

RECENT = 5


def new_path(title: str, remark: str = "") -> Path:
    name = file_name(f"{datetime.now():%Y-%m-%d %H.%M} {title} {remark}")
    return folders.user_recordings() / (name + SUFFIX)


def recordings() -> list[Path]:
    """The one that was played last comes first."""
    dated = []
    with contextlib.suppress(OSError):
        for path in folders.user_recordings().iterdir():
            with contextlib.suppress(OSError):
                if path.suffix.lower() == SUFFIX and path.is_file():
                    dated.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(dated, reverse=True)]


def latest_unfinished() -> Recording | None:
    """Among the last few. An old race of a championship that has gone on is done with."""
    gone_on: set[int] = set()
    for path in recordings()[:RECENT]:
        with contextlib.suppress(RecordingError):
            recording = Recording(path)
            series = recording.championship.key if recording.championship else None
            if recording.can_go_on and series not in gone_on:
                return recording
            gone_on.update([series] if series is not None else [])
    return None


def rename(path: Path, name: str) -> Path:
    """Never over another file. Raises RecordingError."""
    wanted = path.with_name(file_name(name) + SUFFIX)
    try:
        not_in_use(path)
        return path if wanted.name == path.name else move_to_a_free_name(path, wanted)
    except (OSError, UnicodeError) as error:
        raise RecordingError(
            path, _("can't be renamed: {cause}").format(cause=getattr(error, "strerror", error))
        ) from None


def delete(path: Path) -> None:
    """Raises RecordingError."""
    try:
        not_in_use(path)
        saving.delete(path)
    except OSError as error:
        raise RecordingError(
            path, _("can't be deleted: {cause}").format(cause=error.strerror)
        ) from None


def not_in_use(path: Path) -> None:
    """Raises RecordingError. Nobody is writing a file that can't be opened to write."""
    with contextlib.suppress(OSError):
        locked(path).close()
