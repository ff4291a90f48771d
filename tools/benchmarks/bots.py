"""How strong the bots are, how safe and how quick."""

import itertools
import os
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import percentile, report
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import Result, bots_play, nth_race, simulate
from kart.processes import in_order
from kart.track.building.generator import generate
from kart.track.file.library import SHIPPED, shipped_path
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour
from kart.track.model.track import Edges, Track

_RACES = 4
"""For each pairing, on each track."""
PAIRINGS = (("ace", "rookie", 0.9), ("ace", "racer", 0.7), ("racer", "rookie", 0.7))
"""The stronger, the weaker, and the least share of wins."""
JOBS = os.cpu_count() or 1
_GENERATED = (1000, 1001)
_UNSEEN = Path(__file__).parent / "unseen"
"""These were never used to tune the bots. Keep it so."""


def shipped_tracks() -> list[Track]:
    return [load_track(shipped_path(name)) for name in SHIPPED]


def tracks_of_things() -> list[Track]:
    return [track for track in shipped_tracks() if track.route.edges is Edges.THINGS]


def _duels(track: Track, stronger: str, weaker: str, first: int) -> list[Plan]:
    """As `kart simulate --rotate` races them, two races for each pair of colours in turn."""
    pairs = itertools.islice(itertools.cycle(itertools.permutations(Colour, 2)), first, None)
    return [
        nth_race(Plan(track, tuple(map(Seat, colours, (stronger, weaker))), 2, 2 * n), turn, True)
        for n, colours in zip(range(_RACES // 2), pairs, strict=False)
        for turn in (0, 1)
    ]


def _timed(plan: Plan) -> tuple[Result, list[float]]:
    """With the seconds of each decision that an ace made while driving."""
    host, seconds = Host(plan), []
    aces = {seat.colour for seat in plan.seats if seat.driver == "ace"}
    turns = bots_play(host)
    while (state := host.match.state).waiting:
        driving, began = state.active in aces and not state.prompt, time.process_time()
        if next(turns, False) is False:
            break
        if driving:
            seconds.append(time.process_time() - began)
    return simulate(plan, host), seconds


def run() -> Iterator[bool]:
    tracks = [*shipped_tracks(), *map(load_track, sorted(_UNSEEN.glob("*.json")))]
    tracks += (generate(seed, Edges.PAINTED) for seed in _GENERATED)
    plans = [
        plan
        for number, track in enumerate(tracks)
        for stronger, weaker, _least in PAIRINGS
        for plan in _duels(track, stronger, weaker, number * _RACES // 2)
    ]
    results, decisions = zip(*in_order(_timed, plans, JOBS), strict=True)
    wins: Counter[frozenset[str]] = Counter()
    flicks = falls = 0
    for result in results:
        colours = {driver: colour for colour, driver in result.drivers.items()}
        wins[frozenset(colours)] += colours.get("ace", colours.get("racer")) in result.winners
        if ace := colours.get("ace"):
            flicks, falls = flicks + result.flicks_by[ace], falls + result.falls_by[ace]
    races = _RACES * len(tracks)
    for stronger, weaker, least in PAIRINGS:
        share = wins[frozenset((stronger, weaker))] / races
        what = f"{stronger} beats {weaker}, of {races}"
        yield report(what, f"{share:.0%}", f"{least:.0%}", share >= least)
    finished = sum(result.finished for result in results)
    yield report("races that finish", f"{finished} of {len(plans)}", "all", finished == len(plans))
    off = falls / flicks
    yield report("the ace's flicks that leave the track", f"{off:.1%}", "under 3%", off < 0.03)
    slow = percentile([*itertools.chain.from_iterable(decisions)], 95)
    yield report("95% of its decisions", f"{slow:.3f} s", "under 0.3", slow < 0.3)
