import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from kart.cli import main

ROOT = Path(__file__).parents[2]
SMALL_TRACK = {
    "table": {"outline": [[0, 0], [1200, 0], [1200, 750], [0, 750]]},
    "route": {
        "points": [
            [600, 610],
            [950, 590],
            [1060, 375],
            [950, 160],
            [250, 160],
            [140, 375],
            [250, 590],
        ]
    },
}


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def complaint(self, status):
        """The one line of a command that failed with that status, and printed nothing else."""
        assert (self.status, self.out) == (status, ""), self.err
        (line,) = self.err.splitlines()
        assert line.startswith("kart: ")
        return line

    def races(self):
        assert (self.status, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def plain_wide_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def own_track(home):
    """Saves a track in the user's folder: a small one with those keys added, or just that text."""

    def save(stem, text=None, /, **keys):
        path = home / "tracks" / f"{stem}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text or json.dumps(SMALL_TRACK | keys), "utf-8")
        return path

    return save


@pytest.fixture
def kart(capfd):
    """Runs a command line in this process."""

    def run(line, *more):
        return Outcome(main([*line.split(), *map(str, more)]), *capfd.readouterr())

    return run


@pytest.fixture
def kart_process():
    """Runs a command line as `python -m kart`, with more variables in its environment."""

    def run(line, stdout=subprocess.PIPE, cwd=ROOT, **variables):
        done = subprocess.run(
            [sys.executable, "-m", "kart", *line.split()],
            cwd=cwd,
            env=os.environ | variables,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=120,
        )
        return Outcome(done.returncode, done.stdout or "", done.stderr)

    return run
