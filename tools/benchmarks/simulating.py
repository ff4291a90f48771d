"""How quick the bots are, against the last release.

The tracks are generated from seeds that no bot was tuned on. Keep it so.
"""

import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.figures import report
from benchmarks.release import ROOT, command, released
from kart.track.model.pieces import Colour

_SEEDS = (2001, 2002, 2003)
_LEVELS = {"rookie": (10, 1.5), "racer": (4, 2.0), "ace": (2, 2.0)}
"""How many races on each track, and the least ratio."""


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


def _speed(old: Path, tracks: Sequence[Path]) -> Iterator[bool]:
    for level, (races, least) in _LEVELS.items():
        turns = [[_simulate(each, t, level, races) for each in (ROOT, old)] for t in tracks]
        now, then = (
            sum(flicks for _, flicks in runs) / sum(seconds for seconds, _ in runs)
            for runs in zip(*turns, strict=True)
        )
        figure = f"{now:.0f} flicks/s against {then:.0f}: {now / then:.2f}×"
        yield report(f"five {level}s", figure, f"{least:g}×", now >= least * then)


def run() -> Iterator[bool]:
    with released() as old, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tracks = [folder / f"{seed}.json" for seed in _SEEDS]
        for seed, track in zip(_SEEDS, tracks, strict=True):
            command(old, "generate", track, "--seed", seed)
        for source in (ROOT, old):
            _simulate(source, tracks[0], "rookie", 1, "--record", folder / "warming up")
        yield from _speed(old, tracks)
