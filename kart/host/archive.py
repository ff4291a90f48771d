"""The user's folder of recordings."""

import contextlib
import hashlib
import os
from datetime import datetime
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from kart import folders, saving
from kart.host.championship import RACES
from kart.host.games import SIDE_GAMES
from kart.host.recordings import Recording
from kart.language import _
from kart.match.lines import RecordingError, glance
from kart.match.recorder import SUFFIX, locked
from kart.rules.game import KART
from kart.saving import file_name, move_to_a_free_name

_LAST_EVENTS = {KART.name: KART.last_event}
_LAST_EVENTS |= {name: side.game.last_event for name, side in SIDE_GAMES.items()}


class _Glance(NamedTuple):
    """What the two ends of a file tell. Reading all of it takes a thousand times as long."""

    path: Path
    surely_over: bool
    championship: int | None = None
    """Its key."""
    races_before: int = 0

    @property
    def may_go_on(self) -> bool:
        races_follow = self.championship is not None and self.races_before + 1 < RACES
        return races_follow or not self.surely_over


def new_path(title: str, remark: str = "") -> Path:
    name = file_name(f"{datetime.now():%Y-%m-%d %H.%M} {title} {remark}")
    return folders.user_recordings() / (name + SUFFIX)


def guests_file(recording: Path) -> Path:
    """The file that lets its guests back in. It is in the user's folder, wherever the recording is.

    Earlier releases kept it beside the recording. Such a file counts only among the user's own
    recordings: anywhere else, someone else may have written it.
    """
    recording = recording.resolve()
    if recording.parent != folders.user_recordings().resolve():
        return folders.guest_lists() / f"{hashlib.sha256(bytes(recording)).hexdigest()[:32]}.json"
    file = folders.guest_lists() / f"{recording.stem}.json"
    earlier = recording.with_suffix(".guests")
    return earlier if earlier.exists() and not file.exists() else file


def has_guests(recording: Path) -> bool:
    """For a race that is over, it means that its party was cut off at the result."""
    try:
        return guests_file(recording).exists()
    except OSError:
        return False


def recordings() -> list[Path]:
    """The one that was played last comes first."""
    try:
        named = [p for p in folders.user_recordings().iterdir() if p.suffix.lower() == SUFFIX]
    except OSError:
        return []
    return saving.newest_first(filter(os.path.isfile, named))


def latest_unfinished() -> Recording | None:
    """If the very latest race is over but its party isn't, that goes on."""
    for path in filter(has_guests, recordings()[:1]):
        with contextlib.suppress(RecordingError):
            return Recording(path)
    for path in unfinished():
        with contextlib.suppress(RecordingError):
            if (recording := Recording(path)).can_go_on:
                return recording
    return None


def unfinished(only_championships: bool = False) -> list[Path]:
    """Those that may go on, the latest first. Of a championship, only its furthest race may."""
    glances = list(filter(None, map(_glance_at, recordings())))
    glances = [race for race in glances if race.championship is not None or not only_championships]
    furthest: dict[int | None, _Glance] = {}
    for race in sorted(glances, key=attrgetter("races_before", "surely_over"), reverse=True):
        furthest.setdefault(race.championship, race)
    return [
        race.path
        for race in glances
        if race.may_go_on and (race.championship is None or furthest[race.championship] is race)
    ]


def _glance_at(path: Path) -> _Glance | None:
    try:
        header, end = glance(path)
        over = end.endswith(b"]}") and f'"{_LAST_EVENTS[header["game"]]}"'.encode() in end
        if so_far := header["set_up"].get("championship"):
            return _Glance(path, over, int(so_far["key"]), len(so_far["results"]))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        return None
    return _Glance(path, over)


def rename(path: Path, name: str) -> Path:
    """Never over another file. Raises RecordingError."""
    wanted = path.with_name(file_name(name) + SUFFIX)
    try:
        not_in_use(path)
        guests = guests_file(path)
        renamed = path if wanted.name == path.name else move_to_a_free_name(path, wanted)
        with contextlib.suppress(OSError):
            if guests.exists():
                folders.guest_lists().mkdir(exist_ok=True)
                guests.replace(guests_file(renamed))
        return renamed
    except (OSError, UnicodeError) as error:
        raise RecordingError(
            path, _("can't be renamed: {cause}").format(cause=getattr(error, "strerror", error))
        ) from None


def delete(path: Path) -> None:
    """Raises RecordingError."""
    try:
        not_in_use(path)
        guests = guests_file(path)
        saving.delete(path)
        guests.unlink(missing_ok=True)
    except OSError as error:
        raise RecordingError(
            path, _("can't be deleted: {cause}").format(cause=error.strerror)
        ) from None


def not_in_use(path: Path) -> None:
    """Raises RecordingError. Nobody is writing a file that can't be opened to write."""
    with contextlib.suppress(OSError):
        locked(path).close()
