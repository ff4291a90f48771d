"""Waiting for guests to take their seats."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kart.host.seats import Plan
from kart.language import _
from kart.telling import names
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.play.guests import GuestPanel
from kart.ui.widgets.controls import Command, button, draw_commands
from kart.ui.widgets.screen import Screen
from kart.web.live.party import Party


class LobbyScene(Scene):
    def __init__(self, navigator: Navigator, party: Party, start: Callable[[Plan], object]) -> None:
        self._navigator, self._seating, self._start = navigator, party.seating, start
        self._panel = GuestPanel(party, navigator.tell)

    def draw(self, screen: Screen) -> None:
        plan, free = self._seating.plan, self._seating.free
        title = _("Join the race: {track}").format(track=names.track_name(plan.track))
        back, start = self._panel.draw(screen, title).cut_left(theme.FOU_CARD, theme.GAP)
        words = _("Change the set-up")
        button(screen, "back", back, words, self._navigator.set_up, shortcuts=["escape"])
        seats = tuple(seat for seat in plan.seats if seat.colour not in free)
        waiting = bool(free) and not self._seating.guests
        command = Command(
            "start",
            _("Start with those who are here") if free else _("Start the race"),
            partial(self._start, replace(plan, seats=seats)),
            keys=["enter"],
            objection=_("No guest has taken a seat yet.") * waiting,
            lit=True,
        )
        draw_commands(screen, start, [command])
