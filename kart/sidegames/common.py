"""What the side games have in common: turns in the order of the seats, and listed options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from immutabledict import immutabledict

from kart.match import chance
from kart.match.codec import Malformed
from kart.match.game import Action
from kart.match.refusal import IllegalAction, Refusal
from kart.match.secret import HIDDEN, Secret
from kart.match.tagged import Tagged
from kart.track.model.pieces import Colour

Player = TypeVar("Player")
Card = TypeVar("Card")
State = TypeVar("State", bound="SideState[Any, Any]")


class TurnBegan(Tagged, tag="turn_began"):
    colour: Colour
    round: int


class Ended(Tagged, tag="ended"):
    winners: tuple[Colour, ...]
    """Nobody, if it was ended early."""


@dataclass(frozen=True)
class SideState(Generic[Player, Card]):
    """The part of its state that every side game has."""

    seed: int | None
    players: immutabledict[Colour, Player]
    deck: tuple[Card | Secret, ...] = ()
    first: Colour | None = None
    active: Colour | None = None
    round: int = 0
    over: bool = False
    winners: tuple[Colour, ...] = ()

    @property
    def waiting(self) -> tuple[Colour, ...]:
        return (self.active,) if self.active else ()

    def seat_of(self, player: str) -> Colour:
        if player not in list(self.players):
            raise IllegalAction(Refusal("not_a_player", f"{player!r} is not in this game"))
        return Colour(player)

    def next_turn(self) -> TurnBegan:
        """A round begins each time that the first player's turn does."""
        order = list(self.players)
        following = order[(order.index(self.active or order[-1]) + 1) % len(order)]
        return TurnBegan(following, self.round + (following == self.first))

    def after(self, event: TurnBegan | Ended) -> Self:
        if isinstance(event, Ended):
            return replace(self, active=None, over=True, winners=event.winners)
        first = self.first or event.colour
        return replace(self, active=event.colour, first=first, round=event.round)

    def with_player(self, colour: Colour, **changes: Any) -> Self:
        player: Any = self.players[colour]
        return replace(self, players=self.players.set(colour, replace(player, **changes)))


@dataclass(frozen=True)
class View(Generic[State, Action]):
    """A game as one player sees it."""

    colour: Colour | None
    state: State
    """Without the seed or the others' secrets."""
    options: tuple[Action, ...]
    """Every action that the player may make now."""


def view_of(
    state: State, player: str | None, options: Callable[[State, Colour], tuple[Action, ...]]
) -> View[State, Action]:
    """It hides the seed and the deck."""
    colour = None if player is None else state.seat_of(player)
    seen = replace(state, seed=None, deck=(HIDDEN,) * len(state.deck))
    return View(colour, seen, options(state, colour) if colour else ())


def among(options: Sequence[Action], action: Action) -> Action:
    """The listed action that equals it, with plain values. Raises IllegalAction."""
    if action not in options:
        raise IllegalAction(Refusal("not_an_option", f"{action!r} is not among the options"))
    return options[options.index(action)]


def stop(state: State) -> tuple[Ended]:
    if state.over:
        raise IllegalAction(Refusal("game_over", "the game is over"))
    return (Ended(()),)


def evolve_checked(
    evolve: Callable[[State, Any], State],
    is_sound: Callable[[State, Any], bool],
    state: State,
    happened: tuple[Tagged, ...],
) -> State:
    """Apply events from a file. `is_sound` gets each, with the state after it."""
    for event in happened:
        try:
            was_over, state = state.over, evolve(state, event)
            named = {getattr(event, "colour", None), *state.winners} - {None}
            in_range = named <= state.players.keys() and 0 <= state.round < 10**6
            possible = not was_over and in_range and is_sound(state, event)
        except (LookupError, ValueError, AttributeError):
            possible = False
        if not possible:
            raise Malformed(f"{event.tag} is impossible here")
    if not (state.over or state.waiting):
        raise Malformed("the game can't go on from here: nobody is to move")
    return state


class Rookie:
    """Plays any allowed move. Its whim comes from what it sees, so that a seed repeats."""

    def choose(self, view: View[Any, Action]) -> Action:
        whim = chance.uniform(view.state.round, repr(view.options), len(view.state.deck))
        return view.options[int(whim * len(view.options))]
