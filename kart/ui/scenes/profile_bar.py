"""The drivers' faces on the title screen. A click changes driver, or opens one's own garage."""

from functools import partial

from kart import theme
from kart.career import profiles
from kart.host.seats import Seat
from kart.language import _
from kart.telling import names
from kart.ui.draw.text.direction import as_typed
from kart.ui.drivers import current_profile
from kart.ui.navigator import Navigator
from kart.ui.preferences import PREFERENCES, note_trouble
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.menu_cards.card import draw_card, draw_tick
from kart.ui.widgets.screen import Screen

_HEIGHT, _WIDEST_NAME = 64.0, 150.0


class ProfileBar:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._current = navigator, current_profile()
        self._seats = [profiles.seat_of(each) for each in profiles.everyone()]

    def draw(self, screen: Screen, room: Box) -> None:
        """From the top left corner."""
        row = room.cut_top(_HEIGHT)[0]
        widest = min(_WIDEST_NAME, row.width / (len(self._seats) + 1) - _HEIGHT - theme.PAD)
        for seat in self._seats:
            name = as_typed(names.player_name(seat))
            words = min(widest, screen.width_of(name, theme.STRONG))
            box, row = row.cut_left(_HEIGHT + words + theme.GAP, theme.GAP)
            self._draw_profile(screen, box, seat, name)
        if len(self._seats) < profiles.MOST_PROFILES:
            tip = _("Add a driver, who has cups and medals of their own.")
            add = Command("add_profile", "", self._add, tip=tip, icon="icons/plus")
            draw_command(
                screen, row.cut_left(theme.BIG_BUTTON)[0].centred(height=theme.BIG_BUTTON), add
            )

    def _draw_profile(self, screen: Screen, box: Box, seat: Seat, name: str) -> None:
        is_current, spot = seat.profile == self._current, f"profile:{seat.profile}"
        press = self._navigator.garage if is_current else partial(self._change_to, seat.profile)
        is_ticked = is_current and len(self._seats) > 1
        face = draw_card(screen, box, screen.hotspot(spot, box, press), is_ticked)
        screen.explain(
            spot, _("Your name, face and kart") if is_current else _("Play as this driver")
        )
        picture, words = face.cut_left(_HEIGHT)
        draw_face(screen, picture.centre, picture.height / 2 - theme.GAP, seat)
        screen.text(name, words.cut_right(theme.TIGHT)[1], theme.STRONG)
        if is_ticked:
            draw_tick(screen, face)

    def _change_to(self, profile_id: str) -> None:
        PREFERENCES.change("profile", profile_id)
        self._navigator.title()

    def _add(self) -> None:
        try:
            PREFERENCES.change("profile", profiles.add())
        except OSError as error:
            note_trouble(error)
        else:
            self._navigator.garage()
