"""For each kind of action: when it is on offer, and what it does."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kart.rules import (
    abilities,
    actions,
    bonus,
    driving,
    events,
    mishaps,
    missiles,
    rescue,
    rounds,
    tokens,
    turns,
)
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.evolve import evolve_all
from kart.rules.kit import ABILITIES, Ability, Bonus
from kart.rules.options import Offer, Option
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.track.model.pieces import Colour


class Rule(NamedTuple):
    offer: Callable[[State, Colour], Offer]
    perform: Callable[[State, Colour, Any], Iterator[Event]]


RULES: dict[type[Action], Rule] = {
    actions.ChooseCard: Rule(rounds.offer_cards, rounds.choose_card),
    actions.Flick: Rule(driving.offer_flick, driving.flick),
    actions.Steer: Rule(driving.offer_steer, driving.steer),
    actions.FourWheels: Rule(driving.offer_four_wheels, driving.steer),
    actions.Rescue: Rule(rescue.offer_rescue, rescue.rescue),
    actions.EndTurn: Rule(turns.offer_end, turns.end_turn),
    actions.DiscardCard: Rule(mishaps.offer_discard, mishaps.discard_card),
    actions.DiscardBonus: Rule(bonus.offer_discard, bonus.discard),
    actions.Decline: Rule(abilities.offer_decline, abilities.decline),
    actions.PlayMissile: Rule(missiles.offer_missile, missiles.fire),
    actions.PlayGuidedMissile: Rule(missiles.offer_guided, missiles.guide),
    actions.PlayDynamite: Rule(tokens.offer_dynamite, tokens.lay),
    actions.PlayOil: Rule(tokens.offer_oil, tokens.lay),
    actions.Reverse: Rule(driving.offer_to_flick, driving.flick),
    actions.Puncturing: Rule(abilities.offer_puncturing, abilities.puncture),
    actions.DoubleBoost: Rule(driving.offer_to_flick, driving.flick),
    actions.MineClearance: Rule(abilities.offer_immunity, abilities.become_immune),
    actions.MegaMissile: Rule(missiles.offer_mega_missile, missiles.guide),
    actions.Traction: Rule(abilities.offer_immunity, abilities.become_immune),
    actions.Piloting: Rule(driving.offer_piloting, driving.steer),
    actions.Speed: Rule(abilities.offer_speed, abilities.speed),
    actions.CenteredShot: Rule(missiles.offer_centered_shot, missiles.fire),
    actions.Pickpocket: Rule(abilities.offer_pickpocket, abilities.pickpocket),
}

ABILITY_OF = {kind: Ability(kind.tag) for kind in RULES if kind.tag in list(Ability)}
"""The actions that use the Fou du Volant card. Each is tagged with its ability's name."""
USES = {ability: kind for kind, ability in ABILITY_OF.items()}
_KINDS_OF = {
    colour: [kind for kind in RULES if kind not in ABILITY_OF or ABILITY_OF[kind] in own]
    for colour, own in ABILITIES.items()
}
CARD_OF: dict[type[Action], Bonus] = {
    actions.PlayOil: Bonus.OIL,
    actions.PlayDynamite: Bonus.DYNAMITE,
    actions.PlayMissile: Bonus.MISSILE,
    actions.PlayGuidedMissile: Bonus.GUIDED_MISSILE,
}
"""The actions that simply play a Bonus card."""
PLAYS = {card: kind for kind, card in CARD_OF.items()}


def offer(state: State, colour: Colour, kind: type[Action]) -> Offer:
    if state.over:
        return because(Why.RACE_OVER)
    if colour in state.finishers:
        return because(Why.FINISHED, colour=colour)
    if kind in ABILITY_OF and (refusal := abilities.cannot_use(state, colour, ABILITY_OF[kind])):
        return refusal
    return RULES[kind].offer(state, colour)


def options(state: State, colour: Colour) -> Iterator[tuple[type[Action], Option]]:
    """One at a time, since the first two often settle a question."""
    for kind in _KINDS_OF[colour] if colour in state.waiting else ():
        if isinstance(option := offer(state, colour, kind), Option):
            yield kind, option


def perform(state: State, colour: Colour, action: Action, option: Option) -> Iterator[Event]:
    """Pay for an allowed action, and do it. Whatever is allowed during a prompt answers it."""
    if state.prompt:
        yield events.Settled()
    price: list[Event] = []
    if state.turn and state.turn.just_flicked and not state.prompt:
        price.append(events.MomentPassed())
    if option.cost:
        price.append(events.PointsSpent(colour, option.cost))
    if type(action) in ABILITY_OF:
        price.append(events.AbilityUsed(colour, ABILITY_OF[type(action)]))
    yield from price
    # The rule still sees the prompt that it answers.
    yield from RULES[type(action)].perform(evolve_all(state, price), colour, action)
