"""Progress: following a kart along the route, laps, and the standings."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kart.physics.slide import Keyframe, Trail
from kart.rules.events import Event, Progressed
from kart.rules.state import State
from kart.track.centreline import SPACING
from kart.track.pieces import Colour
from kart.track.pose import Point


@dataclass(frozen=True, slots=True)
class Drive:
    """The part of a kart's slide that counts: until it stopped, or left the track."""

    colour: Colour
    progress: float
    end: Keyframe
    left_track: bool
    laps: tuple[tuple[int, float], ...]
    """Each lap that it completed, and when."""


def follow(state: State, colour: Colour, trail: Trail) -> Drive:
    """Progress moves in small steps, so a kart is only ever on its own stretch of the route."""
    route = state.course.centreline
    player = state.players[colour]
    progress, time, left_track = player.progress, 0.0, trail.fell
    laps: list[tuple[int, float]] = []
    for now, point in _small_steps(trail):
        station, margin = route.locate(point, progress)
        if margin < 0:
            left_track = True
            break
        lap = player.laps + len(laps) + 1
        if lap <= state.settings.laps and station >= lap * route.length:
            share = (lap * route.length - progress) / (station - progress or 1)
            laps.append((lap, time + share * (now - time)))
        progress, time = station, now
    return Drive(colour, progress, Keyframe(time, trail.pose_at(time)), left_track, tuple(laps))


def _small_steps(trail: Trail) -> Iterator[tuple[float, Point]]:
    for (began, start), (ended, end) in itertools.pairwise(trail.keyframes):
        steps = max(1, math.ceil(math.dist(start.at, end.at) / SPACING))
        for step in range(1, steps + 1):
            share = step / steps
            point = (start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
            yield began + (ended - began) * share, point


def move_on(state: State, progress: Mapping[Colour, float]) -> Iterator[Event]:
    """New progress for some karts, given in the order in which they got there.

    Of karts that are level, whoever got there first is ahead.
    """
    moved = {c: mm for c, mm in progress.items() if mm != state.players[c].progress}
    if not moved:
        return
    stayed = [c for c in state.standings if c not in moved and c not in state.finishers]
    racing = sorted([*stayed, *moved], key=lambda c: -moved.get(c, state.players[c].progress))
    yield Progressed(tuple(moved.items()), (*state.finishers, *racing))
