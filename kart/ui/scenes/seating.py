"""Choosing who drives each kart of a race that is already under way."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kart import theme
from kart.host.rivals import level_of
from kart.host.roster import BOTS, has_bot
from kart.host.seats import GUEST, HUMAN, Seat
from kart.language import _
from kart.telling import names
from kart.ui.app import Scene
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.choices import choice
from kart.ui.widgets.frame import TALL_FOOTER, draw_frame, draw_start
from kart.ui.widgets.menu_cards.card import draw_card
from kart.ui.widgets.menu_cards.driver_card import DRIVER_CARD, card_places, draw_driver
from kart.ui.widgets.screen import Screen


class SeatingScene(Scene):
    def __init__(
        self,
        text: str,
        seats: tuple[Seat, ...],
        start: Callable[[tuple[Seat, ...]], object],
        back: Callable[[], object],
    ) -> None:
        self._text, self._start, self._back = text, start, back
        self._drivers = (HUMAN, *[GUEST] * any(seat.is_guest for seat in seats), *BOTS)
        self._seats = [
            s if s.is_human or has_bot(s.driver) else replace(s, driver=HUMAN) for s in seats
        ]

    def draw(self, screen: Screen) -> None:
        _heading, page, footer = draw_frame(screen, _("Who drives?"), self._back, TALL_FOOTER)
        words, page = page.cut_top(2 * theme.COACH.line)
        screen.paragraph(self._text, words, theme.COACH)
        wanted = DRIVER_CARD[1] + theme.PAD + span(len(self._drivers), theme.BIG_BUTTON, theme.GAP)
        row = page.centred(height=min(page.height, wanted))
        for index, column in enumerate(card_places(row, len(self._seats))):
            self._draw_seat(screen, column, index)
        draw_start(screen, footer, _("Race on"), partial(self._start, tuple(self._seats)))

    def _draw_seat(self, screen: Screen, column: Box, index: int) -> None:
        seat, count = self._seats[index], len(self._drivers)
        card, rest = column.cut_top(DRIVER_CARD[1], theme.PAD)
        draw_driver(screen, draw_card(screen, card), seat)
        height = (rest.height + theme.GAP) / count - theme.GAP
        rows = rest.inset(theme.PAD, 0).rows(count, theme.GAP, height)
        for driver, row in zip(self._drivers, rows, strict=True):
            name, choose = f"driver:{seat.colour}:{driver}", partial(self._seat, index, driver)
            choice(
                screen,
                name,
                row,
                names.driver_name(driver),
                choose,
                driver == level_of(seat.driver),
            )
            screen.explain(name, names.driver_tip(driver))

    def _seat(self, index: int, driver: str) -> None:
        if driver != level_of((seat := self._seats[index]).driver):
            self._seats[index] = Seat(seat.colour, driver, seat.name, seat.aim)
