"""The list of games, and the plan of a side game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from kart.host.roster import entrant_of
from kart.host.seats import Plan, Seat, seated_colours
from kart.match import chance
from kart.match.game import Game
from kart.match.match import AnyMatch, Match
from kart.sidegames.common import Rookie
from kart.sidegames.emergency import bot as drivers
from kart.sidegames.emergency import city
from kart.sidegames.emergency import rules as emergency
from kart.sidegames.race_cards import bot as card_players
from kart.sidegames.race_cards import rules as race_cards
from kart.track.model.pieces import Colour


@dataclass(frozen=True)
class SideGame:
    game: Game[Any, Any, Any, Any]
    title: str
    bots: Mapping[str, Callable[[], Any]]
    bare_state: Callable[[Any, Sequence[Colour], int], Any]
    """From its kit, the seats and the seed. Raises Malformed."""
    kit: Callable[[], Any] = dict
    """What it is played with, as data for a recording, which then outlives changes to it."""
    players: range = range(2, 5)


SIDE_GAMES = {
    each.game.name: each
    for each in (
        SideGame(
            race_cards.RACE_CARDS,
            "Race",
            {"rookie": Rookie, "racer": card_players.Racer, "ace": card_players.Racer},
            lambda kit, colours, seed: race_cards.bare_state(colours, seed),
        ),
        SideGame(
            emergency.EMERGENCY,
            "The Emergency! Game",
            {"rookie": Rookie, "racer": drivers.Racer, "ace": drivers.Ace},
            lambda kit, colours, seed: emergency.bare_state(city.read_city(kit), colours, seed),
            lambda: city.data_of(city.shipped_city()),
        ),
    )
}


def make_bot(game: str, name: str) -> Any:
    """One of the game's own, or one that this run has enlisted."""
    own = SIDE_GAMES[game].bots if game in SIDE_GAMES else {}
    return (own.get(name) or entrant_of(name).make)()


@dataclass(frozen=True)
class SidePlan:
    """It has what the shared parts ask of a `Plan`."""

    game: str
    seats: tuple[Seat, ...]
    seed: int | None = None
    open_hands: bool = False
    kit: Any = None
    """That of a recording; otherwise the game's own."""

    championship: ClassVar[None] = None
    allows_take_back: ClassVar[bool] = False
    allows_hints: ClassVar[bool] = False
    time_trial: ClassVar[bool] = False
    turn_limit: ClassVar[int] = 0

    @property
    def title(self) -> str:
        return SIDE_GAMES[self.game].title

    def start(self) -> AnyMatch:
        """Raises ValueError."""
        return Match(SIDE_GAMES[self.game].game, self.bare_state())

    def bare_state(self) -> Any:
        side, colours = SIDE_GAMES[self.game], seated_colours(seat.colour for seat in self.seats)
        if len(colours) not in side.players:
            raise ValueError(f"{side.title} is for {side.players[0]} to {side.players[-1]} players")
        seed = chance.fresh_seed() if self.seed is None else self.seed
        return side.bare_state(self.whole_kit, colours, seed)

    @property
    def whole_kit(self) -> Any:
        return SIDE_GAMES[self.game].kit() if self.kit is None else self.kit

    def again(self) -> "SidePlan":
        return replace(self, seed=None)


AnyPlan = Plan | SidePlan
