"""A place in a recording, and playing on from it. It only applies recorded events."""

from collections.abc import Iterator
from typing import Any

from kart.host.recordings import Recording
from kart.telling.playback import Listener, Playback
from kart.telling.script import LogLine, Moment
from kart.telling.scripts import SCRIPTS


class Replay:
    def __init__(self, recording: Recording, listener: Listener | None = None) -> None:
        self.recording = recording
        self.script = SCRIPTS[recording.header.game]
        self.seats = {str(seat.colour): seat for seat in recording.plan.seats}
        self._match = recording.story
        self.open_cards, self._listener = False, listener
        self.seek(0)

    @property
    def moment(self) -> Moment[Any, Any]:
        return self._playback.moment

    def show_cards(self, shown: bool) -> None:
        """A race that can still be played keeps its secrets."""
        self.open_cards = shown and self.recording.over
        self.seek(self.position)

    def seek(self, actions: int) -> None:
        self.position = max(0, min(len(self.recording), actions))
        """How many actions have been shown to their end."""
        state = self._match.states[self.position]
        state = state if self.open_cards else self._match.game.view(state, None).state
        self._playback = Playback(self.script, state, self._listener)

    def seek_round(self, forwards: bool) -> None:
        """To the start of the next round; or of this one, or the one before if that is here."""
        states, step = self._match.states, 1 if forwards else -1
        index = self.position + step
        while 0 < index < len(self.recording) and states[index].round == states[index - 1].round:
            index += step
        self.seek(index)

    def advance(self, seconds: float, until: int) -> None:
        while self.position < until:
            if not self._playback.busy:
                happened = self._match.steps[self.position].events
                self._playback.add(
                    happened if self.open_cards else self._match.seen(happened, None)
                )
            self._playback.advance(seconds)
            if self._playback.busy:
                return
            self.position, seconds = self.position + 1, 0
            self._playback.history.clear()

    def log(self) -> Iterator[LogLine]:
        """Up to this moment, newest first."""
        for index in reversed(range(self.position + 1)):
            told = (
                list(self._match.told(index)) if index < self.position else self._playback.history
            )
            for line in self.script.worded(reversed(told), self.seats):
                yield line._replace(action=index + 1)
        for line in self.script.log((), self.seats):
            yield line._replace(action=0)
