"""The game in a real window, under Xvfb, driven by a real pointer."""

import subprocess
import sys
import time

import pytest

WATCHED_GAME = """
import sys
from kart.cli import main
from kart.ui.app import App

def frame(app, seconds, frame=App.frame):
    frame(app, seconds)
    scene = app.scene
    if scene.viewer.mover and not scene.table.control.moving:
        kart = scene.viewer.state.poses["red"]
        spots = app.screen.hotspots
        card = app.screen.pixels(spots["card:5"].box).center if "card:5" in spots else (0, 0)
        x, y = scene.table.control.camera.to_screen(kart.at)
        print(*card, round(x), round(y), round(kart.x), flush=True)

App.frame = frame
sys.exit(main(["play", "oval", "--players", "red=human"]))
"""
"""The whole game, which also prints where the 5 and the kart are whenever it waits."""


def first_report(game, wanted):
    deadline = time.monotonic() + 60
    for line in game.stdout:
        numbers = [int(word) for word in line.split()]
        if wanted(*numbers):
            return numbers
        assert time.monotonic() < deadline, numbers
    pytest.fail("the game ended")


def test_a_drag_by_xdotool_moves_the_kart(display):
    def xdotool(words):
        command = ["xdotool", *words.split()]
        return subprocess.check_output(command, env=display, text=True, timeout=60)

    command = [sys.executable, "-c", WATCHED_GAME]
    with subprocess.Popen(command, env=display, stdout=subprocess.PIPE) as game:
        try:
            x, y, *_ = first_report(game, lambda card, *_: card)
            window = xdotool(f"search --sync --onlyvisible --pid {game.pid}").split()[0]
            move = f"mousemove --window {window}"
            xdotool(f"{move} {x} {y} sleep 0.2 click 1")
            *_, x, y, start = first_report(game, lambda card, *_: not card)
            xdotool(f"{move} {x} {y} sleep 0.2 mousedown 1 {move} {x - 70} {y} sleep 0.2 mouseup 1")
            *_, end = first_report(game, lambda *numbers: numbers[-1] != start)
            assert 200 < end - start < 450
        finally:
            game.terminate()
