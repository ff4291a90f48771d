"""Consequences that wait in the state's queue. One that needs a decision is a prompt."""

from dataclasses import dataclass
from typing import ClassVar

from kart.track.pieces import Colour
from kart.track.pose import Pose


@dataclass(frozen=True, slots=True)
class Exit:
    """A kart left the road, and has yet to be put back."""

    tag: ClassVar[str] = "exit"
    piece: Colour
    pose: Pose
    """Where it left."""
    fell: bool
    """Whether it ended up off the table too."""


@dataclass(frozen=True, slots=True)
class Fall:
    """A block or a prop went over an edge of the table."""

    tag: ClassVar[str] = "fall"
    piece: str


@dataclass(frozen=True, slots=True)
class Finish:
    """A kart completed the last lap."""

    tag: ClassVar[str] = "finish"
    colour: Colour
    fell: bool


@dataclass(frozen=True, slots=True)
class OwedDiscard:
    """A prompt: which Action card does this player give up?"""

    tag: ClassVar[str] = "owed_discard"
    colour: Colour


Prompt = OwedDiscard
Pending = Exit | Fall | Finish | Prompt
