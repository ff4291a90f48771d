"""The race screen: it lays out the parts."""

from functools import partial

import pygame

from kart.host.seats import Plan
from kart.host.sitting import Sitting
from kart.language import _
from kart.rules.actions import (
    Decline,
    DiscardBonus,
    Flick,
    Pickpocket,
    Piloting,
    Puncturing,
    Rescue,
    Speed,
)
from kart.rules.view import seems_stuck
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.navigator import Navigator
from kart.ui.play.layout import lay_out
from kart.ui.play.results import Results
from kart.ui.play.scene import GameScene, MenuWords
from kart.ui.race import log, sidebar
from kart.ui.race.bar import Bar
from kart.ui.race.captions import announce, draw_caption, tell_the_news
from kart.ui.race.header import draw_header
from kart.ui.race.hints import Hints
from kart.ui.race.hot_seat import HotSeat
from kart.ui.race.kart_controls import KartControls
from kart.ui.race.outcome import results_of
from kart.ui.race.reveal import cards_on_show, draw_reveal, reveal_time
from kart.ui.race.rules_pages import pages
from kart.ui.race.session import RaceSession
from kart.ui.race.side_buttons import draw_side_buttons
from kart.ui.race.table_view import TableView
from kart.ui.race.tools.flicking import FlickTool
from kart.ui.race.trial_results import draw_trial_results
from kart.ui.race.wording import Wording, rescue_price
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import draw_commands
from kart.ui.widgets.menu import Item
from kart.ui.widgets.screen import Screen


class RaceScene(GameScene[RaceSession]):
    def __init__(self, navigator: Navigator, sitting: Sitting[Plan]) -> None:
        super().__init__(navigator, RaceSession(sitting), pages)
        self.table = TableView(self.session.state.course)
        self._wording = Wording(self.session)
        self.controls = KartControls(self.session, self.table, self._wording)
        self._hot_seat = HotSeat(self.session)
        self._bar = Bar(self.session, self.controls, self._hot_seat, self._wording)
        self.hints = Hints()
        self._tool = self.controls.tool

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds) | self.controls.update(seconds)
        if self._screen and self.controls.tool is not self._tool:
            # A new tool needs the arrows and Space, which a focused button would take.
            self._tool = self.controls.tool
            self._screen.focus.forget()
        view = self.session.mover
        changed |= self.hints.update(view)
        watched = view.colour if view else self.session.state.active
        return (
            self.table.update(seconds, self.session.moment, watched, self.controls.tool) or changed
        )

    def close(self) -> None:
        self.hints.close()
        super().close()

    def opaque_part(self, window: Box) -> Box:
        return lay_out(window)[1]

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        header, table, bar, side = lay_out(screen.box)
        mover, status = self._status()
        if self.session.moment.event:
            clickable = self.session.rerunning or cards_on_show(self.session.moment)
            screen.hotspot(
                "skip", table if clickable else Box(0, 0, 0, 0), self.session.skip, ["space"]
            )
        self.table.draw(
            screen,
            table,
            self.session.moment,
            self.controls.tool,
            partial(self._draw_ghost, screen),
        )
        self._draw_over_the_table(screen, table)
        self._draw_header(screen, header, mover, status)
        self._bar.draw(screen, bar)
        self._draw_tool_buttons(screen, table)
        draw_side = partial(self._draw_side_panel, screen, side, mover)
        if self.session.moment.event or self.table.control.moving:
            screen.kept("side", side, self._side_key(mover), draw_side)
        else:
            draw_side()
        self.hints.draw(screen, self.table.control.camera)
        if self.controls.tool:
            self.controls.tool.draw_on_top(screen, self.table.control.camera)
        self._draw_menus(screen)

    def _handle_in_play(self, event: pygame.Event, screen: Screen) -> bool:
        if event.type == pygame.KEYDOWN and screen.focus.name:
            if keys.name_of(event) != "escape":
                return False
            screen.focus.forget()
            return True
        pixel = screen.pointer_pixel
        over_table = self.table.control.camera.viewport.collidepoint(pixel)
        return self.controls.handle(event, over_table and not screen.hotspot_at(pixel))

    def _is_covered(self) -> bool:
        view = self.session.mover
        if view and view.colour and DiscardBonus in view.options:
            return not self._hot_seat.shows_bonus(view.colour)
        return view is not None and self._hot_seat.is_covered(view)

    def _status(self) -> tuple[Colour | None, str]:
        return self._wording.status(self._instruction())

    def _draw_header(self, screen: Screen, box: Box, mover: Colour | None, status: str) -> None:
        draw_header(screen, box, self.session.state, mover, status, self.session.plan.championship)

    def _draw_ghost(self, screen: Screen) -> None:
        if trial := self.session.trial:
            trial.draw_ghost(screen.surface, self.table.control.camera, self.session.moment)

    def _side_key(self, mover: Colour | None) -> object:
        session = self.session
        switches = (session.hurry, session.skipping, session.rerunning, bool(self.hints.words))
        return (
            session.playback,
            len(session.playback.history),
            mover,
            session.mover is None,
            switches,
        )

    def _draw_side_panel(self, screen: Screen, box: Box, mover: Colour | None) -> None:
        screen.panel(box, theme.PANEL, theme.PANEL_CORNER)
        self._draw_side(screen, box.inset(theme.PAD), mover)

    def _draw_side(self, screen: Screen, box: Box, mover: Colour | None) -> None:
        session = self.session
        box = draw_side_buttons(screen, box, session, self.hints, self._rules_and_menu())
        zoom, box = box.cut_bottom(theme.SIDE_BUTTON, theme.GAP)
        self.table.draw_buttons(screen, zoom)
        box = sidebar.draw_standings(screen, box, session.state, session.seats, mover)
        self._log.draw(
            screen, box, log.newest_first(reversed(session.playback.history), self._wording.name)
        )

    def _draw_tool_buttons(self, screen: Screen, table: Box) -> None:
        """In a lower corner of the table, away from the kart."""
        tool, commands = self.controls.tool, self.controls.commands()
        if tool and commands:
            widths = [theme.CONTROL if len(c.label) == 1 else theme.POINTS_WIDTH for c in commands]
            strip, width = (
                table.inset(theme.GAP).cut_bottom(theme.SIDE_BUTTON)[0],
                sum(widths) + theme.TIGHT * len(widths),
            )
            x, y = screen.to_units(self.table.control.camera.to_screen(tool.kart.at))
            in_the_way = x < strip.x + width + theme.TILE and y > strip.y - theme.TILE
            strip = strip.cut_right(width)[0] if in_the_way else strip
            for command, each in zip(commands, widths, strict=True):
                cell, strip = strip.cut_left(each, theme.TIGHT)
                draw_commands(screen, cell, [command])

    def _instruction(self) -> str | None:
        view = self.session.mover
        if view and self._hot_seat.is_covered(view):
            return _("take the mouse, and click “Show my cards”.")
        tool = self.controls.tool
        idle = tool is None or (tool.kind is Flick and not tool.holding)
        if view and idle and Pickpocket in view.options:
            return _("you passed someone! Pickpocket is on offer until your next move.")
        if view and tool is None and Piloting in view.options:
            return _("Piloting would turn your kart for free. Or end your turn.")
        if tool and not isinstance(tool, FlickTool):
            return tool.instruction + " " + _("Or: arrows, then Space.")
        return tool.instruction if tool else None

    def _draw_over_the_table(self, screen: Screen, table: Box) -> None:
        moment, view, tool = self.session.moment, self.session.mover, self.controls.tool
        if cards := cards_on_show(moment):
            draw_reveal(
                screen,
                self._clearest_part(screen, table),
                cards,
                self._wording.name,
                self._answers_to_the_reveal(),
                reveal_time(moment),
            )
        if notice := self.controls.notice or self.hints.words:
            draw_caption(screen, table, notice, theme.GOLD)
        elif view and seems_stuck(view) and not (tool and tool.holding):
            words = _("Stuck? “Rescue my kart” is in the menu: press Esc.")
            draw_caption(screen, table, words, theme.GOLD)
        elif view and view.colour and not (tool and tool.holding):
            tell_the_news(
                screen, table, self.session.playback.history, view.colour, self._wording.name
            )
        else:
            announce(screen, table, moment, self._wording.name, self.table.control.camera)

    def _clearest_part(self, screen: Screen, table: Box) -> Box:
        """The middle, left or right of the table, whichever has fewest karts."""
        state, camera = self.session.state, self.table.control.camera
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
        name, act = self._wording.name, self.controls.act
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

    def _words(self) -> MenuWords:
        return MenuWords(
            _("Back to the race"), _("End the race now"), _("End the race?"), _("Race again")
        )

    def _moves_in_the_menu(self) -> list[Item]:
        view = self.session.mover
        if view is None or Rescue not in view.options:
            return []
        return [Item("rescue", _("Rescue my kart"), self._rescue, rescue_price(view))]

    def _rescue(self) -> None:
        self._pause(False)
        self.controls.act(Rescue())

    def _drop_what_is_held(self) -> None:
        self.controls.cancel()
        self.table.end_drag()

    def _results_now(self) -> Results:
        return results_of(self.session)

    def _draw_results(self, screen: Screen) -> None:
        trial = self.session.trial
        if trial and trial.result:
            items = self._ways_on()
            draw_trial_results(screen, self.session, trial.result, items, self._celebrated)
        else:
            super()._draw_results(screen)

    def _first_ways_on(self) -> list[Item]:
        session = self.session
        if so_far := session.plan.championship:
            so_far = so_far.after(session.state.standings)
            table = partial(self._navigator.championship, session.plan, so_far)
            return [Item("table", _("Championship table"), table)]
        return super()._first_ways_on()

    def _draw_menus(self, screen: Screen) -> None:
        if not (self.session.over and self.session.rerunning):
            super()._draw_menus(screen)
