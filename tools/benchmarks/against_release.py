"""The bots' speed and the window's frames, against the latest release in the same run."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import report
from benchmarks.frames import RUNS, TRACKS, with_a_moving_camera
from benchmarks.release import ROOT, released
from benchmarks.simulating import flicks_a_second

_LEAST_RATIOS = {"rookie": 1.5, "racer": 2.0, "ace": 2.0}


def _bots(old: Path) -> Iterator[bool]:
    for level, (now, then) in flicks_a_second(ROOT, old):
        least = _LEAST_RATIOS[level]
        figure = f"{now:.0f} flicks/s against {then:.0f}: {now / then:.2f}×"
        yield report(f"five {level}s", figure, f"{least:g}×", now >= least * then)


def _frames(old: Path) -> Iterator[bool]:
    for name in TRACKS:
        pairs = [[with_a_moving_camera(each, name) for each in (old, ROOT)] for _ in range(RUNS)]
        then, now = sorted(pairs, key=lambda pair: pair[1].slow / pair[0].slow)[RUNS // 2]
        report(f"a frame on {name}, the median", f"{now.median:.1f} ms against {then.median:.1f}")
        figure = f"{now.slow:.1f} ms against {then.slow:.1f}: {now.slow / then.slow:.2f}"
        yield report("  99% of frames", figure, "at most 0.7", now.slow <= 0.7 * then.slow)
        figure = f"{now.megabytes:.0f} MB against {then.megabytes:.0f}"
        yield report("  most memory", figure, "no more", now.megabytes <= then.megabytes)


def run() -> Iterator[bool]:
    with released() as old:
        yield from _bots(old)
        yield from _frames(old)
