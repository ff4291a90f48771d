"""The bots against the last release: how quick they are, and where their tokens lie.

The tracks are generated from seeds that no bot was tuned on. Keep it so.
"""

import json
import os
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.figures import report
from benchmarks.release import LATEST, ROOT, command, released
from kart.host.recordings import load_recording
from kart.rules import events
from kart.track.model.pieces import Colour

_SEEDS = (2001, 2002, 2003)
_LEVELS = {"rookie": (10, 1.5), "racer": (4, 2.0), "ace": (2, 2.0)}
"""How many races on each track, and the least ratio."""
_HALF_AS_HIGH_AGAIN = 1.5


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


def _review(old: Path, tracks: Sequence[Path], folder: Path) -> bool:
    """Of every move in a race of five rookies, which the release recorded."""
    for track in tracks:
        _simulate(old, track, "rookie", 1, "--record", folder)
    turns = [[_timed(s, "review", race)[0] for s in (ROOT, old)] for race in folder.iterdir()]
    now, then = map(statistics.mean, zip(*turns, strict=True))
    figure = f"{now:.1f} s against {then:.1f}: {now / then:.2f}"
    return report("a whole review", figure, "at most half", now <= then / 2)


def _tokens_run_over(source: Path, tracks: Sequence[Path], folder: Path) -> list[bool]:
    """For each that five racers laid, whether a rival was the first to touch it."""
    for track in tracks:
        _simulate(source, track, "racer", 10, "--jobs", os.cpu_count(), "--record", folder)
    fates: list[bool] = []
    for story in (load_recording(path).story for path in folder.iterdir()):
        laid = {}
        for event in (event for step in story.steps for event in step.events):
            if isinstance(event, events.TokenLaid):
                laid[event.token.at] = event.colour, len(fates)
                fates.append(False)
            for touch in event.slide.touches if isinstance(event, events.Flicked) else ():
                if touch.token in laid:
                    owner, number = laid.pop(touch.token)
                    fates[number] = touch.kart != owner
    return fates


def run() -> Iterator[bool]:
    with released(LATEST) as old, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tracks = [folder / f"{seed}.json" for seed in _SEEDS]
        for seed, track in zip(_SEEDS, tracks, strict=True):
            command(old, "generate", track, "--seed", seed)
        for source in (ROOT, old):
            _simulate(source, tracks[0], "rookie", 1, "--record", folder / "warming up")
        yield from _speed(old, tracks)
        yield _review(old, tracks, folder / "reviewed")
        now, then = (_tokens_run_over(s, tracks, folder / f"by {s.name}") for s in (ROOT, old))
    ratio = statistics.mean(now) / statistics.mean(then)
    figure = f"{sum(now)} of {len(now)} against {sum(then)} of {len(then)}: {ratio:.2f}×"
    yield report("racers' tokens that a rival hits", figure, "1.5×", ratio >= _HALF_AS_HIGH_AGAIN)
