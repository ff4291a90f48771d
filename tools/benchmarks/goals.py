"""How hard the goals are: each bot's medals, and a racer's wins in each cup."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.bots import JOBS
from benchmarks.figures import report
from kart.career.cups import CUPS, Cup
from kart.career.medals import Targets, all_targets, bots_trial
from kart.career.wins import Metal
from kart.host.best_runs import score_of
from kart.host.roster import LEVELS
from kart.host.seats import Seat
from kart.host.simulate import simulate
from kart.processes import in_order
from kart.track.model.pieces import Colour

_SEEDS = (100, 101)
"""No medal was set with these."""
_RACES_A_TRACK = 20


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


def run() -> Iterator[bool]:
    yield from cups()
    yield from medals()
