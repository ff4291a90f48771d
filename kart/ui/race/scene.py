"""The race screen: it lays out the parts, and holds the race up for menus."""

from collections.abc import Iterator
from functools import partial

import pygame

from kart.rules import events
from kart.rules.actions import Decline, Puncturing, Speed
from kart.runner.seats import Plan
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.language import _
from kart.ui.navigator import Navigator
from kart.ui.race import log, sidebar
from kart.ui.race.bar import Bar
from kart.ui.race.driver import Driver
from kart.ui.race.header import draw_header
from kart.ui.race.hot_seat import HotSeat
from kart.ui.race.results import draw_results
from kart.ui.race.reveal import cards_on_show, draw_reveal
from kart.ui.race.session import Session
from kart.ui.race.table_view import TableView
from kart.ui.race.wording import Wording
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button, label
from kart.ui.widgets.menu import Item, draw_menu
from kart.ui.widgets.screen import Screen

_UNANNOUNCED = (events.Flicked, events.Steered, events.PutBack)
"""Every other event that takes time is also told over the table."""


class RaceScene(Scene):
    def __init__(self, navigator: Navigator, plan: Plan) -> None:
        self._navigator = navigator
        self.session = Session(plan)
        self.table = TableView(self.session.state.course)
        self._wording = Wording(self.session)
        self.driver = Driver(self.session, self.table, self._wording)
        self._hot_seat = HotSeat(self.session)
        self._bar = Bar(self.session, self.driver, self._hot_seat, self._wording)
        self._screen: Screen | None = None
        self._paused = False
        self._ending = False
        """Whether the player is being asked if the race should really end."""

    @property
    def _held_up(self) -> bool:
        return self._paused or self.session.over or self.session.failure is not None

    def handle(self, event: pygame.Event) -> bool:
        if self._held_up or self._screen is None:
            return False
        pixel = self._screen.pointer_pixel
        over_table = self.table.rig.camera.viewport.collidepoint(pixel)
        return self.driver.handle(event, over_table and not self._screen.hotspot_at(pixel))

    def update(self, seconds: float) -> bool:
        changed = not self._paused and self.session.update(seconds)
        changed |= self.driver.update(seconds)
        view = self.session.mover
        watched = view.colour if view else self.session.state.active
        moment = self.session.playback.moment
        return self.table.update(seconds, moment, watched, self.driver.tool) or changed

    def close(self) -> None:
        self.session.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        side, main = screen.box.inset(theme.PAD, theme.GAP + theme.TIGHT).cut_right(
            theme.SIDEBAR, theme.PAD
        )
        header, main = main.cut_top(theme.HEADER, theme.GAP)
        bar, table = main.cut_bottom(theme.BAR, theme.GAP)
        state = self.session.state
        mover, status = self._wording.status(self._instruction())
        self.table.draw(screen, table, self.session.playback.moment, self.driver.tool)
        self._draw_over_the_table(screen, table)
        draw_header(screen, header, state, mover, status)
        self._bar.draw(screen, bar)
        screen.panel(side, theme.PANEL, theme.PANEL_CORNER)
        rest = self._draw_buttons(screen, side.inset(theme.PAD))
        rest = sidebar.draw_standings(screen, rest, state, self.session.seats, mover)
        sidebar.draw_log(screen, rest, self._log())
        if self.driver.tool:
            self.driver.tool.draw_on_top(screen, self.table.rig.camera)
        self._draw_menus(screen)

    def _instruction(self) -> str | None:
        view = self.session.mover
        if view and self._hot_seat.is_covered(view):
            return _("take the mouse, and click “Show my cards”.")
        return self.driver.tool.instruction if self.driver.tool else None

    def _log(self) -> Iterator[log.Entry]:
        for state, event in reversed(self.session.playback.history):
            yield from reversed(list(log.entries(state, event, self._wording.name)))
        yield log.Entry(None, _("Round {number}").format(number=1))

    def _draw_over_the_table(self, screen: Screen, table: Box) -> None:
        moment = self.session.playback.moment
        top = (table.centre[0], table.y + theme.MARGIN)
        if cards := cards_on_show(moment):
            if moment.event:
                screen.hotspot("skip", table, self.session.playback.skip, ["space"])
            draw_reveal(screen, table, cards, self._wording.name, self._answers_to_the_reveal())
        if self.driver.notice:
            label(screen, self.driver.notice, top, table, theme.GOLD)
        elif moment.event and not isinstance(moment.event, _UNANNOUNCED):
            for entry in log.entries(moment.state, moment.event, self._wording.name):
                label(screen, entry.text, top, table)

    def _answers_to_the_reveal(self) -> list[Item]:
        view = self.session.mover
        if view is None or view.colour is None:
            return []
        name, act = self._wording.name, self.driver.act
        if Speed in view.options:
            words = _("{name}: Speed").format(name=name(view.colour))
            use = Item("accept", words, partial(act, Speed()), _("play first"))
        else:
            words = _("{name}: Puncturing").format(name=name(view.colour))
            effect = _("{name} can’t flick").format(name=name(view.state.ahead_of(view.colour)[-1]))
            use = Item("accept", words, partial(act, Puncturing()), effect)
        return [
            use,
            Item("decline", _("Go on"), partial(act, Decline()), _("and keep the Fou du Volant")),
        ]

    def _draw_buttons(self, screen: Screen, box: Box) -> Box:
        bottom, box = box.cut_bottom(theme.CONTROL, theme.TIGHT)
        zoom, box = box.cut_bottom(theme.CONTROL, theme.GAP)
        self.table.draw_buttons(screen, zoom)
        if len(self.session.humans) < len(self.session.seats):
            hurry, bottom = bottom.columns(2, theme.TIGHT)
            toggle = partial(setattr, self.session, "hurry", not self.session.hurry)
            button(screen, "hurry", hurry, _("Fast bots"), toggle, lit=self.session.hurry)
        button(screen, "menu", bottom, _("Menu"), partial(self._pause, True), shortcuts=["escape"])
        return box

    def _draw_menus(self, screen: Screen) -> None:
        session, navigator = self.session, self._navigator
        end = Item("end", _("End the race now"), partial(setattr, self, "_ending", True))
        if session.over:
            items = [
                Item("again", _("Race again"), partial(navigator.race, session.plan.again())),
                Item("set_up", _("Change the set-up"), navigator.set_up),
                Item("title", _("Title screen"), navigator.title),
            ]
            if so_far := session.plan.championship:
                table = partial(
                    navigator.championship, session.plan, so_far.after(session.state.standings)
                )
                items = [Item("table", _("Championship table"), table)]
            happened = [event for _state, event in session.playback.history]
            draw_results(screen, session.state, happened, session.seats, items)
        elif self._ending:
            stay = Item("no", _("No, go on"), partial(setattr, self, "_ending", False))
            items = [stay, Item("yes", _("Yes, show the results"), self._end)]
            draw_menu(screen, _("End the race?"), _("Everyone is ranked where they stand."), items)
        elif failure := session.failure:
            text = _("The bot that drives {name} failed: {cause}")
            text = text.format(name=self._wording.name(failure.colour), cause=failure.cause)
            items = [
                Item("retry", _("Let it try again"), session.retry),
                Item("take_over", _("Drive its kart myself"), session.take_over),
            ]
            draw_menu(screen, _("Paused"), text, [*items, end])
        elif self._paused:
            go_on = Item("resume", _("Back to the race"), partial(self._pause, False))
            leave = Item("title", _("Abandon it, and go to the title"), navigator.title)
            draw_menu(screen, _("Paused"), "", [go_on, end, leave])

    def _pause(self, paused: bool) -> None:
        self.driver.cancel()
        self.table.end_drag()
        self._paused = paused

    def _end(self) -> None:
        self._paused = self._ending = False
        self.session.stop()
