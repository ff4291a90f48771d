"""A side game's table, in play, in the viewer and in a film. Each game draws its own."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, NamedTuple

from kart import theme
from kart.language import _
from kart.match.game import Event, State
from kart.sidegames.common import View
from kart.telling import names
from kart.telling.script import Moment
from kart.telling.sidegames.script import SideScript
from kart.track.model.pieces import Colour
from kart.ui.play.frontend import Places, ReplayTable
from kart.ui.play.panels import draw_lap
from kart.ui.preferences import PREFERENCES
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import label
from kart.ui.widgets.screen import Screen

_WIDEST_CHIP, _ROOM_FOR_A_PIECE = 190.0, 120.0


class HumanTurn(NamedTuple):
    """A human's chance to act."""

    view: View[Any, Any]
    play: Callable[[Any], object]


class SideTable(ReplayTable):
    script: ClassVar[SideScript[Any, Any]]
    piece: ClassVar[str]
    """The drawing that stands for a colour."""
    vehicle: ClassVar[str]
    """The same from the front, for its driver to sit in on the podium."""

    @abstractmethod
    def draw_table(
        self, screen: Screen, box: Box, moment: Moment[Any, Any], turn: HumanTurn | None
    ) -> None: ...

    @abstractmethod
    def draw_bar(
        self, screen: Screen, box: Box, state: Any, holder: Colour | None, turn: HumanTurn | None
    ) -> None:
        """The state is as `holder` knows it, whose cards may be shown."""

    @abstractmethod
    def task(self, view: View[Any, Any]) -> str:
        """What the player is to do."""

    def put_down(self) -> bool:
        """Give up a choice that is half made. False if there was none."""
        return False

    def draw(self, screen: Screen, places: Places, moment: Moment[Any, Any], actions: int) -> None:
        self.draw_table(screen, places.clear, moment, None)

    def draw_words(
        self, screen: Screen, places: Places, moment: Moment[Any, Any], may_notify: bool
    ) -> None:
        lines = self.script.lines(moment.state, moment.event, self.name) if moment.event else ()
        if text := " ".join(line.text for line in lines):
            box = places.clear
            label(screen, text, (box.centre[0], box.bottom - theme.MARGIN), box)

    def draw_standings(self, screen: Screen, places: Places, state: Any, label: str = "") -> None:
        count = _("Round {number}").format(number=state.round)
        draw_lap(screen, places.lap, count, self.script.title())
        row, players = places.strip.centred(height=theme.BIG_BUTTON), len(state.standings)
        row = row.centred(min(row.width, span(players, _WIDEST_CHIP, theme.TIGHT)))
        screen.hotspot("standings", row, partial(screen.point_out, "standings"))
        screen.explain("standings", partial(self._scores, state))
        for colour, chip in zip(state.standings, row.columns(players, theme.TIGHT), strict=True):
            self._draw_chip(screen, chip, state, colour)

    def _draw_chip(self, screen: Screen, box: Box, state: Any, colour: Colour) -> None:
        outline = theme.KART[colour] if colour == state.active else None
        words = screen.paper(box, theme.BUTTON, theme.PAD, outline).inset(theme.GAP, theme.TIGHT)
        if words.width > _ROOM_FOR_A_PIECE:
            piece, words = words.cut_left(theme.CONTROL, theme.TIGHT)
            screen.art(self.piece.format(colour), piece)
        top, bottom = words.cut_top(words.height / 2)
        screen.text(f"{state.standings.index(colour) + 1}. {self.name(colour)}", top, theme.STRONG)
        screen.text(self.script.score(state, colour)[0], bottom, theme.SMALL)

    def _scores(self, state: Any) -> str:
        return "\n".join(
            " · ".join([names.seat_name(self.seats[colour]), *self.script.score(state, colour)])
            for colour in state.standings
        )


def explain(screen: Screen, box: Box, title: str, text: str) -> None:
    lines = len(screen.lines_of(text, box.width, theme.SMALL))
    words = box.centred(height=theme.HEADING.line + theme.SMALL.line * min(3, lines))
    heading, below = words.cut_top(theme.HEADING.line)
    screen.text(title, heading, theme.HEADING)
    screen.paragraph(text, below, theme.SMALL)


def share_of(moment: Moment[State, Event]) -> float:
    """How far a movement has got. It eases, and is over a little before its event."""
    if moment.event is None or PREFERENCES.reduce_motion:
        return 1
    share = min(1, 1.4 * moment.time / (moment.duration or 1))
    return share * share * (3 - 2 * share)
