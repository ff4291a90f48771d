"""Progress: following a kart along the route, laps, and the standings."""

import bisect
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import shapely

from kart.physics.slide import Keyframe, Trail
from kart.rules.events import Event, Progressed
from kart.rules.state import Path, State
from kart.track.geometry.pose import Point
from kart.track.model.pieces import KART_LENGTH, Colour

SPACING = 5.0
"""mm between two looks at a sliding kart. At 29 one skipped a hairpin's gap."""
_PATH_DETAIL = 0.3
_AT_THE_FOOT = KART_LENGTH / 2 + 1
"""mm from a ramp's foot to the centre of a kart that stands before it."""

Arrivals = Mapping[Colour, tuple[Point, float]]
"""Where some karts get to, and their progress there."""


@dataclass(frozen=True, slots=True)
class Drive:
    """The part of a kart's slide that counts: until it stopped, or left the track."""

    colour: Colour
    keyframes: tuple[Keyframe, ...]
    progresses: tuple[tuple[float, float], ...]
    """Times, and the progress at each."""
    progress: float
    back_to: Point | None
    """If it left the track: that place, or the foot of the ramp after a failed jump."""
    laps: tuple[tuple[int, float], ...]
    """Each lap that it completed, and when."""

    @property
    def end(self) -> Keyframe:
        return self.keyframes[-1]

    @property
    def path(self) -> Path:
        line = shapely.linestrings([frame.pose.at for frame in self.keyframes])
        corners = shapely.get_coordinates(shapely.simplify(line, _PATH_DETAIL)).tolist()
        return tuple((round(x, 2), round(y, 2)) for x, y in corners)

    def progress_at(self, time: float) -> float:
        return self.progresses[max(0, bisect.bisect(self.progresses, (time,)) - 1)][1]


def follow(state: State, colour: Colour, trail: Trail, spacing: float = SPACING) -> Drive:
    """Progress moves in small steps, so a kart is only ever on its own stretch of the route.

    A wider spacing is quicker and rougher, for a bot's guesses.
    """
    player, steps = state.players[colour], list(_small_steps(trail, spacing))
    fixes = state.course.way.follow([point for _now, point in steps], player.progress)
    progresses, left_track = [(0.0, player.progress)], trail.fell
    for (now, _point), (reached, margin) in zip(steps, fixes, strict=True):
        if margin < 0 and not any(flight.start <= now < flight.end for flight in trail.flights):
            left_track = True
            if any(now == flight.end for flight in trail.flights):
                progresses.append((now, progresses[-1][1]))
            break
        progresses.append((now, reached))
    time, progress = progresses[-1]
    end = Keyframe(time, trail.pose_at(time))
    keyframes = (trail.keyframes[0], *(f for f in trail.keyframes[1:] if f.time < time), end)
    laps = tuple(_laps(state, player.laps, progresses))
    drive = Drive(colour, keyframes, tuple(progresses), progress, None, laps)
    return _left_the_track(state, drive, trail) if left_track else drive


def _left_the_track(state: State, drive: Drive, trail: Trail) -> Drive:
    ground, (time, pose, *_) = state.course.ground, drive.end
    failed = next((flight for flight in trail.flights if flight.end == time), None)
    slope = ground.slopes[failed.ramp] if failed else ground.slope_at(pose.at)
    if slope is None:
        return replace(drive, back_to=pose.at)
    foot = slope.foot.to_table((-_AT_THE_FOOT, 0))
    on_the_ramp = drive.progress_at(failed.start if failed else time)
    progress = state.course.way.locate(foot, on_the_ramp).progress
    return replace(drive, back_to=foot, progress=progress)


def _laps(
    state: State, done: int, progresses: list[tuple[float, float]]
) -> Iterator[tuple[int, float]]:
    """A lap is complete when progress first reaches that many lengths of the route."""
    lap = state.course.way.lap
    for (began, start), (ended, end) in itertools.pairwise(progresses):
        if end >= (line := (done + 1) * lap) and done < state.settings.laps:
            done += 1
            yield done, began + (ended - began) * (line - start) / (end - start or 1)


def _small_steps(trail: Trail, spacing: float) -> Iterator[tuple[float, Point]]:
    began, start, *_ = trail.keyframes[0]
    never_skipped = {trail.end.time, *(flight.end for flight in trail.flights)}
    x, y = start.at
    for ended, end, _height, _ease in trail.keyframes[1:]:
        right, down = end.x - x, end.y - y
        distance = math.hypot(right, down)
        if distance < (spacing - SPACING) / 2 and ended not in never_skipped:
            continue
        steps = math.ceil(distance / spacing)
        for step in range(1, steps):
            share = step / steps
            yield began + (ended - began) * share, (x + right * share, y + down * share)
        began, x, y = ended, end.x, end.y
        yield ended, (x, y)


def position(state: State, colour: Colour, places: Arrivals) -> float:
    """mm by which karts are ranked: for its place among those, or else for where it stands."""
    at, progress = places.get(colour) or (state.poses[colour].at, state.players[colour].progress)
    return progress + state.course.way.lead(at, progress)


def move_on(state: State, places: Arrivals) -> Iterator[Event]:
    """New places and progress for some karts, given in the order in which they got there.

    Whoever has less to go, by their own branch, is ahead; of those who are level, the first there.
    """
    moved = {c: place for c, place in places.items() if place[1] != state.players[c].progress}
    if not moved:
        return
    stayed = [c for c in state.standings if c not in moved and c not in state.finishers]
    ranked = sorted([*stayed, *moved], key=lambda colour: -position(state, colour, moved))
    standings = (*state.finishers, *ranked)
    progress = tuple((colour, mm) for colour, (_at, mm) in moved.items())
    yield Progressed(progress, () if standings == state.standings else standings)
