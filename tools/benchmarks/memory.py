"""The window's memory over twenty races."""

import ctypes
import gc
import os
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import report

from benchmarks.window import window  # isort: skip


from kart.host.seats import Plan, Seat
from kart.track.file.library import SHIPPED
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour
from kart.ui.app import App
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.race.scene import RaceScene

_ROOKIES = tuple(Seat(colour, "rookie") for colour in Colour)


def _race_scene(app: App) -> RaceScene:
    assert isinstance(app.scene, RaceScene)
    return app.scene


def _megabytes() -> float:
    """Resident, on Linux."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _megabytes_in_use() -> float:
    """Without what is free but not yet given back, which swings by 15 MB from race to race."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return _megabytes()


def _memory() -> tuple[float, float]:
    """The most in twenty races, and the growth over the second ten. The first fill the caches."""
    most, in_use = 0.0, []
    with window() as (app, screens), PICTURE_THREAD.open():
        for race in range(20):
            screens.race(Plan(load_track(list(SHIPPED)[race % 5]), _ROOKIES, laps=1, seed=race))
            scene = _race_scene(app)
            while not scene.viewer.over:
                scene.table.control.zoom_by(1 if scene.viewer.state.flicks % 10 < 5 else -1)
                app.frame(0.4)
                most = max(most, _megabytes())
            if race % 10 >= 5:
                in_use.append(_megabytes_in_use())
    return most, statistics.mean(in_use[5:]) - statistics.mean(in_use[:5])


def run() -> Iterator[bool]:
    most, growth = _memory()
    yield report("most memory", f"{most:.0f} MB", "at most 260", most <= 260)
    yield report("growth over ten more races", f"{growth:+.0f} MB", "under 5", growth < 5)
