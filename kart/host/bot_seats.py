"""The one bot loop: whose bot is asked, when it may move, and what if it fails."""

from collections.abc import Callable
from typing import NamedTuple

from kart.host.seats import Seat
from kart.host.worker import Thinker
from kart.match.refusal import IllegalAction
from kart.processes import WorkFailed


class Failure(NamedTuple):
    seat: Seat
    cause: str
    """For the bot's author. It may tell what the bot holds, so no update has it."""


class BotSeats:
    def __init__(self, new_thinker: Callable[[], Thinker]) -> None:
        self.failure: Failure | None = None
        self._new_thinker = new_thinker
        self._thinker: Thinker | None = None
        self._thinking: Seat | None = None
        self._answers: list[object] = []
        """The one that has been fetched early, if there is one."""

    @property
    def idle(self) -> bool:
        return self._thinking is None and self.failure is None

    def wake(self) -> Thinker:
        self._thinker = self._thinker or self._new_thinker()
        return self._thinker

    def ask(self, seat: Seat, view: object) -> None:
        self._thinking = seat
        self.wake().ask((seat.driver, view))

    def get_ready(self, prepare: Callable[[Seat, object], None]) -> None:
        """While the bot may not move yet. Its answer is given to `prepare`, once."""
        if self._thinking and not self._answers and self._has_answered():
            prepare(self._thinking, self._answers[0])

    def move_if_ready(self, play: Callable[[Seat, object], None]) -> bool:
        if not (self._thinking and self._has_answered()):
            return False
        seat, action, self._thinking = self._thinking, self._answers.pop(), None
        try:
            play(seat, action)
        except IllegalAction as error:
            self._fail(seat, f"{error} (it chose {action!r:.100})")
        return self.failure is None

    def start_afresh(self) -> None:
        """The question that a bot is on, or failed at, no longer stands."""
        if self._thinking:
            self.close()
        self.failure = None

    def close(self) -> None:
        if self._thinker:
            self._thinker.close()
        self._thinker, self._thinking, self._answers = None, None, []

    def _has_answered(self) -> bool:
        if self._thinking and self._thinker and not self._answers and self._thinker.ready:
            try:
                self._answers.append(self._thinker.answer())
            except WorkFailed as error:
                self._fail(self._thinking, str(error))
        return bool(self._answers)

    def _fail(self, seat: Seat, cause: str) -> None:
        self.close()
        self.failure = Failure(seat, cause)
