"""Wins among five aces, by colour, seat and starting place."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.bots import JOBS, RACES, shipped_tracks
from benchmarks.figures import report
from kart.host.pool import in_order
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.match import chance
from kart.track.pieces import Colour


def run() -> Iterator[bool]:
    tracks = shipped_tracks()
    seats = [Seat(colour, "ace") for colour in Colour]
    plans = [
        Plan(track, chance.shuffled(seats, seed, "seats", 0), laps=3, seed=seed)
        for seed, track in enumerate(t for t in tracks for _ in range(2 * RACES // len(tracks)))
    ]
    results = list(in_order(simulate, plans, JOBS))
    races = [(plan, result) for plan, result in zip(plans, results, strict=True) if result.finished]
    yield report("finished", f"{len(races)} of {len(plans)}", "all", len(races) == len(plans))
    tallies: dict[str, list[object]] = {
        "colour": [result.winners[0].value for _, result in races],
        "seat, youngest first": [
            [seat.colour for seat in plan.seats].index(result.winners[0]) + 1
            for plan, result in races
        ],
        "starting place, from the left": [r.grid.index(r.winners[0]) + 1 for _, r in races],
    }
    for what, winners in tallies.items():
        counts = sorted(Counter(map(str, winners)).items())
        report(f"wins by {what}", ", ".join(f"{key} {n / len(races):.0%}" for key, n in counts))
