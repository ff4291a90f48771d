"""Bots racing with no window."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, overload

from kart.host import sitting
from kart.host.games import AnyPlan, AnyReferee, SidePlan, make_bot
from kart.host.roster import BotFailed, as_a_guest
from kart.host.seats import Plan
from kart.match.recorder import SUFFIX
from kart.match.refusal import IllegalAction
from kart.rules import events
from kart.rules.kit import Ability, Bonus
from kart.rules.state import State
from kart.saving import file_name
from kart.track.pieces import Colour

_ROUNDS_A_METRE = 10
_SPARE_ROUNDS = 50
_SIDE_GAME_ROUNDS = 50_000


@dataclass(frozen=True)
class Outcome:
    """One game in figures."""

    seed: int
    finished: bool
    ranking: tuple[Colour, ...]
    winners: tuple[Colour, ...]
    rounds: int

    json_keys: ClassVar[tuple[str, ...]] = ("seed", "finished", "ranking", "winners", "rounds")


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


def round_cap(race: AnyReferee) -> int:
    """The rounds after which a game is given up: about ten times what rookies need."""
    if not isinstance(race.state, State):
        return _SIDE_GAME_ROUNDS
    metres = race.state.settings.laps * race.state.course.centreline.length / 1000
    return _SPARE_ROUNDS + math.ceil(_ROUNDS_A_METRE * metres)


def bots_play(race: AnyReferee, plan: AnyPlan) -> Iterator[None]:
    """Let the plan's bots play the race to its end or to the cap, pausing after each action.

    Raises BotFailed.
    """
    seats = {seat.colour: seat for seat in plan.seats}
    bots: dict[Colour, Any] = {}
    cap = round_cap(race)
    while race.waiting and race.state.round <= cap:
        seat = seats[race.waiting[0]]
        try:
            with as_a_guest():
                if seat.colour not in bots:
                    bots[seat.colour] = make_bot(plan.game, seat.driver)
                action = bots[seat.colour].choose(race.view(seat.colour))
            race.play(seat.colour, plan.as_made(action, race, seat))
        except (BotFailed, IllegalAction) as error:
            raise BotFailed(f"{seat.colour}'s bot {seat.driver} failed: {error}") from None
        yield


@overload
def simulate(plan: Plan, race: AnyReferee | None = None) -> Result: ...
@overload
def simulate(plan: SidePlan, race: AnyReferee | None = None) -> Outcome: ...
def simulate(plan: AnyPlan, race: AnyReferee | None = None) -> Outcome:
    """A new game, unless one is given."""
    race = race or plan.start()
    for _ in bots_play(race, plan):
        pass
    state = race.state
    winners, rounds = state.winners if state.over else (), min(state.round, round_cap(race))
    outcome = Outcome(race.seed, state.over, race.ranking, winners, rounds)
    return _with_flicks(outcome, race) if isinstance(plan, Plan) else outcome


def _with_flicks(outcome: Outcome, race: AnyReferee) -> Result:
    happened = race.events(None)
    played = Counter(e.card for e in happened if isinstance(e, events.BonusPlayed))
    used = Counter(e.ability for e in happened if isinstance(e, events.AbilityUsed))
    return Result(
        **vars(outcome),
        grid=_grid(race),
        flicks_by=Counter(e.colour for e in happened if isinstance(e, events.Flicked)),
        falls_by=Counter(
            e.colour for e in happened if isinstance(e, events.LeftTrack) and not e.pushed
        ),
        bonus_played={card: played[card] for card in Bonus},
        abilities_used={ability: used[ability] for ability in Ability},
    )


def _grid(race: AnyReferee) -> tuple[Colour, ...]:
    start = race.match.states[0]
    left = start.course.start.blocks[0].at
    return tuple(sorted(race.ranking, key=lambda colour: math.dist(left, start.poses[colour].at)))


def simulate_into(folder: Path | None, plan: AnyPlan) -> tuple[Outcome, str | None]:
    """With a folder, record the race there. If that fails, the race goes on, and this says why."""
    if folder is None:
        return simulate(plan), None
    name = file_name(plan.title) + f" seed {plan.seed}" + SUFFIX
    with closing(sitting.start(plan, folder / name)) as recorded:
        result, recorder = simulate(plan, recorded.race), recorded.recorder
    fault = "is incomplete" if recorder.has_a_file else "could not be written"
    return result, recorder.trouble and f"{recorder.path} {fault}: {recorder.trouble}"
