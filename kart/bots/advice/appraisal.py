"""What a position is worth to a player, in action points. It goes by their view alone."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kart.bots.bot import player_of
from kart.bots.drivers.levels import ACE
from kart.bots.maps.branches import points_along, road_for
from kart.bots.maps.par import STRIDE, ParBook, PlannedPar, book_of, facing
from kart.bots.maps.terrain import as_laid_out
from kart.bots.planning.judge import FOU_WORTH, card_worth, rivalry
from kart.rules import events
from kart.rules.events import Event
from kart.rules.evolve import evolve
from kart.rules.pending import OwedDiscard
from kart.rules.state import Player, State
from kart.rules.time_trial import score
from kart.rules.view import View
from kart.track.model.pieces import Colour
from kart.track.passage.plain_road import PlainRoad, plain_road

_AROUND = np.array([0, 20, -20, 20j, -20j])
"""mm. Par goes by whole points between book nodes, so it is averaged over these places."""
_A_LITTLE_BACK = 300.0
"""mm behind a kart that its own `Par` surely covers."""
_PAST_THE_JOIN = 300.0
_OUT_OF_A_NOOK = 3.0
"""Points to the open road, where par sees no way on: a steer, a short flick and a steer."""


class Worth(NamedTuple):
    to_go: float
    """The points that the ace would need to finish from there. It is rough beyond about 3 m."""
    in_hand: float
    """Points left to play, and what the other cards are worth. In a time trial, minus the score."""
    rivals: float
    """What the others lack, so far as it matters to this player."""
    branches: tuple[int, ...] = ()
    """Those that the way on takes."""

    @property
    def total(self) -> float:
        """More is better."""
        return self.in_hand + self.rivals - self.to_go


def appraise(view: View, happened: Iterable[Event] = ()) -> Worth:
    """Of the position, or of the one that a move's events lead to within the turn.

    Those of one view are on one scale, so their differences are what the moves cost.
    """
    colour, later = player_of(view), view.state
    for event in happened:
        later = evolve(later, event)
        if isinstance(event, events.TurnEnded) or _is_home(later, colour):
            break
    others = view.state.rivals_of(colour)
    rivals = sum(rivalry(view.state, colour, other) * _lack(later, other) for other in others)
    home = road_for(view, ACE.skill)
    road = home if _is_home(later, colour) else _road_after(home, later, colour)
    to_go = 0.0 if _is_home(later, colour) else _to_go(view, later, home, road)
    in_hand = _in_hand(later, later.players[colour], card_worth(view.state, colour))
    return Worth(to_go, in_hand, rivals, road.taken)


def _is_home(state: State, colour: Colour) -> bool:
    return state.players[colour].laps >= state.settings.laps


def _in_hand(state: State, player: Player, a_bonus: float) -> float:
    if state.settings.time_trial:
        return -score(player)
    points = 0 if player.punctured else player.points
    points += bool(state.turn and state.turn.free_flick)
    if OwedDiscard(player.colour) in state.queue:
        points = -1 if state.settings.house.soft_hits else -min(player.cards, default=0)
    points += _points_to_come(state, player)
    return points + a_bonus * len(player.bonus) + FOU_WORTH * player.fou


def _points_to_come(state: State, player: Player) -> int:
    extra = state.settings.house.extra_for(player.colour)
    return sum(player.cards) + extra * len(player.cards) - player.owed


def _lack(state: State, colour: Colour) -> float:
    """By distance, since another's par would take long to work out and count for little."""
    player, way = state.players[colour], state.course.way
    to_go = way.to_go(state.poses[colour].at, player.progress, state.settings.laps)
    on_its_roof = state.settings.house.cost_of_four_wheels * player.upside_down
    return to_go / STRIDE + on_its_roof - _points_to_come(state, player)


def _road_after(home: PlainRoad, state: State, colour: Colour) -> PlainRoad:
    """The same, unless the kart has taken another branch."""
    at, progress, way = state.poses[colour].at, state.players[colour].progress, state.course.way
    if branch := way.branch_at(at, progress):
        return home.also(way.branches.index(branch))
    if not way.branches or home.place(at, progress).margin > 0:
        return home
    within = progress - way.lap_start(progress)
    kept = (i for i in home.taken if not way.branches[i].fork < within < way.branches[i].join)
    return plain_road(state.course, tuple(kept))


class _Place(NamedTuple):
    """A kart on one road."""

    road: PlainRoad
    book: ParBook
    progress: float
    state: State
    colour: Colour

    @property
    def par(self) -> PlannedPar:
        return self.book.par(self.progress, self.state.settings.laps)

    def by(self, par: PlannedPar) -> float:
        pose = self.state.poses[self.colour]
        values = par.around(complex(*pose.at) + _AROUND, np.full(len(_AROUND), self.progress))
        values = np.minimum(values, par.best_across(self.progress) + _OUT_OF_A_NOOK)
        if self.state.players[self.colour].upside_down:
            return self.state.settings.house.cost_of_four_wheels + float(values.min(axis=1).mean())
        return float(facing(values, np.full((len(_AROUND), 1), pose.heading)).mean())

    def up_to(self, progress: float) -> float:
        """Points to the middle of the route there, by this road."""
        goal = self.road.place(self.state.course.way.middle(progress).at, progress).progress
        middle = complex(*self.road.course.way.middle(self.progress).at)
        aside = self.by(self.par) - self.par.at(middle, self.progress, None)
        return aside + points_along(self.book, self.progress, goal, self.state.settings.laps)


def _to_go(view: View, later: State, home: PlainRoad, road: PlainRoad) -> float:
    colour = player_of(view)

    def place(on: PlainRoad, state: State) -> _Place:
        at, progress = state.poses[colour].at, state.players[colour].progress
        along = on.place(at, progress).progress if state.course.way.branches else progress
        return _Place(on, book_of(as_laid_out(on.course), ACE.skill), along, state, colour)

    start, end = place(home, view.state), place(road, later)
    if road is home and end.progress > start.progress - _A_LITTLE_BACK:
        return end.by(start.par) + _beyond_the_horizon(start)
    # No one `Par` holds both places, so each is measured to where their ways are one again.
    way, progress = later.course.way, view.players[colour].progress
    lap = way.lap_start(later.players[colour].progress)
    joins = (lap + way.branches[index].join for index in set(home.taken) ^ set(road.taken))
    meeting = max([progress, *joins]) + _PAST_THE_JOIN
    detour = end.up_to(meeting) - start.up_to(meeting)
    return start.by(start.par) + _beyond_the_horizon(start) + detour


def _beyond_the_horizon(kart: _Place) -> float:
    """The rest of the race, at a usual pace."""
    par, finish = kart.par, kart.state.settings.laps * kart.road.course.way.lap
    return 0.0 if par.to_the_finish else (finish - par.horizon) / STRIDE
