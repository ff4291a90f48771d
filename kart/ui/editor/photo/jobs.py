"""The work on a photo, which is done in another process while the window goes on."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from kart import theme
from kart.editor.edits.edits import Refused
from kart.editor.photos.layout import get_ready
from kart.language import speaking, spoken
from kart.ui.background import Background
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import label, progress_bar
from kart.ui.widgets.screen import Screen

_USUAL_WAIT = 1.2
"""s."""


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
        self._job, self._waited = _WARMING_UP, 0.0
        self._then: Callable[[Any], object] = lambda _outcome: None
        self.doing = ""
        """For the screen. It is empty when nothing is being waited for."""

    def start(self, doing: str, work: Callable[[], object], then: Callable[[Any], Any]) -> None:
        """In place of the one that is under way."""
        self.doing, self._job, self._then = doing, _Job(work, spoken()), then
        self._waited = 0.0

    def cancel(self) -> None:
        self.doing = ""

    def update(self, seconds: float) -> bool:
        """True if the picture changes."""
        self._waited += seconds
        background = self._background
        if background.task is None:
            # A photo would fill the pipe, and hold the window up, until the process has started.
            background.follow(_WARMING_UP)
        if background.task is None or not self.doing:
            return bool(self.doing)
        background.follow(self._job)
        if background.task is not self._job:
            return True
        self.doing = ""
        if isinstance(background.outcome, Refused):
            self._tell(str(background.outcome))
        else:
            self._then(background.outcome)
        return True

    def draw_progress(self, screen: Screen, box: Box) -> None:
        """Over the foot of the picture. The bar slows as it fills: no job tells its length."""
        if self.doing:
            bar = box.inset(theme.MARGIN).cut_bottom(theme.PAD)[0].centred(theme.MENU_WIDTH)
            label(screen, self.doing, (bar.centre[0], bar.y - theme.MARGIN + theme.TIGHT), box)
            progress_bar(screen, bar, 1 - math.exp(-2 * self._waited / _USUAL_WAIT))

    def close(self) -> None:
        self._background.close()
