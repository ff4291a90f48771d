"""Standard output and error, whatever they lead to."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console


class Terminal(Console):
    def on_broken_pipe(self) -> None:
        """Fail as `print` does. Left to itself, rich exits with the status of a bad file."""
        raise BrokenPipeError


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # Started with no terminal, as by pythonw or `>&-`.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # A track's name may hold letters that the terminal's encoding doesn't.
            stream.reconfigure(errors="backslashreplace")


def finish_output() -> None:
    """Write what is left or drop it, or else Python would try again on leaving, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def progress(words: str, total: float) -> Iterator[Callable[[float], None]]:
    """A bar on stderr while that is a terminal. Call what it gives with the amount that is done."""
    from rich.progress import Progress

    console = Console(stderr=True)
    # Only when both go to the terminal must printed lines be fitted in above the bar.
    bar = Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    )
    with bar:
        task = bar.add_task(words, total=total)
        yield lambda done: bar.update(task, completed=done)
