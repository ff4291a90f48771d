"""From a photo to a track: how well, how fast, and what its things and pictures cost afterwards."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.figures import report

from benchmarks.window import window  # isort: skip

import pygame
import shapely
from made_up_photo import SIZE, made_up_photo, overlap

from kart.editor.document.document import Document
from kart.editor.photos import layout
from kart.editor.photos.straightening import Marking, straightened
from kart.host import archive
from kart.host.recordings import whole_recording
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.match.lines import line_of
from kart.physics import world
from kart.processes import in_order
from kart.track.checks.errors import errors_of
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import course_of
from kart.ui.draw.caching import PICTURE_THREAD

_SEEDS = range(200, 240)
_TWELVE_MEGAPIXELS = 4320
_ROOKIES = (Seat(Colour.BLUE, "rookie"), Seat(Colour.RED, "rookie"))


def _tried(seed: int) -> tuple[list[float], bool]:
    """Each thing's overlap with what was found, and whether a rookie finishes on the road."""
    made = made_up_photo(seed, count=5 + seed % 8, checked=seed % 5 == 0)
    table = straightened(made.photo, Marking.whole(made.photo), SIZE)
    found = layout.with_a_road(layout.found_on(table), table.outline)
    areas, road = [shapely.Polygon(each) for each in found.things], found.road
    finished = road and not errors_of(road) and simulate(Plan(road, _ROOKIES, 2, seed)).finished
    return [overlap(each, areas) for each in made.things], bool(finished)


def _in_the_window() -> tuple[float, float]:
    """s from the drop to the track, with no pause between the clicks; and the longest frame."""
    with tempfile.TemporaryDirectory() as folder, window() as (app, screens):
        made_up_photo(1, _TWELVE_MEGAPIXELS).photo.save(path := Path(folder, "a.jpg"), quality=92)
        with PICTURE_THREAD.open():
            screens.editor()
            app.frame(0)
            began, clock, frames = time.perf_counter(), pygame.Clock(), []
            screens.open_file(path)
            for name in ("find", "edit"):
                while name not in app.screen.hotspots or app.screen.hotspots[name].dim:
                    app.frame(clock.tick(60) / 1000)
                    frames.append(clock.get_time() / 1000)
                app.screen.hotspots[name].action()
            scene = app.scene
            while app.scene is scene:
                frames.append(clock.tick(60) / 1000)
                ended = time.perf_counter()
                app.frame(frames[-1])
            return ended - began, max(frames)


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _flicks(track: Track) -> None:
    """From the middle of the road, at random."""
    course, dice = course_of(track), random.Random(0)
    for _ in range(250):
        middle = course.way.middle(dice.uniform(0, course.way.lap))
        pose = Pose(*middle.at, middle.heading + dice.uniform(-60, 60))
        if not any(course.in_the_way(course.layout, course.pieces["red"], pose)):
            world.simulate(course, course.layout | {"red": pose}, "red", dice.random(), 0, 0)


def _both_ways(seed: int) -> tuple[Track, Track]:
    """The track of a photo; and the same with our own things, of those masses, on a plain table."""
    made = made_up_photo(seed)
    table = straightened(made.photo, Marking.whole(made.photo), SIZE)
    track = layout.track_of(layout.with_a_road(layout.found_on(table), table.outline), table, "A")

    def mass_at(at: tuple[float, float]) -> float:
        return min(track.props, key=lambda own: abs(complex(*own.at) - complex(*at))).mass

    ours = tuple(replace(prop, mass=mass_at(prop.at)) for prop in made.props)
    return track, replace(track, props=ours, table=replace(track.table, picture=None))


def _typing(track: Track) -> float:
    document = Document.new(track)
    return sum(_seconds(partial(document.type, document.now.text + " ")) for _ in range(200))


def _listing(track: Track) -> float:
    plan = Plan(track, _ROOKIES, seed=1)
    content = b"".join(map(line_of, whole_recording(plan, plan.start())))
    with window():
        (folder := archive.new_path("").parent).mkdir(parents=True)
        for number in range(1000):
            (folder / f"{number}.jsonl").write_bytes(content)
        return _seconds(archive.unfinished)


def run() -> Iterator[bool]:
    tried = list(in_order(_tried, _SEEDS, 2))
    mean = statistics.mean(share for shares, _finished in tried for share in shares)
    yield report("outlines overlap the truth by", f"{mean:.0%}", "85%", mean >= 0.85)
    share = statistics.mean(finished for _shares, finished in tried)
    yield report("roads that pass, and a rookie finishes", f"{share:.0%}", "90%", share >= 0.9)
    seconds, longest = _in_the_window()
    figure = f"{seconds:.1f} s; the longest frame {longest:.2f} s"
    yield report("a 12-megapixel photo", figure, "5 s", seconds <= 5)
    pairs = [_both_ways(seed) for seed in _SEEDS[1:5]]
    times = [[_seconds(partial(_flicks, each)) for each in pair * 2][2:] for pair in pairs]
    ratio = sum(own for own, _ours in times) / sum(ours for _own, ours in times)
    yield report("a flick among own things, against ours", f"{ratio:.2f}", "1.5", ratio <= 1.5)
    own = pairs[0][0]
    bare = replace(own, table=replace(own.table, picture=None))
    for what, measure in (("typing", _typing), ("listing 1,000 recordings", _listing)):
        report(
            f"{what}, with the table's photo against without", f"{measure(own) / measure(bare):.2f}"
        )
