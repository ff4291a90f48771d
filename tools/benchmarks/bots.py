"""How strong the bots are, how safe and how quick."""

import itertools
import os
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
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

RACES = int(os.environ.get("KART_BENCH_RACES", "100"))
PAIRINGS = (("ace", "rookie", 0.9), ("ace", "racer", 0.7), ("racer", "rookie", 0.7))
"""The stronger, the weaker, and the least share of wins."""
_FAR = 0.2
"""By how much one track's share may fall short of those."""
JOBS = os.cpu_count() or 1
_GENERATED = (1000, 1001)
_UNSEEN = Path(__file__).parent / "unseen"
"""These were never used to tune the bots. Keep it so."""


def shipped_tracks() -> list[Track]:
    return [load_track(shipped_path(name)) for name in SHIPPED]


def _duels(track: Track, stronger: str, weaker: str, first: int) -> list[Plan]:
    """As `kart simulate --rotate` races them, two races for each pair of colours in turn."""
    pairs = itertools.islice(itertools.cycle(itertools.permutations(Colour, 2)), first, None)
    return [
        nth_race(Plan(track, tuple(map(Seat, colours, (stronger, weaker))), 2, 2 * n), turn, True)
        for n, colours in zip(range(RACES // 2), pairs, strict=False)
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


def contest(track: Track, number: int) -> tuple[list[float], bool]:
    """The stronger's share of the wins in each pairing, and whether the track is well driven."""
    first = number * RACES // 2
    plans = [plan for strong, weak, _ in PAIRINGS for plan in _duels(track, strong, weak, first)]
    outcomes = list(in_order(_timed, plans, JOBS))
    wins: Counter[frozenset[str]] = Counter()
    flicks = falls = 0
    for result, _ in outcomes:
        colours = {driver: colour for colour, driver in result.drivers.items()}
        wins[frozenset(colours)] += colours.get("ace", colours.get("racer")) in result.winners
        if ace := colours.get("ace"):
            flicks, falls = flicks + result.flicks_by[ace], falls + result.falls_by[ace]
    shares = [wins[frozenset(drivers)] / RACES for *drivers, _ in PAIRINGS]
    finished = sum(result.finished for result, _ in outcomes)
    slowest = percentile([each for _, some in outcomes for each in some], 95)
    figures = [
        *(f"{a} beats {b} {share:.0%}" for (a, b, _), share in zip(PAIRINGS, shares, strict=True)),
        f"{finished} of {len(plans)} finish, ace off {falls / flicks:.1%}, p95 {slowest:.3f} s",
    ]
    met = all(share >= least - _FAR for share, (*_, least) in zip(shares, PAIRINGS, strict=True))
    met &= finished == len(plans) and falls < 0.03 * flicks and slowest < 0.3
    target = f"at most {_FAR:.0%} under the targets, all, under 3%, under 0.3 s"
    return shares, report(track.name, ", ".join(figures), target, met)


def run() -> Iterator[bool]:
    tracks = [*shipped_tracks(), *map(load_track, sorted(_UNSEEN.glob("*.json")))]
    tracks += (replace(generate(n, Edges.PAINTED), name=f"generated, seed {n}") for n in _GENERATED)
    shares, met = zip(*map(contest, tracks, itertools.count()), strict=True)
    yield from met
    for (strong, weak, least), each in zip(PAIRINGS, zip(*shares, strict=True), strict=True):
        share, name = statistics.mean(each), f"{strong} beats {weak}, on all tracks"
        yield report(name, f"{share:.0%}", f"{least:.0%}", share >= least)
