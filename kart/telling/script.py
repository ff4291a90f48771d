"""How a game is told: for each event, its time, its sounds and its words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple

from kart.host.games import AnyPlan
from kart.host.seats import Seat
from kart.language import _
from kart.match.game import Event, Game, State
from kart.match.match import AnyMatch
from kart.telling import names
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.track.model.track import Surface

Name = Callable[[str], str]
"""What each player is called."""
Skid = tuple[Surface, tuple[Point, ...]]


class Cue(NamedTuple):
    time: float
    """Seconds into its event."""
    name: str
    loudness: float = 1.0


def due(cues: Iterable[Cue], start: float, end: float) -> dict[str, float]:
    """The loudness of each sound in that time. Each comes only once, however fast the time goes."""
    within = sorted((cue for cue in cues if start <= cue.time < end), key=lambda cue: cue.loudness)
    return {cue.name: cue.loudness for cue in within}


class LogLine(NamedTuple):
    colour: Colour | None
    text: str
    action: int | None = None
    """In a replay, the number of the action that it tells of."""


class Highlight(NamedTuple):
    action: int
    """How many actions come before it."""
    kind: int
    """Its place among the script's `kinds_of_highlight`."""
    colour: Colour


@dataclass(frozen=True, eq=False)
class Moment(Generic[State, Event]):
    state: State
    """Before the event."""
    event: Event | None = None
    time: float = 0.0
    """Seconds into the event."""
    duration: float = 0.0
    exits: tuple[Point, ...] = ()
    """Where karts left the track in the latest flick."""
    skids: tuple[Skid, ...] = ()


class Script(ABC, Generic[State, Event]):
    game: Game[State, Any, Event, Any]
    tells_the_opening = False

    @abstractmethod
    def title(self, plan: AnyPlan | None = None) -> str: ...

    @abstractmethod
    def duration(self, event: Event) -> float:
        """Seconds for which it is shown."""

    @abstractmethod
    def cues(self, state: State, event: Event) -> Iterable[Cue]: ...

    @abstractmethod
    def lines(self, state: State, event: Event, name: Name) -> Iterable[LogLine]:
        """For an event, given the state before it."""

    @abstractmethod
    def kinds_of_highlight(self) -> Sequence[str]: ...

    @abstractmethod
    def highlights(self, match: AnyMatch) -> Iterable[Highlight]: ...

    def log(
        self, newest_first: Iterable[tuple[State, Event]], seats: Mapping[str, Seat]
    ) -> Iterator[LogLine]:
        """Worded only as far back as it is read."""
        yield from self.worded(newest_first, seats)
        yield LogLine(None, _("The start"))

    def worded(
        self, newest_first: Iterable[tuple[State, Event]], seats: Mapping[str, Seat]
    ) -> Iterator[LogLine]:
        for state, event in newest_first:
            lines = list(self.lines(state, event, partial(names.name_among, seats.values())))
            yield from reversed(lines)

    def lead_in(self, event: Event, is_own: Callable[[str], bool]) -> float:
        """Seconds of suspense before it. Nobody needs them for a move of their own."""
        return 0

    def pace(self, moment: Moment[State, Event]) -> float:
        return 1

    def hurried(self, moment: Moment[State, Event], pace: float) -> float:
        """As much of the bots' pace as this can take."""
        return pace

    def makes_way_for(self, moment: Moment[State, Event], latest: State) -> Colour | None:
        """A player for whose decision the rest of this event may be skipped."""
        return None

    def after(self, moment: Moment[State, Event], event: Event) -> Moment[State, Event]:
        return Moment(self.game.evolve(moment.state, event))

    def remark(self, plan: AnyPlan, state: State) -> str:
        """What a list says of the outcome, if not simply who won."""
        return ""

    def progress(self, plan: AnyPlan, round: int) -> str:
        """Which game it is, for one that can be continued."""
        return _("{track}, round {round}").format(track=self.title(plan), round=round)
