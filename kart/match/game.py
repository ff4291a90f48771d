"""The protocol of a turn-based game, and the one authority that runs a game of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Generic, TypeVar

State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View")


@dataclass(frozen=True)
class Game(Generic[State, Action, Event, View]):
    """A game is these pure functions over its immutable values."""

    set_up: Callable[[State], tuple[Event, ...]]
    """From the bare state up to the first decision."""
    decide: Callable[[State, str, Action], tuple[Event, ...]]
    """Every rule and all chance. Raises IllegalAction."""
    stop: Callable[[State], tuple[Event, ...]]
    """End the game where it stands."""
    evolve: Callable[[State, Event], State]
    """Apply a fact. It decides nothing."""
    view: Callable[[State, str | None], View]
    """What a player may know; None is an onlooker."""
    seen: Callable[[Event, str | None], Event]
    """An event without what that player may not know."""


class Match(Generic[State, Action, Event, View]):
    """Every action goes through `play`, and every look through `view` or `events_seen`."""

    def __init__(self, game: Game[State, Action, Event, View], bare: State) -> None:
        self._game = game
        self._events: list[Event] = []
        self.state = bare
        self._apply(game.set_up(bare))

    def play(self, player: str, action: Action) -> tuple[Event, ...]:
        """The events that follow, as that player sees them."""
        return self._seen(self._apply(self._game.decide(self.state, player, action)), player)

    def stop(self) -> tuple[Event, ...]:
        return self._seen(self._apply(self._game.stop(self.state)), None)

    def view(self, player: str | None) -> View:
        return self._game.view(self.state, player)

    def events_seen(self, player: str | None, start: int = 0) -> tuple[Event, ...]:
        """All that has happened, set-up included, from the event with that index on."""
        return self._seen(self._events[start:], player)

    def _apply(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        self.state = reduce(self._game.evolve, events, self.state)
        self._events += events
        return events

    def _seen(self, events: Iterable[Event], player: str | None) -> tuple[Event, ...]:
        return tuple(self._game.seen(event, player) for event in events)
