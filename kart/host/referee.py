"""The referee of any game: it takes the players' actions, and shows each their view."""

from typing import Generic, Protocol, TypeVar

from kart.match.game import Action, Event, Match, View
from kart.track.pieces import Colour


class Standing(Protocol):
    """What the state of every game tells."""

    @property
    def seed(self) -> int | None: ...
    @property
    def round(self) -> int: ...
    @property
    def active(self) -> Colour | None: ...
    @property
    def waiting(self) -> tuple[Colour, ...]: ...
    @property
    def standings(self) -> tuple[Colour, ...]: ...
    @property
    def over(self) -> bool: ...
    @property
    def winners(self) -> tuple[Colour, ...]: ...


State = TypeVar("State", bound=Standing)


class Referee(Generic[State, Action, Event, View]):
    def __init__(self, match: Match[State, Action, Event, View]) -> None:
        self.match = match
        """The package's own way in, to record and rewind. It is not promised to programs."""

    @property
    def seed(self) -> int:
        return self.state.seed or 0

    @property
    def state(self) -> State:
        """Everything, secrets included: for referees, not for players."""
        return self.match.state

    @property
    def waiting(self) -> tuple[Colour, ...]:
        """The colours that owe a decision now; empty once it is over."""
        return self.state.waiting

    @property
    def ranking(self) -> tuple[Colour, ...]:
        """The colours, leader first."""
        return self.state.standings

    def play(self, player: str, action: Action) -> tuple[Event, ...]:
        """Do an action, and return what followed as that player sees it.

        Raises IllegalAction, and changes nothing, if the rules don't allow it.
        """
        return self.match.play(player, action)

    def stop(self) -> tuple[Event, ...]:
        """End it now, with everyone ranked where they stand."""
        return self.match.stop()

    def view(self, player: str | None) -> View:
        """All that the player may know; with None, all that an onlooker may."""
        return self.match.view(player)

    def events(self, player: str | None, start: int = 0) -> tuple[Event, ...]:
        """What has happened since set-up, as that player saw it, skipping the first `start`."""
        return self.match.events_seen(player, start)
