"""The state of The Emergency! Game, its actions and its events, and applying those."""

import math
from dataclasses import dataclass, replace

from kart.match.secret import Secret
from kart.match.tagged import Tagged
from kart.sidegames.common import Ended, SideState, TurnBegan
from kart.sidegames.emergency.city import City, Roads, roads_of
from kart.track.model.pieces import Colour

HOSPITAL = -1
"""A Hospital card. An Emergency card is its index among the city's calls."""
Card = int | Secret


@dataclass(frozen=True, slots=True)
class Player:
    colour: Colour
    home: str
    lane: str
    call: int | None = None
    attended: bool = False
    """Whether the truck has been to the trouble spot."""
    bound: int = 0
    """Hospital cards that bind this mission, or the next one."""
    extras: int = 0
    completed: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class State(SideState[Player, int]):
    city: City
    spins: int = 0
    spun: int = 0
    """What the spinner shows."""
    must_drive: bool = False
    may_hand_over: bool = False

    @property
    def roads(self) -> Roads:
        return roads_of(self.city)

    @property
    def standings(self) -> tuple[Colour, ...]:
        """By missions, and then by how far the present one has got."""

        def behind(player: Player) -> tuple[int, bool, float]:
            to_go = self.roads.distances_to(self.goal_of(player.colour)).get(player.lane, math.inf)
            return -len(player.completed), not player.attended, to_go

        return tuple(player.colour for player in sorted(self.players.values(), key=behind))

    def goal_of(self, colour: Colour) -> frozenset[str]:
        """The lanes in which the truck's next stop is reached."""
        player = self.players[colour]
        if player.call is None:
            return frozenset()
        if not player.attended:
            return self.roads.spots[self.city.calls[player.call].where]
        return frozenset([self.city.hospital if player.bound else player.home])


class Spin(Tagged, tag="spin"):
    pass


class Drive(Tagged, tag="drive"):
    to: str


class HandOver(Tagged, tag="hand_over"):
    target: Colour | None
    """None, to keep the card."""


class Shuffled(Tagged, tag="shuffled"):
    deck: tuple[Card, ...]


class Spun(Tagged, tag="spun"):
    colour: Colour
    count: int


class Drew(Tagged, tag="drew"):
    colour: Colour
    card: int
    extra: bool = False


class Drove(Tagged, tag="drove"):
    colour: Colour
    route: tuple[str, ...]


class Attended(Tagged, tag="attended"):
    colour: Colour


class Completed(Tagged, tag="completed"):
    """Any Hospital cards that bound the mission go to the bottom of the deck, to be shuffled in."""

    colour: Colour


class Met(Tagged, tag="met"):
    """The player may hand over an extra."""

    colour: Colour


class HandedOver(Tagged, tag="handed_over"):
    colour: Colour
    target: Colour | None


Action = Spin | Drive | HandOver
Event = Shuffled | TurnBegan | Spun | Drew | Drove | Attended | Completed | Met | HandedOver | Ended


def evolve(state: State, event: Event) -> State:
    match event:
        case Shuffled(deck):
            return replace(state, deck=deck)
        case TurnBegan() | Ended():
            return replace(state.after(event), must_drive=False)
        case Spun(count=count):
            return replace(state, spins=state.spins + 1, spun=count, must_drive=True)
        case Met():
            return replace(state, may_hand_over=True)
    return _befall(state, event)


def _befall(state: State, event: Drew | Drove | Attended | Completed | HandedOver) -> State:
    player = state.players[event.colour]
    match event:
        case Drew(colour, card, extra):
            state = replace(state, deck=state.deck[1:])
            if card != HOSPITAL:
                return state.with_player(colour, call=card)
            if extra:
                return state.with_player(colour, extras=player.extras + 1)
            return state.with_player(colour, bound=player.bound + 1)
        case Drove(colour, route):
            return replace(state, must_drive=False).with_player(colour, lane=route[-1])
        case Attended(colour):
            return state.with_player(colour, attended=True)
        case Completed(colour):
            state = replace(state, deck=state.deck + (HOSPITAL,) * player.bound)
            done = (*player.completed, player.call)
            return state.with_player(colour, call=None, attended=False, bound=0, completed=done)
        case HandedOver(colour, target):
            if target:
                state = state.with_player(colour, extras=player.extras - 1)
                state = state.with_player(target, bound=state.players[target].bound + 1)
            return replace(state, may_hand_over=False)
