"""The daily track: a time trial that is made from the date."""

import contextlib
import itertools
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache

from kart.career.wins import Contest, Win, Wins
from kart.host.best_runs import geometry_of
from kart.track.building.generator import generate
from kart.track.model.track import Edges, Track

LAPS = 2
_ABOUT = "The daily track of "
"""With its date."""


@lru_cache(maxsize=4)
def track_of(day: date) -> Track:
    made = generate(int(f"{day:%Y%m%d}"), Edges.THINGS)
    return replace(made, name=f"{made.name}, {day}", description=f"{_ABOUT}{day}", laps=LAPS)


def day_of(track: Track) -> date | None:
    """Its description only says which day's geometry it must have, in that day's direction."""
    with contextlib.suppress(ValueError):
        if track.description.startswith(_ABOUT):
            day = date.fromisoformat(track.description.removeprefix(_ABOUT))
            return day if geometry_of(track) == geometry_of(track_of(day)) else None
    return None


def key_of(day: date, began: date) -> str:
    """Of its win. A run that began on another day counts for its own, but not for the streak."""
    return str(day) if began == day else f"{day} late"


def best_on(day: date, wins: Wins) -> Win | None:
    won = (wins.get((Contest.DAILY, key_of(day, began))) for began in (day, date.min))
    return min(filter(None, won), key=lambda win: (-win.metal, win.score), default=None)


def streak(wins: Wins, today: date) -> int:
    """Days in a row, up to today; or up to yesterday, while today's is still to be driven."""
    first = (Contest.DAILY, str(today)) not in wins
    days = (today - timedelta(back) for back in itertools.count(first))
    return len(list(itertools.takewhile(lambda day: (Contest.DAILY, str(day)) in wins, days)))
