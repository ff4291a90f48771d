"""The state of a game of Race, its actions and its events, and applying those."""

from dataclasses import dataclass, replace

from kart.match.secret import HIDDEN, Secret
from kart.match.tagged import Tagged
from kart.sidegames.common import Ended, SideState, TurnBegan
from kart.sidegames.race_cards.cards import PROTECTS_FROM, Card
from kart.track.model.pieces import Colour

Held = Card | Secret


@dataclass(frozen=True, slots=True)
class Player:
    colour: Colour
    hand: tuple[Held, ...] = ()
    advances: tuple[Card, ...] = ()
    started: bool = False
    """Whether they have had their first green light."""
    blocks: tuple[Card, ...] = ()
    immunities: tuple[Card, ...] = ()
    speeding: bool = False
    """Whether their latest advance was a 200 that has not been fined."""

    @property
    def km(self) -> int:
        return sum(card.km for card in self.advances)

    @property
    def stopped_by(self) -> Card | None:
        return next((block for block in self.blocks if block is not Card.SPEED_LIMIT), None)

    def is_immune_to(self, block: Card) -> bool:
        return any(block in PROTECTS_FROM[immunity] for immunity in self.immunities)


@dataclass(frozen=True)
class State(SideState[Player, Card]):
    discards: tuple[Card, ...] = ()
    """With the blocks and remedies that are spent."""
    idle_turns: int = 0
    """Since anyone advanced."""

    @property
    def goal(self) -> int:
        return 800 if len(self.players) == 4 else 1000

    @property
    def standings(self) -> tuple[Colour, ...]:
        return tuple(sorted(self.players, key=lambda colour: -self.players[colour].km))


class Play(Tagged, tag="play"):
    card: Card
    target: Colour | None = None
    """For a block."""


class Discard(Tagged, tag="discard"):
    card: Card


class Shuffled(Tagged, tag="shuffled"):
    deck: tuple[Held, ...]


class Drew(Tagged, tag="drew"):
    colour: Colour
    card: Held


class Advanced(Tagged, tag="advanced"):
    colour: Colour
    card: Card


class Blocked(Tagged, tag="blocked"):
    colour: Colour
    card: Card
    target: Colour


class Remedied(Tagged, tag="remedied"):
    """With nothing lifted, it is the player's first green light."""

    colour: Colour
    card: Card
    lifted: tuple[Card, ...]


class Immunised(Tagged, tag="immunised"):
    colour: Colour
    card: Card
    lifted: tuple[Card, ...]


class Discarded(Tagged, tag="discarded"):
    colour: Colour
    card: Card


Action = Play | Discard
Laid = Advanced | Blocked | Remedied | Immunised | Discarded
Event = Shuffled | Drew | TurnBegan | Laid | Ended


def evolve(state: State, event: Event) -> State:
    match event:
        case Shuffled(deck):
            return replace(state, deck=deck, discards=())
        case Drew(colour, card):
            state = replace(state, deck=state.deck[1:])
            return state.with_player(colour, hand=(*state.players[colour].hand, card))
        case TurnBegan() | Ended():
            return state.after(event)
    hand = list(state.players[event.colour].hand)
    hand.remove(event.card if event.card in hand else HIDDEN)
    state = replace(state, idle_turns=0 if isinstance(event, Advanced) else state.idle_turns + 1)
    return _lay(state.with_player(event.colour, hand=tuple(hand)), event)


def _lay(state: State, event: Laid) -> State:
    colour, card, player = event.colour, event.card, state.players[event.colour]
    match event:
        case Advanced():
            speeding = card is Card.KM_200
            return state.with_player(colour, advances=(*player.advances, card), speeding=speeding)
        case Blocked(target=target):
            victim = state.players[target]
            speeding = victim.speeding and card is not Card.POLICEMAN
            return state.with_player(target, blocks=(*victim.blocks, card), speeding=speeding)
        case Discarded():
            return replace(state, discards=(*state.discards, card))
    blocks = tuple(block for block in player.blocks if block not in event.lifted)
    state = replace(state, discards=state.discards + event.lifted)
    if isinstance(event, Immunised):
        return state.with_player(colour, blocks=blocks, immunities=(*player.immunities, card))
    state = replace(state, discards=(*state.discards, card))
    started = player.started or card is Card.GREEN_LIGHT
    return state.with_player(colour, blocks=blocks, started=started)
