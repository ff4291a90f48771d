"""The protocol of a turn-based game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kart.match.codec import Codec

State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
View = TypeVar("View")


@dataclass(frozen=True)
class Game(Generic[State, Action, Event, View]):
    """A game is these pure functions over its immutable values."""

    name: str
    rules: int
    """Counts from 1, and goes up with each release in which an action can give other events."""
    set_up: Callable[[State], tuple[Event, ...]]
    """From the bare state up to the first decision."""
    accepted: Callable[[State, str, Action], Action]
    """The action with plain values in its fields. Raises IllegalAction."""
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
    action_kind: Any
    event_kind: Any
    """The unions of its actions and of its events."""
    last_event: str
    """The tag of the event with which it ends."""
    codec: Codec
    evolve_checked: Callable[[State, tuple[Event, ...]], State]
    """Apply one step's events from a file. Raises Malformed if they make no sense."""
    secret_actions: tuple[type, ...] = ()
    """The kinds of which the other players learn only that something was done."""

    def retold(self, state: State, events: Iterable[Event]) -> Iterator[tuple[State, Event]]:
        """Each event with the state before it."""
        for event in events:
            yield state, event
            state = self.evolve(state, event)
