"""Finding tracks by name: the shipped ones, and those in the user's folder."""

import contextlib
import os
import unicodedata
from enum import Enum
from pathlib import Path

from kart import folders
from kart.track.model.faults import Fault, TrackError, suggest


class Grade(Enum):
    EASY, MEDIUM, HARD, FIENDISH = range(4)


_OF_THINGS = {
    "picnic": ("Picnic", Grade.EASY),
    "frost": ("First Frost", Grade.EASY),
    "toys": ("Toy Box", Grade.EASY),
    "pinball": ("Pinball", Grade.EASY),
    "bakery": ("After Baking", Grade.MEDIUM),
    "tea": ("Tea Party", Grade.MEDIUM),
    "library": ("Between the Lines", Grade.MEDIUM),
    "wool": ("Knit One, Purl One", Grade.MEDIUM),
    "bath": ("Bath Time", Grade.HARD),
    "games": ("Games Night", Grade.HARD),
    "workbench": ("Workbench", Grade.HARD),
    "banquet": ("The Long Table", Grade.HARD),
    "shed": ("Potting Shed", Grade.FIENDISH),
}
_PAINTED = {
    "oval": ("Breakfast Table", Grade.EASY),
    "eight": ("Homework Eight", Grade.EASY),
    "cafe": ("Tea for Two", Grade.MEDIUM),
    "baize": ("Billiard Table", Grade.MEDIUM),
    "jump": ("Mind the Gap", Grade.MEDIUM),
    "ledge": ("The Brink", Grade.HARD),
    "desk": ("Cluttered Desk", Grade.HARD),
    "rink": ("Ice Rink", Grade.HARD),
}
"""These names were ours in the first release. Any later one may be a user's already."""
SHIPPED = {name: title for name, (title, _grade) in (_OF_THINGS | _PAINTED).items()}
"""Each one's file and its title: of each kind, the easiest first."""
GRADES = dict((_OF_THINGS | _PAINTED).values())
"""By title."""
DEFAULT_TRACK = "oval"


def shipped_path(name: str) -> Path:
    return folders.SHIPPED_TRACKS / f"{name}.json"


def known_tracks() -> dict[str, Path]:
    """Each track's file by the name that finds it, shipped tracks first.

    Where ours and a user's share a name, the one that came later goes by its path.
    """
    own = _files(folders.user_tracks())
    taken = {_folded(path.stem) for path in own} - _PAINTED.keys()
    paths = map(shipped_path, SHIPPED)
    known = {str(path) if path.stem in taken else path.stem: path for path in paths}
    for path in own:
        known[str(path) if path.stem in known else path.stem] = path
    return known


def find(name_or_path: str | os.PathLike[str]) -> Path:
    known = known_tracks()
    wanted = os.fspath(name_or_path)
    # A file in the current folder, too, may have had its name before one of our later tracks.
    ours_yields = known.get(wanted) == shipped_path(wanted) and wanted in _OF_THINGS
    if isinstance(name_or_path, str) and wanted in known and not ours_yields:
        return known[wanted]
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
