"""The viewer: a recording, with the race's own drawing."""

import bisect
from collections.abc import Callable
from functools import partial

import pygame

from kart.language import _
from kart.runner.recordings import Recording
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.draw import marks
from kart.ui.navigator import Navigator
from kart.ui.race import log, sidebar
from kart.ui.race.captions import announce
from kart.ui.race.header import draw_header
from kart.ui.race.layout import lay_out
from kart.ui.race.reveal import cards_on_show, draw_reveal, reveal_time
from kart.ui.race.table_view import TableView
from kart.ui.replay.exporting import ExportDialog
from kart.ui.replay.highlights import strokes
from kart.ui.replay.reel import Reel
from kart.ui.replay.transport import Transport
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.screen import Screen

_MOST_STROKES = 200
_FOLLOWING_ZOOM = 3
"""Steps by which the view closes in on a kart that is followed."""


class ReplayScene(Scene):
    def __init__(
        self, navigator: Navigator, recording: Recording, back: Callable[[], object]
    ) -> None:
        self._navigator, self._back = navigator, back
        self.reel = Reel(recording)
        self.transport = Transport(self.reel)
        self.table = TableView(recording.story.state.course)
        self._strokes = strokes(recording)
        self._trails = False
        self._followed: Colour | None = None
        self._export: ExportDialog | None = None
        self._log = sidebar.LogView()
        self._screen: Screen | None = None

    def handle(self, event: pygame.Event) -> bool:
        if self._screen and not self._export:
            self.transport.handle(event, self._screen)
            self._log.handle(event, self._screen)
            self.table.look_around(event, self._screen.pointer_pixel)
        return False

    def update(self, seconds: float) -> bool:
        if self._export and self._export.open:
            return self._export.update()
        self._export = None
        changed, moment = self.transport.update(seconds), self.reel.moment
        watched = self._followed or moment.state.active
        return self.table.update(seconds, moment, watched, None) or changed

    def close(self) -> None:
        self.transport.playing = False
        if self._export:
            self._export.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        layout, reel, moment = lay_out(screen.box), self.reel, self.reel.moment
        self.table.draw(screen, layout.table, moment, None, partial(self._draw_trails, screen))
        if moment.event and (cards := cards_on_show(moment)):
            draw_reveal(screen, layout.table, cards, reel.name, time=reveal_time(moment))
        announce(screen, layout.table, moment, reel.name, self.table.rig.camera)
        status = _("Replay · action {done} of {all}").format(
            done=reel.position, all=len(reel.recording)
        )
        draw_header(screen, layout.header, moment.state, moment.state.active, status)
        self.transport.draw(screen, layout.bar)
        screen.panel(layout.side, theme.PANEL, theme.PANEL_CORNER)
        rest = self._draw_buttons(screen, layout.side.inset(theme.PAD))
        lit = self._followed or moment.state.active
        rest = sidebar.draw_standings(screen, rest, moment.state, reel.seats, lit, self._follow)
        self._log.draw(screen, rest, log.newest_first(reel.history_backwards(), reel.name))
        if self._export and self._export.open:
            self._export.draw(screen)

    def _draw_trails(self, screen: Screen) -> None:
        if self._trails:
            end = bisect.bisect_left(self._strokes, self.reel.position, key=lambda s: s.action)
            for _action, colour, path in self._strokes[max(0, end - _MOST_STROKES) : end]:
                if self._followed in (None, colour):
                    marks.draw_thread(screen.surface, self.table.rig.camera, colour, path)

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
        toggle = partial(setattr, self, "_trails", not self._trails)
        trails = Command("trails", _("Trails"), toggle, keys=["t"], lit=self._trails)
        export = Command("export", _("Export"), self._open_export)
        back = Command("back", _("Back"), self._back, keys=["escape"])
        for commands in ([export, back], [take_over], [trails, cards]):
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_commands(screen, row, commands)
        zoom, box = box.cut_bottom(theme.SIDE_BUTTON, theme.GAP)
        self.table.draw_buttons(screen, zoom)
        return box

    def _open_export(self) -> None:
        self.transport.playing = False
        self._export = ExportDialog(self.reel.recording, self.transport.range)

    def _follow(self, colour: Colour) -> None:
        self._followed = None if colour == self._followed else colour
        self.table.rig.show_all()
        self.table.rig.zoom_by(_FOLLOWING_ZOOM if self._followed else 0)
