"""Setting up: the pieces go on the table, and the karts on the grid."""

from collections.abc import Iterator, Sequence

from immutabledict import immutabledict

from kart.match import chance
from kart.rules.events import BonusDrawn, DeckShuffled, Event, TableSet
from kart.rules.state import Player, Settings, State
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Colour
from kart.track.road.course import Course
from kart.track.road.start import GRID_PROGRESS


def bare_state(course: Course, colours: Sequence[Colour], settings: Settings, seed: int) -> State:
    """A race before anything has happened."""
    players = immutabledict[str, Player]({colour: Player(colour) for colour in colours})
    return State(course, settings, seed, players)


def set_the_table(state: State) -> Iterator[Event]:
    """Karts stand abreast, noses on the line, in places drawn by lot.

    Each has one Bonus card, if the box has one for each.
    """
    colours = tuple(player.colour for player in state.racing)
    lots = chance.shuffled(colours, state.seed or 0, "grid", 0)
    places = dict(zip(lots, state.course.start.grid(len(colours)), strict=True))
    karts: dict[str, Pose] = {colour: places[colour] for colour in colours}
    yield TableSet(immutabledict({**state.course.layout, **karts}), GRID_PROGRESS, colours)
    deck = chance.shuffled(state.settings.house.deck, state.seed or 0, "deal", 0)
    yield DeckShuffled(deck)
    is_dealt = len(deck) >= len(colours) and not state.settings.time_trial
    dealt = zip(colours, deck, strict=False) if is_dealt else ()
    yield from (BonusDrawn(colour, card, None) for colour, card in dealt)
