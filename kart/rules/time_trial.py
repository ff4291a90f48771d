"""A time trial: one kart, and no cards, gates or abilities. Each move is a turn of its own."""

from collections.abc import Iterator

from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import Player, State

FALL_PENALTY = 3
_TO_RIGHT_IT = 2


def next_move(state: State) -> Iterator[Event]:
    for player in state.racing:
        yield events.TurnStarted(player.colour, _TO_RIGHT_IT if player.upside_down else 1)


def score(player: Player) -> int:
    """Less is better."""
    return player.spent + FALL_PENALTY * player.falls
