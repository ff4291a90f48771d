"""What happened, as facts that need no rules, physics or chance to apply.

Each event has a tag, which is its name in files and never changes.
"""

from dataclasses import field

from immutabledict import immutabledict

from kart.match.codec import SELDOM
from kart.match.secret import Secret
from kart.match.tagged import Tagged
from kart.physics.slide import Slide
from kart.rules.actions import DoubleBoost, Flick, Reverse
from kart.rules.kit import Ability, Bonus, Card, Mishap, Token
from kart.rules.pending import Pending
from kart.rules.state import Path
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import Colour


class Event(Tagged):
    """Each kind below is known to the recordings just by being here."""


class TableSet(Event, tag="table_set"):
    poses: immutabledict[str, Pose]
    progress: float
    """Of every kart on the grid."""
    standings: tuple[Colour, ...]


class CardsTaken(Event, tag="cards_taken"):
    """At the start of a cycle, these players take up their Action and Fou du Volant cards."""

    colours: tuple[Colour, ...]
    cards: tuple[int, ...]


class RoundStarted(Event, tag="round_started"):
    round: int


class Passed(Event, tag="passed"):
    """The player has no Action card for this round."""

    colour: Colour


class CardChosen(Event, tag="card_chosen"):
    colour: Colour
    card: int | Secret


class CardsRevealed(Event, tag="cards_revealed"):
    cards: tuple[tuple[Colour, int], ...]
    """In the order of play."""


class CardDiscarded(Event, tag="card_discarded"):
    colour: Colour
    card: int


class TurnStarted(Event, tag="turn_started"):
    colour: Colour
    points: int


class PointsSpent(Event, tag="points_spent"):
    colour: Colour
    points: int


class PointsLost(Event, tag="points_lost"):
    """The collision penalty."""

    colour: Colour
    points: int


class PointOwed(Event, tag="point_owed"):
    """A soft hit: the player's next turn has one point less."""

    colour: Colour


class TurnStopped(Event, tag="turn_stopped"):
    colour: Colour
    mishap: Mishap


class TurnEnded(Event, tag="turn_ended"):
    colour: Colour


class Flicked(Event, tag="flicked"):
    colour: Colour
    flick: Flick | Reverse | DoubleBoost
    slide: Slide


class Steered(Event, tag="steered"):
    colour: Colour
    pose: Pose


class Progressed(Event, tag="progressed"):
    progress: tuple[tuple[Colour, float], ...]
    """Of the karts that moved."""
    standings: tuple[Colour, ...] = field(default=(), metadata=SELDOM)
    """Empty if they stay as they were."""


class LapCompleted(Event, tag="lap_completed"):
    colour: Colour
    lap: int


class Queued(Event, tag="queued"):
    """These go to the front of the queue."""

    pending: tuple[Pending, ...]


class Settled(Event, tag="settled"):
    """The first of the queue is taken off it."""


class LeftTrack(Event, tag="left_track"):
    colour: Colour
    at: Point
    fell: bool
    pushed: bool


class Rescued(Event, tag="rescued"):
    """The player had the kart picked up, which counts as a fall."""

    colour: Colour


class PutBack(Event, tag="put_back"):
    piece: str
    pose: Pose


class Removed(Event, tag="removed"):
    """A fallen prop, or a kart that has finished, is off the table for good."""

    piece: str


class Finished(Event, tag="finished"):
    colour: Colour
    standings: tuple[Colour, ...]


class RaceEnded(Event, tag="race_ended"):
    stopped: bool
    """Whether it was ended early, rather than by its ending."""


class DeckShuffled(Event, tag="deck_shuffled"):
    """At set-up, and when the discards become the deck."""

    deck: tuple[Card, ...]


class BonusDrawn(Event, tag="bonus_drawn"):
    colour: Colour
    card: Card
    gate: str | None
    """None for the card that is dealt."""


class BonusPlayed(Event, tag="bonus_played"):
    colour: Colour
    card: Bonus
    fourth: bool
    """Whether it answers a full hand, which leaves the turn's free card unused."""


class BonusDiscarded(Event, tag="bonus_discarded"):
    colour: Colour
    card: Bonus


class BonusStolen(Event, tag="bonus_stolen"):
    colour: Colour
    victim: Colour
    card: Card


class Drove(Event, tag="drove"):
    """The part of a kart's slide that counts, where it may now lay oil."""

    colour: Colour
    path: Path
    opening: bool = field(default=False, metadata=SELDOM)
    """Whether it made its opening pass of the gold gate."""


class TokenLaid(Event, tag="token_laid"):
    colour: Colour
    token: Token


class TokenReturned(Event, tag="token_returned"):
    token: Token


class SpunAround(Event, tag="spun_around"):
    colour: Colour
    pose: Pose


class Flipped(Event, tag="flipped"):
    colour: Colour
    blown_up: bool
    """By dynamite, rather than by a sideways landing."""


class Righted(Event, tag="righted"):
    colour: Colour
    pose: Pose


class CameDownOn(Event, tag="came_down_on"):
    colour: Colour
    onto: str


class MissileFired(Event, tag="missile_fired"):
    colour: Colour
    start: Point
    end: Point
    hit: Colour | None
    guided: bool


class AbilityUsed(Event, tag="ability_used"):
    """The Fou du Volant card is discarded."""

    colour: Colour
    ability: Ability


class Punctured(Event, tag="punctured"):
    colour: Colour


class OrderChanged(Event, tag="order_changed"):
    order: tuple[Colour, ...]


class MadeImmune(Event, tag="made_immune"):
    colour: Colour


class Boosted(Event, tag="boosted"):
    """A second flick is free, if it comes next."""


class FlickSettled(Event, tag="flick_settled"):
    """The moment for what may come right after a flick."""

    passed: tuple[Colour, ...] = field(default=(), metadata=SELDOM)


class MomentPassed(Event, tag="moment_passed"):
    """What could only come right after a flick no longer can."""
