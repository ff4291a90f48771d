"""The viewer's menu. The table stays in sight beside it, and its keys work while it is shut."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from kart import theme
from kart.language import _
from kart.telling import names
from kart.telling.replay import Replay
from kart.ui.play.log import LogView
from kart.ui.replay.transport import Transport
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import Command, draw_command, draw_commands, labelled
from kart.ui.widgets.screen import Screen

_ROW, _BETWEEN = 40.0, 6.0

Rows = Sequence[Sequence[Command]]


class Menu:
    def __init__(self, replay: Replay, transport: Transport, tell: Callable[[str], object]) -> None:
        self._replay, self._transport, self._tell = replay, transport, tell
        self._log = LogView(transport.show_action)
        self.is_open = self._shows_the_log = False

    def handle(self, event: pygame.Event, screen: Screen) -> None:
        if self.is_open and self._shows_the_log:
            self._log.handle(event, screen)

    def draw(self, screen: Screen, opener: Box, room: Box, own: Rows) -> None:
        """`own` are the scene's commands."""
        transport = self._transport
        steps = [transport.action_commands(), transport.round_commands()]
        log = Command("open_log", _("What happened"), partial(self._show_the_log, True))
        rows = [*steps, *own, transport.clip_commands(), transport.unclip_commands(), [log]]
        keys, icon = (["escape"], "icons/close") if self.is_open else ([], "icons/menu")
        draw_command(screen, opener, Command("menu", "", self._toggle, keys, _("Menu"), icon=icon))
        for each in (each for row in (*rows, transport.speed_commands()) for each in row):
            press = partial(self._tell, each.objection) if each.objection else each.action
            screen.shortcut(f"key:{each.name}", press, each.keys)
        if self.is_open and self._shows_the_log:
            self._draw_the_log(screen, room)
        elif self.is_open:
            self._draw_commands(screen, room, [row for row in rows if row])

    def _toggle(self) -> None:
        self.is_open, self._shows_the_log = not self.is_open, False

    def _show_the_log(self, shown: bool) -> None:
        self._shows_the_log = shown

    def _draw_card(self, screen: Screen, card: Box) -> Box:
        """Returns the room below its heading."""
        heading, rest = screen.paper(card).inset(theme.PAD).cut_top(theme.STRONG.line, theme.GAP)
        words = _("Replay · move {done} of {all}")
        words = words.format(done=self._replay.position, all=len(self._replay.recording))
        screen.text(words, heading, theme.STRONG, "centre")
        return rest

    def _draw_commands(self, screen: Screen, room: Box, rows: Rows) -> None:
        count = len(rows) + 1
        frame = theme.STRONG.line + theme.GAP + 2 * theme.PAD + theme.THICKNESS
        card = room.cut_top(min(room.height, frame + span(count, _ROW, _BETWEEN)))[0]
        box = self._draw_card(screen, card)
        places = box.rows(count, _BETWEEN, (box.height + _BETWEEN) / count - _BETWEEN)
        less, speed, more = labelled(screen, places.pop(0), _("Speed")).columns(3, _BETWEEN)
        for place, command in zip((less, more), self._transport.speed_commands(), strict=True):
            draw_command(screen, place, command)
        screen.text(names.speed(self._transport.speed), speed, theme.LARGE, "centre")
        for place, commands in zip(places, rows, strict=True):
            draw_commands(screen, place, commands, _BETWEEN)

    def _draw_the_log(self, screen: Screen, room: Box) -> None:
        foot, box = self._draw_card(screen, room).cut_bottom(_ROW, theme.GAP)
        self._log.draw(screen, box, self._replay.log())
        back = partial(self._show_the_log, False)
        draw_command(screen, foot, Command("close_log", _("Back"), back, icon="icons/left"))
