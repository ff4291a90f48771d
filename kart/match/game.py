"""The protocol of a turn-based game, the story of one, and the authority that runs it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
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


@dataclass(frozen=True)
class Step(Generic[Action, Event]):
    """An action and what followed. Ending the game early is a step with no player or action."""

    player: str | None
    action: Action | None
    events: tuple[Event, ...]
    rules: int
    """Those that it was decided by."""


class Story(Generic[State, Action, Event, View]):
    """All that has happened in a game, and its state after each step."""

    def __init__(
        self,
        game: Game[State, Action, Event, View],
        bare: State,
        opening: tuple[Event, ...],
        rules: int,
    ) -> None:
        self.game, self.bare, self.opening = game, bare, opening
        self.rules = rules
        """Those that it was set up by."""
        self.steps: list[Step[Action, Event]] = []
        self.states = [reduce(game.evolve, opening, bare)]
        self._events = list(opening)

    @property
    def state(self) -> State:
        return self.states[-1]

    def add(self, step: Step[Action, Event], after: State | None = None) -> None:
        self.states.append(after or reduce(self.game.evolve, step.events, self.state))
        self.steps.append(step)
        self._events += step.events

    def rewind(self, steps: int) -> None:
        """Forget all but the first so many steps."""
        forgotten = sum(len(step.events) for step in self.steps[steps:])
        del (
            self.steps[steps:],
            self.states[steps + 1 :],
            self._events[len(self._events) - forgotten :],
        )

    def events_seen(self, player: str | None, start: int = 0) -> tuple[Event, ...]:
        """All that has happened, set-up included, from the event with that index on."""
        return self._seen(self._events[start:], player)

    def told(self, index: int) -> Iterator[tuple[State, Event]]:
        """The events of one step, each with the state before it."""
        state = self.states[index]
        for event in self.steps[index].events:
            yield state, event
            state = self.game.evolve(state, event)

    def _seen(self, events: Iterable[Event], player: str | None) -> tuple[Event, ...]:
        return tuple(self.game.seen(event, player) for event in events)


class Match(Story[State, Action, Event, View]):
    """Every action goes through `play`, and every look through `view` or `events_seen`."""

    def __init__(
        self,
        game: Game[State, Action, Event, View],
        bare: State,
        opening: tuple[Event, ...] | None = None,
    ) -> None:
        super().__init__(game, bare, game.set_up(bare) if opening is None else opening, game.rules)
        self.on_step: Callable[[Step[Action, Event]], object] | None = None
        """Called before anyone is shown the step."""

    def play(self, player: str, action: Action) -> tuple[Event, ...]:
        """The events that follow, as that player sees them."""
        action = self.game.accepted(self.state, player, action)
        return self._take(player, action, self.game.decide(self.state, player, action))

    def stop(self) -> tuple[Event, ...]:
        return self._take(None, None, self.game.stop(self.state))

    def view(self, player: str | None) -> View:
        return self.game.view(self.state, player)

    def _take(
        self, player: str | None, action: Action | None, events: tuple[Event, ...]
    ) -> tuple[Event, ...]:
        step = Step(player, action, events, self.game.rules)
        self.add(step)
        if self.on_step:
            self.on_step(step)
        return self._seen(step.events, step.player)


def continued(
    story: Story[State, Action, Event, View], steps: int
) -> Match[State, Action, Event, View]:
    """A match that goes on from the first so many steps of a story. Nothing is decided again."""
    match: Match[State, Action, Event, View] = Match.__new__(Match)
    # Steps and states never change, so only the lists of them are copied.
    vars(match).update(vars(story), on_step=None)
    match.steps, match.states, match._events = story.steps[:], story.states[:], story._events[:]
    match.rewind(steps)
    return match
