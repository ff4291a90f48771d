"""The ace's advice: for a hint before a move, and for a review after it."""

from collections.abc import Iterator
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
from kart.physics.constants import FULL_TURN
from kart.rules.actions import Action, EndTurn, Flick, Rescue, Steer
from kart.rules.decide import decide
from kart.rules.options import only_action
from kart.rules.placing import room_to_turn
from kart.rules.view import View, seems_stuck

GENTLEST = 0.1
"""The least power that is advised. On wood it moves a kart by two of its lengths."""
_TUTOR = replace(ACE, skill=replace(ACE.skill, softest_flick=GENTLEST))
_BRISK = replace(_TUTOR.skill, cunning=False, trust=0.3, banks=1, gambles=0, patience=60)
"""A review goes through a hundred moves or more, while somebody waits."""
_FIRMER = (GENTLEST, 0.15, 0.25)
_SLIGHT = 10.0
"""Degrees. A smaller turn is not worth a steer."""


class Advice(NamedTuple):
    action: Action
    worth: Worth
    """Of the position after it."""


def advise(view: View) -> Advice:
    """With all the ace's care, and its cards."""
    action = only_action(view.options.items()) or Driver(_TUTOR).choose(view)
    return appraised(view, _for_a_player(view, action))


def best_drive(view: View) -> Action | None:
    """A flick or a steer, if the player has one that is worth making."""
    action = by_one_road(view, lambda plain: best_move(plain, _BRISK) or EndTurn(), _BRISK)
    action = _for_a_player(view, action)
    return None if isinstance(action, EndTurn | Rescue) else action


def appraised(view: View, action: Action) -> Advice:
    return Advice(action, appraise(view, decide(view.state, player_of(view), action)))


def without_luck(view: View, advice: Advice) -> float:
    """Its worth in all. A flick that only works if it is exact is worth less."""
    if not isinstance(advice.action, Flick):
        return advice.worth.total
    slips = (appraised(view, slip).worth.total for slip in shaken_variants(advice.action, ACE.hand))
    return min(advice.worth.total, fmean([advice.worth.total, *slips]))


def _for_a_player(view: View, action: Action) -> Action:
    """In a tight spot, only a tiny flick may be left.

    A player can hardly make one, and learns nothing from it. They get the best plain move instead.
    """
    if not isinstance(action, Flick) or action.power >= GENTLEST:
        return action
    return max(
        _instead_of(view, action), key=lambda each: without_luck(view, appraised(view, each))
    )


def _instead_of(view: View, nudge: Flick) -> Iterator[Action]:
    colour, turn = player_of(view), nudge.spin * FULL_TURN
    heading = view.poses[colour].heading + turn
    if Steer in view.options and abs(turn) >= _SLIGHT and room_to_turn(view.state, colour, heading):
        yield Steer(heading)
    for angle in sorted({nudge.angle, 0.0}):
        yield from (replace(nudge, power=power, angle=angle) for power in _FIRMER)
    if Rescue in view.options and seems_stuck(view):
        yield Rescue()
    elif EndTurn in view.options:
        yield EndTurn()
