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
        if self._by_driver and self.races % (seats := len(plan.seats)):
            print(f"To give each driver each colour equally often, race a multiple of {seats}.\n")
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
        if self._by_driver:
            rows = self._drivers(Counter(seat.driver for seat in plan.seats))
        else:
            rows = {
                seat.colour: {"Player": seat.colour, "Driver": seat.driver}
                | self._wins(seat.colour)
                for seat in plan.seats
            }
        for name, row in rows.items() if self._by_place else ():
            own = self._by_player[name]
            row |= {"Flicks": str(own["flicks"]), "Falls": _share(own["falls"], own["flicks"])}
        table = _table(*next(iter(rows.values())))
        for row in rows.values():
            table.add_row(*map(Text, row.values()))
        return table

    def _drivers(self, seats: Counter[str]) -> dict[str, dict[str, str]]:
        rows = {name: {"Driver": name} | self._wins(name) for name in seats}
        for name, row in rows.items() if len(seats) > 1 else ():
            least, most = _likely_range(self._by_player[name]["wins"], self.races)
            row["Margin of error"] = f"{least:.0%} to {most:.0%}"
            row["Even share"] = f"{seats[name] / seats.total():.0%}"
        return rows

    def _wins(self, name: str) -> dict[str, str]:
        return {"Wins": _share(self._by_player[name]["wins"], self.races)}


def _table(*headings: str) -> Table:
    return Table(*headings, box=None, pad_edge=False)


def _share(count: int, whole: int) -> str:
    return f"{count} ({count / max(1, whole):.0%})"


def _likely_range(count: int, whole: int) -> tuple[float, float]:
    """Wilson's interval, which holds for a few races too."""
    square = _DEVIATIONS**2
    middle = count + square / 2
    margin = _DEVIATIONS * math.sqrt(count * (whole - count) / whole + square / 4)
    return max(0, middle - margin) / (whole + square), (middle + margin) / (whole + square)
