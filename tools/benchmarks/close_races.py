"""Whether Quick race and extra points make a race close."""

import itertools
import statistics
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.bots import JOBS
from benchmarks.figures import report
from kart.career.profiles import Profile
from kart.career.quick_race import TRACKS, paces_after, quick_race
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.processes import in_order
from kart.rules.house_rules import RULEBOOK
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour

_CAREERS, _TO_SETTLE, _SETTLED = 10, 5, 5
_DUELS_A_TRACK, _EXTRA_POINTS = 20, 2


def _quick_races(task: tuple[str, int]) -> list[bool]:
    """Whether that bot won each of its races after the fifth."""
    level, career = task
    player, record, won = Seat(list(Colour)[career % len(Colour)], level), Profile(), []
    for race in range(_TO_SETTLE + _SETTLED):
        record = replace(record, quick_races=race)
        plan = replace(quick_race(player, record), seed=1000 * career + race)
        won.append(player.colour in simulate(plan, host := Host(plan)).winners)
        record = replace(record, paces=paces_after(record, plan, host.match.state, player.colour))
    return won[_TO_SETTLE:]


def quick_races() -> Iterator[bool]:
    for level in ("racer", "ace"):
        careers = in_order(_quick_races, [(level, each) for each in range(_CAREERS)], JOBS)
        share = statistics.mean(itertools.chain.from_iterable(careers))
        figure, is_even = f"{share:.0%}", 0.35 <= share <= 0.65
        yield report(f"the {level}'s wins in quick races 6 to 10", figure, "35 to 65%", is_even)


def _rookies_wins(name: str) -> int:
    """In each colour in turn, against a racer in the next."""
    pairs = itertools.cycle(itertools.pairwise([*Colour, Colour.BLUE]))
    won = 0
    for seed, (own, other) in zip(range(_DUELS_A_TRACK), pairs, strict=False):
        seats = (Seat(own, "rookie"), Seat(other, "racer"))[:: 1 if seed % 2 else -1]
        house = RULEBOOK.with_extra(own, _EXTRA_POINTS)
        won += own in simulate(Plan(load_track(name), seats, 2, seed, house=house)).winners
    return won


def run() -> Iterator[bool]:
    yield from quick_races()
    share = sum(in_order(_rookies_wins, TRACKS, JOBS)) / len(TRACKS) / _DUELS_A_TRACK
    what = f"a rookie's duels with a racer, at +{_EXTRA_POINTS}"
    yield report(what, f"{share:.0%}", "35 to 65%", 0.35 <= share <= 0.65)
