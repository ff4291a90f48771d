"""A side game's events in time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple

from kart.match.game import State
from kart.ui.play.playback import Playback
from kart.ui.preferences import PREFERENCES
from kart.ui.sound.speaker import Cue


class Script(NamedTuple):
    evolve: Callable[[Any, Any], Any]
    duration: Callable[[Any], float]
    cues: Callable[[Any], Iterable[Cue]]


@dataclass(frozen=True)
class Moment(Generic[State]):
    script: Script
    state: State
    """Before the event."""
    event: Any = None
    time: float = 0.0

    @property
    def share(self) -> float:
        """How far a movement has got. It eases, and is over a little before its event."""
        if self.event is None or PREFERENCES.reduce_motion:
            return 1
        share = min(1, 1.4 * self.time / (self.script.duration(self.event) or 1))
        return share * share * (3 - 2 * share)

    def at(self, event: Any, time: float) -> "Moment[State]":
        return replace(self, event=event, time=time)

    def after(self, event: Any) -> "Moment[State]":
        return Moment(self.script, self.script.evolve(self.state, event))


class SidePlayback(Playback[Any, Any, Moment[Any]]):
    def _duration(self, event: Any) -> float:
        return self.moment.script.duration(event)

    def _cues_of(self, event: Any) -> Iterable[Cue]:
        return self.moment.script.cues(event)
