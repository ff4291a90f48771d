"""Bots thinking in another process. Beside a busy thread, frames took twice as long."""

from functools import cache

from kart.bots.bot import Bot
from kart.rules.actions import Action
from kart.rules.view import View
from kart.runner.pool import Worker
from kart.runner.roster import BOTS


class BotWorker(Worker[tuple[str, View], Action]):
    """Ask it with a bot's name and a view. After a failure, close it and make another."""

    def __init__(self) -> None:
        super().__init__(_choose)


def _choose(question: tuple[str, View]) -> Action:
    name, view = question
    return _bot(name, view.colour).choose(view)


@cache
def _bot(name: str, _seat: str | None) -> Bot:
    """One for each seat, for as long as the process lasts."""
    return BOTS[name].make()
