"""Fou du Volant. The abilities that are a flick, a steer or a missile are in those chapters."""

from collections.abc import Iterator

from kart.match.refusal import Refusal
from kart.rules import bonus, events, tokens
from kart.rules.actions import Decline, MineClearance, Pickpocket, Puncturing, Speed, Traction
from kart.rules.events import Event
from kart.rules.kit import ABILITIES, Ability
from kart.rules.options import Offer, Option, choice_of
from kart.rules.passing import just_in_front
from kart.rules.pending import RevealOffer, TokenOffer
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.rules.turns import cannot_pay, not_asked, out_of_turn
from kart.track.model.pieces import Colour


def cannot_use(state: State, colour: Colour, ability: Ability) -> Refusal | None:
    """One use a cycle, of either of the kart's two."""
    if ability not in ABILITIES[colour]:
        return because(Why.NOT_YOUR_ABILITY, colour=colour, ability=ability)
    if ability not in state.settings.house.abilities_of(colour):
        return because(Why.HOUSE_RULE, ability=ability)
    return None if state.players[colour].fou else because(Why.FOU_USED, colour=colour)


def offer_decline(state: State, colour: Colour) -> Offer:
    return not_asked(state, colour, TokenOffer, RevealOffer) or Option()


def decline(state: State, colour: Colour, action: Decline) -> Iterator[Event]:
    if isinstance(state.prompt, TokenOffer):
        yield from tokens.set_off(state, colour, state.prompt.token)


def offer_immunity(state: State, colour: Colour) -> Offer:
    return not_asked(state, colour, TokenOffer) or Option()


def become_immune(
    state: State, colour: Colour, action: Traction | MineClearance
) -> Iterator[Event]:
    yield events.MadeImmune(colour)


def offer_speed(state: State, colour: Colour) -> Offer:
    if refusal := not_asked(state, colour, RevealOffer):
        return refusal
    return Option() if colour in state.order[1:] else because(Why.ALREADY_FIRST, colour=colour)


def speed(state: State, colour: Colour, action: Speed) -> Iterator[Event]:
    yield events.OrderChanged((colour, *(other for other in state.order if other != colour)))


def offer_puncturing(state: State, colour: Colour) -> Offer:
    if state.prompt != RevealOffer(colour) and (refusal := cannot_pay(state, colour, 0)):
        return refusal
    if not (target := just_in_front(state, colour)):
        return because(Why.NOBODY_AHEAD, colour=colour)
    return Option() if target in state.order else because(Why.HAS_PLAYED, colour=target)


def puncture(state: State, colour: Colour, action: Puncturing) -> Iterator[Event]:
    if target := just_in_front(state, colour):
        yield (events.PointOwed if state.settings.house.soft_hits else events.Punctured)(target)


def offer_pickpocket(state: State, colour: Colour) -> Offer:
    """Even if the turn has stopped."""
    if refusal := out_of_turn(state, colour):
        return refusal
    just_passed = state.turn.passed if state.turn else ()
    targets = tuple(other for other in just_passed if state.players[other].bonus)
    return choice_of(target=targets) if targets else because(Why.NOBODY_PASSED)


def pickpocket(state: State, colour: Colour, action: Pickpocket) -> Iterator[Event]:
    victim = state.players[action.target]
    yield events.BonusStolen(colour, victim.colour, bonus.shuffled(state, victim.bonus, "theft")[0])
    yield from bonus.mind_the_limit(state, colour)
