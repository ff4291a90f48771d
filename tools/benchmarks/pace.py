"""For how long a bot's flick is shown in a real window, against the last release.

It needs git and Xvfb. Both versions race the same rookies, and are timed by their recordings.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import report
from benchmarks.release import ROOT, released

_FLICKS, _PATIENCE = 40, 300
_RACE = ("play", "oval", "--players", "blue=rookie,green=rookie,red=rookie", "--seed", "1")


def _seconds_a_flick(source: Path, display: str) -> float:
    """From when a flick is written until the next action of the same turn is."""
    with tempfile.TemporaryDirectory() as home:
        variables = {"KART_HOME": home, "DISPLAY": display, "PYTHONPATH": str(source)}
        variables |= {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
        command = [sys.executable, "-m", "kart", *_RACE]
        with subprocess.Popen(command, cwd=source, env=os.environ | variables) as game:
            try:
                return statistics.mean(_flick_times(Path(home, "recordings")))
            finally:
                game.kill()


def _flick_times(folder: Path) -> list[float]:
    seconds: list[float] = []
    read, flick, deadline = 1, ("", 0.0), time.monotonic() + _PATIENCE
    while len(seconds) < _FLICKS:
        if (now := time.monotonic()) > deadline:
            raise TimeoutError("the bots did not flick")
        lines = [line for path in folder.glob("*.jsonl") for line in path.read_bytes().split(b"\n")]
        for entry in map(json.loads, lines[read:-1]):
            seconds += [now - flick[1]] * (entry["player"] == flick[0])
            flick = (entry["player"] * (entry["action"]["type"] == "flick"), now)
            read += 1
        time.sleep(0.01)
    return seconds


def run() -> Iterator[bool]:
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x800x24",
    ]
    with (
        released() as source,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            assert server.stdout
            display = f":{int(server.stdout.readline())}"
            then, now = (_seconds_a_flick(each, display) for each in (source, ROOT))
        finally:
            server.terminate()
    figure = f"{now:.2f} s against {then:.2f} s: {now / then:.2f}"
    yield report("a bot's flick, against the release", figure, "at most 0.55", now / then <= 0.55)
