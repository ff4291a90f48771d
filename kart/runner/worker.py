"""Bots thinking in another process. Beside a busy thread, frames took twice as long."""

import contextlib
import multiprocessing
import signal
from multiprocessing.connection import Connection

from kart.bots.bot import Bot
from kart.rules.actions import Action
from kart.rules.view import View
from kart.runner.seats import BOTS


class BotFailed(Exception):
    """A bot raised an error, or its process is gone."""


class BotWorker:
    """Answers one question at a time. After a failure, close it and make another."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()

    def ask(self, bot: str, view: View) -> None:
        # If the process has gone, `answer` finds out and says so.
        with contextlib.suppress(OSError):
            self._pipe.send((bot, view))

    def answer(self) -> Action | None:
        """None while the bot is still thinking. Raises BotFailed."""
        try:
            if not self._pipe.poll():
                return None
            reply: Action | BotFailed = self._pipe.recv()
        except (EOFError, OSError):
            raise BotFailed("its process ended unexpectedly") from None
        if isinstance(reply, BotFailed):
            raise reply
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection) -> None:
    """Runs until the other end of the pipe closes, so it never outlives the game."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    bots: dict[tuple[str, str | None], Bot] = {}
    with contextlib.suppress(EOFError, OSError):
        while True:
            name, view = pipe.recv()
            try:
                if (name, view.colour) not in bots:
                    bots[name, view.colour] = BOTS[name].make()
                pipe.send(bots[name, view.colour].choose(view))
            except Exception as error:
                pipe.send(BotFailed(f"{type(error).__name__}: {error}"))
