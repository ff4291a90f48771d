"""Ctrl+C, and the other requests to stop: all end a command tidily and without a word."""

import signal
import sys
import threading
from collections.abc import Callable

_REQUESTS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_SIGNALLED = 128
"""Shells give this plus the signal's number as the status."""
_received: list[int] = []


def was_interrupted() -> bool:
    """Whatever fails from then on is no news: a library may turn the interruption into anything."""
    return bool(_received)


def until_interrupted(command: Callable[[], int]) -> int:
    """The exit status. Each request raises KeyboardInterrupt, so that every `finally` runs."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    # One that is ignored, as under nohup, stays so.
    heeded = [n for n in _REQUESTS if on_main_thread and signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, _interrupt) for number in heeded}
    hooks = sys.excepthook, sys.unraisablehook
    _received.clear()
    try:
        status = command()
    except BaseException as error:
        if not (_received or isinstance(error, KeyboardInterrupt)):
            raise
        status = _SIGNALLED + signal.SIGINT
    finally:
        sys.excepthook, sys.unraisablehook = hooks
        for number, handler in before.items():
            signal.signal(number, handler)
    return _SIGNALLED + _received[0] if _received else status


def _interrupt(number: int, _frame: object) -> None:
    _received.append(number)
    # Compiled libraries print what interrupts their import, through these.
    sys.excepthook = lambda *_error: None
    sys.unraisablehook = lambda _error: None
    raise KeyboardInterrupt
