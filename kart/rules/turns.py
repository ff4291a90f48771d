"""A turn: the card's value in action points, spent in any order."""

from collections.abc import Iterator

from kart.rules import events
from kart.rules.actions import EndTurn
from kart.rules.events import Event
from kart.rules.options import Offer, Option
from kart.rules.refusals import Why, because
from kart.rules.state import Phase, State
from kart.track.pieces import Colour


def start_turn(state: State) -> Iterator[Event]:
    colour = state.order[0]
    yield events.TurnStarted(colour, state.players[colour].played or 0)


def in_own_turn(state: State, colour: Colour, option: Option) -> Offer:
    """The option, if it is this player's turn and they can pay for it."""
    points = state.players[colour].points
    if state.prompt:
        return because(Why.PROMPT_FIRST, colour=state.prompt.colour, prompt=state.prompt.tag)
    if state.phase is Phase.CHOOSING:
        return because(Why.CARDS_FIRST)
    if state.active != colour:
        return because(Why.NOT_YOUR_TURN, colour=state.active)
    if points < option.cost:
        return because(Why.NO_POINTS, colour=colour, cost=option.cost, points=points)
    return option


def offer_end(state: State, colour: Colour) -> Offer:
    return in_own_turn(state, colour, Option())


def end_turn(state: State, colour: Colour, action: EndTurn) -> Iterator[Event]:
    yield events.TurnEnded(colour)
