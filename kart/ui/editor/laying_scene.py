"""Before a race, each player puts two things on the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from kart import theme
from kart.editor.edits import placing
from kart.editor.edits.edits import telling_why_not
from kart.host.seats import Plan, Seat
from kart.language import _
from kart.match.chance import fresh_seed
from kart.telling import names
from kart.telling.race.table.pieces import prop_figure
from kart.track.building.layouts import rounded
from kart.track.geometry.pose import Point
from kart.track.model.track import Prop, Track, usual_prop
from kart.track.road.course import course_of
from kart.ui.app import Scene
from kart.ui.draw.camera import Camera, whole_table
from kart.ui.draw.pieces import draw_figures
from kart.ui.editor.panes.canvas import Canvas
from kart.ui.editor.panes.palette import draw_kinds
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import Command, button, draw_commands
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_TURN = 30.0
_GHOST = 0.6
_OWNER, _COUNT = 22.0, 140.0
_BOTS_PAUSE = 0.5
"""s, so that each of their things can be seen to arrive."""


class LayingScene(Scene):
    def __init__(self, navigator: Navigator, plan: Plan, start: Callable[[Plan], object]) -> None:
        self._navigator, self._plan, self._start = navigator, plan, start
        self.track = plan.track
        self._turns: list[Seat] = [*plan.seats] * placing.THINGS_EACH
        self._kind, self._angle = placing.KINDS[0], 0.0
        self._canvas = Canvas(plan.track)
        self._screen: Screen | None = None
        self.camera: Camera | None = None
        self._waited = 0.0
        self._laid_by: dict[int, Seat] = {}
        """By the number of the prop."""
        self._put_at: Point | None = None

    @property
    def _in_hand(self) -> Prop | None:
        """Under the pointer, on a human's turn."""
        screen, camera = self._screen, self.camera
        if not (screen and camera and self._turns and self._turns[0].is_human):
            return None
        at = rounded(camera.to_table(screen.pointer_pixel))
        over = camera.viewport.collidepoint(screen.pointer_pixel)
        return usual_prop(self._kind, at, self._angle) if over else None

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._turn(event.y)
        return False

    def update(self, seconds: float) -> bool:
        self._waited += seconds
        bots_turn = bool(self._turns) and not self._turns[0].is_human
        if moved := bots_turn and self._waited > _BOTS_PAUSE:
            self._next(placing.with_a_bots_thing(self.track, fresh_seed()))
        if self.camera:
            moved |= self._canvas.catch_up(self.track, self.camera)
            moved |= self._canvas.road.follow(self.track, self.camera)
        return moved

    def close(self) -> None:
        self._canvas.road.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        side, rest = screen.box.inset(theme.GAP).cut_right(theme.INSPECTOR, theme.GAP)
        header, table = rest.cut_top(theme.BIG_BUTTON, theme.GAP)
        whole = whole_table(course_of(self._plan.track), screen.pixels(table.inset(theme.PAD)))
        self.camera = replace(whole, viewport=screen.pixels(table))
        screen.hotspot("table", table, self._put_down)
        with rounded_corners(screen, table):
            self._canvas.draw(screen.surface, self.camera, self.track)
            if (prop := self._in_hand) and screen.pointer_pixel != self._put_at:
                ghost = prop_figure(placing.settled(self.track, prop).props[-1])
                draw_figures(screen.surface, self.camera, [replace(ghost, opacity=_GHOST)])
            for number, seat in self._laid_by.items():
                at = screen.to_units(self.camera.to_screen(self.track.props[number].at))
                screen.art(f"patterns/{seat.colour}", around(at, _OWNER, _OWNER))
        self._draw_header(screen, header)
        self._draw_side(screen, screen.paper(side).inset(theme.PAD))

    def _draw_header(self, screen: Screen, box: Box) -> None:
        if not self._turns:
            screen.text(_("The table is laid."), box.inset(theme.GAP, 0), theme.TITLE)
            return
        seat = self._turns[0]
        face, words = box.inset(theme.GAP, 0).cut_left(box.height, theme.PAD)
        draw_face(screen, face.centre, box.height / 2 - theme.HAIR, seat)
        count, words = words.cut_right(_COUNT)
        number = placing.THINGS_EACH - self._turns.count(seat) + 1
        counted = _("Thing {number} of {count}").format(number=number, count=placing.THINGS_EACH)
        screen.text(counted, count, theme.STRONG, "right")
        text = _("{name}, put a thing on the table") if seat.is_human else _("{name} is choosing…")
        screen.text(text.format(name=names.seat_name(seat)), words, theme.TITLE)

    def _draw_side(self, screen: Screen, box: Box) -> None:
        back, box = box.cut_bottom(theme.CONTROL, theme.GAP)
        button(screen, "back", back, _("Back"), self._navigator.set_up, shortcuts=["escape"])
        start, box = box.cut_bottom(theme.BIG_BUTTON, theme.PAD)
        laid = not self._turns
        button(
            screen,
            "start",
            start,
            _("Start the race"),
            self._race,
            lit=laid,
            shortcuts=["enter"] * laid,
        )
        if laid:
            return
        heading, box = box.cut_top(theme.HEADING.line, theme.GAP)
        screen.text(names.thing_title(self._kind), heading, theme.HEADING)
        row, box = box.cut_top(theme.CONTROL, theme.GAP)
        skip = partial(self._next, self.track) if self._turns[0].is_human else lambda: None
        commands = [
            Command("turn:left", "↺", partial(self._turn, -1), ["q"], _("Turn to the left.")),
            Command("turn:right", "↻", partial(self._turn, 1), ["e"], _("Turn to the right.")),
            Command("pass", _("Pass"), skip, ["p"], _("Put nothing down this time.")),
        ]
        draw_commands(screen, row, commands)
        draw_kinds(screen, box, placing.KINDS, [self._kind], partial(setattr, self, "_kind"))

    def _turn(self, steps: int) -> None:
        self._angle = (self._angle + steps * _TURN) % 360

    def _put_down(self) -> None:
        if prop := self._in_hand:
            with telling_why_not(self._navigator.tell):
                self._next(placing.placed(self.track, prop))

    def _next(self, track: Track) -> None:
        if track != self.track:
            self._laid_by[len(self.track.props)] = self._turns[0]
        self._put_at = self._screen.pointer_pixel if self._screen else None
        self.track, self._turns, self._waited = track, self._turns[1:], 0.0

    def _race(self) -> None:
        before = self._plan.track
        laid = placing.as_laid(self.track, names.track_name(before))
        self._start(self._plan if self.track == before else replace(self._plan, track=laid))
