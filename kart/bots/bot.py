"""What a bot is."""

from dataclasses import dataclass
from typing import Protocol

from kart.rules.actions import Action
from kart.rules.view import View


class Bot(Protocol):
    def choose(self, view: View) -> Action:
        """An allowed action. It is asked only when its player owes a decision."""


@dataclass(frozen=True, slots=True)
class Hand:
    """How far a bot's flicks stray from what it meant: one standard deviation of each."""

    power: float
    """A share of the power."""
    angle: float
    """Degrees."""
    spin: float
