"""What a player can do. Each action has a tag, which is its name in files and never changes."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class ChooseCard:
    """Put an Action card face down for this round."""

    tag: ClassVar[str] = "choose_card"
    card: int


@dataclass(frozen=True, slots=True)
class Flick:
    """Flick the kart. Alone on wood it slides 1000 × power mm, and turns 45° × spin clockwise."""

    tag: ClassVar[str] = "flick"
    power: float
    """0 to 1."""
    angle: float = 0.0
    """-30 to 30 degrees from the kart's heading, clockwise."""
    spin: float = 0.0
    """-1 to 1."""


@dataclass(frozen=True, slots=True)
class Steer:
    """Turn the kart on the spot, to a heading in degrees clockwise from +x."""

    tag: ClassVar[str] = "steer"
    heading: float


@dataclass(frozen=True, slots=True)
class EndTurn:
    """Give up the points that are left."""

    tag: ClassVar[str] = "end_turn"


@dataclass(frozen=True, slots=True)
class DiscardCard:
    """Give up an Action card, as a penalty."""

    tag: ClassVar[str] = "discard_card"
    card: int


Action = ChooseCard | Flick | Steer | EndTurn | DiscardCard
