"""The timing and the sounds of a race's events."""

from collections.abc import Callable, Iterable

from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.ui.draw.moment import Moment, duration
from kart.ui.play.playback import Playback
from kart.ui.race.sounds import cues_of
from kart.ui.sound.speaker import Cue

_AIM_TIME = 0.55
"""s for which a bot's aim is shown before its flick."""
_IN_THE_AIR = 0.25
"""The speed at which a jump is shown: in life it is over in a tenth of a second."""


class RacePlayback(Playback[State, Event, Moment]):
    def __init__(
        self, state: State, shows_aim: Callable[[str], bool], audible: bool = True
    ) -> None:
        super().__init__(Moment(state), audible)
        self._shows_aim = shows_aim

    def advance(self, seconds: float) -> None:
        super().advance(seconds * _IN_THE_AIR if self.moment.in_the_air else seconds)

    def _duration(self, event: Event) -> float:
        return duration(event)

    def _cues_of(self, event: Event) -> Iterable[Cue]:
        return cues_of(self.moment.state, event)

    def _lead_in(self, event: Event) -> float:
        return _AIM_TIME * (isinstance(event, events.Flicked) and self._shows_aim(event.colour))
