"""Whether generated tracks can be raced, and how long the shipped ones take an ace."""

from collections.abc import Iterator

from benchmarks.bots import JOBS, shipped_tracks
from benchmarks.figures import report
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.processes import in_order
from kart.rules.state import Ending
from kart.track.building.generator import generate
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.model.pieces import Colour
from kart.track.road.course import course_of

_GENERATED = 200
_SEATS = tuple(map(Seat, Colour, ("rookie", "racer", "ace")))


def _try(seed: int) -> tuple[bool, bool]:
    track = generate(seed)
    clean = not errors_of(track) and not warnings_of(course_of(track))
    plan = Plan(track, _SEATS, laps=1, seed=seed, ending=Ending.ALL)
    return clean, simulate(plan).finished


def run() -> Iterator[bool]:
    for track in shipped_tracks():
        plans = [Plan(track, (Seat(c, "ace"),), seed=s) for c in Colour for s in range(2)]
        rounds = [result.rounds for result in in_order(simulate, plans, JOBS)]
        figure = f"{min(rounds)} to {max(rounds)}"
        yield report(
            f"rounds for an ace alone on {track.name}", figure, "at least 8", min(rounds) >= 8
        )
    clean, finished = map(sum, zip(*in_order(_try, range(_GENERATED), JOBS), strict=True))
    yield report(
        "generated tracks with no finding", str(clean), str(_GENERATED), clean == _GENERATED
    )
    yield report(
        "where every level finishes", str(finished), str(_GENERATED), finished == _GENERATED
    )
