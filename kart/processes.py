"""Doing work in other processes: one task at a time, or many with the results in order."""

import gc
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Final, Generic, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_STARTED_BY: Final = "spawn"
_MOST_AHEAD = 64
"""Results that may wait for a slow one before them."""
_LOOK_FOR_THE_DEAD = 1.0
"""s between looks at processes that say nothing."""
_OBJECTS_A_COLLECTION = 30_000
_MOST_ON_WINDOWS = 60
"""It can't wait on many more pipes at once."""


class WorkFailed(Exception):
    """The work raised an error, or its process is gone."""


class ProcessEnded(WorkFailed):
    def __str__(self) -> str:
        return "its process ended unexpectedly"


class Worker(Generic[Task, Outcome]):
    """Calls one function in another process, a task at a time.

    Unlike the workers of the standard library's pools, it can be stopped in mid-task, and its
    death is noticed.
    """

    def __init__(self, work: Callable[[Task], Outcome]) -> None:
        context = multiprocessing.get_context(_STARTED_BY)
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, work), daemon=True)
        with _deaf_to_ctrl_c():
            self._process.start()
        far_end.close()

    def ask(self, task: Task) -> None:
        # If the process has gone, `answer` finds out and says so.
        with suppress(OSError):
            if self._process.is_alive():
                self.pipe.send(task)

    def ask_once_started(self, task: Task) -> None:
        """Without waiting for that, as a task too large for the pipe would."""
        threading.Thread(target=self.ask, args=(task,), daemon=True).start()

    @property
    def ready(self) -> bool:
        """On Windows, the pipe of a process that dies as it starts is never closed."""
        return bool(wait([self.pipe, self._process.sentinel], 0))

    def answer(self) -> Outcome:
        """Waits until it is ready. Raises WorkFailed."""
        wait([self.pipe, self._process.sentinel])
        try:
            if not self.pipe.poll():
                raise EOFError
            reply: Outcome | WorkFailed = self.pipe.recv()
        except (EOFError, OSError):
            raise ProcessEnded from None
        if isinstance(reply, WorkFailed):
            raise reply
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def in_order(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], jobs: int, isolated: bool = False
) -> Generator[Outcome, None, None]:
    """Like `map`. Close it, to stop the processes at once.

    One job runs in this process, unless the work is `isolated` because it could end it or print.
    """
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    if jobs == 1 and not isolated:
        yield from map(work, tasks)
        return
    workers: list[Worker[Task, Outcome]] = []
    try:
        workers.extend(Worker(work) for _ in range(jobs))
        for outcome in _share_out(workers, enumerate(tasks)):
            if isinstance(outcome, WorkFailed):
                raise outcome
            yield outcome
    finally:
        for worker in workers:
            worker.close()


def collect_seldom() -> None:
    """For a process that draws no frames. Looking for garbage took a fifteenth of a race's time."""
    gc.set_threshold(_OBJECTS_A_COLLECTION)


def _share_out(
    workers: list[Worker[Task, Outcome]], tasks: Iterator[tuple[int, Task]]
) -> Iterator[Outcome | WorkFailed]:
    busy: dict[Worker[Task, Outcome], int] = {}
    done: dict[int, Outcome | WorkFailed] = {}
    for wanted in itertools.count():
        while wanted not in done:
            idle = [w for w in workers if w not in busy and len(done) < _MOST_AHEAD]
            for worker, (number, task) in zip(idle, tasks, strict=False):
                worker.ask(task)
                busy[worker] = number
            if not busy:
                return
            wait([worker.pipe for worker in busy], _LOOK_FOR_THE_DEAD)
            for worker in [worker for worker in busy if worker.ready]:
                try:
                    done[busy[worker]] = worker.answer()
                except WorkFailed as failure:
                    done[busy[worker]] = failure
                del busy[worker]
        yield done.pop(wanted)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started now stays so, and leaves it to its parent to end it."""
    with ExitStack() as afterwards:
        # Only the main thread may do this. The process itself does so too, once it has started.
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            afterwards.callback(signal.signal, signal.SIGINT, before)
        _ignore_the_console(True)
        afterwards.callback(_ignore_the_console, False)
        yield


def _ignore_the_console(ignore: bool) -> None:
    """On Windows it is this that a new process inherits."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignore)


def _serve(pipe: Connection, work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    _free_the_process()
    if sys.platform == "linux":
        # Or, as it wakes to a task, it takes the core from the frame that asked.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    # What has been loaded stays, so no collection need look at it.
    gc.freeze()
    collect_seldom()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                pipe.send(work(task))
            except WorkFailed as failure:
                pipe.send(failure)
            except Exception as error:
                pipe.send(WorkFailed(f"{type(error).__name__}: {error}"))


def _free_the_process() -> None:
    """What the work or its programs print goes to stderr. It may start processes, and debug."""
    multiprocessing.current_process().daemon = False
    sys.stdout = sys.stderr
    # Started with no terminal, it has none of these.
    with suppress(OSError):
        os.dup2(2, 1)
        sys.stdin = os.fdopen(0, closefd=False)


def _end_with_the_parent() -> None:
    """Even if the work never returns."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
