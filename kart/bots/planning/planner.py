"""Choosing the next flick or steer: which ideas the search is given, and how hopeful each is."""

import cmath
import itertools
import math
from collections.abc import Iterator
from functools import partial

from kart.bots.bot import Skill, player_of
from kart.bots.maps.par import par_for
from kart.bots.planning.judge import FOU_WORTH, Judge
from kart.bots.planning.search import Idea, Move, Search
from kart.bots.planning.stuck import Obstacles, is_stuck
from kart.bots.planning.survey import ALL_ROUND, FORWARDS, Sighting, Survey
from kart.bots.planning.trials import Trials, allowed
from kart.physics.constants import FULL_TURN
from kart.rules.actions import Action, DoubleBoost, Flick, FourWheels, Piloting, Reverse, Steer
from kart.rules.driving import CONE
from kart.rules.kit import Bonus
from kart.rules.placing import room_to_turn
from kart.rules.state import State
from kart.rules.view import View
from kart.track.geometry.pose import bearing, turn_between

_GAMBLES = (1.0, 0.55, 0.8, 0.3)
"""Powers."""
_BANK_SPINS = ((0.0, -0.95, 0.95), (-0.5, 0.5))
"""For one bank and the next in turn, which are usually much alike."""
_SHOVES = ((0.0, 0.1), (-20.0, 0.25), (20.0, 0.25))
"""Angles and powers to try where geometry sees no way."""
_FLICK_HOPE, _STEER_HOPE, _GAMBLE_HOPE = 0.9, 0.3, 0.4
"""Points by which each may turn out better than it looks. For a flick, if it is wholly in doubt."""
_A_GLANCE = 160.0
"""mm along the way."""
_WASTED = 1.8
"""Points over par at which a flick is as good as wasted."""
_AT_PAR = 0.15
"""Points over par within which a straight flick is good enough to look no further."""
_NEXT_TO_NOTHING = 0.05


def best_move(view: View, skill: Skill) -> Action | None:
    """The best flick or steer among the options; None if it is best to make none."""
    options = view.options
    if not options.keys() & {Flick, Steer, FourWheels, Piloting}:
        return None
    planner = _Planner(view, skill)
    if FourWheels in options:
        return planner.right_way_up()
    move = planner.best()
    if move is None or move.steer or Flick not in options:
        return move and move.steer
    # With no plan, Red keeps its card against dynamite until the cycle is nearly over.
    may_boost = DoubleBoost in options and (skill.looks_ahead or len(view.players["red"].cards) < 2)
    if type(move.flick) is Flick and may_boost and planner.flicks_on_after(move):
        return DoubleBoost(move.flick.power, move.flick.angle, move.flick.spin)
    return move.flick


class _Planner:
    def __init__(self, view: View, skill: Skill) -> None:
        state, colour = self._state, self._colour = view.state, player_of(view)
        self._options, self._kart = view.options, state.poses[colour]
        self._progress, self._search = state.players[colour].progress, Search()
        self._obstacles = Obstacles(state, colour, skill) if is_stuck(state, colour) else None
        self._par = self._obstacles.par if self._obstacles else par_for(state, colour, skill)
        self._skill, judge = self._par.skill, Judge(state, colour, self._par)
        self._trials, self._at_best = Trials(judge, self._skill, self._obstacles), judge.at_best
        self._survey = partial(Survey, colour, self._par, self._progress)
        self._is_nearly_home = self._par.to_the_finish and self._at_best < 2

    def best(self) -> Move | None:
        options, search = self._options, self._search
        likely = self._add_flicks(Move(Flick(0), self._state))
        if Reverse in options:
            search.add(self._at_best + FOU_WORTH + _STEER_HOPE, self._reversing())
        if kind := next((kind for kind in (Piloting, Steer) if kind in options), None):
            price = self._price_of(kind, likely)
            search.add(self._at_best + price - _STEER_HOPE, self._steering(kind, price))
        for heading, power in self._obstacles.aims() if self._obstacles else ():
            if move := self._move_along(heading, max(power, self._skill.softest_flick)):
                search.add(-math.inf, self._trials.of(move, needed=True))
        return search.best()

    def right_way_up(self) -> FourWheels:
        heading = self._best_heading()[0]
        return FourWheels(heading if self._turned_to(heading) else self._kart.heading)

    def flicks_on_after(self, move: Move) -> bool:
        """Whether a flick, and not a steer, will be wanted next."""
        if move.end is None:
            return False
        at, (stop, progress) = complex(*move.end[0].at), move.end
        return self._par.at(at, progress, stop.heading) < self._par.at(at, progress, None) + 0.8

    def _price_of(self, kind: type[Steer], likely: float) -> float:
        """A point that no flick can use is free, and steering forfeits a free flick."""
        flick, skill = self._options.get(Flick), self._skill
        if flick is None or (likely > self._at_best + _WASTED and not skill.looks_ahead):
            return _NEXT_TO_NOTHING
        return (FOU_WORTH / 2 if kind is Piloting else 1) + (flick.cost == 0)

    def _add_flicks(self, like: Move) -> float:
        """Of that kind, from that state and at that price. Returns what the best seems to cost."""
        kind, skill = type(like.flick), self._skill
        banks, heading = skill.banks * (kind is Flick), like.state.poses[self._colour].heading
        survey = self._survey(like.state, FORWARDS + kind.straight_on, banks > 1)
        aims = list(survey.best_aims(skill.lines))
        if banks == 1 and not self._is_at_par(aims):
            # Banks take long to foresee, and par has counted on the good ones.
            survey = self._survey(like.state, FORWARDS, banks=True)
        # Only a trial shows which way the kart faces after a bank, and that turns on its spin.
        spun = zip(survey.best_aims(banks, banked=True), itertools.cycle(_BANK_SPINS))
        for aim in aims + [bank._replace(spin=spin) for bank, spins in spun for spin in spins]:
            angle, cost = (
                turn_between(heading + kind.straight_on, aim.heading),
                like.price + aim.cost,
            )
            flick = allowed(kind, aim.power, angle, aim.spin)
            move = like._replace(flick=flick, off=aim.off, end=(aim.stop, aim.progress))
            if aim.doubt < skill.trust and not self._is_nearly_home:
                self._search.add(cost, self._trials.on_trust(move, cost))
            else:
                trials = self._trials.of(move, needed=aim in aims[:1])
                self._search.add(cost - _FLICK_HOPE * aim.doubt, trials)
        likely = aims[0].cost if aims else math.inf
        for flick in self._gambles(survey, aims) if kind is Flick and not like.steer else ():
            trials = self._trials.of(like._replace(flick=flick), needed=likely > self._at_best + 1)
            self._search.add(min(likely, self._at_best + 2) - _GAMBLE_HOPE, trials)
        return likely

    def _gambles(self, survey: Survey, aims: list[Sighting]) -> Iterator[Flick]:
        """What geometry can't judge: a dash for the line, aiming a missile, shoves and knocks."""
        state, colour, kart, skill = self._state, self._colour, self._kart, self._skill
        for best in aims[:1]:
            angle = turn_between(kart.heading, best.heading)
            if self._is_nearly_home:
                yield from (allowed(Flick, p, angle, best.spin) for p in (1.25 * best.power, 1))
            if skill.cunning and Bonus.MISSILE in state.players[colour].bonus:
                for other in (p.colour for p in state.racing if p.colour != colour and p.cards):
                    turn = turn_between(kart.heading, bearing(best.stop.at, state.poses[other].at))
                    if abs(turn) <= FULL_TURN:
                        yield allowed(Flick, best.power, angle, turn / FULL_TURN)
        onwards = state.course.way.middle(self._progress + 400).heading
        spin, headings = turn_between(kart.heading, onwards) / FULL_TURN, survey.obstructed()
        if not aims or (skill.looks_ahead and aims[0].cost > self._at_best + 1):
            yield from (allowed(Flick, power, angle, spin) for angle, power in _SHOVES)
        count = 0 if self._is_at_par(aims) else min(skill.gambles, len(headings))
        for index, power in zip(range(count), itertools.cycle(_GAMBLES)):
            heading = headings[(2 * index + 1) * len(headings) // (2 * count)]
            yield allowed(Flick, power, turn_between(kart.heading, heading), spin)

    def _is_at_par(self, aims: list[Sighting]) -> bool:
        return bool(aims) and aims[0].cost < self._at_best + _AT_PAR

    def _reversing(self) -> Idea:
        self._add_flicks(Move(Reverse(0), self._state, price=FOU_WORTH))
        yield from ()

    def _steering(self, kind: type[Steer], price: float) -> Idea:
        heading, guess = self._best_heading()
        yield price + guess - _STEER_HOPE / 2, None
        is_slight = abs(turn_between(self._kart.heading, heading)) < 3
        if not is_slight and (turned := self._turned_to(heading)):
            self._add_flicks(Move(Flick(0), turned, kind(heading), price))

    def _move_along(self, heading: float, power: float) -> Move | None:
        if abs(angle := turn_between(self._kart.heading, heading)) <= CONE:
            return Move(Flick(power, angle, angle / FULL_TURN), self._state)
        turned = self._turned_to(heading) if Steer in self._options else None
        return Move(Flick(power), turned, Steer(heading), _STEER_HOPE) if turned else None

    def _best_heading(self) -> tuple[float, float]:
        """And what the flick after it seems to cost. With no plan, a straight way on will do."""
        if not (self._skill.looks_ahead or self._obstacles):
            way = self._par.roadmap.way_on(complex(*self._kart.at), self._progress, _A_GLANCE)
            if abs(abs(way[-1] - way[0]) / _A_GLANCE - 1) < 0.2:
                return math.degrees(cmath.phase(way[-1] - way[0])), -math.inf
        best = self._survey(self._state, ALL_ROUND, banks=False).best_heading()
        return best or (self._state.race_direction(self._colour), -math.inf)

    def _turned_to(self, heading: float) -> State | None:
        spot = room_to_turn(self._state, self._colour, heading % 360)
        return spot and self._state.with_pose(self._colour, spot.pose)
