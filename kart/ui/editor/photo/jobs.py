"""The work on a photo, which is done in another process while the window goes on."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kart.editor.edits.edits import Refused
from kart.editor.photos.layout import get_ready
from kart.language import speaking, spoken
from kart.ui.background import Background


class _Job(NamedTuple):
    work: Callable[[], object]
    language: str


_WARMING_UP = _Job(get_ready, "en")


def _attempt(job: _Job) -> object:
    try:
        with speaking(job.language):
            return job.work()
    except Refused as refusal:
        return refusal


class PhotoJobs:
    def __init__(self, tell: Callable[[str], object]) -> None:
        """A refusal is told."""
        self._tell, self._background = tell, Background(_attempt)
        self._job = _WARMING_UP
        self._then: Callable[[Any], object] = lambda _outcome: None
        self.doing = ""
        """For the screen. It is empty when nothing is being waited for."""

    def start(self, doing: str, work: Callable[[], object], then: Callable[[Any], Any]) -> None:
        """In place of the one that is under way."""
        self.doing, self._job, self._then = doing, _Job(work, spoken()), then

    def cancel(self) -> None:
        self.doing = ""

    def update(self) -> bool:
        """True if one has ended."""
        background = self._background
        if background.task is None:
            # A photo would fill the pipe, and hold the window up, until the process has started.
            background.follow(_WARMING_UP)
        if background.task is None or not self.doing:
            return False
        background.follow(self._job)
        if background.task is not self._job:
            return False
        self.doing = ""
        if isinstance(background.outcome, Refused):
            self._tell(str(background.outcome))
        else:
            self._then(background.outcome)
        return True

    def close(self) -> None:
        self._background.close()
