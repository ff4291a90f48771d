"""A turn: the card's value in action points, spent in any order."""

from collections.abc import Iterator

from kart.match.refusal import Refusal
from kart.rules import events
from kart.rules.actions import EndTurn
from kart.rules.events import Event
from kart.rules.options import Offer, Option
from kart.rules.pending import Prompt
from kart.rules.refusals import Why, because
from kart.rules.state import Phase, State
from kart.track.model.pieces import Colour


def start_turn(state: State) -> Iterator[Event]:
    colour = state.order[0]
    points = state.points_of_card(colour) - state.players[colour].owed
    yield events.TurnStarted(colour, max(1, points))


def out_of_turn(state: State, colour: Colour) -> Refusal | None:
    """Why the player can't act now of their own accord."""
    if state.prompt:
        return because(Why.PROMPT_FIRST, colour=state.prompt.colour, prompt=state.prompt.tag)
    if state.phase is Phase.CHOOSING:
        return because(Why.CARDS_FIRST)
    if state.active != colour:
        return because(Why.NOT_YOUR_TURN, colour=state.active)
    return None


def not_asked(state: State, colour: Colour, *kinds: type[Prompt]) -> Refusal | None:
    """Nothing, if the player has a prompt of one of those kinds to answer."""
    asked = isinstance(state.prompt, kinds) and state.prompt.colour == colour
    return None if asked else because(Why.NOT_ASKED, colour=colour)


def cannot_pay(state: State, colour: Colour, cost: int) -> Refusal | None:
    """Nothing, unless the player's own turn is running and they have those points."""
    points = state.players[colour].points
    if refusal := out_of_turn(state, colour):
        return refusal
    if state.turn and state.turn.stopped:
        return because(Why.TURN_STOPPED, colour=colour, mishap=state.turn.stopped)
    if points < cost:
        return because(Why.NO_POINTS, colour=colour, cost=cost, points=points)
    return None


def offer_end(state: State, colour: Colour) -> Offer:
    if state.settings.time_trial and state.players[colour].points:
        return because(Why.TIME_TRIAL)
    return out_of_turn(state, colour) or Option()


def end_turn(state: State, colour: Colour, action: EndTurn) -> Iterator[Event]:
    yield events.TurnEnded(colour)
