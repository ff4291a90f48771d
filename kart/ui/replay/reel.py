"""A place in a recording, and playing on from it. It only applies recorded events."""

from collections.abc import Iterator
from typing import Any

from kart.host.recordings import Recording
from kart.telling import names
from kart.ui.faces import FACES


class Reel:
    def __init__(self, recording: Recording, audible: bool = True) -> None:
        self.recording = recording
        self.face = FACES[recording.header.game]
        self.seats = {str(seat.colour): seat for seat in recording.plan.seats}
        self._story = recording.story
        self._open_cards, self._audible = False, audible
        self.seek(0)

    @property
    def moment(self) -> Any:
        return self._playback.moment

    @property
    def open_cards(self) -> bool:
        return self._open_cards

    def name(self, colour: str) -> str:
        return names.name_among(self.seats, colour)

    def show_cards(self, shown: bool) -> None:
        """A race that can still be played keeps its secrets."""
        self._open_cards = shown and self.recording.over
        self.seek(self.position)

    def seek(self, actions: int) -> None:
        self.position = max(0, min(len(self.recording), actions))
        """How many actions have been shown to their end."""
        state = self._story.states[self.position]
        state = state if self._open_cards else self._story.game.view(state, None).state
        self._playback = self.face.playback(state, self._audible)

    def seek_round(self, forwards: bool) -> None:
        """To the start of the next round; or of this one, or the one before if that is here."""
        states, step = self._story.states, 1 if forwards else -1
        index = self.position + step
        while 0 < index < len(self.recording) and states[index].round == states[index - 1].round:
            index += step
        self.seek(index)

    def advance(self, seconds: float, until: int) -> None:
        while self.position < until:
            if not self._playback.busy:
                happened = self._story.steps[self.position].events
                self._playback.add(
                    happened
                    if self._open_cards
                    else (self._story.game.seen(e, None) for e in happened)
                )
            self._playback.advance(seconds)
            if self._playback.busy:
                return
            self.position, seconds = self.position + 1, 0
            self._playback.history.clear()

    def history_backwards(self) -> Iterator[tuple[Any, Any]]:
        yield from reversed(self._playback.history)
        for index in reversed(range(self.position)):
            yield from reversed(list(self._story.told(index)))
