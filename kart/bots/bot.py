"""What every bot has: one method, a hand that shakes, and a skill. `drivers` has ours."""

from dataclasses import dataclass, field
from typing import Protocol

from kart.rules.actions import Action
from kart.rules.view import View
from kart.track.model.pieces import Colour

OFF_COST = 6.0
"""Points that leaving the track is reckoned to cost: a card, the rest of a turn, and prudence."""


class Bot(Protocol):
    def choose(self, view: View) -> Action:
        """An allowed action. It is asked only when its player owes a decision."""


def player_of(view: View) -> Colour:
    if view.colour is None:
        raise ValueError("an onlooker has nothing to choose")
    return view.colour


@dataclass(frozen=True, slots=True)
class Hand:
    """How far a bot's flicks stray from what it meant: one standard deviation of each."""

    power: float
    """A share of the power."""
    angle: float
    """Degrees."""
    spin: float

    def times(self, factor: float) -> "Hand":
        return Hand(self.power * factor, self.angle * factor, self.spin * factor)


@dataclass(frozen=True, slots=True)
class Skill:
    """How a bot chooses its flicks. Effort is counted in simulations, so a seed repeats.

    Par doesn't depend on effort, so skills that differ in nothing else are equal, and share it.
    """

    hand: Hand
    """The one that it believes it has, and plans for."""
    looks_ahead: bool
    """Whether it knows the best run of flicks from each place, or only the distance to go."""
    longest_slide: float
    """mm that it trusts itself with, except at a ramp."""
    hardest_bank: float = 0
    """The most power with which it plays off a wall or a heavy thing, or rides a rail."""
    hardest_flick: float = 1
    """The most power for any other flick, except at a ramp."""
    cunning: bool = field(compare=False, default=False)
    """Whether it times its abilities, pays for missiles, and sees what will be in its way next."""
    fall: float = field(compare=False, default=OFF_COST)
    """Points that it reckons a fall from the track to cost."""
    softest_flick: float = field(compare=False, default=0)
    most_spin: float = field(compare=False, default=1)
    trust: float = field(compare=False, default=1)
    """A flick is simulated only if the chance of a knock or a token is more than this."""
    lines: int = field(compare=False, default=1)
    """How many of the straight flicks that look best it considers."""
    banks: int = field(compare=False, default=0)
    """How many of the banks that look best, each with several spins."""
    gambles: int = field(compare=False, default=0)
    """How many flicks into karts and things it simulates, to see what comes of them."""
    patience: int = field(compare=False, default=80)
    """The most keyframes simulated for one decision. A flick with one knock takes about 20."""
