"""Bots racing with no window."""

import math
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, TypeVar, overload

from kart.host import starting
from kart.host.games import AnyPlan, SidePlan
from kart.host.host import Host
from kart.host.roster import BotFailed
from kart.host.seats import Plan
from kart.match.recorder import SUFFIX
from kart.rules import events
from kart.rules.game import RaceMatch
from kart.rules.kit import Ability, Bonus
from kart.rules.state import State
from kart.saving import file_name, put_in_place
from kart.track.model.pieces import Colour

_ROUNDS_A_METRE = 10
_SPARE_ROUNDS = 50
_SIDE_GAME_ROUNDS = 50_000
_Plan = TypeVar("_Plan", bound=AnyPlan)


@dataclass(frozen=True)
class Outcome:
    """One game in figures."""

    seed: int
    finished: bool
    ranking: tuple[Colour, ...]
    winners: tuple[Colour, ...]
    rounds: int
    drivers: dict[Colour, str]

    json_keys: ClassVar[tuple[str, ...]] = (
        "seed",
        "finished",
        "ranking",
        "winners",
        "rounds",
        "drivers",
    )


@dataclass(frozen=True)
class Result(Outcome):
    """A race has more."""

    json_keys = (*Outcome.json_keys, "flicks", "off_track", "bonus_played", "abilities_used")

    grid: tuple[Colour, ...]
    """Who started where, from the left."""
    flicks_by: Counter[Colour]
    falls_by: Counter[Colour]
    """How often each kart left the track by its own flick."""
    bonus_played: dict[str, int]
    abilities_used: dict[str, int]

    @property
    def flicks(self) -> int:
        return self.flicks_by.total()

    @property
    def off_track(self) -> int:
        return self.falls_by.total()


def nth_race(plan: _Plan, index: int, rotate: bool) -> _Plan:
    """Of a series, from 0. If they `rotate`, the drivers move on by one colour in each."""
    drivers = deque(seat.driver for seat in plan.seats)
    drivers.rotate(index * rotate)
    seats = (replace(seat, driver=each) for seat, each in zip(plan.seats, drivers, strict=True))
    return replace(plan, seats=tuple(seats), seed=(plan.seed or 0) + index)


def round_cap(state: object) -> int:
    """The rounds after which a game is given up: about ten times what rookies need."""
    if not isinstance(state, State):
        return _SIDE_GAME_ROUNDS
    metres = state.settings.laps * state.course.way.lap / 1000
    return _SPARE_ROUNDS + math.ceil(_ROUNDS_A_METRE * metres)


def bots_play(host: Host) -> Iterator[None]:
    """To the end or to the cap, pausing after each action. Raises BotFailed."""
    cap = round_cap(host.match.state)
    while host.match.state.round <= cap and host.run_bots():
        yield
    if host.failure:
        seat, cause = host.failure
        raise BotFailed(f"{seat.colour}'s bot {seat.driver} failed: {cause}")


@overload
def simulate(plan: Plan, host: Host | None = None) -> Result: ...
@overload
def simulate(plan: SidePlan, host: Host | None = None) -> Outcome: ...
def simulate(plan: AnyPlan, host: Host | None = None) -> Outcome:
    """A new game, unless one is given."""
    host = host or Host(plan)
    for _ in bots_play(host):
        pass
    state = host.match.state
    winners, rounds = state.winners if state.over else (), min(state.round, round_cap(state))
    drivers = {seat.colour: seat.driver for seat in plan.seats}
    outcome = Outcome(state.seed, state.over, state.standings, winners, rounds, drivers)
    return _with_flicks(outcome, host.match) if isinstance(plan, Plan) else outcome


def _with_flicks(outcome: Outcome, match: RaceMatch) -> Result:
    happened = match.events_seen(None)
    played = Counter(e.card for e in happened if isinstance(e, events.BonusPlayed))
    used = Counter(e.ability for e in happened if isinstance(e, events.AbilityUsed))
    return Result(
        **vars(outcome),
        grid=_grid(match),
        flicks_by=Counter(e.colour for e in happened if isinstance(e, events.Flicked)),
        falls_by=Counter(
            e.colour for e in happened if isinstance(e, events.LeftTrack) and not e.pushed
        ),
        bonus_played={card: played[card] for card in Bonus},
        abilities_used={ability: used[ability] for ability in Ability},
    )


def _grid(match: RaceMatch) -> tuple[Colour, ...]:
    start = match.states[0]
    left = start.course.start.blocks[0].at
    return tuple(sorted(match.state.standings, key=lambda c: math.dist(left, start.poses[c].at)))


def simulate_into(
    folder: Path | None, plan: AnyPlan, replacing: bool = False
) -> tuple[Outcome, str | None]:
    """With a folder, record the race there. If that fails, the race goes on, and this says why.

    An earlier recording of that name is replaced only if asked for, and only by a whole one.
    """
    if folder is None:
        return simulate(plan), None
    path = folder / (file_name(plan.title) + f" seed {plan.seed}" + SUFFIX)
    with closing(starting.start(plan, path)) as host:
        result, recorder = simulate(plan, host), host.recorder
    assert recorder
    if replacing and recorder.path != path and not recorder.trouble:
        try:
            put_in_place(recorder.path, path)
        except OSError as error:
            return result, f"{path} could not be replaced by {recorder.path}: {error.strerror}"
    fault = "is incomplete" if recorder.has_a_file else "could not be written"
    return result, recorder.trouble and f"{recorder.path} {fault}: {recorder.trouble}"
