"""Running a command: every failure becomes one message on stderr and an exit status."""

import io
import os
import sys
from collections.abc import Sequence

from cyclopts import CycloptsError, UnusedCliTokensError

from kart.cli.commands import app
from kart.cli.errors import CommandError
from kart.track.faults import suggest

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A track's name may hold letters that the terminal's encoding doesn't.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(arguments, print_error=False, exit_on_error=False, result_action="return_value")
        sys.stdout.flush()
    except UnusedCliTokensError as error:
        return _fail(_surplus(error), 2)
    except CycloptsError as error:
        return _fail(f"{error} See `kart --help`.", 2)
    except CommandError as error:
        return _fail(str(error), error.status)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`. Python would complain again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _surplus(error: UnusedCliTokensError) -> str:
    word = (error.unused_tokens or [""])[0]
    if error.command_chain:
        return f"unexpected argument {word!r}. See `kart {error.command_chain[0]} --help`."
    commands = [name for name in app if not name.startswith("-")]
    return f"unknown command {word!r}; {suggest(word, commands)}"


def _fail(message: str, status: int) -> int:
    print(f"kart: {message}", file=sys.stderr)
    return status
