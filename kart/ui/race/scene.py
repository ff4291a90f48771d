"""The race screen: it lays out the parts, and holds the race up for menus."""

from functools import partial

import pygame

from kart.language import _
from kart.rules.actions import Decline, Flick, Pickpocket, Piloting, Puncturing, Speed
from kart.runner.sitting import Sitting
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.race import log, sidebar
from kart.ui.race.bar import Bar
from kart.ui.race.captions import announce, draw_caption, tell_the_news
from kart.ui.race.driver import Driver
from kart.ui.race.header import draw_header
from kart.ui.race.hints import Hints
from kart.ui.race.hot_seat import HotSeat
from kart.ui.race.layout import lay_out
from kart.ui.race.results import draw_results
from kart.ui.race.reveal import cards_on_show, draw_reveal
from kart.ui.race.session import Session
from kart.ui.race.side_buttons import draw_side_buttons
from kart.ui.race.table_view import TableView
from kart.ui.race.wording import Wording
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.menu import Item, draw_menu
from kart.ui.widgets.screen import Screen


class RaceScene(Scene):
    def __init__(self, navigator: Navigator, sitting: Sitting) -> None:
        self._navigator = navigator
        self.session = Session(sitting)
        self.table = TableView(self.session.state.course)
        self._wording = Wording(self.session)
        self.driver = Driver(self.session, self.table, self._wording)
        self._hot_seat = HotSeat(self.session)
        self._bar = Bar(self.session, self.driver, self._hot_seat, self._wording)
        self.hints = Hints()
        self._log = sidebar.LogView()
        self._screen: Screen | None = None
        self._paused = False
        self._warned = False
        self._ending = False
        """Whether the player is being asked if the race should really end."""

    @property
    def _held_up(self) -> bool:
        return self._paused or self.session.over or self.session.failure is not None

    def handle(self, event: pygame.Event) -> bool:
        if self._held_up or self._screen is None:
            return False
        self._log.handle(event, self._screen)
        pixel = self._screen.pointer_pixel
        over_table = self.table.rig.camera.viewport.collidepoint(pixel)
        return self.driver.handle(event, over_table and not self._screen.hotspot_at(pixel))

    def update(self, seconds: float) -> bool:
        changed = not self._paused and self.session.update(seconds)
        changed |= self.driver.update(seconds)
        view = self.session.mover
        changed |= self.hints.update(view)
        watched = view.colour if view else self.session.state.active
        self._mind_the_recording()
        return self.table.update(seconds, self.session.moment, watched, self.driver.tool) or changed

    def close(self) -> None:
        self.hints.close()
        self.session.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        header, table, bar, side = lay_out(screen.box)
        state = self.session.state
        mover, status = self._wording.status(self._instruction())
        self.table.draw(screen, table, self.session.moment, self.driver.tool)
        self._draw_over_the_table(screen, table)
        draw_header(screen, header, state, mover, status, self.session.plan.championship)
        self._bar.draw(screen, bar)
        screen.panel(side, theme.PANEL, theme.PANEL_CORNER)
        rest = self._draw_buttons(screen, side.inset(theme.PAD))
        rest = sidebar.draw_standings(screen, rest, state, self.session.seats, mover)
        self._log.draw(
            screen,
            rest,
            log.newest_first(reversed(self.session.playback.history), self._wording.name),
        )
        self.hints.draw(screen, self.table.rig.camera)
        if self.driver.tool:
            self.driver.tool.draw_on_top(screen, self.table.rig.camera)
        self._draw_menus(screen)

    def _instruction(self) -> str | None:
        view = self.session.mover
        if view and self._hot_seat.is_covered(view):
            return _("take the mouse, and click “Show my cards”.")
        tool = self.driver.tool
        idle = tool is None or (tool.kind is Flick and not tool.holding)
        if view and idle and Pickpocket in view.options:
            return _("you passed someone! Pickpocket is on offer until your next move.")
        if view and tool is None and Piloting in view.options:
            return _("Piloting would turn your kart for free. Or end your turn.")
        return tool.instruction if tool else None

    def _mind_the_recording(self) -> None:
        trouble = self.session.recorder.trouble
        if trouble and not self._warned:
            text = _("This race is not being saved ({cause}). You can play on.")
            self._navigator.tell(text.format(cause=trouble))
        self._warned = trouble is not None

    def _draw_over_the_table(self, screen: Screen, table: Box) -> None:
        moment, view, tool = self.session.moment, self.session.mover, self.driver.tool
        if cards := cards_on_show(moment):
            if moment.event:
                screen.hotspot("skip", table, self.session.playback.skip, ["space"])
            draw_reveal(
                screen,
                self._clearest_part(screen, table),
                cards,
                self._wording.name,
                self._answers_to_the_reveal(),
            )
        if notice := self.driver.notice or self.hints.words:
            draw_caption(screen, table, notice, theme.GOLD)
        elif view and view.colour and not (tool and tool.holding):
            tell_the_news(
                screen, table, self.session.playback.history, view.colour, self._wording.name
            )
        else:
            announce(screen, table, moment, self._wording.name)

    def _clearest_part(self, screen: Screen, table: Box) -> Box:
        """The middle, left or right of the table, whichever has fewest karts."""
        state, camera = self.session.state, self.table.rig.camera
        karts = [screen.to_units(camera.to_screen(state.poses[p.colour].at)) for p in state.racing]
        width = min(
            table.width,
            max(theme.DIALOG_WIDTH, len(karts) * (theme.REVEALED_CARD[0] + theme.MARGIN))
            + 2 * theme.MARGIN,
        )
        band = table.centred(height=theme.MENU_WIDTH)
        parts = [band.centred(width), band.cut_left(width)[0], band.cut_right(width)[0]]
        return min(parts, key=lambda part: sum(map(part.holds, karts)))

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
        box = draw_side_buttons(screen, box, self.session, self.hints, self._menu_button())
        zoom, box = box.cut_bottom(theme.SIDE_BUTTON, theme.GAP)
        self.table.draw_buttons(screen, zoom)
        return box

    def _menu_button(self) -> Command:
        return Command("menu", _("Menu"), partial(self._pause, True), keys=["escape"])

    def _ways_on(self) -> list[Item]:
        """From the results."""
        session, navigator = self.session, self._navigator
        items = [
            Item("again", _("Race again"), partial(navigator.race, session.plan.again())),
            Item("set_up", _("Change the set-up"), navigator.set_up),
            Item("title", _("Title screen"), navigator.title),
        ]
        if so_far := session.plan.championship:
            so_far = so_far.after(session.state.standings)
            table = partial(navigator.championship, session.plan, so_far)
            items = [Item("table", _("Championship table"), table)]
        if not session.recorder.trouble:
            watch = partial(navigator.watch, session.recorder.path, come_back=True)
            items.insert(1, Item("watch", _("Watch it"), watch))
        return items

    def _draw_menus(self, screen: Screen) -> None:
        session, navigator = self.session, self._navigator
        end = Item("end", _("End the race now"), partial(setattr, self, "_ending", True))
        if session.over:
            happened = [event for _state, event in session.playback.history]
            draw_results(screen, session.state, happened, session.seats, self._ways_on())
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
            leave = Item("title", _("Leave, and finish it later"), navigator.title)
            text = _("This race is not being saved.") if session.recorder.trouble else ""
            draw_menu(screen, _("Paused"), text, [go_on, leave, end])

    def _pause(self, paused: bool) -> None:
        self.driver.cancel()
        self.table.end_drag()
        self._paused = paused

    def _end(self) -> None:
        self._paused = self._ending = False
        self.session.stop()
