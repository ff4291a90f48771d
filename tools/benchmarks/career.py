"""How hard the goals are: each bot's medals, and a racer's wins in each cup."""

import itertools
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.bots import JOBS, RACES
from benchmarks.figures import report
from kart.career.cups import CUPS, Cup
from kart.career.medals import Targets, all_targets, bots_trial
from kart.career.profiles import Profile
from kart.career.quick_race import TRACKS, paces_after, quick_race
from kart.career.wins import Metal
from kart.host.best_runs import score_of
from kart.host.host import Host
from kart.host.roster import LEVELS
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.processes import in_order
from kart.rules.house_rules import RULEBOOK
from kart.track.file.reading import load_track
from kart.track.model.pieces import Colour

_SEEDS = range(100, 100 + max(1, RACES // 50))
"""No medal was set with these."""
_RACES_A_TRACK = max(1, RACES // 5)
_CAREERS, _TO_SETTLE, _SETTLED = max(1, RACES // 5), 5, 5


def _metals(targets: Targets) -> list[tuple[str, Metal]]:
    track = targets.track
    return [
        (level, targets.metal_for(score_of(bots_trial(track, targets.laps, level, seed).state)))
        for level, seed in itertools.product(LEVELS, _SEEDS)
    ]


def _racers_wins(task: tuple[Cup, int]) -> int:
    """On one of its tracks, in each colour in turn."""
    cup, race = task
    colours = zip(range(_RACES_A_TRACK), itertools.cycle(Colour))
    plans = (
        replace(cup.plan(Seat(c, "racer")), track=cup.tracks[race], seed=s) for s, c in colours
    )
    return sum(plan.seats[0].colour in simulate(plan).winners for plan in plans)


def cups() -> Iterator[bool]:
    tasks = [(cup, race) for cup in CUPS for race in range(len(cup.names))]
    wins: Counter[Cup] = Counter()
    for (cup, _race), count in zip(tasks, in_order(_racers_wins, tasks, JOBS), strict=True):
        wins[cup] += count
    shares = [wins[cup] / len(cup.names) / _RACES_A_TRACK for cup in CUPS]
    figure = ", ".join(f"{share:.0%}" for share in shares)
    falls = all(one > other for one, other in itertools.pairwise(shares))
    yield report("a racer's wins in the races of each cup", figure, "falling", falls)


def medals() -> Iterator[bool]:
    earned = Counter(itertools.chain.from_iterable(in_order(_metals, all_targets(), JOBS)))
    for level, own in zip(LEVELS, (Metal.BRONZE, Metal.SILVER, Metal.GOLD), strict=True):
        shares = {
            metal: sum(earned[level, each] for each in Metal if each >= metal)
            / len(all_targets())
            / len(_SEEDS)
            for metal in list(Metal)[1:]
        }
        figure = ", ".join(f"{metal.name.lower()} {share:.0%}" for metal, share in shares.items())
        yield report(
            f"the {level}'s time trials", figure, f"{own.name.lower()} in 75%", shares[own] >= 0.75
        )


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


def _rookies_wins(task: tuple[str, int]) -> int:
    """In each colour in turn, against a racer in the next."""
    name, extra = task
    pairs = itertools.cycle(itertools.pairwise([*Colour, Colour.BLUE]))
    won = 0
    for seed, (own, other) in zip(range(_CAREERS), pairs, strict=False):
        seats = (Seat(own, "rookie"), Seat(other, "racer"))[:: 1 if seed % 2 else -1]
        house = RULEBOOK.with_extra(own, extra)
        won += own in simulate(Plan(load_track(name), seats, 2, seed, house=house)).winners
    return won


def extra_points() -> Iterator[bool]:
    shares = [
        sum(in_order(_rookies_wins, [(name, extra) for name in TRACKS], JOBS))
        / len(TRACKS)
        / _CAREERS
        for extra in (1, 2)
    ]
    figure, is_even = f"{shares[0]:.0%} and {shares[1]:.0%}", any(0.35 <= s <= 0.65 for s in shares)
    yield report("a rookie's duels with a racer, at +1 and +2", figure, "one is 35 to 65%", is_even)


def run() -> Iterator[bool]:
    yield from cups()
    yield from medals()
    yield from quick_races()
    yield from extra_points()
