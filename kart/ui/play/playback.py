"""Playing events out in time. The rules are already further on; the screen catches up."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import Any, Generic, Protocol, Self, TypeVar

from kart.match.game import Event, State
from kart.ui.sound.speaker import SPEAKER, Cue


class AnyMoment(Protocol):
    """An event, some seconds in, with the state before it."""

    @property
    def state(self) -> Any: ...
    @property
    def event(self) -> Any: ...
    @property
    def time(self) -> float: ...
    def at(self, event: Any, time: float) -> Self: ...
    def after(self, event: Any) -> Self: ...


Shown = TypeVar("Shown", bound=AnyMoment)


class Playback(ABC, Generic[State, Event, Shown]):
    def __init__(self, moment: Shown, audible: bool = True) -> None:
        self.moment = moment
        self.history: list[tuple[State, Event]] = []
        """Each event that has been shown, with the state before it."""
        self._audible = audible
        self._cues: list[Cue] = []
        self._coming: deque[Event] = deque()

    @property
    def busy(self) -> bool:
        return self.moment.event is not None

    def add(self, happened: Iterable[Event]) -> None:
        self._coming.extend(happened)
        self._advance(0, self._audible)

    def skip(self) -> None:
        """Jump to the end of the event that is being shown."""
        if self.moment.event:
            self._advance(
                self._duration(self.moment.event) - self.moment.time + 1e-9, audible=False
            )

    def advance(self, seconds: float) -> None:
        self._advance(seconds, self._audible)

    def _advance(self, seconds: float, audible: bool) -> None:
        while self.moment.event or self._coming:
            if self.moment.event is None:
                event = self._coming.popleft()
                self._cues = list(self._cues_of(event)) if self._audible else []
                self.moment = self.moment.at(event, -self._lead_in(event))
                continue
            event, time = self.moment.event, self.moment.time + seconds
            if audible:
                SPEAKER.play_between(
                    self._cues, self.moment.time, time if time < self._duration(event) else math.inf
                )
            if time < self._duration(event):
                self.moment = self.moment.at(event, time)
                return
            seconds = time - self._duration(event)
            self.history.append((self.moment.state, event))
            self.moment = self.moment.after(event)

    @abstractmethod
    def _duration(self, event: Event) -> float: ...

    @abstractmethod
    def _cues_of(self, event: Event) -> Iterable[Cue]: ...

    def _lead_in(self, event: Event) -> float:
        """Seconds of suspense before it."""
        return 0
