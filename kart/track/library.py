"""Finding tracks by name: the shipped ones, and those in the user's folder."""

import os
from pathlib import Path

from kart import folders
from kart.track.faults import Fault, TrackError, suggest

DEFAULT_TRACK = "oval"


def known_tracks() -> dict[str, Path]:
    """Each track's file by the name that finds it, shipped tracks first.

    A user's track that shares a shipped track's name goes by its path.
    """
    shipped = sorted(_files(folders.SHIPPED_TRACKS), key=lambda path: path.stem != DEFAULT_TRACK)
    known = {path.stem: path for path in shipped}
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
    for name, path in known.items():
        if name.casefold() == wanted.casefold():
            return path
    if os.path.isdir(wanted):  # noqa: PTH112
        cause = "this is a folder, not a track file"
    elif Path(wanted).suffix or Path(wanted).name != wanted:
        cause = "no such file"
    else:
        cause = f"no track has this name; {suggest(wanted, known)}"
    raise TrackError(wanted or '""', [Fault("", cause)])


def _files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".json"]
        return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))
    except OSError:
        return []
