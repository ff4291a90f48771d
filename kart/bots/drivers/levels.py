"""The three levels and the rivals of the cups. Each is only data for the one driver."""

import math
from dataclasses import dataclass, replace

from kart.bots.bot import Hand, Skill
from kart.bots.cards.action_cards import Habit


@dataclass(frozen=True)
class Level:
    hand: Hand
    skill: Skill
    habit: Habit
    """By which it picks its Action card."""
    force: float = 1.0
    """By which it multiplies the power that it should use."""
    on_ice: Skill | None = None
    """In place of its usual skill, on a table of ice."""


_BY_EYE = Skill(
    Hand(power=0.05, angle=1.5, spin=0.12),
    looks_ahead=False,
    longest_slide=300,
    hardest_flick=0.6,
    most_spin=0.6,
)
ROOKIE = Level(Hand(power=0.10, angle=3.5, spin=0.12), _BY_EYE, Habit.WHIM)

_CAREFUL = Skill(
    Hand(power=0.07, angle=2.5, spin=0.10),
    looks_ahead=True,
    longest_slide=440,
    hardest_bank=0.55,
    trust=0.2,
    lines=2,
    banks=1,
    patience=100,
)
# With its usual care it would creep along behind the rookie, whose gentle flicks go far on ice.
_BRAVE = replace(_CAREFUL, hand=Hand(0.04, 1.5, 0.06), longest_slide=math.inf, hardest_bank=0.4)
_BRAVE = replace(_BRAVE, lines=4, banks=2, patience=260)
RACER = Level(_CAREFUL.hand, _CAREFUL, Habit.HIGHEST, on_ice=_BRAVE)

_SURE = Hand(power=0.03, angle=1.0, spin=0.04)
_MASTERLY = Skill(
    _SURE,
    looks_ahead=True,
    longest_slide=math.inf,
    hardest_bank=1,
    cunning=True,
    trust=0.05,
    lines=3,
    banks=3,
    gambles=3,
    patience=360,
)
ACE = Level(_SURE, _MASTERLY, Habit.TIMED)


def _shakier(level: Level, factor: float, force: float = 1.0) -> Level:
    return replace(level, hand=level.hand.times(factor), force=force)


def _an_ace_with(hand: Hand, skill: Skill = ACE.skill) -> Level:
    return replace(ACE, hand=hand, skill=replace(skill, hand=hand))


RIVALS = {
    "snail": _shakier(ROOKIE, 0.7, force=0.75),
    "duck": _shakier(ROOKIE, 1.7),
    "teddy": replace(ROOKIE, habit=Habit.LOWEST),
    "frog": _shakier(ROOKIE, 0.4, force=1.05),
    "dinosaur": _shakier(RACER, 1.4, force=1.15),
    "rabbit": RACER,
    "penguin": replace(
        RACER, skill=replace(_CAREFUL, hardest_bank=0.9, banks=3, longest_slide=520)
    ),
    "robot": _an_ace_with(_SURE.times(2), replace(ACE.skill, hardest_bank=0, banks=0, gambles=0)),
    "fox": _an_ace_with(_SURE.times(1.7)),
    "owl": ACE,
}
"""The weakest first. Recordings name them, so no key ever changes."""
