"""Slow work that must keep up with the edits, without holding up the frames."""

from collections.abc import Callable
from typing import Generic

from kart.host.pool import Outcome, Task, Worker
from kart.host.roster import BotFailed
from kart.ui.draw.caching import PICTURE_THREAD


class Background(Generic[Task, Outcome]):
    """It works in another process, on the latest task only.

    Where pictures are made when they are asked for, as outside the window's loop, so is this.
    """

    def __init__(self, work: Callable[[Task], Outcome]) -> None:
        self._work = work
        self._worker: Worker[Task, Outcome] | None = None
        self._under_way: Task | None = None
        self.task: Task | None = None
        self.outcome: Outcome | None = None
        """Of that task, which is the last to have been finished."""

    def follow(self, task: Task) -> bool:
        """Call it in every frame. True if there is a new outcome."""
        if not PICTURE_THREAD.is_open:
            return self.finish(task)
        if self._worker is None:
            # Even a task that is done gets it ready for the next.
            self._worker, self._under_way = Worker(self._work), task
            self._worker.ask(task)
        news = False
        if self._under_way is not None and self._worker.ready:
            asked, self._under_way = self._under_way, None
            try:
                outcome = self._worker.answer()
            except BotFailed:
                self.close()
                return self.finish(task)
            if news := self.task != task:
                self.task, self.outcome = asked, outcome
        if self._under_way is None and self.task != task:
            self._under_way = task
            self._worker.ask(task)
        return news

    def finish(self, task: Task) -> bool:
        """Here and now. True if there is a new outcome."""
        if task == self.task:
            return False
        self.task, self.outcome = task, self._work(task)
        return True

    def close(self) -> None:
        """It may be used again afterwards."""
        if self._worker:
            self._worker.close()
        self._worker = self._under_way = None
