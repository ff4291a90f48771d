"""Any track's medals, a retry, and what friends send."""

import contextlib
import json
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks.figures import report

from benchmarks.window import window  # isort: skip

import pygame
from PIL import Image

from kart import Flick, load_track
from kart.career import daily
from kart.career.received import received_in
from kart.career.runs import cards, codes
from kart.career.runs.run import MOST_MOVES, Run, RunChallenge, Unreadable
from kart.editor.imports.pictures import carrying
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.race.trial.scene import TrialScene

_DAYS = [date(2026, 12, 1) + timedelta(days) for days in range(5)]


def _in_the_window(day: date) -> tuple[float, float]:
    """s from the track's showing to its medals; and from the key of a retry to its first frame."""
    with window() as (app, screens), PICTURE_THREAD.open():
        screens.take_on(day)
        clock = pygame.Clock()
        while not isinstance(scene := app.scene, TrialScene):
            app.frame(0)
        began = time.perf_counter()
        while not scene.targets:
            app.frame(clock.tick(60) / 1000)
        medals = time.perf_counter() - began
        pygame.event.post(
            pygame.Event(pygame.KEYDOWN, key=pygame.K_r, mod=0, scancode=0, unicode="r")
        )
        began = time.perf_counter()
        while app.scene is scene:
            app.frame(0)
        app.frame(0)
        return medals, time.perf_counter() - began


def _slowest_refusal() -> float:
    """Of the longest run, which never finishes, among the most things; and of too much text."""
    run = Run("", 1, (Flick(1, 30, 1),) * MOST_MOVES)
    challenge, seconds = RunChallenge(load_track("games"), 99, (run,)), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "challenge.png")
        for note in (cards.note_of(challenge), json.dumps([0] * cards.LONGEST_NOTE)):
            picture = Image.new("RGB", (16, 9))
            path.write_bytes(carrying(picture, challenge.track, {cards.KEYWORD: note}))
            began = time.perf_counter()
            with contextlib.suppress(Unreadable):
                received_in(path)
            seconds.append(time.perf_counter() - began)
    for text in (codes.code_of(challenge), "KART1" * (codes.LONGEST_TEXT // 5), "KART1AAA" * 2500):
        began = time.perf_counter()
        with contextlib.suppress(Unreadable):
            codes.challenge_in_text(text)
        seconds.append(time.perf_counter() - began)
    return max(seconds)


def run() -> Iterator[bool]:
    medals, retry = map(max, zip(*map(_in_the_window, _DAYS), strict=True))
    what = f"the medals of {len(_DAYS)} daily tracks, {daily.LAPS} laps each, at the slowest"
    yield report(what, f"{medals:.1f} s", "15 s", medals <= 15)
    yield report("the slowest retry", f"{retry:.2f} s", "0.2 s", retry < 0.2)
    seconds = _slowest_refusal()
    yield report("the slowest refusal", f"{seconds:.1f} s", "2 s", seconds <= 2)
