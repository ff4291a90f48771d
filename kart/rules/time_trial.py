"""A time trial: one kart, and no cards, gates or abilities. Each move is a turn of its own."""

from collections.abc import Iterator

from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import Player, State

FALL_PENALTY = 3


def next_move(state: State) -> Iterator[Event]:
    to_right_it = state.settings.house.cost_of_four_wheels
    for player in state.racing:
        yield events.TurnStarted(player.colour, to_right_it if player.upside_down else 1)


def score(player: Player) -> int:
    """Less is better."""
    return player.spent + FALL_PENALTY * player.falls
