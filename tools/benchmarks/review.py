"""Whether the review finds a blunder, and comes soon enough."""

import itertools
import math
import os
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import report
from benchmarks.window import window
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play, simulate, simulate_into
from kart.processes import in_order
from kart.review.verdicts import judge, moves_of
from kart.rules import events
from kart.rules.actions import Flick
from kart.rules.driving import CONE
from kart.rules.game import RaceMatch
from kart.track.file.library import SHIPPED, shipped_path
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.replay.scene import ReplayScene

_JOBS = os.cpu_count() or 1
_PLANTED, _FOUND = 50, 48
_TRIES = 200
_TIMED = ("oval", "picnic", "workbench", "shed", "games")
_FIRST, _WHOLE = 2, 15


def run() -> Iterator[bool]:
    yield from planted()
    yield from timed()


def _plan(seed: int, drivers: tuple[str, ...], laps: int) -> Plan:
    track = load_track(shipped_path(list(SHIPPED)[seed % len(SHIPPED)]))
    return Plan(track, tuple(map(Seat, Colour, drivers)), laps, seed)


def planted() -> Iterator[bool]:
    trials = list(in_order(_place_of_a_wild_flick, range(_PLANTED), _JOBS))
    others = sorted(place for place, _ in trials if place != 1)
    found, off = _PLANTED - len(others), [place for place, left in trials if left]
    figure = f"{found} of {_PLANTED}, and {off.count(1)} of the {len(off)} that left the track"
    figure += f"; the other places: {others}"
    yield report("a wild flick is the costliest", figure, f"at least {_FOUND}", found >= _FOUND)


def _place_of_a_wild_flick(seed: int) -> tuple[int, bool]:
    """Among the ace's moves, by loss; and whether it left the track.

    The ace races a rookie for two laps, with its usual hand.
    """
    plan, lots = _plan(seed, ("ace", "rookie"), 2), random.Random(seed)
    host, ace, skipped = Host(plan), plan.seats[0].colour, lots.randrange(6)
    steps = host.match.steps
    flicks = (
        _ for _ in bots_play(host) if (steps[-1].player, type(steps[-1].action)) == (ace, Flick)
    )
    wild = (_gone_wild(host.match, ace, lots) for _ in itertools.islice(flicks, skipped, None))
    match = next(filter(None, wild))
    number, left = len(match.steps), _left_the_track(match, ace)
    simulate(plan, Host(plan, match))
    losses = {verdict.number: verdict.loss for verdict in map(judge, moves_of(match, ace))}
    return sum(loss >= losses[number] for loss in losses.values()), left


def _gone_wild(match: RaceMatch, colour: Colour, lots: random.Random) -> RaceMatch | None:
    """In place of its last flick, a hard one in any direction that leaves the track or
    gains no ground. On some tracks the things keep every kart in.
    """
    for _ in range(_TRIES):
        twin = match.up_to(len(match.steps) - 1)
        flick = Flick(lots.uniform(0.7, 1), lots.uniform(-CONE, CONE), lots.uniform(-1, 1))
        twin.play(colour, flick)
        before, after = (state.players[colour].progress for state in twin.states[-2:])
        if _left_the_track(twin, colour) or after <= before:
            return twin
    return None


def _left_the_track(match: RaceMatch, colour: Colour) -> bool:
    happened = match.steps[-1].events
    return any(isinstance(e, events.LeftTrack) and e.colour == colour for e in happened)


def timed() -> Iterator[bool]:
    for name in _TIMED:
        with tempfile.TemporaryDirectory() as folder:
            seats = tuple(Seat(colour, "rookie") for colour in Colour)
            simulate_into(Path(folder), Plan(load_track(shipped_path(name)), seats, 3, seed=0))
            first, costly, whole = _seconds_in_the_viewer(next(Path(folder).iterdir()))
        yield report(
            f"the winner's review on {name}",
            f"a finding in {first:.1f} s, a costly move in {costly:.1f} s, all in {whole:.1f} s",
            f"a finding in {_FIRST} s, all in {_WHOLE} s",
            first <= _FIRST and whole <= _WHOLE,
        )


def _seconds_in_the_viewer(path: Path) -> tuple[float, float, float]:
    """From the click. The worker is a new process, which has nothing at hand."""
    with window((1280, 720)) as (app, screens), PICTURE_THREAD.open():
        screens.watch(path)
        app.frame(0)
        began, scene = time.perf_counter(), app.scene
        assert isinstance(scene, ReplayScene)
        app.screen.hotspots["review"].action()
        app.tell("")  # No event came, so the window must be told to draw.
        app.frame(0)
        assert scene.reviewing
        app.screen.hotspots[f"review:{scene.replay.recording.story.state.standings[0]}"].action()
        pane, first, costly = scene.reviewing.pane, math.inf, math.inf
        while pane.review.next_move:
            time.sleep(1 / 60)
            app.frame(1 / 60)
            now = time.perf_counter() - began
            first = min(first, now) if pane.findings else first
            costly = min(costly, now) if any(each.points for each in pane.findings) else costly
        return first, costly, time.perf_counter() - began
