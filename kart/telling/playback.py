"""Playing events out in time. The rules are already further on; the screen catches up."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic

from kart.match.game import Event, State
from kart.telling.script import Cue, Moment, Script

Listener = Callable[[Sequence[Cue], float, float], object]
"""Given an event's cues, and from when to when in it the playback has just gone."""
BRISK = 2.2
"""How many times faster than life the bots' moves are usually shown."""


class Playback(Generic[State, Event]):
    def __init__(
        self,
        script: Script[State, Event],
        state: State,
        listener: Listener | None = None,
        is_own: Callable[[str], bool] = lambda player: False,
    ) -> None:
        self.moment: Moment[State, Event] = Moment(state)
        self.history: list[tuple[State, Event]] = []
        """Each event that has been shown, with the state before it."""
        self._script, self._listener, self._is_own = script, listener, is_own
        self._cues: list[Cue] = []
        self._coming: deque[Event] = deque()

    @property
    def busy(self) -> bool:
        return self.moment.event is not None

    def add(self, happened: Iterable[Event]) -> None:
        self._coming.extend(happened)
        self._advance(0, self._listener)

    def skip(self) -> None:
        """Jump silently to the end of the event that is being shown."""
        if self.busy:
            self._advance(self.moment.duration - self.moment.time + 1e-9, None)

    def advance(self, seconds: float) -> None:
        self._advance(seconds * self._script.pace(self.moment), self._listener)

    def _advance(self, seconds: float, listener: Listener | None) -> None:
        while self.busy or self._coming:
            moment = self.moment
            if moment.event is None:
                self._begin(self._coming.popleft())
                continue
            time = moment.time + seconds
            if listener:
                listener(self._cues, moment.time, time if time < moment.duration else math.inf)
            if time < moment.duration:
                self.moment = replace(moment, time=time)
                return
            seconds = time - moment.duration
            self.history.append((moment.state, moment.event))
            self.moment = self._script.after(moment, moment.event)

    def _begin(self, event: Event) -> None:
        script = self._script
        self._cues = list(script.cues(self.moment.state, event)) if self._listener else []
        time, duration = -script.lead_in(event, self._is_own), script.duration(event)
        self.moment = replace(self.moment, event=event, time=time, duration=duration)
