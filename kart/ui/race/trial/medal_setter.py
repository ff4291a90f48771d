"""Having the bots set a track's medals in another process, while it is driven."""

import contextlib

from kart.career.medals import Targets, set_and_keep, shipped_targets, targets_for
from kart.host.best_runs import geometry_of
from kart.processes import Worker, WorkFailed
from kart.track.model.track import Track
from kart.ui.draw.caching import PICTURE_THREAD

_Key = tuple[str, int]


class MedalSetter:
    """It works on the track that was last asked about, and outlasts any one screen."""

    def __init__(self) -> None:
        self._job: tuple[_Key, Worker[tuple[Track, int], Targets | None]] | None = None
        self._done: dict[_Key, Targets | None] = {}

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def targets_for(self, track: Track, laps: int) -> Targets | None:
        """If they are not known, the work begins. Outside the window's loop it doesn't."""
        key = geometry_of(track), laps
        if targets := targets_for(track, laps) or self._done.get(key):
            return targets
        is_new = key not in self._done and not (self._job and self._job[0] == key)
        if is_new and PICTURE_THREAD.is_open and not shipped_targets(track):
            self.stop()
            self._job = key, Worker(set_and_keep)
            self._job[1].ask_once_started((track, laps))
        return None

    def update(self) -> bool:
        """True when the work has just ended."""
        if self._job is None or not self._job[1].ready:
            return False
        key, worker = self._job
        self._done[key] = None
        with contextlib.suppress(WorkFailed):
            self._done[key] = worker.answer()
        self.stop()
        return True

    def stop(self) -> None:
        if self._job:
            self._job[1].close()
        self._job = None


MEDAL_SETTER = MedalSetter()
