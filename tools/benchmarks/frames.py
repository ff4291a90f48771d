"""The window: the time that a frame takes, its start, and what it uses when idle."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import percentile, report
from benchmarks.release import ROOT

from benchmarks.window import FULL_HD, window  # isort: skip

import pygame

from kart.host.seats import HUMAN, Plan, Seat
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour
from kart.ui.draw.caching import PICTURE_THREAD

_ROOKIES = tuple(Seat(colour, "rookie") for colour in Colour)
_FRAMES = 500
TRACKS = ("picnic", "library", "games")
RUNS = 3
"""The middling one counts, since the machine's speed changes between two runs."""
_ULTRA_HD = (3840, 2160)
_FIRST_SCREEN = """
import os, sys
from kart.cli import main
from kart.ui.app import App
frame = App.frame
App.frame = lambda app, seconds: (frame(app, seconds), os._exit(0))
main([])
"""


class Frames(NamedTuple):
    median: float
    """ms."""
    slow: float
    """ms, the 99th percentile."""
    megabytes: float
    """The most memory."""


def with_a_moving_camera(source: Path, name: str, size: tuple[int, int] = FULL_HD) -> Frames:
    script = Path(__file__).with_name("moving_camera.py")
    with tempfile.TemporaryDirectory() as home:
        variables = os.environ | {"KART_HOME": home, "PYTHONPATH": str(source)}
        line = [sys.executable, "-P", *map(str, (script, name, *size, _FRAMES))]
        times, megabytes = json.loads(subprocess.check_output(line, cwd=source, env=variables))
    return Frames(percentile(times, 50), percentile(times, 99), megabytes)


def _frames() -> Iterator[bool]:
    for name in TRACKS:
        runs = [with_a_moving_camera(ROOT, name) for _ in range(RUNS)]
        middling = sorted(runs, key=lambda run: run.slow)[RUNS // 2]
        figure = f"median {middling.median:.1f} ms, 99% in {middling.slow:.1f} ms"
        report(f"a frame on {name}", f"{figure}, {middling.megabytes:.0f} MB")
    slow = with_a_moving_camera(ROOT, "library", _ULTRA_HD).slow
    yield report("99% of frames at 4K", f"{slow:.1f} ms", "33 ms", slow <= 1000 / 30)


def _first_screen() -> float:
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", _FIRST_SCREEN], env=os.environ | {"KART_HOME": home}, check=True
        )
        return time.perf_counter() - began


def _idle_share() -> float:
    with window() as (app, screens), PICTURE_THREAD.open():
        screens.race(Plan(load_track("oval"), (Seat(Colour.BLUE, HUMAN), *_ROOKIES[1:])))
        clock = pygame.Clock()
        for _ in range(2):
            began, used = time.perf_counter(), time.process_time()
            for _ in range(240):
                app.frame(clock.tick(60) / 1000)
        return (time.process_time() - used) / (time.perf_counter() - began)


def run() -> Iterator[bool]:
    start = sorted(_first_screen() for _ in range(5))[2]
    yield report("first screen, median of five", f"{start:.2f} s", "within 1.5", start <= 1.5)
    yield from _frames()
    idle = _idle_share()
    yield report("waiting for a player", f"{idle:.1%} of a core", "under 10%", idle < 0.1)
