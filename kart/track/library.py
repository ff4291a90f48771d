"""Finding tracks by name: the shipped ones, and those in the user's folder."""

import contextlib
import os
import unicodedata
from pathlib import Path

from kart import folders
from kart.track.faults import Fault, TrackError, suggest

SHIPPED = {
    "oval": "Breakfast Table",
    "eight": "Homework Eight",
    "cafe": "Tea for Two",
    "baize": "Billiard Table",
    "jump": "Mind the Gap",
    "ledge": "The Brink",
    "desk": "Cluttered Desk",
    "rink": "Ice Rink",
}
"""Each one's file and its title, the easiest first."""
DEFAULT_TRACK = "oval"


def known_tracks() -> dict[str, Path]:
    """Each track's file by the name that finds it, shipped tracks first.

    A user's track that shares a shipped track's name goes by its path.
    """
    known = {name: folders.SHIPPED_TRACKS / f"{name}.json" for name in SHIPPED}
    for path in _files(folders.user_tracks()):
        known[str(path) if path.stem in known else path.stem] = path
    return known


def find(name_or_path: str | os.PathLike[str]) -> Path:
    known = known_tracks()
    if isinstance(name_or_path, str) and name_or_path in known:
        return known[name_or_path]
    wanted = os.fspath(name_or_path)
    # Unlike Path.is_file, this never raises, whatever the name holds.
    if os.path.isfile(wanted):  # noqa: PTH113
        return Path(wanted)
    # Windows shells leave the ~ for the program to expand.
    if wanted.startswith(("~/", "~\\")) and os.path.isfile(Path.home() / wanted[2:]):  # noqa: PTH113
        return Path.home() / wanted[2:]
    for name, path in known.items():
        if _folded(name) == _folded(wanted):
            return path
    if os.path.isdir(wanted):  # noqa: PTH112
        cause = "this is a folder, not a track file"
    elif os.path.isfile(f"{wanted}.json"):  # noqa: PTH113
        cause = f'no such file; did you mean "{wanted}.json"?'
    elif (name := wanted.removesuffix(".json")) in known:
        cause = f'no such file; did you mean the track named "{name}"?'
    elif Path(wanted).suffix or Path(wanted).name != wanted:
        cause = "no such file"
    else:
        cause = f"no track has this name; {suggest(wanted, known)}"
    raise TrackError(wanted or '""', [Fault("", cause)])


def readable(file_name: str) -> str:
    """A file name that isn't valid in the system's encoding arrives with escapes in it."""
    with contextlib.suppress(UnicodeEncodeError):
        return os.fsencode(file_name).decode(errors="replace")
    return file_name


def _folded(name: str) -> str:
    """Some systems store é as an e and an accent, which is not how it is typed."""
    return unicodedata.normalize("NFC", readable(name).strip().casefold())


def _files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".json"]
        paths = [path for path in paths if not path.name.endswith(".schema.json")]
        return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))
    except OSError:
        return []
