"""Bots try a track out: where they fall off, where they get stuck, and how long a lap takes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kart.host.feature_uses import Feature, FeatureUse, uses_in
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play
from kart.physics.thinning import thinned
from kart.rules import events
from kart.rules.game import RaceMatch
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import course_of

RACES = 10
LAPS = 2
_DRIVERS = ("racer", "rookie", "racer", "rookie")
_PATIENCE = 12
"""Rounds in which nobody gets further, after which a race is given up."""
_HEADWAY = 100.0
"""mm. A kart that makes less with two flicks or more in a turn is stuck."""
_SAME_SPOT = 120.0
MOST_SPOTS = 3


@dataclass(frozen=True)
class Tryout:
    finished: bool
    laps: int
    rounds: int
    flicks: int
    falls: tuple[Point, ...]
    stuck: tuple[Point, ...]
    lines: tuple[tuple[Point, ...], ...] = ()
    """The path of each flick."""
    uses: tuple[FeatureUse, ...] = ()


class HotSpot(NamedTuple):
    at: Point
    times: int


def hot_spots(places: Sequence[Point]) -> list[HotSpot]:
    """The few where most of those places lie together, worst first."""
    spots: list[HotSpot] = []
    while places and len(spots) < MOST_SPOTS:
        crowds = ([p for p in places if math.dist(p, at) < _SAME_SPOT] for at in places)
        crowd = max(crowds, key=len)
        xs, ys = zip(*crowd, strict=True)
        spots.append(HotSpot((sum(xs) / len(xs), sum(ys) / len(ys)), len(crowd)))
        places = [place for place in places if place not in crowd]
    return spots


@dataclass(frozen=True)
class Playtest:
    trials: Sequence[Tryout] = ()

    @property
    def finished(self) -> int:
        return sum(trial.finished for trial in self.trials)

    @property
    def rounds_a_lap(self) -> float | None:
        rounds = sum(trial.rounds for trial in self.trials if trial.finished)
        laps = sum(trial.laps for trial in self.trials if trial.finished)
        return rounds / laps if self.finished else None

    @property
    def flicks(self) -> int:
        return sum(trial.flicks for trial in self.trials)

    @property
    def falls(self) -> list[Point]:
        return [at for trial in self.trials for at in trial.falls]

    @property
    def uses(self) -> dict[Feature, list[FeatureUse]]:
        uses: dict[Feature, list[FeatureUse]] = {}
        for use in (use for trial in self.trials for use in trial.uses):
            uses.setdefault(use.feature, []).append(use)
        return uses

    @property
    def stuck(self) -> list[Point]:
        return [at for trial in self.trials for at in trial.stuck]


def plan_of_a_tryout(track: Track, seed: int) -> Plan:
    colours = [*Colour, *Colour][seed % len(Colour) :]
    seats = tuple(map(Seat, colours, _DRIVERS))[: course_of(track).start.room]
    return Plan(track, seats, laps=LAPS, seed=seed)


def try_out(task: tuple[Track, int]) -> Tryout:
    """One race on the track, with that seed."""
    plan = plan_of_a_tryout(*task)
    race, furthest, since = plan.start(), 0.0, 0
    for _ in bots_play(Host(plan, race)):
        lead = max(player.progress for player in race.state.players.values())
        if lead > furthest + _HEADWAY:
            furthest, since = lead, race.state.round
        elif race.state.round > since + _PATIENCE:
            break
    happened = race.events_seen(None)
    falls = tuple(e.at for e in happened if isinstance(e, events.LeftTrack) and not e.pushed)
    trails = (e.slide.trails.get(e.colour) for e in happened if isinstance(e, events.Flicked))
    return Tryout(
        race.state.over,
        race.state.settings.laps,
        race.state.round,
        race.state.flicks,
        falls,
        _stuck(race),
        tuple(tuple(frame.pose.at for frame in thinned(each.keyframes)) for each in trails if each),
        tuple(uses_in(race, {seat.colour: seat.driver for seat in plan.seats})),
    )


def _stuck(race: RaceMatch) -> tuple[Point, ...]:
    places, began = [], race.states[0]
    for index in range(len(race.steps)):
        for state, event in race.told(index):
            if isinstance(event, events.TurnStarted):
                began = state
            elif isinstance(event, events.TurnEnded) and state.turn and not state.turn.stopped:
                gain = state.players[event.colour].progress - began.players[event.colour].progress
                if (
                    state.flicks - began.flicks >= 2
                    and gain < _HEADWAY
                    and event.colour in state.poses
                ):
                    places.append(state.poses[event.colour].at)
    return tuple(places)
