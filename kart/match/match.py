"""One game's steps, and its state after each. It knows nothing of seats, files or screens."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import reduce
from typing import Any, Generic, Self

from kart.match.game import Action, Event, Game, State, View


@dataclass(frozen=True)
class Step(Generic[Action, Event]):
    """An action and what followed. Ending the game early is a step with no player or action."""

    player: str | None
    action: Action | None
    events: tuple[Event, ...]
    rules: int
    """Those that it was decided by."""


class Match(Generic[State, Action, Event, View]):
    def __init__(
        self,
        game: Game[State, Action, Event, View],
        bare: State,
        opening: tuple[Event, ...] | None = None,
        rules: int | None = None,
    ) -> None:
        """Given its opening, nothing is decided."""
        self.game, self.bare = game, bare
        self.opening = game.set_up(bare) if opening is None else opening
        self.rules = game.rules if rules is None else rules
        """Those that it was set up by."""
        self.steps: list[Step[Action, Event]] = []
        self.states = [reduce(game.evolve, self.opening, bare)]
        self._events = list(self.opening)

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, player: str, action: Action) -> tuple[Event, ...]:
        """The events that follow, as that player sees them. Raises IllegalAction."""
        action = self.game.accepted(self.state, player, action)
        events = self.game.decide(self.state, player, action)
        self.add(Step(player, action, events, self.game.rules))
        return self.seen(events, player)

    def stop(self) -> tuple[Event, ...]:
        events = self.game.stop(self.state)
        self.add(Step(None, None, events, self.game.rules))
        return self.seen(events, None)

    def add(self, step: Step[Action, Event], after: State | None = None) -> None:
        self.states.append(after or reduce(self.game.evolve, step.events, self.state))
        self.steps.append(step)
        self._events += step.events

    def rewind(self, steps: int) -> None:
        """Forget all but the first so many steps."""
        forgotten = sum(len(step.events) for step in self.steps[steps:])
        del self.steps[steps:], self.states[steps + 1 :]
        del self._events[len(self._events) - forgotten :]

    def up_to(self, steps: int) -> Self:
        """An independent match that goes on from the first so many steps."""
        # Steps and states never change, so only the lists of them are copied.
        twin = copy(self)
        twin.steps, twin.states, twin._events = self.steps[:], self.states[:], self._events[:]
        twin.rewind(steps)
        return twin

    def view(self, player: str | None) -> View:
        return self.game.view(self.state, player)

    def seen(self, events: Iterable[Event], player: str | None) -> tuple[Event, ...]:
        return tuple(self.game.seen(event, player) for event in events)

    def events_seen(self, player: str | None, start: int = 0) -> tuple[Event, ...]:
        """All that has happened, set-up included, from the event with that index on."""
        return self.seen(self._events[start:], player)

    def told(self, index: int) -> Iterator[tuple[State, Event]]:
        """The events of one step, each with the state before it."""
        return self.game.retold(self.states[index], self.steps[index].events)


AnyMatch = Match[Any, Any, Any, Any]
"""Of whichever game a plan or a file names."""
