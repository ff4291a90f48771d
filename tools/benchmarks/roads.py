"""What a road among things costs: to work it out, and to follow a flick along it."""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from benchmarks.bots import tracks_of_things
from benchmarks.figures import report
from kart.host.race import Race
from kart.rules.actions import Flick
from kart.rules.driving import flick
from kart.rules.state import State
from kart.track.file.thing_entries import KINDS
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Colour
from kart.track.model.track import Edges, RoutePoint, Track, usual_prop
from kart.track.road.course import Course

_FLICKS, _RUNS = 60, 5


def _seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def _work_out(track: Track) -> None:
    """The whole course, with the shortest way that ranks the karts."""
    way = Course(track).way
    way.to_go(way.middle(1).at, 1, laps=1)


def ten_times_the_things(track: Track) -> Track:
    """Ten times the area and ten times the things, which line a road of the usual width."""
    scale = math.sqrt(10)
    outline = tuple((x * scale, y * scale) for x, y in track.table.outline)
    points = tuple(RoutePoint(p.x * scale, p.y * scale, None) for p in track.route.points)
    large = replace(
        track,
        table=replace(track.table, outline=outline),
        route=replace(track.route, points=points),
        props=(),
        gates=(),
    )
    way, count = Course(large).way, 10 * len(track.props) // 2
    beside = ((way.middle(way.lap * n / count), side) for n in range(count) for side in (-170, 170))
    return replace(
        large, props=tuple(usual_prop(KINDS["candle"], at.to_table((0, y))) for at, y in beside)
    )


def _flicks(track: Track) -> Callable[[], object]:
    """From the middle of the road, settled by the rules. The same ones for either kind of edge."""
    lots, start = random.Random(1), Race(track, list(Colour), seed=1).state
    course, trials = start.course, list[tuple[State, Flick]]()
    while len(trials) < _FLICKS:
        progress = lots.uniform(100, course.way.lap - 100)
        pose: Pose = course.way.middle(progress)
        if not any(course.in_the_way(start.poses, course.pieces[Colour.RED], pose)):
            red = replace(start.players[Colour.RED], progress=progress, moved=True)
            players, poses = start.players.set(Colour.RED, red), start.poses.set(Colour.RED, pose)
            action = Flick(lots.uniform(0.2, 0.8), lots.uniform(-20, 20))
            trials.append((replace(start, players=players, poses=poses), action))
    return lambda: [list(flick(state, Colour.RED, action)) for state, action in trials]


def _against_paint(track: Track) -> float:
    painted = replace(track, route=replace(track.route, edges=Edges.PAINTED))
    jobs = [_flicks(track), _flicks(painted)]
    things, paint = map(min, zip(*([*map(_seconds, jobs)] for _ in range(_RUNS)), strict=True))
    return float(things / paint)


def run() -> Iterator[bool]:
    tracks = tracks_of_things()
    times = [min(_seconds(partial(_work_out, each)) for _ in range(_RUNS)) for each in tracks]
    figure = f"{min(times):.2f} to {max(times):.2f} s"
    yield report("the road of a shipped track", figure, "0.3 s", max(times) <= 0.3)
    large = ten_times_the_things(tracks[0])
    seconds = min(_seconds(partial(_work_out, large)) for _ in range(3))
    yield report("of one ten times as large", f"{seconds:.2f} s", "3 s", seconds <= 3)
    ratios = list(map(_against_paint, tracks))
    figure = f"{min(ratios):.2f} to {max(ratios):.2f} times"
    yield report("a flick, against painted edges", figure, "1.2 times", max(ratios) <= 1.2)
