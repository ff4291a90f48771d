"""Who drives each kart, and what a race is to be."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Integral
from typing import ClassVar, TypeVar

from kart.host.championship import Championship
from kart.host.outfits import NO_OUTFIT, Outfit
from kart.host.roster import entrant_of
from kart.match import chance
from kart.match.match import Match
from kart.rules.actions import Action, Flick
from kart.rules.driving import FLICK
from kart.rules.game import KART, RaceMatch
from kart.rules.house_rules import MOST_EXTRA_POINTS, RULEBOOK, HouseRules
from kart.rules.kit import Bonus
from kart.rules.options import checked
from kart.rules.pending import RevealOffer
from kart.rules.setup import bare_state
from kart.rules.state import Ending, Settings, State
from kart.track.checks.errors import start_faults
from kart.track.model.faults import TrackError, suggest
from kart.track.model.pieces import Colour
from kart.track.model.track import MAX_LAPS, Track
from kart.track.road.course import course_of

HUMAN = "human"
"""At the window."""
GUEST = "guest"
"""A human at a page."""
LONGEST_NAME = 24

_Word = TypeVar("_Word", bound=StrEnum)


class Aim(StrEnum):
    """What a human is shown of a flick before making it."""

    NONE = "none"
    ARROW = "arrow"
    PATH = "path"


@dataclass(frozen=True, slots=True)
class Seat:
    colour: Colour
    driver: str
    """HUMAN, GUEST, or the name of a bot."""
    name: str = ""
    """What the player wants to be called, if not by their colour."""
    aim: Aim = Aim.ARROW
    outfit: Outfit = NO_OUTFIT
    profile: str = ""
    """The id of the profile that keeps what this seat wins."""

    @property
    def is_human(self) -> bool:
        return self.driver in (HUMAN, GUEST)

    @property
    def is_guest(self) -> bool:
        return self.driver == GUEST


USUAL_SEATS = (Seat(Colour.BLUE, HUMAN), Seat(Colour.GREEN, "rookie"), Seat(Colour.RED, "rookie"))


@dataclass(frozen=True)
class Plan:
    """All that is settled before a race starts."""

    track: Track
    seats: tuple[Seat, ...]
    """Youngest first."""
    laps: int | None = None
    seed: int | None = None
    ending: Ending = Ending.FIRST
    collision_penalty: bool = False
    open_hands: bool = False
    """Whether the humans at the screen see one another's Bonus cards."""
    take_back: bool | None = None
    """Whether a human may take a flick back. By default, only in solo practice."""
    hints: bool | None = None
    """Whether a human may ask what the ace would do. By default, only one who is alone."""
    time_trial: bool = False
    championship: Championship | None = None
    """As it stands before this race."""
    house: HouseRules = RULEBOOK
    """A time trial takes no notice of these."""
    turn_limit: int = 0
    """Seconds after which a bot finishes a human's turn; 0 for never."""
    quick: bool = False
    """Whether the game chose the track and the rivals."""

    game: ClassVar[str] = KART.name

    @property
    def title(self) -> str:
        return self.track.name

    @property
    def allows_take_back(self) -> bool:
        return len(self.seats) == 1 if self.take_back is None else self.take_back

    @property
    def allows_hints(self) -> bool:
        return sum(seat.is_human for seat in self.seats) == 1 if self.hints is None else self.hints

    def start(self) -> RaceMatch:
        """Raises ValueError, and TrackError if the start line has no room for the karts."""
        if self.laps is not None and not 1 <= self.laps <= MAX_LAPS:
            raise ValueError(f"laps must be from 1 to {MAX_LAPS}, not {self.laps}")
        if self.time_trial and len(self.seats) > 1:
            raise ValueError("a time trial is for one player")
        bare = self.bare_state()
        if faults := list(start_faults(bare.course, len(self.seats))):
            raise TrackError(self.track.name, faults)
        return Match(KART, bare)

    def bare_state(self) -> State:
        """Before set-up. The road is not worked out yet."""
        colours = seated_colours(seat.colour for seat in self.seats)
        penalty = self.collision_penalty and not self.time_trial
        laps = self.track.laps_driven(self.laps)
        house = RULEBOOK if self.time_trial else self.house
        settings = Settings(laps, Ending(self.ending), penalty, self.time_trial, house)
        course = course_of(replace(self.track, gates=()) if self.time_trial else self.track)
        seed = chance.fresh_seed() if self.seed is None else self.seed
        return bare_state(course, colours, settings, seed)

    def again(self) -> "Plan":
        """The same race, or the whole championship, with new luck."""
        return self.next_race(self.championship and Championship(self.championship.tracks))

    def next_race(self, championship: Championship | None) -> "Plan":
        track = championship.tracks[len(championship.results)] if championship else self.track
        return replace(self, track=track, seed=None, championship=championship)


def seated_colours(players: Iterable[str]) -> list[Colour]:
    if isinstance(players, str):
        raise ValueError(f"players must be a list of colours, such as [{players!r}]")
    colours = [checked_word("colour", player, Colour) for player in players]
    if not colours:
        raise ValueError("a race needs at least one player")
    for colour in colours:
        if colours.count(colour) > 1:
            raise ValueError(f"{colour} is named twice; each player needs a colour of their own")
    return colours


def checked_house_rules(
    players: Collection[Colour],
    abilities: bool,
    bonus_cards: Iterable[str] | None,
    soft_hits: bool,
    extra_points: Mapping[str, int] | None,
) -> HouseRules:
    """Raises ValueError."""
    if isinstance(bonus_cards, str) or not isinstance(bonus_cards, Iterable | None):
        raise ValueError("bonus_cards must be a list of kinds, such as ['oil', 'missile']")
    if not isinstance(extra_points, Mapping | None):
        raise ValueError("extra_points must be a dict, such as {'blue': 1}")
    kinds = Bonus if bonus_cards is None else bonus_cards
    named = {checked_word("Bonus card", kind, Bonus) for kind in kinds}
    house = HouseRules(bool(abilities), tuple(b for b in Bonus if b in named), bool(soft_hits))
    for player, points in (extra_points or {}).items():
        if (colour := checked_word("colour", player, Colour)) not in players:
            raise ValueError(f"{colour} can't have extra points, since it is not in the race")
        is_whole = isinstance(points, Integral) and not isinstance(points, bool)
        if not (is_whole and 0 <= points <= MOST_EXTRA_POINTS):
            raise ValueError(f"extra points must be from 0 to {MOST_EXTRA_POINTS}, not {points!r}")
        house = house.with_extra(colour, int(points))
    return house


def sound_house_rules(read: HouseRules, players: Collection[Colour]) -> HouseRules:
    """Those of a file. Raises ValueError."""
    extra: dict[str, int] = dict(read.extra_points)
    return checked_house_rules(players, read.abilities, read.bonus_cards, read.soft_hits, extra)


def checked_word(what: str, value: object, words: type[_Word]) -> _Word:
    try:
        return words(str(value))
    except ValueError:
        raise ValueError(f"unknown {what} {value!r}; {suggest(str(value), words)}") from None


def is_not_worth_asking(state: State) -> bool:
    """Whoever plays first can use their ability in their turn just as well as at the reveal."""
    return bool(state.order) and state.prompt == RevealOffer(state.order[0])


def shaken(action: Action, state: State, seat: Seat) -> Action:
    """A bot's flick as its hand makes it. The shake comes from the seed, which no bot sees."""
    if not isinstance(action, Flick):
        return action
    meant = checked(action, FLICK)
    hand = entrant_of(seat.driver).hand
    spreads = {"power": hand.power * meant.power, "angle": hand.angle, "spin": hand.spin}
    made = {}
    for name, (least, most) in FLICK.ranges.items():
        stray = chance.normal(state.seed or 0, f"hand/{name}", state.flicks) * spreads[name]
        made[name] = max(least, min(most, getattr(meant, name) + stray))
    return replace(meant, **made).rounded()
