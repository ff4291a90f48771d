"""A track's table of scores: the drivers at this computer, friends' runs, and the gold run."""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from kart import folders, saving
from kart.career import files, profiles
from kart.career.medals import Targets, gold_run_of
from kart.career.runs.cards import FORMAT
from kart.career.runs.run import Run, RunChallenge, driven
from kart.host.best_runs import best_run, geometry_of
from kart.host.time_trial import GhostMove, ghost_of
from kart.rules.game import KART, RaceMatch
from kart.track.file.reading import load_track
from kart.track.file.writing import text_of
from kart.track.model.faults import TrackError
from kart.track.model.track import Track

_TRACK = "track.json"


class Whose(Enum):
    DRIVER = auto()
    FRIEND = auto()
    GOLD = auto()


@dataclass(frozen=True, eq=False)
class Score:
    whose: Whose
    key: str
    """A profile's id, or a digest of a friend's moves."""
    run: Run
    track: Track
    laps: int
    match: RaceMatch | None = None
    """As it was driven, where that is known."""

    @property
    def is_checked(self) -> bool:
        return self.match is not None or self.run.is_checked

    @cached_property
    def ghost(self) -> tuple[GhostMove, ...]:
        """A run that is unchecked has none."""
        match = self.match or (self.is_checked and driven(self.run.moves, self.track, self.laps))
        return ghost_of(match) if match else ()


def scores_on(track: Track, laps: int, targets: Targets | None) -> list[Score]:
    """The best first. A driver's own run that comes back from a friend is there once."""
    scores = [*_of_drivers(track, laps)]
    own = {key_of(each.run) for each in scores}
    scores += [each for each in _of_friends(track, laps) if each.key not in own]
    if targets and (gold := driven(gold_run_of(targets), track, laps)):
        scores.append(Score(Whose.GOLD, "gold", Run.of(gold, ""), track, laps, gold))
    return sorted(scores, key=lambda each: each.run.score)


def keep_friends_runs(challenge: RunChallenge) -> None:
    """None replaces another, and none is a driver's. Raises OSError."""
    folder = _folder_of(challenge.track, challenge.laps)
    folder.mkdir(parents=True, exist_ok=True)
    saving.write_atomically(folder / _TRACK, text_of(challenge.track).encode())
    for run in challenge.runs:
        if _run_in(path := folder / f"{key_of(run)}.json") is None:
            files.write(path, FORMAT, KART.codec.write(run))


def friends_tracks() -> list[Path]:
    """Those that came with challenges, the latest first."""
    return saving.newest_first(folders.friends_runs().glob(f"*/{_TRACK}"))


def challenge_beside(path: Path) -> RunChallenge | None:
    """The best run that a friend has sent on one of those. None if its files are damaged."""
    with contextlib.suppress(TrackError, ValueError):
        track, laps = load_track(path), int(path.parent.name.partition("-")[2])
        runs = [each.run for each in scores_on(track, laps, None) if each.whose is Whose.FRIEND]
        return RunChallenge(track, laps, (runs[0],)) if runs else None
    return None


def key_of(run: Run) -> str:
    return hashlib.sha256(json.dumps(KART.codec.write(run.moves)).encode()).hexdigest()[:16]


def _of_drivers(track: Track, laps: int) -> Iterator[Score]:
    for profile_id, profile in profiles.everyone().items():
        if best := best_run(track, laps, profile_id):
            run = Run.of(best.story, profile.name)
            yield Score(Whose.DRIVER, profile_id, run, track, laps, best.story)


def _of_friends(track: Track, laps: int) -> Iterator[Score]:
    for path in sorted(_folder_of(track, laps).glob("*.json")):
        if path.name != _TRACK and (run := _run_in(path)):
            yield Score(Whose.FRIEND, key_of(run), run, track, laps)


def _run_in(path: Path) -> Run | None:
    with contextlib.suppress(*files.READ_ERRORS):
        run: Run = KART.codec.read(Run, files.read(path, FORMAT))
        return run
    return None


def _folder_of(track: Track, laps: int) -> Path:
    return folders.friends_runs() / f"{geometry_of(track)}-{laps}"
