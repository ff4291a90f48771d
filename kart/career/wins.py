"""What has been won, kept so that no second window, kill or damaged file can lose it.

No file is ever changed. Each save writes all that is known into two new files, and then deletes
those that it had read. What is won is whatever any readable file holds.
"""

import contextlib
import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from pathlib import Path

from kart import folders, saving
from kart.match.codec import Codec, Malformed

FORMAT = 1
_COPIES = 2
_LARGEST_FILE = 5_000_000
_CODEC = Codec({})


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
    score: int = 0
    """In a time trial, where less is better."""
    recording: str = ""
    """The name of a cup's last race, among the recordings."""


Wins = dict[tuple[Contest, str], Win]


def won() -> Wins:
    """The best of each."""
    return _best(win for wins in _files().values() for win in wins)


def metal_of(wins: Wins, contest: Contest, key: str) -> Metal:
    win = wins.get((contest, key))
    return Metal(win.metal) if win else Metal.NONE


def add(win: Win) -> bool:
    """False if as good a one is known already. Raises OSError."""
    files = _files()
    known = _best(each for wins in files.values() for each in wins)
    if (now := _best([*known.values(), win])) == known:
        return False
    data = {"format": FORMAT, "wins": [_CODEC.write(each) for each in now.values()]}
    folders.progress().mkdir(parents=True, exist_ok=True)
    for _copy in range(_COPIES):
        path = folders.progress() / f"{secrets.token_hex(8)}.json"
        saving.write_atomically(path, json.dumps(data).encode())
    for path in files:
        with contextlib.suppress(OSError):
            saving.delete(path)
    return True


def _best(wins: Iterable[Win]) -> Wins:
    """Of equals, the first."""
    best: Wins = {}
    for win in sorted(wins, key=lambda each: (-each.metal, each.score)):
        best.setdefault((win.contest, win.key), win)
    return best


def _files() -> dict[Path, tuple[Win, ...]]:
    """Those that can be read. One that is damaged, or of a later format, is left alone."""
    files = {}
    for path in sorted(folders.progress().glob("*.json")):
        with contextlib.suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
            files[path] = _wins_in(json.loads(file.read(_LARGEST_FILE)))
    return files


def _wins_in(data: object) -> tuple[Win, ...]:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Malformed("another format")
    wins: tuple[Win, ...] = _CODEC.read(tuple[Win, ...], data.get("wins"))
    if any(win.metal not in list(Metal) for win in wins):
        raise Malformed("no such metal")
    return wins
