"""The tables at the end of `kart simulate`."""

import math
from collections import Counter, defaultdict

from rich.table import Table
from rich.text import Text

from kart.cli import terminal
from kart.host.games import AnyPlan
from kart.host.simulate import Outcome, Result

_DEVIATIONS = 1.96
"""Within so many, a share lies 19 times in 20."""


class Scoreboard:
    def __init__(self, by_driver: bool) -> None:
        """By default, it goes by colour."""
        self._by_driver = by_driver
        self.races = self._finished = 0
        self._rounds: Counter[int] = Counter()
        self._by_place: Counter[int] = Counter()
        self._by_player: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, result: Outcome) -> None:
        self.races += 1
        self._finished += result.finished
        self._rounds[result.rounds] += 1
        names = {c: driver if self._by_driver else c for c, driver in result.drivers.items()}
        for name in {names[colour] for colour in result.winners}:
            self._by_player[name]["wins"] += 1
        if isinstance(result, Result):
            for place, colour in enumerate(result.grid):
                self._by_place[place] += colour in result.winners
                own = self._by_player[names[colour]]
                own.update(flicks=result.flicks_by[colour], falls=result.falls_by[colour])

    def show(self, plan: AnyPlan) -> None:
        terminal.Terminal().print("", self._players(plan), "")
        if self._by_driver:
            print("The true share of wins is within the margin, 19 times in 20.")
            if self.races % len(plan.seats):
                print(f"For each to have every colour alike, race a multiple of {len(plan.seats)}.")
            print()
        if self._by_place:
            places = _table("Starting place, from the left", "Wins")
            for place in range(len(plan.seats)):
                places.add_row(str(place + 1), _share(self._by_place[place], self.races))
            terminal.Terminal().print(places, "")
        mean = sum(rounds * count for rounds, count in self._rounds.items()) / self.races
        print(
            f"{self._finished} of {self.races} finished. "
            f"Rounds: {mean:.1f} on average, from {min(self._rounds)} to {max(self._rounds)}."
        )

    def _players(self, plan: AnyPlan) -> Table:
        karts = Counter(seat.driver for seat in plan.seats)
        rows: dict[str, str] = {seat.colour: seat.driver for seat in plan.seats}
        headings = ["Player", "Driver", "Wins", *["Flicks", "Falls"] * bool(self._by_place)]
        if self._by_driver:
            rows = {driver: str(count) for driver, count in karts.items()}
            headings[:2] = "Driver", "Seats"
        table = _table(*headings)
        for name, about in rows.items():
            own = self._by_player[name]
            wins, falls = _share(own["wins"], self.races), _share(own["falls"], own["flicks"])
            wins += f" ± {_margin(own['wins'], self.races):.0%}" * self._by_driver
            table.add_row(
                *map(Text, (name, about, wins, str(own["flicks"]), falls)[: len(headings)])
            )
        return table


def _table(*headings: str) -> Table:
    return Table(*headings, box=None, pad_edge=False)


def _share(count: int, whole: int) -> str:
    return f"{count} ({count / max(1, whole):.0%})"


def _margin(count: int, whole: int) -> float:
    """By Agresti and Coull's interval, which isn't 0 for a driver who wins every race."""
    whole_and_more = whole + _DEVIATIONS**2
    share = (count + _DEVIATIONS**2 / 2) / whole_and_more
    return _DEVIATIONS * math.sqrt(share * (1 - share) / whole_and_more)
