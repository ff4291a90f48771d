"""Everything there is to know about a race at one moment."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from immutabledict import immutabledict

from kart.match.secret import Secret
from kart.rules.house_rules import RULEBOOK, HouseRules
from kart.rules.kit import Bonus, Card, Mishap, Token
from kart.rules.pending import Pending, Prompt
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import Colour
from kart.track.road.course import Course

Path = tuple[Point, ...]


class Ending(StrEnum):
    FIRST = "first"
    """The race stops when a kart completes the last lap."""
    ROUND = "round"
    """It stops at the end of that round."""
    ALL = "all"
    """It stops when all have finished."""


class Phase(StrEnum):
    CHOOSING = "choosing"
    PLAYING = "playing"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Settings:
    laps: int
    ending: Ending = Ending.FIRST
    collision_penalty: bool = False
    time_trial: bool = False
    house: HouseRules = RULEBOOK


@dataclass(frozen=True)
class Player:
    colour: Colour
    cards: tuple[int, ...] = ()
    """The Action cards in hand. A chosen one stays here until the reveal."""
    chosen: int | Secret | None = None
    """The card that lies face down."""
    played: int | None = None
    """The card that was revealed in this round."""
    points: int = 0
    """Action points left; 0 outside the player's turn."""
    progress: float = 0.0
    """mm along the route from the start line, over all laps."""
    laps: int = 0
    """Laps completed."""
    spent: int = 0
    """Action points, over the whole race."""
    falls: int = 0
    """How often the kart has left the track by its own flick, or been rescued."""
    stalled: int = 0
    """Turns running that the kart has ended about where it was."""
    stalled_at: float = 0.0
    """The progress at which it has been since."""
    moved: bool = False
    """Whether the kart has left its place on the grid."""
    opened: bool = False
    """Whether it has made its opening pass of the gold gate."""
    bonus: tuple[Card, ...] = ()
    """The Bonus cards in hand. Others know only how many there are."""
    fou: bool = False
    """Whether the Fou du Volant card is in hand."""
    upside_down: bool = False
    punctured: bool = False
    """Whether the kart can't be flicked in this round."""
    paths: tuple[Path, ...] = ()
    """Where the kart has been in its own turn; in another's, where it was last pushed."""
    owed: int = 0
    """Points that soft hits take from the next turn."""


@dataclass(frozen=True)
class Turn:
    colour: Colour
    stopped: Mishap | None = None
    free_card: bool = True
    """Whether the next Bonus card costs nothing."""
    free_flick: bool = False
    """Whether the second flick of a Double Boost is due."""
    could_drive: bool = True
    """Whether it counts as stalled if it leads nowhere: not with a puncture, for one."""
    just_flicked: bool = False
    passed: tuple[Colour, ...] = ()
    """Whom the flick that was just made passed round the lap, whatever lap each is on."""
    were_ahead: tuple[Colour, ...] = ()
    """Who ranked higher before the latest flick, off the grid."""
    immune: tuple[Colour, ...] = ()
    """Who has used Traction or Mine Clearance in this turn."""


@dataclass(frozen=True)
class State:
    course: Course
    settings: Settings
    seed: int | None
    """None in a player's view."""
    players: immutabledict[str, Player]
    """By colour, youngest first."""
    poses: immutabledict[str, Pose] = field(default_factory=immutabledict)
    """The karts, blocks and loose props on the table, by name."""
    phase: Phase = Phase.CHOOSING
    round: int = 0
    turn: Turn | None = None
    order: tuple[Colour, ...] = ()
    """Whose turns are still to start in this round."""
    queue: tuple[Pending, ...] = ()
    """What has yet to be settled, first things first."""
    standings: tuple[Colour, ...] = ()
    """Finishers in order, then the others by progress."""
    finishers: tuple[Colour, ...] = ()
    flicks: int = 0
    deck: tuple[Card, ...] = ()
    """Top card first."""
    discards: tuple[Bonus, ...] = ()
    tokens: tuple[Token, ...] = ()
    """Those on the table. The rest are in the box."""

    @property
    def active(self) -> Colour | None:
        """Whose turn it is."""
        return self.turn.colour if self.turn else None

    @property
    def prompt(self) -> Prompt | None:
        """The decision that must be made before anything else happens."""
        return self.queue[0] if self.queue and isinstance(self.queue[0], Prompt) else None

    @property
    def racing(self) -> tuple[Player, ...]:
        """The players who haven't finished, youngest first."""
        return tuple(p for p in self.players.values() if p.colour not in self.finishers)

    @property
    def waiting(self) -> tuple[Colour, ...]:
        """Who owes a decision."""
        if self.over:
            return ()
        if self.prompt:
            return (self.prompt.colour,)
        if self.phase is Phase.CHOOSING:
            return tuple(p.colour for p in self.racing if p.cards and p.chosen is None)
        return (self.turn.colour,) if self.turn else ()

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[Colour, ...]:
        return self.finishers[:1]

    @property
    def leader(self) -> Colour | None:
        """The first of those still racing. Nobody leads until a kart has moved."""
        if not any(player.moved for player in self.players.values()):
            return None
        return next((colour for colour in self.standings if colour not in self.finishers), None)

    def rivals_of(self, colour: Colour) -> tuple[Colour, ...]:
        """The others who are still racing, youngest first."""
        return tuple(player.colour for player in self.racing if player.colour != colour)

    def points_of_card(self, colour: Colour) -> int:
        """What the card that was played in this round is worth to that player."""
        played = self.players[colour].played
        return played + self.settings.house.extra_for(colour) if played else 0

    def to_go(self, colour: Colour) -> float:
        """mm to the finish."""
        if colour in self.finishers:
            return 0.0
        at, progress = self.poses[colour].at, self.players[colour].progress
        return self.course.way.to_go(at, progress, self.settings.laps)

    def ahead_of(self, colour: Colour) -> tuple[Colour, ...]:
        """Those still racing who are ahead of that kart, leader first."""
        ahead = self.standings[: self.standings.index(colour)] if self.leader else ()
        return tuple(other for other in ahead if other not in self.finishers)

    def to_overtake(self, colour: Colour) -> tuple[Colour, ...]:
        """Those of them who have left the grid."""
        return tuple(other for other in self.ahead_of(colour) if self.players[other].moved)

    def race_direction(self, colour: Colour) -> float:
        """The heading of the road on that kart's own stretch."""
        return self.course.way.onwards(self.poses[colour].at, self.players[colour].progress).heading

    def with_player(self, colour: str, **changes: Any) -> "State":
        player = changed(self.players[colour], **changes)
        return changed(self, players=self.players.set(colour, player))

    def with_pose(self, piece: str, pose: Pose) -> "State":
        return changed(self, poses=self.poses.set(piece, pose))


_Part = TypeVar("_Part", State, Player, Turn)


def changed(part: _Part, **changes: Any) -> _Part:
    """As `dataclasses.replace`, in a tenth of the time. A race does little else between flicks."""
    twin = object.__new__(type(part))
    vars(twin).update(vars(part), **changes)
    return twin
