"""Frames a second in a drag, how soon the road follows, and how soon a bad file is refused."""

import io
import json
import math
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.bots import tracks_of_things
from benchmarks.figures import percentile, report
from benchmarks.roads import ten_times_the_things

from benchmarks.window import mouse, window  # isort: skip

import pygame
from PIL import Image

from kart.editor.document.document import Document
from kart.editor.edits.edits import Refused
from kart.editor.edits.parts import points_of
from kart.editor.imports import imports
from kart.track.building import layouts
from kart.track.file.reading import load_track
from kart.track.geometry.pose import Point
from kart.track.model.faults import TrackError
from kart.track.model.track import Route, RoutePoint, Track
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.editor.scene import EditorScene

_FRAMES, _FRAMES_A_STOP, _SETTLING_FRAMES = 480, 47, 300
_COPIES = 10


def ten_times(track: Track) -> Track:
    """Ten times the area, the route's points and its length, the props and the walls."""
    count, size = _COPIES * len(track.route.points), math.sqrt(_COPIES)
    width, height = (size * max(axis) for axis in zip(*track.table.outline, strict=True))
    turns = [math.tau * index / count for index in range(count)]
    reach = [0.32 + 0.135 * math.cos(16 * turn) for turn in turns]
    points = tuple(
        RoutePoint(width * (0.5 + r * math.sin(t)), height * (0.5 + r * math.cos(t)), None)
        for t, r in zip(turns, reach, strict=True)
    )
    shifts = [(copy % 4 * width / 4.4, copy // 4 * height / 3.1) for copy in range(_COPIES)]
    props = [replace(p, at=(p.at[0] + x, p.at[1] + y)) for x, y in shifts for p in track.props]
    walls = [
        replace(wall, points=tuple((u + x, v + y) for u, v in wall.points))
        for x, y in shifts
        for wall in track.walls
    ]
    table = replace(track.table, outline=layouts.rectangle(0, 0, width, height))
    route = Route(track.route.width, points)
    return replace(track, table=table, route=route, props=tuple(props), walls=tuple(walls))


def _drag(track: Track, start: Point) -> tuple[float, float]:
    """Frames a second, by the 95th percentile of a frame's time, and the road's longest lag.

    Frames come 60 a second. The hand circles, and stops now and then until the road is there.
    """
    with window() as (app, screens), PICTURE_THREAD.open():
        screens.editor(Document.new(track))
        scene, clock, seconds, lags = app.scene, pygame.Clock(), [], [0.0]
        assert isinstance(scene, EditorScene)
        for _ in range(_SETTLING_FRAMES):
            app.frame(clock.tick(60) / 1000)
        road, (x, y) = scene.table_pane.canvas.road, scene.state.view.camera.to_screen(start)
        mouse(pygame.MOUSEBUTTONDOWN, (x, y))
        for frame in range(1, _FRAMES + 1):
            clock.tick(60)
            began, turn = time.perf_counter(), frame / 9
            mouse(pygame.MOUSEMOTION, (x + 80 * math.cos(turn), y + 80 * math.sin(turn)), held=True)
            app.frame(1 / 60)
            seconds.append(time.perf_counter() - began)
            if road.track and frame % _FRAMES_A_STOP == 0:
                while road.track != scene.state.shown[0]:
                    app.frame(clock.tick(60) / 1000)
                lags.append(time.perf_counter() - began)
        assert scene.state.shown[0] != scene.document.track
    return 1 / percentile(seconds, 95), max(lags)


def _slowest_refused_import() -> float:
    svg, photo = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>', io.BytesIO()
    Image.new("1", (16_000, 12_500)).save(photo, "png")
    contents = {
        "vast.png": photo.getvalue(),
        "crowd.svg": svg.format('<path d="M0 0h9"/>' * 900_000).encode(),
        "long.svg": svg.format(f'<path d="M0 0{"h1v1" * 4_000_000}"/>').encode(),
        "bad at its end.svg": svg.format(f'<path d="M0 0{"q1 1 2 0" * 24_000}L"/>').encode(),
        "many.csv": b"1,2\n3,4\n" * 2_000_000,
        "bad at its end.csv": b"1,2\n3,4\n" * 9_999 + b"5,six",
    }
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, content in contents.items():
            (path := Path(folder, name)).write_bytes(content)
            began = time.perf_counter()
            try:
                imports.in_a_file(path)
            except Refused:
                slowest = max(slowest, time.perf_counter() - began)
            else:
                return math.inf
    return slowest


def _slowest_refusal() -> float:
    ring = [[i % 997, i % 991] for i in range(150_000)]
    small = {"table": {"outline": ring[:3]}, "route": {"points": ring[:3]}}
    texts = [
        " " * 50_000_000,
        "[" * 1_000_000,
        "// a comment\n" + json.dumps(small | {"route": {"points": ring}}),
        json.dumps(small | {"walls": [{"points": ring}]}),
        json.dumps(small | {"props": [{"kind": "mug", "at": at} for at in ring[:50_000]]}),
    ]
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for text in texts:
            (path := Path(folder, "large.json")).write_text(text)
            began = time.perf_counter()
            try:
                load_track(path)
            except TrackError as error:
                seconds = time.perf_counter() - began
                slowest = max(slowest, seconds if "limit" in str(error) else math.inf)
            else:
                return math.inf
    return slowest


def _drags() -> Iterator[tuple[str, Track, Point, int]]:
    """What is dragged, on which track and from where, and the least frames a second."""
    desk, among_things = load_track("desk"), tracks_of_things()
    busiest = max(among_things, key=lambda track: len(track.props))
    for name, track, least in ((desk.name, desk, 60), ("ten times as large", ten_times(desk), 30)):
        yield f"a route point, {name}", track, points_of(track.route)[3], least
    for track in dict.fromkeys([among_things[0], busiest]):
        yield f"a thing, {track.name}", track, track.props[0].at, 60
    large = ten_times_the_things(among_things[0])
    yield f"a thing, among {len(large.props)}", large, large.props[20].at, 30


def run() -> Iterator[bool]:
    for what, track, start, least in _drags():
        rate, lag = _drag(track, start)
        yield report(f"dragging {what}", f"{rate:.0f} frames/s", f"at least {least}", rate >= least)
        if lag and least == 60:
            yield report("the road catches up", f"{lag:.2f} s", "within 0.3", lag <= 0.3)
    refusals = {"a file past a limit": _slowest_refusal, "an import": _slowest_refused_import}
    for what, measure in refusals.items():
        slowest = measure()
        yield report(f"slowest refusal of {what}", f"{slowest:.2f} s", "under 2", slowest < 2)
