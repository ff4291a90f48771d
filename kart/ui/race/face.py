"""The kart race, as the viewer, the films and the lists show it."""

import bisect
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import pygame

from kart.host.best_runs import score_of
from kart.host.recordings import Recording
from kart.host.seats import Plan
from kart.host.sitting import Sitting
from kart.language import _
from kart.rules.events import Event
from kart.rules.state import State
from kart.telling import names
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.draw import marks
from kart.ui.draw.moment import Moment
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.navigator import Navigator
from kart.ui.play.face import Face, Mark, Stage
from kart.ui.play.log import Entry
from kart.ui.race import log, sidebar
from kart.ui.race.captions import announce
from kart.ui.race.cards import draw_card
from kart.ui.race.chart import chart
from kart.ui.race.header import draw_header
from kart.ui.race.highlights import Kind, highlights, strokes
from kart.ui.race.playback import RacePlayback
from kart.ui.race.reveal import cards_on_show, draw_reveal, reveal_time
from kart.ui.race.scene import RaceScene
from kart.ui.race.table_view import TableView
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.screen import Screen

_MOST_STROKES = 200
_FOLLOWING_ZOOM = 3
"""Steps by which the view closes in on a kart that is followed."""


class RaceStage(Stage):
    pattern = "patterns/{}"

    def __init__(self, recording: Recording, patient: bool) -> None:
        super().__init__(recording)
        course = recording.story.state.course
        left, top, right, bottom = course.ground.table.bounds
        self.shape = (bottom - top) / (right - left)
        self.table = TableView(course, patient)
        self._strokes = strokes(recording)
        self._trails = False
        self._followed: Colour | None = None

    def handle(self, event: pygame.Event, screen: Screen) -> None:
        self.table.look_around(event, screen.pointer_pixel)

    def update(self, seconds: float, moment: Moment) -> bool:
        return self.table.update(seconds, moment, self._followed or moment.state.active, None)

    def draw(self, screen: Screen, box: Box, moment: Moment, actions: int) -> None:
        self.table.draw(screen, box, moment, None, partial(self._draw_trails, screen, actions))
        if moment.event and (cards := cards_on_show(moment)):
            draw_reveal(screen, box, cards, self.name, time=reveal_time(moment))
        announce(screen, box, moment, self.name, self.table.control.camera)

    def draw_header(self, screen: Screen, box: Box, state: State, status: str) -> None:
        draw_header(screen, box, state, state.active, status)

    def draw_standings(self, screen: Screen, box: Box, state: State) -> Box:
        lit = self._followed or state.active
        return sidebar.draw_standings(screen, box, state, self.seats, lit, self._follow)

    def draw_badge(self, screen: Screen, box: Box, state: State, colour: Colour) -> None:
        draw_card(screen, box, colour, state.players[colour].played)

    def log(self, newest_first: Iterable[tuple[State, Event]]) -> Iterator[Entry]:
        return log.newest_first(newest_first, self.name)

    def commands(self) -> list[Command]:
        toggle = partial(setattr, self, "_trails", not self._trails)
        return [Command("trails", _("Trails"), toggle, keys=["t"], lit=self._trails)]

    def draw_buttons(self, screen: Screen, box: Box) -> Box:
        zoom, box = box.cut_bottom(theme.SIDE_BUTTON, theme.GAP)
        self.table.draw_buttons(screen, zoom)
        return box

    def _draw_trails(self, screen: Screen, actions: int) -> None:
        if self._trails:
            end = bisect.bisect_left(self._strokes, actions, key=lambda s: s.action)
            for _action, colour, path in self._strokes[max(0, end - _MOST_STROKES) : end]:
                if self._followed in (None, colour):
                    marks.draw_thread(screen.surface, self.table.control.camera, colour, path)

    def _follow(self, colour: Colour) -> None:
        self._followed = None if colour == self._followed else colour
        self.table.control.show_all()
        self.table.control.zoom_by(_FOLLOWING_ZOOM if self._followed else 0)


class RaceFace(Face):
    chart = staticmethod(chart)

    def title(self, plan: Plan) -> str:
        return names.track_name(plan.track)

    def scene(self, navigator: Navigator, sitting: Sitting[Any]) -> RaceScene:
        return RaceScene(navigator, sitting)

    def playback(self, state: State, audible: bool) -> RacePlayback:
        return RacePlayback(state, lambda colour: True, audible)

    def stage(self, recording: Recording, for_a_film: bool = False) -> RaceStage:
        return RaceStage(recording, for_a_film)

    def lanes(self) -> list[str]:
        return [_("laps"), _("overtakes"), _("hits"), _("falls")]

    def marks(self, recording: Recording) -> Iterator[Mark]:
        for action, kind, colour in highlights(recording):
            yield Mark(action, list(Kind).index(kind), colour)

    def draw_picture(self, screen: Screen, box: Box, plan: Plan) -> None:
        pixels = screen.pixels(box)
        screen.surface.blit(thumbnail(plan.track, pixels.size), pixels)

    def remark(self, plan: Plan, state: State) -> str:
        unfinished = _("given up") if state.over else _("unfinished")
        points = names.cost(score_of(state)) if state.finishers else unfinished
        return _("Time trial: {points}").format(points=points) * plan.time_trial

    def progress(self, plan: Plan, state: State) -> str:
        trial = _("Time trial") + " · " + self.title(plan)
        return trial if plan.time_trial else super().progress(plan, state)
