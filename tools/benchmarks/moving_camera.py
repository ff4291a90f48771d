"""Time the frames of a race in which the camera moves. `against_release` runs this on two
versions of the game, so it uses only what both have.

Usage: python moving_camera.py TRACK WIDTH HEIGHT FRAMES. It prints JSON.
"""

import gc
import json
import sys
import time
from pathlib import Path

import pygame

from kart import load_track
from kart.host.seats import Plan, Seat
from kart.ui.app import App
from kart.ui.display import open_window
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.race.scene import RaceScene
from kart.ui.screens import Screens

_CLOSE = 0.8 / 720
"""Pixels a millimetre, for each pixel of the window's height, from which the view is close."""
_COLOURS = ("blue", "green", "orange", "black", "red")


def _times(name: str, size: tuple[int, int], frames: int) -> list[float]:
    app, clock = App(open_window()), pygame.Clock()
    app.window.size = size
    seats = tuple(Seat(colour, "rookie") for colour in _COLOURS)  # type: ignore[arg-type]
    Screens(app).race(Plan(load_track(name), seats, seed=1))
    scene = app.scene
    assert isinstance(scene, RaceScene)
    control = scene.table.control
    times: list[float] = []
    while scene.viewer.state.flicks == 0 or control.camera.scale < _CLOSE * size[1]:
        app.frame(clock.tick(60) / 100)
        if control.camera.scale < _CLOSE * size[1] and not control.moving:
            control.zoom_by(1)
    gc.freeze()  # As App.run does.
    while len(times) < frames and app.running and not scene.viewer.over:
        clock.tick(60)
        began, before = time.perf_counter(), control.camera
        app.frame(1 / 60)
        if control.camera != before:
            times.append(1000 * (time.perf_counter() - began))
    app.show(None)
    return times


def _most_megabytes() -> float:
    """On Linux. `getrusage` would count the process that started this one too."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1000


if __name__ == "__main__":
    width, height, count = map(int, sys.argv[2:])
    with PICTURE_THREAD.open():
        milliseconds = _times(sys.argv[1], (width, height), count)
    print(json.dumps([milliseconds, _most_megabytes()]))
