"""A recorded race's table, in the viewer."""

import bisect
import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from kart import theme
from kart.host.recordings import Recording
from kart.language import _
from kart.rules.state import State
from kart.telling import names
from kart.telling.race import words
from kart.telling.race.highlights import strokes
from kart.telling.race.results import headline
from kart.telling.race.script import RaceMoment
from kart.telling.race.table import marks
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.play.frontend import Framing, Places, ReplayTable
from kart.ui.play.panels import draw_lap
from kart.ui.preferences import PREFERENCES
from kart.ui.race.hud.captions import draw_bubble, draw_cheer, happening
from kart.ui.race.hud.reveal import cards_on_show, draw_reveal
from kart.ui.race.hud.small_map import draw_small_map, draw_way_back
from kart.ui.race.hud.strip import Strip, about_a_driver
from kart.ui.race.view.following import needs_the_whole_table
from kart.ui.race.view.table_view import TableView
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.screen import Screen

_MOST_STROKES = 200


class RaceReplayTable(ReplayTable):
    has_a_camera = True

    def __init__(self, recording: Recording, film: Framing | None = None) -> None:
        super().__init__(recording.plan.seats)
        course = recording.story.state.course
        left, top, right, bottom = course.ground.table.bounds
        self.shape = (bottom - top) / (right - left)
        self._plain = bool(film and film.plain)
        whole = bool(film) or PREFERENCES.whole_table
        self.table = TableView(course, recording.plan.seats, whole, self._plain)
        self._strip, self._strokes = Strip(), strokes(recording.story)
        self._shown: State = recording.story.state
        self.keep_in_sight(())
        self.underlay: Callable[[Screen, Camera], object] | None = None
        """Drawn on the table, below the pieces."""
        self._trails = bool(film and film.trails)
        self._followed = film.followed if film else None

    @property
    def framing(self) -> Framing:
        return Framing(followed=self._followed, span=self.table.control.span, trails=self._trails)

    def keep_in_sight(self, points: Sequence[Point]) -> None:
        """In the clear part of the window, from afar if need be."""
        self._in_sight, self._from_afar = points, False

    def handle(self, event: pygame.Event, screen: Screen) -> None:
        begins = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)
        if not (begins and screen.hotspot_at(screen.pointer_pixel)):
            self.table.look_around(event, screen.pointer_pixel)

    def update(self, seconds: float, moment: RaceMoment) -> bool:
        control, also = self.table.control, self._in_sight
        watched = moment.state.active if also else self._followed or moment.state.active
        if also and (needs_the_whole_table(control, also) or not control.close_up):
            self._from_afar = True
        moved = self.table.update(seconds, moment, watched, None, also, self._from_afar)
        return self._strip.update(seconds) | moved

    def draw(self, screen: Screen, places: Places, moment: RaceMoment, actions: int) -> None:
        framed = places.clear if self._from_afar else places.framed
        self.table.fit(screen, places.whole, framed, places.clear)
        self._draw_table(screen, moment, actions)
        draw_cheer(screen, places.clear, moment, self.table.control.camera)

    def draw_standings(self, screen: Screen, places: Places, state: State, label: str = "") -> None:
        self._shown = state
        about = f"{names.track_name(state.course.track)}\n{words.lap_and_round(state)}"
        draw_lap(screen, places.lap, label or words.lap_count(state), about)
        strip = places.strip.centred(min(places.strip.width, theme.STRIP[0]))
        self._strip.draw(screen, strip, state, self.seats, self._followed or state.active, False)
        if self._plain:
            self._strip.update(math.inf)
        colour = self._pointed_at(screen)
        screen.hotspot("standings", strip, partial(self._follow, colour))
        screen.explain("standings", partial(self._about, colour))

    def draw_words(
        self, screen: Screen, places: Places, moment: RaceMoment, may_notify: bool
    ) -> None:
        room = places.bubble
        if may_notify and (notice := screen.take_notice()):
            draw_bubble(screen, room, notice, theme.WARNING)
        elif moment.event and cards_on_show(moment) and not self._plain:
            draw_reveal(screen, room.moved(0, theme.GAP), moment, self.name)
        elif moment.event is None and not moment.state.waiting:
            draw_bubble(screen, room, headline(moment.state, self.name))
        else:
            draw_bubble(screen, room, happening(moment, self.name))

    def draw_map(self, screen: Screen, box: Box, moment: RaceMoment) -> None:
        control = self.table.control
        if control.close_up:
            draw_small_map(screen, box, moment, control.camera, control.show_all)
        else:
            draw_way_back(screen, box, self._go_closer)
        self.table.declare_keys(screen)

    def commands(self) -> list[Command]:
        toggle = partial(setattr, self, "_trails", not self._trails)
        tip = _("Show where the karts have been.")
        return [Command("trails", _("Trails"), toggle, ["t"], tip, lit=self._trails)]

    def _draw_table(self, screen: Screen, moment: RaceMoment, actions: int) -> None:
        self.table.draw(screen, moment, None, partial(self._draw_below, screen, actions))

    def _draw_below(self, screen: Screen, actions: int) -> None:
        camera = self.table.control.camera
        if self.underlay:
            self.underlay(screen, camera)
        if self._trails:
            end = bisect.bisect_left(self._strokes, actions, key=lambda s: s.action)
            for _action, colour, path in self._strokes[max(0, end - _MOST_STROKES) : end]:
                if self._followed in (None, colour):
                    paint_marks(screen.surface, camera, marks.thread(colour, path))

    def _pointed_at(self, screen: Screen) -> Colour:
        """The strip is one control. The pointer means the nearest face, and a key the next one."""
        order, faces = self._shown.standings, self._strip.places
        if screen.focus.name is None:
            return min(faces, key=lambda colour: abs(faces[colour][0] - screen.pointer[0]))
        return order[min(len(order) - 1, order.index(self._followed) + 1) if self._followed else 0]

    def _about(self, colour: Colour) -> str:
        about = about_a_driver(self._shown, self.seats[colour])
        return about + "\n" + _("Click to follow this kart, and again to stop.")

    def _follow(self, colour: Colour) -> None:
        self._followed = None if colour == self._followed else colour
        self.table.control.following = True
        if self._followed and not self.table.control.close_up:
            self._go_closer()

    def _go_closer(self) -> None:
        self.keep_in_sight(())
        self.table.control.show_all()
        self.table.control.zoom_by(1)
