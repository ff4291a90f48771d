"""Bronze, silver and gold in the time trial of any track. The bots set them."""

import contextlib
import json
import math
import statistics
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from kart import folders
from kart.career import files
from kart.career.wins import Metal
from kart.host.best_runs import geometry_of, score_of
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.match.codec import PLAIN
from kart.rules.actions import Action
from kart.rules.game import KART, RaceMatch
from kart.track.building.reversal import in_reverse
from kart.track.file.library import shipped_path
from kart.track.file.reading import listed_track
from kart.track.model.pieces import Colour
from kart.track.model.track import Track

FILE = folders.ASSETS / "career" / "medals.json"
GOLD_RUNS = FILE.with_name("gold_runs.json")
FORMAT = 1
"""Of the files that keep the medals of other tracks."""
_LEVELS, _RUNS = ("ace", "racer", "rookie"), 4
_ALLOWANCE = 1.08
"""Each medal allows this much more than its bot's mean."""
_LEAST_STEP = 1.12
"""From one medal to the next."""


@dataclass(frozen=True)
class Targets:
    name: str
    """Of a shipped track; empty for any other."""
    reverse: bool
    laps: int
    geometry: str
    gold: int
    silver: int
    bronze: int
    """The most points that earn each."""

    @property
    def key(self) -> str:
        """A medal is kept under it, and so outlasts any change to the track or the targets."""
        return self.name + " reverse" * self.reverse

    @property
    def track(self) -> Track:
        forwards = listed_track(shipped_path(self.name))
        return in_reverse(forwards) if self.reverse else forwards

    def metal_for(self, score: int) -> Metal:
        return Metal(sum(score <= most for most in (self.bronze, self.silver, self.gold)))


@cache
def all_targets() -> tuple[Targets, ...]:
    """`tools/medals.py` sets them from the bots' scores."""
    targets: tuple[Targets, ...] = PLAIN.read(tuple[Targets, ...], json.loads(FILE.read_bytes()))
    return targets


def shipped_targets(track: Track) -> Targets | None:
    """For its own number of laps."""
    geometry = geometry_of(track)
    return next((each for each in all_targets() if each.geometry == geometry), None)


def targets_for(track: Track, laps: int) -> Targets | None:
    """None until they have been set. A shipped track has them only for its own number of laps."""
    if shipped := shipped_targets(track):
        return shipped if shipped.laps == laps else None
    kept = _kept(geometry_of(track), laps)
    return kept.targets if kept else None


def gold_run_of(targets: Targets) -> tuple[Action, ...]:
    if not targets.name:
        kept = _kept(targets.geometry, targets.laps)
        return kept.gold_run if kept else ()
    moves: tuple[Action, ...] = KART.codec.read(tuple[Action, ...], _gold_runs()[targets.key])
    return moves


@dataclass(frozen=True)
class SetMedals:
    targets: Targets
    gold_run: tuple[Action, ...]
    """The ace's best."""
    rules: int = KART.rules


def set_by_the_bots(track: Track, laps: int) -> SetMedals | None:
    """It takes some seconds. None if the ace never finishes."""
    limits, gold_run = [0], None
    for level in _LEVELS:
        runs = (bots_trial(track, laps, level, seed) for seed in range(_RUNS))
        finished = sorted(
            (run for run in runs if run.state.finishers), key=lambda run: score_of(run.state)
        )
        if not (gold_run := gold_run or next(iter(finished), None)):
            return None
        par = statistics.mean([score_of(run.state) for run in finished] or [0])
        limits.append(max(round(par * _ALLOWANCE), math.ceil(limits[-1] * _LEAST_STEP)))
    assert gold_run
    moves = tuple(step.action for step in gold_run.steps if step.action is not None)
    return SetMedals(Targets("", False, laps, geometry_of(track), *limits[1:]), moves)


def set_and_keep(task: tuple[Track, int]) -> Targets | None:
    """For that track and laps, unless they are known. If they can't be kept, they still come."""
    if known := targets_for(*task):
        return known
    if medals := set_by_the_bots(*task):
        path = _path(medals.targets.geometry, medals.targets.laps)
        with contextlib.suppress(OSError):
            files.write(path, FORMAT, KART.codec.write(medals))
    return medals.targets if medals else None


def bots_trial(track: Track, laps: int, level: str, seed: int) -> RaceMatch:
    plan = Plan(track, (Seat(Colour.BLUE, level),), laps, seed, time_trial=True)
    simulate(plan, host := Host(plan))
    return host.match


def _kept(geometry: str, laps: int) -> SetMedals | None:
    """One that is damaged, or from other rules, is as good as missing: the bots set it again."""
    with contextlib.suppress(*files.READ_ERRORS):
        kept: SetMedals = KART.codec.read(SetMedals, files.read(_path(geometry, laps), FORMAT))
        own = replace(kept.targets, name="", geometry=geometry, laps=laps)
        return kept if (kept.rules, kept.targets) == (KART.rules, own) else None
    return None


def _path(geometry: str, laps: int) -> Path:
    return folders.medals() / f"{geometry}-{laps}.json"


@cache
def _gold_runs() -> dict[str, object]:
    return dict(json.loads(GOLD_RUNS.read_bytes()))
