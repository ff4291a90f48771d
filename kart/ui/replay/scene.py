"""The viewer: a recording, with the game's own drawing."""

from collections.abc import Callable
from functools import partial

import pygame

from kart.host.recordings import Recording
from kart.language import _
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.play.layout import lay_out
from kart.ui.play.log import LogView
from kart.ui.replay.exporting import ExportDialog
from kart.ui.replay.reel import Reel
from kart.ui.replay.transport import Transport
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.screen import Screen


class ReplayScene(Scene):
    def __init__(
        self, navigator: Navigator, recording: Recording, back: Callable[[], object]
    ) -> None:
        self._navigator, self._back = navigator, back
        self.reel = Reel(recording)
        self.transport = Transport(self.reel)
        self.stage = self.reel.face.stage(recording)
        self._export: ExportDialog | None = None
        self._log = LogView()
        self._screen: Screen | None = None

    def handle(self, event: pygame.Event) -> bool:
        if self._screen and not self._export:
            self.transport.handle(event, self._screen)
            self._log.handle(event, self._screen)
            self.stage.handle(event, self._screen)
        return False

    def update(self, seconds: float) -> bool:
        if self._export and self._export.open:
            return self._export.update()
        self._export = None
        return self.transport.update(seconds) | self.stage.update(seconds, self.reel.moment)

    def close(self) -> None:
        self.transport.playing = False
        if self._export:
            self._export.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        layout, reel, moment = lay_out(screen.box), self.reel, self.reel.moment
        self.stage.draw(screen, layout.table, moment, reel.position)
        status = _("Replay · action {done} of {all}").format(
            done=reel.position, all=len(reel.recording)
        )
        self.stage.draw_header(screen, layout.header, moment.state, status)
        self.transport.draw(screen, layout.bar)
        screen.panel(layout.side, theme.PANEL, theme.PANEL_CORNER)
        rest = self._draw_buttons(screen, layout.side.inset(theme.PAD))
        rest = self.stage.draw_standings(screen, rest, moment.state)
        self._log.draw(screen, rest, self.stage.log(reel.history_backwards()))
        if self._export and self._export.open:
            self._export.draw(screen)

    def _draw_buttons(self, screen: Screen, box: Box) -> Box:
        reel, recording = self.reel, self.reel.recording
        over = not recording.state_at(reel.position).waiting
        take_over = Command(
            "take_over",
            _("Take over from here"),
            partial(self._navigator.take_over, recording, reel.position),
            tip=_("Play on from this moment, as a new race."),
            objection=_("The race is over here. Go back a little.") * over,
        )
        cards = Command(
            "cards",
            _("All cards"),
            partial(reel.show_cards, not reel.open_cards),
            keys=["c"],
            tip=_("Show everyone’s secret cards."),
            objection="" if recording.over else _("Only once the race is over."),
            lit=reel.open_cards,
        )
        export = Command("export", _("Export"), self._open_export)
        back = Command("back", _("Back"), self._back, keys=["escape"])
        for commands in ([export, back], [take_over], [*self.stage.commands(), cards]):
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_commands(screen, row, commands)
        return self.stage.draw_buttons(screen, box)

    def _open_export(self) -> None:
        self.transport.playing = False
        self._export = ExportDialog(self.reel.recording, self.transport.range)
