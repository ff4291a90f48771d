"""For each kind of action: when it is on offer, and what it does."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from immutabledict import immutabledict

from kart.rules import actions, driving, events, mishaps, rounds, turns
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.evolve import evolve_all
from kart.rules.options import A, Offer, Option
from kart.rules.refusals import Why, because
from kart.rules.state import Phase, State
from kart.track.pieces import Colour


@dataclass(frozen=True)
class Rule(Generic[A]):
    offer: Callable[[State, Colour], Offer]
    perform: Callable[[State, Colour, A], Iterator[Event]]


RULES: dict[type[Action], Rule[Any]] = {
    actions.ChooseCard: Rule(rounds.offer_cards, rounds.choose_card),
    actions.Flick: Rule(driving.offer_flick, driving.flick),
    actions.Steer: Rule(driving.offer_steer, driving.steer),
    actions.EndTurn: Rule(turns.offer_end, turns.end_turn),
    actions.DiscardCard: Rule(mishaps.offer_discard, mishaps.discard_card),
}


def offer(state: State, colour: Colour, kind: type[Action]) -> Offer:
    if state.phase is Phase.OVER:
        return because(Why.RACE_OVER)
    if colour in state.finishers:
        return because(Why.FINISHED, colour=colour)
    return RULES[kind].offer(state, colour)


def options(state: State, colour: Colour) -> immutabledict[type[Action], Option]:
    offers = ((kind, offer(state, colour, kind)) for kind in RULES if colour in state.waiting)
    return immutabledict({kind: option for kind, option in offers if isinstance(option, Option)})


def perform(state: State, colour: Colour, action: Action, option: Option) -> Iterator[Event]:
    """Pay for an allowed action, and do it. Whatever is allowed during a prompt answers it."""
    first: list[Event] = []
    if state.prompt:
        first.append(events.Settled())
    if option.cost:
        first.append(events.PointsSpent(colour, option.cost))
    yield from first
    yield from RULES[type(action)].perform(evolve_all(state, first), colour, action)
