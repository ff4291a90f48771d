"""The viewer: a recording, with the game's own drawing."""

from collections.abc import Callable
from functools import partial

import pygame

from kart.host.recordings import Recording
from kart.language import _, spoken
from kart.telling.replay import Replay
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.frontends import FRONTENDS
from kart.ui.navigator import Navigator
from kart.ui.play.keeping import TrackKeeper
from kart.ui.play.layout import lay_out
from kart.ui.play.log import LogView
from kart.ui.replay.exporting import ExportDialog
from kart.ui.replay.transport import Transport
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.screen import Screen


class ReplayScene(Scene):
    def __init__(
        self, navigator: Navigator, recording: Recording, back: Callable[[], object]
    ) -> None:
        self._navigator, self._back = navigator, back
        self.replay = Replay(recording, SPEAKER.play_between)
        self.transport = Transport(self.replay)
        self.table = FRONTENDS[recording.header.game].replay_table(recording)
        self._export: ExportDialog | None = None
        self._log, self._keeper = LogView(), TrackKeeper(recording.plan, navigator.tell)
        self._screen: Screen | None = None

    def handle(self, event: pygame.Event) -> bool:
        if self._screen and not self._export:
            self.transport.handle(event, self._screen)
            self._log.handle(event, self._screen)
            self.table.handle(event, self._screen)
        return False

    def update(self, seconds: float) -> bool:
        if self._export and self._export.open:
            return self._export.update()
        self._export = None
        return self.transport.update(seconds) | self.table.update(seconds, self.replay.moment)

    def close(self) -> None:
        self.transport.playing = False
        if self._export:
            self._export.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        layout, replay, moment = lay_out(screen.box), self.replay, self.replay.moment
        self.table.draw(screen, layout.table, moment, replay.position)
        status = _("Replay · action {done} of {all}").format(
            done=replay.position, all=len(replay.recording)
        )
        self.table.draw_header(screen, layout.header, moment.state, status)
        self.transport.draw(screen, layout.bar)
        screen.panel(layout.side, theme.PANEL, theme.PANEL_CORNER)
        rest = self._draw_buttons(screen, layout.side.inset(theme.PAD))
        rest = self.table.draw_standings(screen, rest, moment.state)
        self._log.draw(screen, rest, replay.log(spoken()))
        if self._export and self._export.open:
            self._export.draw(screen)

    def _draw_buttons(self, screen: Screen, box: Box) -> Box:
        replay, recording = self.replay, self.replay.recording
        over = not recording.state_at(replay.position).waiting
        take_over = Command(
            "take_over",
            _("Take over from here"),
            partial(self._navigator.take_over, recording, replay.position),
            tip=_("Play on from this moment, as a new race."),
            objection=_("The race is over here. Go back a little.") * over,
        )
        cards = Command(
            "cards",
            _("All cards"),
            partial(replay.show_cards, not replay.open_cards),
            keys=["c"],
            tip=_("Show everyone’s secret cards."),
            objection="" if recording.over else _("Only once the race is over."),
            lit=replay.open_cards,
        )
        export = Command("export", _("Export"), self._open_export)
        back = Command("back", _("Back"), self._back, keys=["escape"])
        rows = (
            [export, back],
            self._keeper.commands(),
            [take_over],
            [*self.table.commands(), cards],
        )
        for commands in filter(None, rows):
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_commands(screen, row, commands)
        return self.table.draw_buttons(screen, box)

    def _open_export(self) -> None:
        self.transport.playing = False
        self._export = ExportDialog(self.replay.recording, self.transport.range)
