"""The tables at the end of `kart simulate`."""

import math
from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from kart.cli import terminal
from kart.host.games import AnyPlan
from kart.host.seats import Seat
from kart.host.simulate import Outcome, Result
from kart.track.model.pieces import Colour

_DEVIATIONS = 1.96
"""Within so many, a share lies 19 times in 20."""


def print_scores(plan: AnyPlan, results: Sequence[Outcome], by_driver: bool) -> None:
    """With a row for each driver, or else for each colour."""
    count, seats = len(results), len(plan.seats)
    terminal.Terminal().print("", _players(plan, results, by_driver), "")
    if by_driver and count % seats:
        print(f"To give each driver each colour equally often, race a multiple of {seats}.\n")
    if races := _kart_races(results):
        places = _table("Starting place, from the left", "Wins")
        for place in range(seats):
            wins = sum(race.grid[place] in race.winners for race in races)
            places.add_row(str(place + 1), _share(wins, count))
        terminal.Terminal().print(places, "")
    rounds = [result.rounds for result in results]
    print(
        f"{sum(result.finished for result in results)} of {count} finished. "
        f"Rounds: {sum(rounds) / count:.1f} on average, from {min(rounds)} to {max(rounds)}."
    )


def _players(plan: AnyPlan, results: Sequence[Outcome], by_driver: bool) -> Table:
    def colours_of(seat: Seat, result: Outcome) -> set[Colour]:
        driven = {colour for colour, driver in result.drivers.items() if driver == seat.driver}
        return driven if by_driver else {seat.colour}

    drivers, races = [seat.driver for seat in plan.seats], _kart_races(results)
    rows = []
    for seat in {seat.driver if by_driver else seat.colour: seat for seat in plan.seats}.values():
        wins = sum(not colours_of(seat, each).isdisjoint(each.winners) for each in results)
        row: dict[str, str] = {} if by_driver else {"Player": seat.colour}
        row |= {"Driver": seat.driver, "Wins": _share(wins, len(results))}
        if by_driver and len(set(drivers)) > 1:
            least, most = _likely_range(wins, len(results))
            row["Margin of error"] = f"{least:.0%} to {most:.0%}"
            row["Even share"] = f"{drivers.count(seat.driver) / len(drivers):.0%}"
        if races:
            karts = [(race, colour) for race in races for colour in colours_of(seat, race)]
            flicks = sum(race.flicks_by[colour] for race, colour in karts)
            falls = sum(race.falls_by[colour] for race, colour in karts)
            row |= {"Flicks": str(flicks), "Falls": _share(falls, flicks)}
        rows.append(row)
    table = _table(*rows[0])
    for row in rows:
        table.add_row(*map(Text, row.values()))
    return table


def _kart_races(results: Sequence[Outcome]) -> list[Result]:
    return [result for result in results if isinstance(result, Result)]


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
