"""The bots that this run has: its own, and those that `--players` named."""

import importlib
import multiprocessing
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from kart.bots.bot import Bot, Hand
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE, RACER, RIVALS, ROOKIE, Level
from kart.processes import Outcome, Task, Worker, WorkFailed
from kart.rules.actions import Action
from kart.rules.options import only_action
from kart.rules.view import View
from kart.track.model.faults import suggest

BEST = "ace"
STAND_IN = "racer"
"""It drives for someone who is not there."""

_MOST_CALLS = 5


class BotFailed(WorkFailed):
    """A bot can't be loaded, raised an error or broke the rules."""


@dataclass(frozen=True)
class Entrant:
    make: Callable[[], Bot]
    hand: Hand


def entrant(level: Level) -> Entrant:
    return Entrant(partial(Driver, level), level.hand)


LEVELS = {"rookie": entrant(ROOKIE), "racer": entrant(RACER), BEST: entrant(ACE)}
BOTS = dict(LEVELS)
"""Only `enlist` adds to these, so a name that was read from a file loads nothing."""


def bot(level: str) -> Bot:
    """A built-in bot: "rookie", "racer" or "ace". Its `choose(view)` gives the action it means.

    Only a host makes a bot's hand shake, so here each plays exactly what it intends.
    """
    if not isinstance(level, str) or level not in LEVELS:
        raise ValueError(f"unknown level {level!r}; {suggest(str(level), LEVELS)}")
    return _Public(LEVELS[level].make())


@dataclass(frozen=True)
class _Public:
    """It can also be asked when there is only one answer, or none."""

    bot: Bot

    def choose(self, view: View) -> Action:
        if not view.options:
            raise ValueError(f"{view.colour or 'an onlooker'} has nothing to decide now")
        return only_action(view.options.items()) or self.bot.choose(view)


def entrant_of(driver: str) -> Entrant:
    """One of this run's bots, or a rival of the cups."""
    return entrant(RIVALS[driver]) if is_a_rival(driver) else BOTS[driver]


def is_a_rival(driver: str) -> bool:
    return driver in RIVALS


def has_bot(driver: str) -> bool:
    """Whether this run can drive with it. A recording may name any."""
    return driver in BOTS or is_a_rival(driver)


def is_custom(name: str) -> bool:
    return ":" in name


def has_custom_bots() -> bool:
    return BOTS.keys() != LEVELS.keys()


def enlist(*names: str) -> None:
    """Each `module:Class` gets the best bot's hand. Its code is run only when one is made."""
    for name in (name for name in names if name not in BOTS):
        BOTS[name] = Entrant(partial(_make_custom, name), LEVELS[BEST].hand)


def enlist_checked(name: str) -> None:
    """Add a custom bot to this run's, once another process has loaded it. Raises WorkFailed."""
    with closing(Worker(_try_making)) as worker:
        worker.ask(name)
        worker.answer()
    enlist(name)


def with_these_bots(work: Callable[[Task], Outcome]) -> Callable[[Task], Outcome]:
    """For another process, which then has this run's bots."""
    return partial(_work_with, tuple(BOTS), work)


def _work_with(bots: tuple[str, ...], work: Callable[[Task], Outcome], task: Task) -> Outcome:
    enlist(*bots)
    return work(task)


def _try_making(name: str) -> None:
    with catching_bot_errors():
        _make_custom(name)


def _make_custom(name: str) -> Bot:
    """It is imported from the current folder too."""
    module, _, attribute = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    bot: Bot = getattr(importlib.import_module(module.removesuffix(".py")), attribute)()
    if not callable(getattr(bot, "choose", None)):
        raise BotFailed(f"{attribute} has no method `choose(self, view)`")
    return bot


@contextmanager
def catching_bot_errors() -> Iterator[None]:
    """Run a bot's code. Whatever it raises is BotFailed."""
    try:
        yield
    except BotFailed:
        raise
    except BaseException as error:
        # A worker is deaf to Ctrl+C, so there even this comes from the bot.
        if isinstance(error, KeyboardInterrupt) and multiprocessing.parent_process() is None:
            raise
        raise BotFailed(f"{type(error).__name__}: {error}{_place_of(error)}") from None


def _place_of(error: BaseException) -> str:
    """The last lines of the bot's own code that were running, which its author will want."""
    not_its_own = ("<", sys.prefix, sys.base_prefix, str(Path(__file__).parents[1]))
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(not_its_own)]
    places = [f"{Path(each.filename).name}, line {each.lineno}" for each in own[-_MOST_CALLS:]]
    return f" ({'; called from '.join(reversed(places))})" if places else ""
