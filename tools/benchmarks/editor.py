"""Frames a second while a route point is dragged, and how soon a file past a limit is refused."""

import json
import math
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.figures import percentile, report

from benchmarks.window import mouse, window  # isort: skip

import pygame

from kart.editor.document import Document
from kart.track import layouts
from kart.track.faults import TrackError
from kart.track.model import Route, RoutePoint, Track
from kart.track.reading import load_track
from kart.ui.editor.scene import EditorScene

_FRAMES = 240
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


def _frames_a_second(track: Track) -> float:
    """By the 95th percentile of a frame's time."""
    with window() as (app, screens):
        screens.editor(Document.new(track))
        scene, seconds = app.scene, []
        assert isinstance(scene, EditorScene)
        for _ in range(30):
            app.frame(1)
        point = scene.document.track.route.points[3]
        x, y = scene.state.view.camera.to_screen((point.x, point.y))
        mouse(pygame.MOUSEBUTTONDOWN, (x, y))
        for frame in range(_FRAMES):
            began = time.perf_counter()
            mouse(
                pygame.MOUSEMOTION,
                (x + 80 * math.cos(frame / 9), y + 80 * math.sin(frame / 9)),
                held=True,
            )
            app.frame(1 / 60)
            seconds.append(time.perf_counter() - began)
        assert scene.state.shown[0].route != scene.document.track.route
    return 1 / percentile(seconds, 95)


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


def run() -> Iterator[bool]:
    desk = load_track("desk")
    for what, track, least in (("desk", desk, 60), ("ten times as large", ten_times(desk), 30)):
        rate = _frames_a_second(track)
        yield report(
            f"dragging a route point, {what}",
            f"{rate:.0f} frames/s",
            f"at least {least}",
            rate >= least,
        )
    slowest = _slowest_refusal()
    yield report(
        "slowest refusal of a file past a limit", f"{slowest:.2f} s", "under 2", slowest < 2
    )
