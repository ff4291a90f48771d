"""Wins among five aces, by colour, seat and starting place; and again with no abilities."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.bots import JOBS, RACES, shipped_tracks
from benchmarks.figures import report
from kart.bots.ace import HAND, Ace
from kart.host import roster
from kart.host.host import Host
from kart.host.pool import in_order
from kart.host.race import RaceMatch
from kart.host.seats import Plan, Seat
from kart.host.simulate import Result, simulate
from kart.match import chance
from kart.rules import events, rulebook
from kart.rules.actions import Action
from kart.rules.state import changed
from kart.rules.view import View
from kart.track.model import Edges
from kart.track.pieces import Colour

CONTROL = "no abilities"


class AceWithoutAbilities(Ace):
    """It drives as if every Fou du Volant card were spent."""

    def choose(self, view: View) -> Action:
        spent = {colour: changed(player, fou=False) for colour, player in view.players.items()}
        state = changed(view.state, players=view.players.update(spent))
        return super().choose(View(view.colour, state))


roster.BOTS[CONTROL] = roster.Level(AceWithoutAbilities, HAND)


class Raced(NamedTuple):
    plan: Plan
    result: Result
    cycles: Counter[tuple[str, str]]
    """By colour, the whole cycles in which an ability was used, passed over, or not offered."""


def plans(driver: str) -> list[Plan]:
    tracks = [track for track in shipped_tracks() if track.route.edges is Edges.PAINTED]
    seats = [Seat(colour, driver) for colour in Colour]
    return [
        Plan(track, chance.shuffled(seats, seed, "seats", 0), laps=3, seed=seed)
        for seed, track in enumerate(tracks * (2 * RACES // len(tracks)))
    ]


def race(plan: Plan) -> Raced:
    host = Host(plan)
    return Raced(plan, simulate(plan, host), Counter(_cycles(host.match)))


def _cycles(match: RaceMatch) -> Iterator[tuple[str, str]]:
    offered: set[str] = set()
    for number, step in enumerate(match.steps):
        if (
            step.player
            and rulebook.ABILITY_OF.keys() & match.up_to(number).view(step.player).options
        ):
            offered.add(step.player)
        for before, event in match.told(number):
            for colour in event.colours if isinstance(event, events.CardsTaken) else ():
                unused = "passed over" if colour in offered else "not offered"
                yield colour, unused if before.players[colour].fou else "used"
                offered.discard(colour)


def _shares(things: Iterable[object]) -> str:
    counts = Counter(map(str, things))
    return ", ".join(f"{key} {n / counts.total():.0%}" for key, n in sorted(counts.items()))


def tally(races: list[Raced]) -> Iterator[bool]:
    done = [raced for raced in races if raced.result.finished]
    yield report("finished", f"{len(done)} of {len(races)}", "all", len(done) == len(races))
    wins = [(plan, result, result.winners[0]) for plan, result, _ in done]
    report("wins by colour", _shares(winner for _, _, winner in wins))
    seats = ([seat.colour for seat in plan.seats].index(winner) + 1 for plan, _, winner in wins)
    report("wins by seat, youngest first", _shares(seats))
    places = (result.grid.index(winner) + 1 for _, result, winner in wins)
    report("wins by starting place, from the left", _shares(places))
    cycles = sum((raced.cycles for raced in done), Counter[tuple[str, str]]())
    for colour in Colour:
        report(f"{colour}'s cycles", _shares(how for c, how in cycles.elements() if c == colour))


def run() -> Iterator[bool]:
    for driver in ("ace", CONTROL):
        report("drivers", driver)
        yield from tally(list(in_order(race, plans(driver), JOBS)))
