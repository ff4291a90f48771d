"""How quick the bots are.

The tracks are generated from seeds that no bot was tuned on. Keep it so.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import report
from benchmarks.release import ROOT, command, released
from kart.track.model.pieces import Colour

_SEEDS = (2001, 2002, 2003)
_RACES = {"rookie": 10, "racer": 4, "ace": 2}
"""On each track."""


def _timed(source: Path, *words: object) -> tuple[float, str]:
    """The processor seconds of the whole command, and what it printed."""
    before, printed, after = os.times(), command(source, *words), os.times()
    seconds = after.children_user + after.children_system
    return seconds - before.children_user - before.children_system, printed


def _simulate(
    source: Path, track: Path, level: str, races: int, *more: object
) -> tuple[float, int]:
    players = ",".join(f"{colour}={level}" for colour in Colour)
    flags = ("--races", races, "--laps", 2, "--players", players, "--json", *more)
    seconds, printed = _timed(source, "simulate", track, *flags)
    return seconds, sum(json.loads(line)["flicks"] for line in printed.splitlines())


def flicks_a_second(*sources: Path) -> Iterator[tuple[str, list[float]]]:
    """For each level, the speed of each version. They take turns, as the machine's speed varies."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tracks = [folder / f"{seed}.json" for seed in _SEEDS]
        with released() as old:
            for seed, track in zip(_SEEDS, tracks, strict=True):
                command(old, "generate", track, "--seed", seed)
        for source in sources:
            _simulate(source, tracks[0], "rookie", 1, "--record", folder / "warming up")
        for level, races in _RACES.items():
            turns = [[_simulate(each, t, level, races) for each in sources] for t in tracks]
            speeds = [
                sum(flicks for _, flicks in runs) / sum(seconds for seconds, _ in runs)
                for runs in zip(*turns, strict=True)
            ]
            yield level, speeds


def run() -> list[bool]:
    """The targets are ratios, in `against_release`."""
    for level, [speed] in flicks_a_second(ROOT):
        report(f"five {level}s", f"{speed:.0f} flicks/s")
    return []
