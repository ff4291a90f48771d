"""Bots thinking in another process. Beside a busy thread, frames took twice as long."""

from functools import cache, partial
from typing import Any

from kart.host.games import make_bot
from kart.host.pool import Worker
from kart.rules.game import KART


class BotWorker(Worker[tuple[str, Any], Any]):
    """Ask it with a bot's name and a view. After a failure, close it and make another."""

    def __init__(self, game: str = KART.name) -> None:
        super().__init__(partial(_choose, game))


def _choose(game: str, question: tuple[str, Any]) -> Any:
    name, view = question
    return _bot(game, name, view.colour).choose(view)


@cache
def _bot(game: str, name: str, _seat: str | None) -> Any:
    """One for each seat, for as long as the process lasts."""
    return make_bot(game, name)
