"""The size of recordings, and the time that a seek takes."""

import os
import random
import tempfile
import time
import timeit
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unittest import mock

from benchmarks.figures import report
from kart import Flick, Race, folders
from kart.host import archive
from kart.host.host import Host
from kart.host.recordings import Recording
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play, simulate_into
from kart.telling.replay import Replay
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour

_ROOKIES = tuple(Seat(colour, "rookie") for colour in Colour)
_LOG_LINES = 30
_TRACKS = ("oval", "picnic", "workbench", "shed", "games")


def run() -> Iterator[bool]:
    plan = Plan(load_track("oval"), _ROOKIES, laps=3, seed=0)
    with tempfile.TemporaryDirectory() as folder:
        for name in _TRACKS:
            path = _recorded(Path(folder), replace(plan, track=load_track(name)))
            size = path.stat().st_size / 1000
            yield report(
                f"a three-lap race of five on {name}",
                f"{size:.0f} kB",
                "under 400",
                size < 400,
            )
        for laps in (3, 30):
            path = _recorded(Path(folder), replace(plan, laps=laps))
            began = time.perf_counter()
            replay = Replay(Recording(path))
            report(
                f"opening {laps} laps, {len(replay.recording)} actions",
                f"{time.perf_counter() - began:.2f} s",
            )
            slowest = _slowest_seek(replay) * 1000
            yield report(
                "  slowest seek, with its log", f"{slowest:.1f} ms", "under 16", slowest < 16
            )
    yield _continue_among_many(plan)
    yield _copying(plan)


def _continue_among_many(plan: Plan) -> bool:
    """The worst case: the one unfinished race is the oldest."""
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, KART_HOME=home):
        folder = folders.user_recordings()
        folder.mkdir(parents=True)
        unfinished = _recorded(folder, replace(plan, laps=1))
        lines = unfinished.read_bytes().splitlines(keepends=True)
        unfinished.write_bytes(b"".join(lines[:20]))
        for number in range(999):
            (folder / f"{number}.jsonl").write_bytes(b"".join(lines))
        began = time.perf_counter()
        found = archive.latest_unfinished()
        seconds = time.perf_counter() - began
    met = found is not None and found.path == unfinished and seconds < 0.3
    return report("finding Continue among 1,000 recordings", f"{seconds:.2f} s", "under 0.3", met)


def _copying(plan: Plan) -> bool:
    """Late in a race, against the flick that a search would go on to try."""
    race = Race(plan.track, [seat.colour for seat in plan.seats], seed=plan.seed)
    for _ in bots_play(Host(plan, race.match)):
        if race.state.round > 8 and Flick in race.view(race.waiting[0]).options:
            break
    copying, trying = (
        min(timeit.repeat(work, number=20, repeat=5))
        for work in (lambda: copy(race), lambda: copy(race).play(race.waiting[0], Flick(0.4)))
    )
    share = copying / trying
    what = f"a copy of a race after {len(race.match.steps)} actions, as a share of trying a flick"
    return report(what, f"{share:.1%}", "under 10%", share < 0.1)


def _recorded(folder: Path, plan: Plan) -> Path:
    before = set(folder.iterdir())
    simulate_into(folder, plan)
    [path] = set(folder.iterdir()) - before
    return path


def _slowest_seek(replay: Replay) -> float:
    """To every action, in a random order."""
    slowest, places = 0.0, range(len(replay.recording) + 1)
    for action in random.Random(0).sample(places, len(places)):
        began = time.process_time()
        replay.seek(action)
        list(islice(replay.log(), _LOG_LINES))
        slowest = max(slowest, time.process_time() - began)
    return slowest
