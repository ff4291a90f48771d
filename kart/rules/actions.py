"""What a player can do. Each action has a tag, which is its name in files and never changes."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self


@dataclass(frozen=True, slots=True)
class ChooseCard:
    """Put an Action card face down for this round."""

    tag: ClassVar[str] = "choose_card"
    card: int


@dataclass(frozen=True, slots=True)
class Flick:
    """Flick the kart. Alone on wood it slides 1000 × power mm, and turns 45° × spin clockwise."""

    tag: ClassVar[str] = "flick"
    straight_on: ClassVar[int] = 0
    """Degrees from the kart's heading to where an angle of 0 sends it."""
    power: float
    """0 to 1."""
    angle: float = 0.0
    """-30 to 30 degrees from the kart's heading, clockwise."""
    spin: float = 0.0
    """-1 to 1."""

    def rounded(self) -> Self:
        """Finer than any hand can flick, and short in a recording."""
        power, angle, spin = round(self.power, 4), round(self.angle, 2), round(self.spin, 3)
        return replace(self, power=power, angle=angle, spin=spin)


@dataclass(frozen=True, slots=True)
class Steer:
    """Turn the kart on the spot, to a heading in degrees clockwise from +x."""

    tag: ClassVar[str] = "steer"
    heading: float


@dataclass(frozen=True, slots=True)
class Rescue:
    """Have the kart carried back to where it can drive on. It costs what a fall costs."""

    tag: ClassVar[str] = "rescue"


@dataclass(frozen=True, slots=True)
class EndTurn:
    """Give up the points that are left."""

    tag: ClassVar[str] = "end_turn"


@dataclass(frozen=True, slots=True)
class DiscardCard:
    """Give up an Action card, as a penalty."""

    tag: ClassVar[str] = "discard_card"
    card: int


@dataclass(frozen=True, slots=True)
class FourWheels(Steer):
    """Right an upside-down kart, and choose its heading."""

    tag: ClassVar[str] = "four_wheels"


@dataclass(frozen=True, slots=True)
class PlayOil:
    """Lay an oil token with its centre there."""

    tag: ClassVar[str] = "play_oil"
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PlayDynamite:
    """Lay a dynamite token with its centre there."""

    tag: ClassVar[str] = "play_dynamite"
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PlayMissile:
    """Fire straight from the kart's nose."""

    tag: ClassVar[str] = "play_missile"


@dataclass(frozen=True, slots=True)
class PlayGuidedMissile:
    """Hit the leader."""

    tag: ClassVar[str] = "play_guided_missile"


@dataclass(frozen=True, slots=True)
class DiscardBonus:
    """Give up one of four Bonus cards."""

    tag: ClassVar[str] = "discard_bonus"
    card: str


@dataclass(frozen=True, slots=True)
class Decline:
    """Keep the Fou du Volant card when an ability is offered."""

    tag: ClassVar[str] = "decline"


@dataclass(frozen=True, slots=True)
class Reverse(Flick):
    """Blue: a flick at the nose. The angle is measured from straight backwards."""

    tag: ClassVar[str] = "reverse"
    straight_on: ClassVar[int] = 180


@dataclass(frozen=True, slots=True)
class Puncturing:
    """Blue: the kart just in front, whatever its lap, can't flick in this round."""

    tag: ClassVar[str] = "puncturing"


@dataclass(frozen=True, slots=True)
class DoubleBoost(Flick):
    """Red: a flick, after which a second one is free."""

    tag: ClassVar[str] = "double_boost"


@dataclass(frozen=True, slots=True)
class MineClearance:
    """Red: no effect from dynamite until this turn ends."""

    tag: ClassVar[str] = "mine_clearance"


@dataclass(frozen=True, slots=True)
class MegaMissile:
    """Black: play a guided missile at any other kart."""

    tag: ClassVar[str] = "mega_missile"
    target: str


@dataclass(frozen=True, slots=True)
class Traction:
    """Black: no effect from oil until this turn ends."""

    tag: ClassVar[str] = "traction"


@dataclass(frozen=True, slots=True)
class Piloting(Steer):
    """Green: a free Steer, right after a flick."""

    tag: ClassVar[str] = "piloting"


@dataclass(frozen=True, slots=True)
class Speed:
    """Green: play first in this round."""

    tag: ClassVar[str] = "speed"


@dataclass(frozen=True, slots=True)
class CenteredShot:
    """Orange: play a missile in any direction."""

    tag: ClassVar[str] = "centered_shot"
    heading: float


@dataclass(frozen=True, slots=True)
class Pickpocket:
    """Orange: take a Bonus card from a player who was just passed."""

    tag: ClassVar[str] = "pickpocket"
    target: str


Action = (
    ChooseCard
    | Flick
    | Steer
    | Rescue
    | EndTurn
    | DiscardCard
    | FourWheels
    | PlayOil
    | PlayDynamite
    | PlayMissile
    | PlayGuidedMissile
    | DiscardBonus
    | Decline
    | Reverse
    | Puncturing
    | DoubleBoost
    | MineClearance
    | MegaMissile
    | Traction
    | Piloting
    | Speed
    | CenteredShot
    | Pickpocket
)
