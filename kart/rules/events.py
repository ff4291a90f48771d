"""What happened, as facts that need no rules, physics or chance to apply.

Each event has a tag, which is its name in files and never changes.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from immutabledict import immutabledict

from kart.match.secret import Secret
from kart.physics.slide import Slide
from kart.rules.actions import Flick
from kart.rules.pending import Pending
from kart.track.pieces import Colour
from kart.track.pose import Point, Pose


class Mishap(StrEnum):
    OFF_TRACK = "off_track"


@dataclass(frozen=True, slots=True)
class TableSet:
    tag: ClassVar[str] = "table_set"
    poses: immutabledict[str, Pose]
    progress: float
    """Of every kart on the grid."""
    standings: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class CardsTaken:
    """At the start of a cycle, these players take up their Action cards."""

    tag: ClassVar[str] = "cards_taken"
    colours: tuple[Colour, ...]
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RoundStarted:
    tag: ClassVar[str] = "round_started"
    round: int


@dataclass(frozen=True, slots=True)
class Passed:
    """The player has no Action card for this round."""

    tag: ClassVar[str] = "passed"
    colour: Colour


@dataclass(frozen=True, slots=True)
class CardChosen:
    tag: ClassVar[str] = "card_chosen"
    colour: Colour
    card: int | Secret


@dataclass(frozen=True, slots=True)
class CardsRevealed:
    tag: ClassVar[str] = "cards_revealed"
    cards: tuple[tuple[Colour, int], ...]
    """In the order of play."""


@dataclass(frozen=True, slots=True)
class CardDiscarded:
    tag: ClassVar[str] = "card_discarded"
    colour: Colour
    card: int


@dataclass(frozen=True, slots=True)
class TurnStarted:
    tag: ClassVar[str] = "turn_started"
    colour: Colour
    points: int


@dataclass(frozen=True, slots=True)
class PointsSpent:
    tag: ClassVar[str] = "points_spent"
    colour: Colour
    points: int


@dataclass(frozen=True, slots=True)
class PointsLost:
    """The collision penalty."""

    tag: ClassVar[str] = "points_lost"
    colour: Colour
    points: int


@dataclass(frozen=True, slots=True)
class TurnStopped:
    tag: ClassVar[str] = "turn_stopped"
    colour: Colour
    mishap: Mishap


@dataclass(frozen=True, slots=True)
class TurnEnded:
    tag: ClassVar[str] = "turn_ended"
    colour: Colour


@dataclass(frozen=True, slots=True)
class Flicked:
    tag: ClassVar[str] = "flicked"
    colour: Colour
    flick: Flick
    slide: Slide


@dataclass(frozen=True, slots=True)
class Steered:
    tag: ClassVar[str] = "steered"
    colour: Colour
    pose: Pose


@dataclass(frozen=True, slots=True)
class Progressed:
    tag: ClassVar[str] = "progressed"
    progress: tuple[tuple[Colour, float], ...]
    """Of the karts that moved."""
    standings: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class LapCompleted:
    tag: ClassVar[str] = "lap_completed"
    colour: Colour
    lap: int


@dataclass(frozen=True, slots=True)
class Queued:
    """These go to the front of the queue."""

    tag: ClassVar[str] = "queued"
    pending: tuple[Pending, ...]


@dataclass(frozen=True, slots=True)
class Settled:
    """The first of the queue is taken off it."""

    tag: ClassVar[str] = "settled"


@dataclass(frozen=True, slots=True)
class LeftTrack:
    tag: ClassVar[str] = "left_track"
    colour: Colour
    at: Point
    fell: bool
    pushed: bool


@dataclass(frozen=True, slots=True)
class PutBack:
    tag: ClassVar[str] = "put_back"
    piece: str
    pose: Pose


@dataclass(frozen=True, slots=True)
class Removed:
    """A fallen prop, or a kart that has finished, is off the table for good."""

    tag: ClassVar[str] = "removed"
    piece: str


@dataclass(frozen=True, slots=True)
class Finished:
    tag: ClassVar[str] = "finished"
    colour: Colour
    standings: tuple[Colour, ...]


@dataclass(frozen=True, slots=True)
class RaceEnded:
    tag: ClassVar[str] = "race_ended"
    stopped: bool
    """Whether it was ended early, rather than by its ending."""


Event = (
    TableSet
    | CardsTaken
    | RoundStarted
    | Passed
    | CardChosen
    | CardsRevealed
    | CardDiscarded
    | TurnStarted
    | PointsSpent
    | PointsLost
    | TurnStopped
    | TurnEnded
    | Flicked
    | Steered
    | Progressed
    | LapCompleted
    | Queued
    | Settled
    | LeftTrack
    | PutBack
    | Removed
    | Finished
    | RaceEnded
)
