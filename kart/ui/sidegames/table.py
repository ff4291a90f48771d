"""What a side game writes for itself: its table, its bar and its words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from kart.host.seats import Seat
from kart.language import _
from kart.sidegames.common import Ended, View
from kart.telling import names
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.play.log import Entry
from kart.ui.play.panels import draw_heading, draw_ranking
from kart.ui.sidegames.moment import Moment
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class HumanTurn(NamedTuple):
    """A human's chance to act."""

    view: View[Any, Any]
    play: Callable[[Any], object]


class SideTable(ABC):
    piece: ClassVar[str]
    """The drawing that stands for a colour."""

    def __init__(self, seats: Callable[[], dict[str, Seat]]) -> None:
        self._seats = seats

    def name(self, colour: str) -> str:
        return names.name_among(self._seats(), colour)

    @abstractmethod
    def draw(
        self, screen: Screen, box: Box, moment: Moment[Any], turn: HumanTurn | None
    ) -> None: ...

    @abstractmethod
    def draw_bar(
        self, screen: Screen, box: Box, state: Any, holder: Colour | None, turn: HumanTurn | None
    ) -> None:
        """The state is as `holder` knows it, whose cards may be shown."""

    @abstractmethod
    def task(self, view: View[Any, Any]) -> str:
        """What the player is to do."""

    @abstractmethod
    def entries(self, state: Any, event: Any) -> Iterator[Entry]:
        """The log's lines for an event, given the state before it."""

    @abstractmethod
    def score(self, state: Any, colour: Colour) -> tuple[str, str]:
        """How far the player has got, and how they are placed otherwise."""

    def put_down(self) -> bool:
        """Give up a choice that is half made. False if there was none."""
        return False

    def log(self, newest_first: Iterable[tuple[Any, Any]]) -> Iterator[Entry]:
        for state, event in newest_first:
            if isinstance(event, Ended):
                yield Entry(None, self.verdict(event.winners))
            yield from self.entries(state, event)
        yield Entry(None, _("The start"))

    def verdict(self, winners: Sequence[Colour]) -> str:
        text = _("{name} wins!") if len(winners) == 1 else _("A tie: {name}")
        return text.format(name=", ".join(map(self.name, winners))) if winners else _("Ended early")

    def draw_header(self, screen: Screen, box: Box, title: str, state: Any, status: str) -> None:
        count = _("Round {number}").format(number=state.round)
        draw_heading(screen, box, title, count, state.active, status)

    def draw_standings(self, screen: Screen, box: Box, state: Any) -> Box:
        rows, rest = draw_ranking(screen, box, state.standings, state.active)
        for colour, row in rows.items():
            piece, words = row.inset(theme.GAP, theme.TIGHT + 2).cut_left(theme.CONTROL, theme.GAP)
            screen.art(self.piece.format(colour), piece)
            top, bottom = words.cut_top(theme.STRONG.line)
            screen.text(names.seat_name(self._seats()[colour]), top, theme.STRONG)
            screen.text(" · ".join(self.score(state, colour)), bottom, theme.SMALL)
        return rest
