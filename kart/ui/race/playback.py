"""Playing events out in time. The rules are already further on; the screen catches up."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.ui.draw.moment import Moment, duration
from kart.ui.race.sounds import cues_of
from kart.ui.sound.speaker import SPEAKER, Cue

_AIM_TIME = 0.55
"""s for which a bot's aim is shown before its flick."""
_IN_THE_AIR = 0.25
"""The speed at which a jump is shown: in life it is over in a tenth of a second."""


class Playback:
    def __init__(
        self, state: State, shows_aim: Callable[[str], bool], audible: bool = True
    ) -> None:
        self.moment = Moment(state)
        self.history: list[tuple[State, Event]] = []
        """Each event that has been shown, with the state before it."""
        self._shows_aim = shows_aim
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
            self._advance(duration(self.moment.event) - self.moment.time + 1e-9, audible=False)

    def advance(self, seconds: float) -> None:
        self._advance(seconds * _IN_THE_AIR if self.moment.in_the_air else seconds, self._audible)

    def _advance(self, seconds: float, audible: bool) -> None:
        while self.moment.event or self._coming:
            if self.moment.event is None:
                self._begin(self._coming.popleft())
                continue
            event, time = self.moment.event, self.moment.time + seconds
            if audible:
                SPEAKER.play_between(
                    self._cues, self.moment.time, time if time < duration(event) else math.inf
                )
            if time < duration(event):
                self.moment = replace(self.moment, time=time)
                return
            seconds = time - duration(event)
            self.history.append((self.moment.state, event))
            self.moment = self.moment.after(event)

    def _begin(self, event: Event) -> None:
        self._cues = list(cues_of(self.moment.state, event)) if self._audible else []
        aiming = isinstance(event, events.Flicked) and self._shows_aim(event.colour)
        self.moment = replace(self.moment, event=event, time=-_AIM_TIME if aiming else 0.0)
