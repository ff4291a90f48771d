"""What the set-up screen has for every game: its layout, the drivers, and the way on."""

from collections.abc import Callable
from functools import partial

import pygame

from kart import theme
from kart.host.seats import Seat
from kart.language import _
from kart.track.model.pieces import Colour
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.driver_dialog import DriverDialog, DriverOffer
from kart.ui.scenes.setup.remembered import remember
from kart.ui.scenes.setup.seated_profiles import SeatedProfiles
from kart.ui.widgets.box import Box
from kart.ui.widgets.form import Form
from kart.ui.widgets.frame import TALL_FOOTER, draw_frame
from kart.ui.widgets.menu_cards.card import draw_card, draw_sticker
from kart.ui.widgets.menu_cards.driver_card import DRIVER_CARD, card_places, draw_driver
from kart.ui.widgets.presses import Asking, PressGuard
from kart.ui.widgets.screen import Screen

_PLUS = 52.0


class SetupFrame(Scene):
    def __init__(self, navigator: Navigator, draft: Draft) -> None:
        self._navigator, self._draft = navigator, draft
        self._form, self._profiles = Form(), SeatedProfiles(draft)
        self._dialog: Callable[[Screen], object] | None = None
        self._opener: str | None = None
        """The control that gets the keyboard's focus back when the dialog closes."""
        self._presses = PressGuard()
        self._screen: Screen | None = None

    def handle(self, event: pygame.Event) -> bool:
        """The second half of a double click on a driver must not change them, for example."""
        is_hasty = self._screen is not None and self._presses.refuses(event, self._screen.pointer)
        return is_hasty or self._form.handle(event)

    def update(self, seconds: float) -> bool:
        self._presses.let_pass(seconds)
        return self._form.update(seconds)

    def close(self) -> None:
        self._form.stop(keep=True)
        remember(self._draft)

    def _note_a_new_view(self) -> None:
        self._presses.follow(Asking(object()))

    def _draw_frame(self, screen: Screen, title: str) -> tuple[Box, Box, Box, Box]:
        """Returns the title's row, the room for what is played, the drivers' row and the footer."""
        self._screen = screen
        heading, page, footer = draw_frame(screen, title, self._navigator.title, TALL_FOOTER)
        drivers, stage = page.cut_bottom(DRIVER_CARD[1], theme.PAD + theme.TIGHT)
        return heading, stage, drivers, footer

    def _draw_drivers(self, screen: Screen, row: Box, offer: DriverOffer) -> None:
        seats = self._draft.seats
        has_room = len(seats) < len(Colour)
        places = card_places(row, len(seats) + has_room)
        for seat, place in zip(seats, places, strict=False):
            self._draw_driver(screen, place, seat, offer)
        if has_room:
            _draw_vacancy(screen, places[-1], partial(self._add_driver, offer))

    def _draw_driver(self, screen: Screen, box: Box, seat: Seat, offer: DriverOffer) -> None:
        edit = partial(self._edit_driver, seat.colour, offer)
        hovered = screen.hotspot(f"seat:{seat.colour}", box, edit)
        draw_driver(screen, draw_card(screen, box, hovered), seat, offer.piece)
        if offer.has_abilities and (extra := self._draft.house.extra_for(seat.colour)):
            draw_sticker(screen, f"+{extra}", (box.x + theme.GAP, box.y + theme.GAP))

    def _add_driver(self, offer: DriverOffer) -> None:
        colour = self._draft.add_driver()
        self._profiles.welcome_back(colour)
        self._edit_driver(colour, offer)

    def _edit_driver(self, colour: Colour, offer: DriverOffer) -> None:
        dialog = DriverDialog(
            self._draft, self._profiles, self._form, colour, offer, self._close_dialog
        )
        self._open(dialog.draw, f"seat:{colour}")

    def _open(self, dialog: Callable[[Screen], object], opener: str) -> None:
        self._dialog, self._opener = dialog, opener
        self._note_a_new_view()

    def _close_dialog(self) -> None:
        self._dialog = None
        self._note_a_new_view()

    def _draw_dialog(self, screen: Screen) -> None:
        if self._dialog:
            self._dialog(screen)
        elif self._opener:
            if screen.focus.name:
                screen.focus.name = self._opener if self._opener in screen.hotspots else "back"
            self._opener = None


def _draw_vacancy(screen: Screen, box: Box, add: Callable[[], object]) -> None:
    hovered = screen.hotspot("add_driver", box, add)
    fill = theme.mixed(theme.BACKGROUND, theme.BUTTON, 0.7 if hovered else 0.3)
    screen.panel(box, fill, theme.PANEL_CORNER, theme.BUTTON, 3)
    plus, words = box.centred(height=_PLUS + theme.PAD + theme.LARGE.line).cut_top(_PLUS, theme.PAD)
    screen.dot(plus.centre, _PLUS * 0.62, theme.BUTTON)
    screen.art("icons/plus", plus.inset(theme.GAP))
    screen.text(_("Add a driver"), words.inset(theme.GAP, 0), theme.LARGE, "centre")
