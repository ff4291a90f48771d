"""The five karts in set-up: order of age, names, and who drives."""

from collections.abc import Callable
from functools import partial

import pygame

from kart.runner.roster import BOTS
from kart.runner.seats import HUMAN, Seat
from kart.track.pieces import Colour
from kart.ui import names, theme
from kart.ui.language import _
from kart.ui.scenes.draft import EMPTY, Draft
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import button, segments
from kart.ui.widgets.screen import Screen
from kart.ui.widgets.text_field import TextField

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
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._editing: tuple[Colour, TextField] | None = None
        self._next: Colour | None = None
        """Whose name Tab has moved on to."""

    def handle(self, event: pygame.Event) -> bool:
        """While a name is edited it gets all keys. A click elsewhere ends the editing."""
        if self._editing is None:
            return False
        field = self._editing[1]
        key = keys.name_of(event) if event.type == pygame.KEYDOWN else None
        if key in ("enter", "tab", "escape"):
            seats = self._draft.seats
            later = seats[seats.index(self._draft.seat(self._editing[0])) + 1 :]
            self.stop_editing(keep=key != "escape")
            self._next = later[0].colour if later and key == "tab" else None
        elif event.type == pygame.WINDOWSIZECHANGED or field.is_left_by(event):
            self.stop_editing()
        else:
            field.handle(event)
        return key is not None

    def update(self, seconds: float) -> bool:
        if self._editing:
            self._editing[1].update(seconds)
        return self._editing is not None

    def stop_editing(self, keep: bool = True) -> None:
        if self._editing:
            colour, field = self._editing
            if keep:
                self._draft.set_name(colour, field.text)
            field.close()
            self._editing = None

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
        if self._next == seat.colour:
            self._next = None
            self._edit(screen, box, seat)
        if self._editing and self._editing[0] == seat.colour:
            self._editing[1].draw()
            return
        hovered = screen.hotspot(f"name:{seat.colour}", box, partial(self._edit, screen, box, seat))
        screen.panel(box, theme.BACKGROUND, outline=theme.TEXT_FAINT if hovered else theme.BUTTON)
        ink = theme.TEXT_FAINT if seat.driver == EMPTY else theme.TEXT
        inner = box.inset(theme.GAP, 0)
        screen.text(names.player_name(seat), inner, theme.BODY, colour=ink)
        screen.explain(
            f"name:{seat.colour}", _("A name of up to {n} letters.").format(n=_LONGEST_NAME)
        )
        if not seat.name and seat.is_human:
            screen.text(_("type a name"), inner, theme.SMALL, "right", theme.TEXT_FAINT)

    def _edit(self, screen: Screen, box: Box, seat: Seat) -> None:
        self._editing = seat.colour, TextField(screen, box, seat.name, _LONGEST_NAME)
