"""What to play next."""

from datetime import date

from kart.career.challenges import FIRST_LESSONS, Challenge, lessons, puzzles
from kart.career.cups import CUPS, Cup
from kart.career.medals import Targets, all_targets
from kart.career.wins import Contest, Metal, Wins, metal_of


class FirstRace:
    """A quick race, for one who has finished none."""


Suggestion = Challenge | FirstRace | Cup | Targets | date


def suggestion(wins: Wins, today: date, has_raced: bool) -> Suggestion:
    """Three lessons, a race, a cup and the day's track; then whatever is furthest behind."""
    contests = {contest for contest, _key in wins}
    if contests <= {Contest.CHALLENGE} and not has_raced:
        first = lessons()[:FIRST_LESSONS]
        return next(
            (each for each in first if (Contest.CHALLENGE, each.id) not in wins), FirstRace()
        )
    if Contest.CUP not in contests:
        return CUPS[0]
    if (Contest.DAILY, str(today)) not in wins:
        return today
    cups = [cup for cup in CUPS if metal_of(wins, Contest.CUP, cup.id) < Metal.GOLD]
    unsolved = [each for each in puzzles() if (Contest.CHALLENGE, each.id) not in wins]
    trials = sorted(
        (each for each in all_targets() if metal_of(wins, Contest.MEDAL, each.key) < Metal.GOLD),
        key=lambda each: (metal_of(wins, Contest.MEDAL, each.key), each.reverse),
    )
    bare = sum(metal_of(wins, Contest.MEDAL, each.key) == Metal.NONE for each in trials)
    left: list[tuple[float, Suggestion]] = [
        *((len(unsolved) / len(puzzles()), each) for each in unsolved[:1]),
        *((len(cups) / len(CUPS), each) for each in cups[:1]),
        *((bare / len(all_targets()), each) for each in trials[:1]),
    ]
    return max(left, key=lambda each: each[0], default=(0, today))[1]
