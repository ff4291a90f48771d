"""Playing events out in time. The rules are already further on; the screen catches up."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.ui.draw.moment import CARRY_TIME, FALL_TIME, STEER_TIME, Moment

_AIM_TIME = 0.55
"""s for which a bot's aim is shown before its flick."""
_SETTLE_TIME = 0.12
_PAUSES: dict[type, float] = {
    events.CardsRevealed: 2.0,
    events.Steered: STEER_TIME,
    events.PutBack: CARRY_TIME,
    events.LeftTrack: 0.8,
    events.PointsLost: 0.8,
    events.Finished: 1.5,
}


def duration(event: Event) -> float:
    if isinstance(event, events.Flicked):
        ends = [trail.end.time + FALL_TIME * trail.fell for trail in event.slide.trails.values()]
        return max(ends, default=0) + _SETTLE_TIME
    return _PAUSES.get(type(event), 0.0)


class Playback:
    def __init__(self, state: State, shows_aim: Callable[[str], bool]) -> None:
        self.moment = Moment(state)
        self.history: list[tuple[State, Event]] = []
        """Each event that has been shown, with the state before it."""
        self._shows_aim = shows_aim
        self._coming: deque[Event] = deque()

    @property
    def busy(self) -> bool:
        return self.moment.event is not None

    def add(self, happened: Iterable[Event]) -> None:
        self._coming.extend(happened)
        self.advance(0)

    def skip(self) -> None:
        """Jump to the end of the event that is being shown."""
        if self.moment.event:
            self.advance(duration(self.moment.event) - self.moment.time + 1e-9)

    def advance(self, seconds: float) -> None:
        while self.moment.event or self._coming:
            if self.moment.event is None:
                self._begin(self._coming.popleft())
                continue
            event, time = self.moment.event, self.moment.time + seconds
            if time < duration(event):
                self.moment = replace(self.moment, time=time)
                return
            seconds = time - duration(event)
            self.history.append((self.moment.state, event))
            self.moment = self.moment.after(event)

    def _begin(self, event: Event) -> None:
        aiming = isinstance(event, events.Flicked) and self._shows_aim(event.colour)
        self.moment = replace(self.moment, event=event, time=-_AIM_TIME if aiming else 0.0)
