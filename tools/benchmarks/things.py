"""Tracks of things: whether the things matter, whether banks and shortcuts pay, and the cost."""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

from benchmarks.bots import JOBS, RACES, shipped_tracks
from benchmarks.figures import report
from kart.bots.drivers.levels import ACE
from kart.host import roster
from kart.host.best_runs import score_of
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.processes import in_order
from kart.rules import events
from kart.track.model.pieces import Colour
from kart.track.model.track import Edges, Track

_EASIEST = 2
_TRIALS = max(2, RACES // 5)
_WORTH_IT, _ON_SO_MANY = 0.9, 2

_NO_BANKS = replace(ACE.skill, hardest_bank=0, banks=0, gambles=0)
"""It neither plans a bounce nor tries one on the off chance."""

roster.BOTS["no banks"] = roster.entrant(replace(ACE, skill=_NO_BANKS))


def tracks_of_things() -> list[Track]:
    return [track for track in shipped_tracks() if track.route.edges is Edges.THINGS]


def counts_of(plan: Plan) -> Counter[str]:
    host, counts = Host(plan), Counter[str]()
    result = simulate(plan, host)
    for event in (event for step in host.match.steps for event in step.events):
        if isinstance(event, events.Flicked):
            hit = event.slide.hit_by(event.colour)
            counts["touching"] += any(name.startswith(("prop", "wall")) for name in hit)
    for seat in plan.seats:
        counts[f"{seat.driver} flicks"] += result.flicks_by[seat.colour]
        counts[f"{seat.driver} falls"] += result.falls_by[seat.colour]
    return counts + Counter(flicks=result.flicks)


def touching(track: Track, is_easy: bool) -> bool:
    drivers = ("racer", "rookie", "racer", "rookie")
    plans = [
        Plan(track, tuple(map(Seat, islice(cycle(Colour), seed, None), drivers)), 2, seed)
        for seed in range(_TRIALS)
    ]
    counts = sum(in_order(counts_of, plans, JOBS), Counter())
    touch, off = (
        counts["touching"] / counts["flicks"],
        counts["racer falls"] / counts["racer flicks"],
    )
    figures = f"{touch:.0%} of flicks touch a prop or a wall, {off:.1%} of racers' leave the track"
    target = "under 10%" if is_easy else "20%, under 10%"
    return report(track.name, figures, target, off < 0.1 and (is_easy or touch >= 0.2))


def trial_score(plan: Plan) -> int:
    host = Host(plan)
    simulate(plan, host)
    return score_of(host.match.state)


def mean_trial(track: Track, driver: str) -> float:
    seats = (Seat(Colour.RED, driver),)
    plans = [Plan(track, seats, seed=seed, time_trial=True) for seed in range(_TRIALS)]
    return statistics.mean(in_order(trial_score, plans, JOBS))


def what_pays() -> Iterator[bool]:
    pays = Counter[str]()
    for track in tracks_of_things():
        usual, denied = mean_trial(track, "ace"), {"banks": mean_trial(track, "no banks")}
        if track.route.branches:
            plain = replace(track, route=replace(track.route, branches=()))
            denied["shortcuts"] = mean_trial(plain, "ace")
        without = (f"{score:.1f} without {what}" for what, score in denied.items())
        report(f"{track.name}, the ace's time trial", ", ".join([f"{usual:.1f}", *without]))
        pays.update(what for what, score in denied.items() if usual <= _WORTH_IT * score)
    for what in ("banks", "shortcuts"):
        figure = f"{pays[what]} tracks"
        yield report(f"{what} save a tenth on", figure, f"{_ON_SO_MANY}", pays[what] >= _ON_SO_MANY)


def run() -> Iterator[bool]:
    for grade, track in enumerate(tracks_of_things()):
        yield touching(track, is_easy=grade < _EASIEST)
    yield from what_pays()
