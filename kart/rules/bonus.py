"""Bonus cards: drawing them, the hand limit, and what playing one costs."""

from collections.abc import Iterator

from kart.match import chance
from kart.match.secret import HIDDEN
from kart.rules import events
from kart.rules.actions import DiscardBonus
from kart.rules.events import Event
from kart.rules.kit import HAND_LIMIT, Bonus, Card
from kart.rules.options import Offer, Option, choice_of
from kart.rules.pending import Draw, FullHand
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.rules.turns import cannot_pay, not_asked
from kart.track.model.pieces import Colour


def shuffled(state: State, cards: tuple[Card, ...], stream: str) -> tuple[Card, ...]:
    """A player's view has no seed, and can't know the order."""
    if state.seed is None:
        return (HIDDEN,) * len(cards)
    return chance.shuffled(cards, state.seed, stream, state.flicks)


def draw(state: State, due: Draw) -> Iterator[Event]:
    """An empty deck is refilled by shuffling the discards. Of a small box, all may be in hands."""
    deck = state.deck
    if not (deck or state.discards):
        return
    if not deck:
        deck = shuffled(state, state.discards, "deck")
        yield events.DeckShuffled(deck)
    yield events.BonusDrawn(due.colour, deck[0], due.gate)
    yield from mind_the_limit(state, due.colour)


def mind_the_limit(before: State, colour: Colour) -> Iterator[Event]:
    """For a player who has just got one more card than they had `before`."""
    if len(before.players[colour].bonus) >= HAND_LIMIT:
        yield events.Queued((FullHand(colour),))


def offer_to_play(state: State, colour: Colour, card: Bonus) -> Offer:
    offer = _price(state, colour)
    if isinstance(offer, Option) and card not in state.players[colour].bonus:
        return because(Why.NO_SUCH_CARD, colour=colour, card=card)
    return offer


def might_play_one(state: State, colour: Colour) -> bool:
    """For all that is known by someone who can't see the hand: a rival, or one who plans ahead."""
    hand = state.players[colour].bonus
    unseen = len(state.players) > 1 or HIDDEN in hand
    return bool(hand) and unseen and isinstance(_price(state, colour), Option)


def _price(state: State, colour: Colour) -> Offer:
    """The first card of a turn is free, and so is one played from a full hand."""
    if state.prompt == FullHand(colour):
        return Option()
    cost = 0 if state.turn and state.turn.free_card else 1
    return cannot_pay(state, colour, cost) or Option(cost)


def played(state: State, colour: Colour, card: Bonus) -> Event:
    return events.BonusPlayed(colour, card, len(state.players[colour].bonus) > HAND_LIMIT)


def offer_discard(state: State, colour: Colour) -> Offer:
    held = tuple(card for card in Bonus if card in state.players[colour].bonus)
    return not_asked(state, colour, FullHand) or choice_of(card=held)


def discard(state: State, colour: Colour, action: DiscardBonus) -> Iterator[Event]:
    yield events.BonusDiscarded(colour, Bonus(action.card))
