"""What has been won, kept so that no second window, kill or damaged file can lose it.

No file is ever changed. Each save writes all that is known into two new files, and then deletes
those that it had read. What is won is whatever any readable file holds.
"""

import contextlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from kart import folders, saving
from kart.career import files
from kart.folders import FIRST_PROFILE
from kart.language import _
from kart.match.codec import PLAIN, Malformed
from kart.track.file.library import readable

FORMAT = 1
_COPIES = 2


class Contest(StrEnum):
    CHALLENGE = "challenge"
    CUP = "cup"
    MEDAL = "medal"
    DAILY = "daily"


class Metal(IntEnum):
    NONE, BRONZE, SILVER, GOLD = range(4)


@dataclass(frozen=True)
class Win:
    contest: Contest
    key: str
    """Which one: a challenge's or a cup's id, a track's name and direction, or a date."""
    metal: int = Metal.NONE
    """Or a puzzle's stars."""
    score: int = 0
    """In a time trial, where less is better."""
    recording: str = ""
    """Only a release wrote this: the name of a cup's last race, among the recordings."""


Wins = dict[tuple[Contest, str], Win]


_KEYS = {field.name for field in fields(Win)}


class _File(NamedTuple):
    wins: tuple[Win, ...] = ()
    is_understood: bool = False
    """Whether its wins are all that it says. If not, it is never deleted."""
    fault: str = ""


def won(profile: str = FIRST_PROFILE) -> Wins:
    """The best of each."""
    return _best(win for file in _files(profile).values() for win in file.wins)


def notice_of_damage(profile: str = FIRST_PROFILE) -> str:
    """About the first file that can't be read; empty if there is none."""
    words = _("Some of what you won can’t be read from {file} ({cause}), in {folder}")
    notices = (
        words.format(file=readable(path.name), cause=file.fault, folder=readable(str(path.parent)))
        for path, file in _files(profile).items()
        if file.fault
    )
    return next(notices, "")


def metal_of(wins: Wins, contest: Contest, key: str) -> Metal:
    win = wins.get((contest, key))
    return Metal(win.metal) if win else Metal.NONE


def add(*new: Win, profile: str = FIRST_PROFILE) -> bool:
    """False if as good ones are known already. Raises OSError."""
    before = _files(profile)
    known = _best(each for file in before.values() for each in file.wins)
    if (now := _best([*known.values(), *new])) == known:
        return False
    data = {"wins": [PLAIN.write(each) for each in now.values()]}
    for _copy in range(_COPIES):
        files.write(folders.progress(profile) / f"{secrets.token_hex(8)}.json", FORMAT, data)
    for path in (path for path, file in before.items() if file.is_understood):
        with contextlib.suppress(OSError):
            saving.delete(path)
    return True


def _best(wins: Iterable[Win]) -> Wins:
    """Of equals, the first."""
    best: Wins = {}
    for win in sorted(wins, key=lambda each: (-each.metal, each.score)):
        best.setdefault((win.contest, win.key), win)
    return best


def _files(profile: str) -> dict[Path, _File]:
    return {path: _read(path) for path in sorted(folders.progress(profile).glob("*.json"))}


def _read(path: Path) -> _File:
    try:
        return _file_of(files.read(path, FORMAT))
    except FileNotFoundError:
        # Another window has just replaced it.
        return _File()
    except files.READ_ERRORS as error:
        return _File(fault=getattr(error, "strerror", None) or str(error))


def _file_of(data: dict[str, Any]) -> _File:
    entries = PLAIN.read(tuple[dict, ...], data.get("wins"))  # type: ignore[type-arg]
    known = [{key: entry[key] for key in entry.keys() & _KEYS} for entry in entries]
    wins: tuple[Win, ...] = PLAIN.read(tuple[Win, ...], known)
    if any(win.metal not in list(Metal) for win in wins):
        raise Malformed(_("a metal must be from 0 to 3"))
    return _File(wins, is_understood=known == list(entries))
