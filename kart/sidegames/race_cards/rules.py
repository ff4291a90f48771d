"""The rules of Race."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial

from immutabledict import immutabledict

from kart.match import chance
from kart.match.codec import PLAIN
from kart.match.game import Game
from kart.match.refusal import IllegalAction, Refusal
from kart.match.secret import HIDDEN
from kart.sidegames import common
from kart.sidegames.common import Ended, TurnBegan, View
from kart.sidegames.race_cards.cards import DECK, LIFTS, PROTECTS_FROM, REMEDY_FOR, Card
from kart.sidegames.race_cards.state import (
    Action,
    Advanced,
    Blocked,
    Discard,
    Discarded,
    Drew,
    Event,
    Immunised,
    Play,
    Player,
    Remedied,
    Shuffled,
    State,
    evolve,
)
from kart.track.model.pieces import Colour

HAND = 5
MOST_UNDER_A_LIMIT = 50
MOST_IDLE_TURNS = 200


class Why(StrEnum):
    GREEN_FIRST = "green_first"
    NOT_STARTED = "not_started"
    STOPPED = "stopped"
    LIMITED = "limited"
    CAREFUL = "careful"
    NOTHING_TO_LIFT = "nothing_to_lift"
    HAS_IT = "has_it"
    TARGET_NOT_STARTED = "target_not_started"
    TARGET_BLOCKED = "target_blocked"
    TARGET_IMMUNE = "target_immune"
    NOT_SPEEDING = "not_speeding"


def bare_state(colours: Sequence[Colour], seed: int) -> State:
    return State(seed, immutabledict({colour: Player(colour) for colour in colours}))


def set_up(state: State) -> tuple[Event, ...]:
    seed, seats = state.seed or 0, list(state.players)
    deck = chance.shuffled(DECK, seed, "deck", 0)
    first = chance.shuffled(seats, seed, "first", 0)[0]
    dealt = (Drew(colour, card) for colour, card in zip(seats * HAND, deck, strict=False))
    return Shuffled(deck), *dealt, TurnBegan(first, 1), Drew(first, deck[len(seats) * HAND])


def why_not(state: State, colour: Colour, card: Card, target: Colour | None = None) -> Why | None:
    """Whether that card could be played, if it were the player's turn and they held it."""
    player = state.players[colour]
    if card is not Card.GREEN_LIGHT and not any(other.started for other in state.players.values()):
        return Why.GREEN_FIRST
    if card.km:
        return _why_not_advance(player, card)
    if card in PROTECTS_FROM:
        return Why.HAS_IT if card in player.immunities else None
    if card in LIFTS:
        sets_off = card is Card.GREEN_LIGHT and not player.started
        return None if sets_off or LIFTS[card] in player.blocks else Why.NOTHING_TO_LIFT
    return _why_not_block(state.players[target or colour], card)


def _why_not_advance(player: Player, card: Card) -> Why | None:
    if not player.started:
        return Why.NOT_STARTED
    if player.stopped_by:
        return Why.STOPPED
    if Card.SPEED_LIMIT in player.blocks and card.km > MOST_UNDER_A_LIMIT:
        return Why.LIMITED
    return Why.CAREFUL if card is Card.KM_200 and Card.CAREFUL_DRIVER in player.immunities else None


def _why_not_block(victim: Player, card: Card) -> Why | None:
    if victim.is_immune_to(card):
        return Why.TARGET_IMMUNE
    if card is Card.SPEED_LIMIT:
        return Why.TARGET_BLOCKED if card in victim.blocks else None
    if not victim.started:
        return Why.TARGET_NOT_STARTED
    if victim.stopped_by:
        return Why.TARGET_BLOCKED
    return Why.NOT_SPEEDING if card is Card.POLICEMAN and not victim.speeding else None


def targets_of(state: State, colour: Colour, card: Card) -> list[Colour | None]:
    return [other for other in state.players if other != colour] if card in REMEDY_FOR else [None]


def options(state: State, colour: Colour) -> tuple[Action, ...]:
    """A player may discard only when no card can be played."""
    cards = [card for card in Card if colour == state.active and card in state.players[colour].hand]
    plays = (Play(card, target) for card in cards for target in targets_of(state, colour, card))
    allowed = tuple(play for play in plays if not why_not(state, colour, play.card, play.target))
    return allowed or tuple(map(Discard, cards))


def accepted(state: State, player: str, action: Action) -> Action:
    colour = state.seat_of(player)
    if isinstance(action, Play):
        known = action.card in list(Card) and action.target in (None, *state.players)
        if known and (why := why_not(state, colour, Card(action.card), action.target)):
            raise IllegalAction(Refusal(why, f"{action.card} can't be played: {why}"))
    return common.among(options(state, colour), action)


def decide(state: State, player: str, action: Action) -> tuple[Event, ...]:
    laid = _lay(state.players[state.seat_of(player)], accepted(state, player, action))
    return laid, *_go_on(evolve(state, laid))


def _lay(player: Player, action: Action) -> Event:
    colour, card = player.colour, action.card
    if isinstance(action, Discard):
        return Discarded(colour, card)
    if action.target:
        return Blocked(colour, card, action.target)
    if card in PROTECTS_FROM:
        return Immunised(colour, card, tuple(b for b in player.blocks if b in PROTECTS_FROM[card]))
    if card in LIFTS:
        return Remedied(colour, card, tuple(b for b in player.blocks if b is LIFTS[card]))
    return Advanced(colour, card)


def _go_on(state: State) -> Iterator[Event]:
    furthest = max(player.km for player in state.players.values())
    if (
        furthest >= state.goal
        or state.idle_turns >= MOST_IDLE_TURNS
        or not _anyone_can_advance(state)
    ):
        yield Ended(
            tuple(colour for colour, player in state.players.items() if player.km == furthest)
        )
        return
    turn, deck = state.next_turn(), state.deck
    yield turn
    if not deck:
        deck = chance.shuffled(state.discards, state.seed or 0, f"deck/{turn.colour}", turn.round)
        yield Shuffled(deck)
    yield from (Drew(turn.colour, card) for card in deck[:1])


def _anyone_can_advance(state: State) -> bool:
    players = state.players.values()
    left = {*state.deck, *state.discards, *(card for player in players for card in player.hand)}
    if all(Card.CAREFUL_DRIVER in player.immunities for player in players):
        left.discard(Card.KM_200)
    return any(isinstance(card, Card) and card.km for card in left)


def view_of(state: State, player: str | None) -> View[State, Action]:
    for colour, other in state.players.items():
        if colour != player:
            state = state.with_player(colour, hand=(HIDDEN,) * len(other.hand))
    return common.view_of(state, player, options)


def seen(event: Event, player: str | None) -> Event:
    if isinstance(event, Drew) and event.colour != player:
        return replace(event, card=HIDDEN)
    return Shuffled((HIDDEN,) * len(event.deck)) if isinstance(event, Shuffled) else event


def every_card(state: State) -> list[object]:
    places = ((p.hand, p.advances, p.blocks, p.immunities) for p in state.players.values())
    return sorted(
        [*state.deck, *state.discards, *(c for some in places for cards in some for c in cards)],
        key=str,
    )


def _is_sound(state: State, event: Event) -> bool:
    kinds = (
        all(card.km for card in p.advances)
        and {*p.blocks} <= REMEDY_FOR.keys()
        and {*p.immunities} <= PROTECTS_FROM.keys()
        and len(p.hand) <= HAND + 1
        for p in state.players.values()
    )
    return (
        every_card(state) == _SORTED_DECK
        and all(kinds)
        and not (isinstance(event, Remedied) and event.card not in LIFTS)
    )


_SORTED_DECK = sorted(DECK)
RACE_CARDS = Game(
    name="race-cards",
    rules=1,
    set_up=set_up,
    accepted=accepted,
    decide=decide,
    stop=common.stop,
    evolve=evolve,
    view=view_of,
    seen=seen,
    action_kind=Action,
    event_kind=Event,
    last_event=Ended.tag,
    codec=PLAIN,
    evolve_checked=partial(common.evolve_checked, evolve, _is_sound),
)
