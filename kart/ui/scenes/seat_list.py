"""The five karts in set-up: order of age, names, and who drives."""

from collections.abc import Callable
from functools import partial

from kart.language import _
from kart.runner.roster import BOTS
from kart.runner.seats import HUMAN, Seat
from kart.track.pieces import Colour
from kart.ui import names, theme
from kart.ui.scenes.draft import EMPTY, Draft
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import button, segments
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

HEIGHT = span(len(Colour), theme.LIST_ROW, theme.TIGHT)
_LONGEST_NAME = 24


def draw_drivers(
    screen: Screen, row: Box, seat: Seat, choose: Callable[[str], object], others: dict[str, str]
) -> Box:
    """At the right of the row. Returns the rest of it."""
    drivers = {driver: names.driver_name(driver) for driver in (HUMAN, *BOTS)}
    choice, rest = row.cut_right(theme.DRIVERS_WIDTH, theme.PAD)
    segments(screen, f"driver:{seat.colour}", choice, drivers | others, seat.driver, choose)
    for driver in drivers:
        screen.explain(f"driver:{seat.colour}:{driver}", names.driver_tip(driver))
    return rest


class SeatList:
    def __init__(self, draft: Draft, form: Form) -> None:
        self._draft, self._form = draft, form

    def draw(self, screen: Screen, box: Box) -> None:
        rows = box.rows(len(Colour), theme.TIGHT, theme.LIST_ROW)
        for seat, row in zip(self._draft.seats, rows, strict=True):
            screen.panel(row, theme.ROW)
            rest = row.inset(theme.GAP, 0).centred(height=theme.CONTROL)
            arrows, rest = rest.cut_left(span(2, theme.CONTROL, theme.TIGHT), theme.PAD)
            self._draw_arrows(screen, arrows, seat)
            kart, rest = rest.cut_left(theme.LIST_ROW, theme.PAD)
            screen.art(f"karts/{seat.colour}", kart, opacity=0.3 if seat.driver == EMPTY else 1)
            choose = partial(self._draft.set_driver, seat.colour)
            rest = draw_drivers(screen, rest, seat, choose, {EMPTY: _("Nobody")})
            self._draw_name(screen, rest, seat)

    def _draw_arrows(self, screen: Screen, box: Box, seat: Seat) -> None:
        place = self._draft.seats.index(seat)
        moves = (("younger", "↑", -1), ("older", "↓", 1))
        for (name, arrow, step), cell in zip(moves, box.columns(2, theme.TIGHT), strict=True):
            move = partial(self._draft.move, seat.colour, step)
            at_the_end = place + step not in range(len(Colour))
            button(screen, f"{name}:{seat.colour}", cell, arrow, move, dim=at_the_end)

    def _draw_name(self, screen: Screen, box: Box, seat: Seat) -> None:
        name, rename = f"name:{seat.colour}", partial(self._draft.set_name, seat.colour)
        usual = names.colour_name(seat.colour)
        self._form.field(screen, name, box, seat.name, rename, _LONGEST_NAME, when_empty=usual)
        if not self._form.is_editing(name):
            screen.explain(name, _("Type a name of up to {n} letters.").format(n=_LONGEST_NAME))
