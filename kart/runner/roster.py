"""The bots that this run has: its own, and those that `--players` named."""

import importlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from kart.bots import ace, racer, rookie
from kart.bots.bot import Bot, Hand

BEST = "ace"


class BotFailed(Exception):
    """A bot can't be loaded, raised an error or broke the rules; or its process is gone."""


@dataclass(frozen=True)
class Level:
    make: Callable[[], Bot]
    hand: Hand


LEVELS = {
    "rookie": Level(rookie.Rookie, rookie.HAND),
    "racer": Level(racer.Racer, racer.HAND),
    BEST: Level(ace.Ace, ace.HAND),
}
BOTS = dict(LEVELS)
"""Only `enlist` adds to these, so a name that was read from a file loads nothing."""


def is_custom(name: str) -> bool:
    return ":" in name


def enlist(*names: str) -> None:
    """Import each `module:Class`, from the current folder too. It gets the best bot's hand."""
    for name in (name for name in names if name not in BOTS):
        module, _, attribute = name.partition(":")
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        with as_a_guest():
            make = getattr(importlib.import_module(module.removesuffix(".py")), attribute)
            if not callable(getattr(make(), "choose", None)):
                raise BotFailed(f"{attribute} has no method `choose(self, view)`")
        BOTS[name] = Level(make, LEVELS[BEST].hand)


@contextmanager
def as_a_guest() -> Iterator[None]:
    """Run a bot's code. What it prints goes to stderr, and whatever it raises is BotFailed."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except BotFailed:
        raise
    except (Exception, SystemExit) as error:
        raise BotFailed(f"{type(error).__name__}: {error}{_place_of(error)}") from None


def _place_of(error: BaseException) -> str:
    """The last line of the bot's own code that was running, which its author will want."""
    not_its_own = ("<", sys.prefix, sys.base_prefix, str(Path(__file__).parents[1]))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(not_its_own)]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
