"""What tracks at the format's limits cost: to check, and to a bot for its first move."""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.figures import report
from kart import Race, load_track
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import RACER
from kart.track.file.reading import read_draft
from kart.track.road.centreline import Centreline

_Data = dict[str, Any]
_TABLE = {"outline": [[0, 0], [10_000, 0], [10_000, 10_000], [0, 10_000]]}


def _ring(width: float, radius: float, count: int = 20) -> _Data:
    turns = (math.tau * index / count for index in range(count))
    points = [[5000 + radius * math.sin(turn), 5000 + radius * math.cos(turn)] for turn in turns]
    return {"laps": 1, "table": _TABLE, "route": {"width": width, "points": points}}


def _snake(width: float) -> _Data:
    """To and fro over the whole table, for 187 m."""
    rows = [[[x, 400 + 470 * row] for x in range(900, 9700, 435)] for row in range(20)]
    points = [point for row, line in enumerate(rows) for point in line[:: (-1) ** row]]
    points += [[300, y] for y in range(8800, 500, -900)]
    return {"table": _TABLE, "route": {"width": width, "points": points[5:] + points[:5]}}


def _scribble() -> _Data:
    """It crosses itself thousands of times."""
    lots = random.Random(1)
    points = [[lots.uniform(200, 1300), lots.uniform(200, 700)] for _ in range(420)]
    return {"table": _TABLE, "route": {"points": points}}


def _with_jumps(data: _Data) -> _Data:
    """A hundred ramps, each before a slot across the road."""
    route = Centreline(read_draft(json.dumps(data).encode(), Path("track")).route)
    poses = [route.pose(route.length * (index + 0.5) / 101) for index in range(100)]
    slot = [(50, -130), (80, -130), (80, 130), (50, 130)]
    holes = [[pose.to_table(corner) for corner in slot] for pose in poses]
    ramps = [{"at": pose.at, "angle": pose.heading} for pose in poses]
    return data | {"table": _TABLE | {"holes": holes}, "ramps": ramps}


def _cluttered(data: _Data) -> _Data:
    """500 props, and as many points of wall as the holes leave, between the snake's lanes."""
    props = [
        {"kind": "pencil", "at": [1100 + 300 * column, 660 + 470 * row]}
        for row in range(19)
        for column in range(27)
    ]
    walls = [
        {"points": [[1000 + 35 * step, 590 + 470 * row + step % 2 * 20] for step in range(235)]}
        for row in range(19)
    ]
    return data | {"props": props[:500], "walls": walls}


def _cases() -> dict[str, _Data]:
    return {
        "a lap of 187 m": _snake(220),
        "the same, 10 m wide": _snake(10_000),
        "100 ramps": _with_jumps(_ring(220, 4600, 60)),
        "a scribble": _scribble(),
        "every limit at once": _cluttered(_with_jumps(_snake(220))),
        "every limit at once, 10 m wide": _cluttered(_with_jumps(_snake(10_000))),
    }


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "track.json")
        for name, data in _cases().items():
            path.write_text(json.dumps(data), "utf-8")
            seconds, megabytes = min(_check(path) for _ in range(3))
            figure, met = f"{seconds:.2f} s, {megabytes:.0f} MB", seconds <= 2 and megabytes <= 500
            yield report(f"`kart check` on {name}", figure, "2 s and 500 MB", met)
        path.write_text(json.dumps(_ring(3000, 3400)), "utf-8")
        view = Race(load_track(path), ["red"], time_trial=True).view("red")
    began = time.process_time()
    Driver(RACER).choose(view)
    seconds = time.process_time() - began
    yield report("a racer's first move, on a road 3 m wide", f"{seconds:.1f} s", "3", seconds <= 3)


def _check(path: Path) -> tuple[float, float]:
    """The whole command, from its start. Its memory is known on Linux."""
    command = [sys.executable, "-m", "kart", "check", str(path)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as check:
        peak = os.wait4(check.pid, 0)[2].ru_maxrss if sys.platform == "linux" else 0
    return time.perf_counter() - began, peak / 1000
