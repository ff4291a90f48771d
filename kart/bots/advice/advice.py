"""The ace's advice: for a hint before a move, and for a review after it."""

from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from kart.bots.advice.appraisal import Worth, appraise
from kart.bots.bot import player_of
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE
from kart.bots.maps.branches import by_one_road
from kart.bots.planning.planner import best_move
from kart.bots.planning.trials import shaken_variants
from kart.physics.constants import FULL_SLIDE
from kart.rules.actions import Action, EndTurn, Flick
from kart.rules.decide import decide
from kart.rules.options import only_action
from kart.rules.view import View

GENTLEST = 0.1
"""The least power that is advised. The ace turns with tinier flicks, which no player can make."""
_TUTOR = replace(ACE, skill=replace(ACE.skill, softest_flick=GENTLEST))
_BRISK = replace(_TUTOR.skill, cunning=False, trust=0.3, banks=1, gambles=0, patience=60)
"""A review goes through a hundred moves, while somebody waits. Only the finish gets full care."""


class Advice(NamedTuple):
    action: Action
    worth: Worth
    """Of the position after it."""


def advise(view: View) -> Advice:
    """With all the ace's care, and its cards."""
    return appraised(view, only_action(view.options.items()) or Driver(_TUTOR).choose(view))


def best_drive(view: View) -> Action | None:
    """A flick or a steer, if the player has one that is worth making."""
    skill = _BRISK if view.state.to_go(player_of(view)) > FULL_SLIDE else _TUTOR.skill
    action = by_one_road(view, lambda plain: best_move(plain, skill) or EndTurn(), skill)
    return None if isinstance(action, EndTurn) else action


def appraised(view: View, action: Action) -> Advice:
    return Advice(action, appraise(view, decide(view.state, player_of(view), action)))


def without_luck(view: View, advice: Advice) -> float:
    """Its worth in all. A flick that only works if it is exact is worth less."""
    if not isinstance(advice.action, Flick):
        return advice.worth.total
    slips = (appraised(view, slip).worth.total for slip in shaken_variants(advice.action, ACE.hand))
    return min(advice.worth.total, fmean([advice.worth.total, *slips]))
