"""Which branches a bot takes. It then drives as if that were the only road."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from immutabledict import immutabledict

from kart.bots.bot import Skill, player_of
from kart.bots.maps.par import STRIDE, ParBook, book_of
from kart.bots.maps.terrain import as_laid_out
from kart.rules.actions import Action, EndTurn, Flick, FourWheels, Steer
from kart.rules.options import Option
from kart.rules.placing import room_to_turn
from kart.rules.rescue import on_a_plain_road
from kart.rules.view import View
from kart.track.passage.leeway import EASY, TIGHT
from kart.track.passage.passage import passage_of
from kart.track.passage.plain_road import PlainRoad, open_road, plain_road
from kart.track.road.branches import LaidBranch
from kart.track.road.course import Course

_WIDE_ENOUGH_FOR_A_ROOKIE = 150.0
_APPROACH = 300.0
"""mm before a fork and after its join, over which the two ways are compared too."""
_HOP = 1200.0
"""mm over which one `Par` can be trusted."""
_SETBACK = 100.0
_NUDGE = 0.1


@dataclass(frozen=True)
class _OnOneRoad(View):
    """The options are the real ones: on another road, other karts would seem to be in front."""

    real: View

    @cached_property
    def options(self) -> immutabledict[type[Action], Option]:
        return self.real.options


def by_one_road(view: View, choose: Callable[[View], Action], skill: Skill) -> Action:
    if not view.state.course.way.branches:
        return choose(view)
    colour = player_of(view)
    action = choose(_OnOneRoad(colour, on_a_plain_road(view.state, road_for(view, skill)), view))
    if isinstance(action, Steer) and not room_to_turn(view.state, colour, action.heading):
        # In a tight spot by a fork, the real road may have no room where the plain one has.
        if isinstance(action, FourWheels):
            return FourWheels(view.poses[colour].heading)
        return Flick(_NUDGE) if Flick in view.options else EndTurn()
    return action


def road_for(view: View, skill: Skill) -> PlainRoad:
    """The one that it likes best, unless the kart has ended up on another."""
    course, colour = view.state.course, player_of(view)
    at, progress = view.poses[colour].at, view.players[colour].progress
    liked = _liked(course, skill)
    branch, is_on_it = course.way.branch_at(at, progress), liked.place(at, progress).margin > 0
    if branch and (_leads_on(course, branch) or not is_on_it):
        return liked.also(course.way.branches.index(branch))
    return liked if is_on_it else plain_road(course, ())


@lru_cache(maxsize=16)
def _leads_on(course: Course, branch: LaidBranch) -> bool:
    """By a crossing, a branch may double back over the route, where the rules count it as that."""
    line, stations = branch.line, np.arange(*branch.line.ends, 5.0).tolist()
    for lane in (-0.4, 0, 0.4):
        path = [line.pose(mm).to_table((0, lane * line.width(mm))) for mm in stations]
        gone = np.array([fix.progress for fix in course.way.follow(path, branch.fork)])
        setback = 0 if lane else (np.maximum.accumulate(gone) - gone).max()
        if setback > _SETBACK or abs(gone[-1] - branch.join) > _APPROACH:
            return False
    return True


@lru_cache(maxsize=16)
def _liked(course: Course, skill: Skill) -> PlainRoad:
    """Par prices a hard branch for a planner's own hand. A rookie wants an easy one."""
    needed = (n for n in open_road(course, EASY).taken if _leads_on(course, course.way.branches[n]))
    road, leeway = plain_road(course, tuple(needed)), TIGHT if skill.looks_ahead else EASY
    for index, branch in enumerate(course.way.branches):
        other = road.also(index) if _leads_on(course, branch) else road
        if other is road or passage_of(other.course, course.layout, leeway).dead_end:
            continue
        if skill.looks_ahead:
            span = (branch.fork - _APPROACH, branch.join + _APPROACH)
            points, least = _points(course, other, skill, span), (span[1] - span[0]) / STRIDE
            better = points < least or points < _points(course, road, skill, span)
        else:
            wide = 2 * branch.line.half_widths.min() >= _WIDE_ENOUGH_FOR_A_ROOKIE
            better = wide and other.course.way.lap < road.course.way.lap
        road = other if better else road
    return road


def _points(course: Course, road: PlainRoad, skill: Skill, span: tuple[float, float]) -> float:
    """What that part of the lap costs by that road, with the risk for that hand."""
    first, last = (road.place(course.way.middle(mm).at, mm).progress for mm in span)
    book = book_of(as_laid_out(road.course), skill)
    return points_along(book, first, last, laps=2)


def points_along(book: ParBook, first: float, last: float, laps: int) -> float:
    """From the middle of the road at one progress to its middle at a later one, however far."""
    way = book.terrain.course.way
    progresses = np.linspace(first, last, 1 + max(1, math.ceil((last - first) / _HOP))).tolist()
    points = 0.0
    for hop in itertools.pairwise(progresses):
        par = book.par(hop[0], laps)
        here, there = (par.at(complex(*way.middle(mm).at), mm, None) for mm in hop)
        points += here - there
    return points
