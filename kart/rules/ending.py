"""Finishing, and the end of the race."""

from collections.abc import Iterator

from kart.rules import events
from kart.rules.events import Event
from kart.rules.pending import Finish
from kart.rules.state import Ending, State


def stops_the_race(state: State, further_finishers: int = 0) -> bool:
    """Whether the race is over at once, with that many more karts finished."""
    finished = len(state.finishers) + further_finishers
    enough = 1 if state.settings.ending is Ending.FIRST else len(state.players)
    return finished >= enough


def is_decided(state: State) -> bool:
    """Whether the race stops as soon as the queue is settled, so that no choice matters."""
    return stops_the_race(state, sum(isinstance(pending, Finish) for pending in state.queue))


def was_the_last_round(state: State) -> bool:
    return state.settings.ending is Ending.ROUND and bool(state.finishers)


def finish(state: State, crossing: Finish) -> Iterator[Event]:
    """The kart leaves the table with its cards. If the race stops, nothing is cleared away."""
    ahead = (*state.finishers, crossing.colour)
    behind = (colour for colour in state.standings if colour not in ahead)
    yield events.Finished(crossing.colour, (*ahead, *behind))
    if crossing.fell or not stops_the_race(state, further_finishers=1):
        yield events.Removed(crossing.colour)
