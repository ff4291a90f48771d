"""`kart tracks`, with many best runs on tracks of things."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

from benchmarks.figures import report
from kart import load_track
from kart.career.medals import bots_trial
from kart.host import best_runs
from kart.host.seats import Plan, Seat
from kart.track.model.pieces import Colour

_RUNS = 100
_MOST_SECONDS = 2


def _keep_best_runs() -> None:
    """One run of three laps, on copies of its track that differ by the weight of one thing."""
    track = replace(load_track("bakery"), laps=3)
    match = bots_trial(track, 3, "racer", seed=1)
    plan = Plan(track, (Seat(Colour.BLUE, "racer"),), 3, 1, time_trial=True)
    first, *others = track.props
    for grams in range(_RUNS):
        copy = replace(track, props=(replace(first, mass=first.mass + grams), *others))
        best_runs.keep(replace(plan, track=copy), match)


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, KART_HOME=home):
        _keep_best_runs()
        began = time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "kart", "tracks"])
        seconds = time.perf_counter() - began
    yield report(
        f"kart tracks, with {_RUNS} best runs among things",
        f"{seconds:.1f} s",
        f"under {_MOST_SECONDS} s",
        seconds < _MOST_SECONDS,
    )
