"""The table in the window: its picture, and the pointer and keys that move the view."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from kart import theme
from kart.host.seats import Seat
from kart.rules.kit import Mishap
from kart.telling.race.script import RaceMoment
from kart.telling.race.table import aim, marks
from kart.telling.race.table.knocks import jolt_at
from kart.telling.race.table.motion import figures_at
from kart.telling.race.table.shapes import Mark
from kart.track.geometry.pose import Point
from kart.track.road.course import Course
from kart.ui.draw.caching import PictureCache
from kart.ui.draw.moment import draw_on_table
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import fixed_figures, get_figures_ready
from kart.ui.draw.table import painter_of
from kart.ui.preferences import PREFERENCES
from kart.ui.race.tools.tool import ARROWS, Tool
from kart.ui.race.view.camera_control import CameraControl
from kart.ui.race.view.following import follow, needs_the_whole_table
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen, fitting_scale

_ARROW_STEP = 0.2
"""The share of the viewport's height by which an arrow key pans."""
_DISSOLVE = 0.16
"""s in which one view fades into another, where the camera cuts."""
_WHEEL_REST = 0.25
"""s after a zoom in which more turns of the wheel are the same gesture."""


class TableView:
    def __init__(
        self, course: Course, seats: Iterable[Seat], whole: bool, plain: bool = False
    ) -> None:
        """A plain view has no flourishes."""
        self._plain, self._outfits = plain, {str(seat.colour): seat.outfit for seat in seats}
        self.control = CameraControl(course, whole)
        self.window = pygame.Rect()
        self._painter = painter_of(course)
        self._ready: set[float] = set()
        """The zooms whose pictures have been made."""
        self._placed: tuple[object, float] = None, 0
        """The poses, and the zoom, for which the pieces' pictures were last made ready."""
        self._grip: Point | None = None
        self._dragged = False
        self._slop = theme.CLICK_SLOP
        """In pixels, of which a dense screen has more to each movement of the hand."""
        self._wheeled = self._wheel_rest = 0.0
        self._cuts, self._fading = 0, 0.0
        self._faded: pygame.Surface | None = None
        self._follow: Callable[[], object] = lambda: None

    def start_drag(self, pixel: Point) -> None:
        self._grip, self._dragged = pixel, False

    def drag(self, pixel: Point) -> None:
        """A view of the whole table has nowhere to go, so there a drag is only a click."""
        if (
            self._grip
            and self.control.close_up
            and (self._dragged or math.dist(self._grip, pixel) > self._slop)
        ):
            self.control.pan((pixel[0] - self._grip[0], pixel[1] - self._grip[1]))
            self._grip, self._dragged = pixel, True

    def end_drag(self) -> bool:
        """True if it was only a click."""
        clicked = self._grip is not None and not self._dragged
        self._grip = None
        return clicked

    def wheel(self, notches: float, pixel: Point) -> None:
        """One zoom for each turn of the wheel, or stroke on a trackpad."""
        self._wheeled = 0 if self._wheel_rest > 0 else self._wheeled + notches
        if abs(self._wheeled) >= 1:
            self.control.zoom_by(1 if self._wheeled > 0 else -1, pixel)
            self._wheeled, self._wheel_rest = 0, _WHEEL_REST

    def look_around(self, event: pygame.Event, pointer: Point) -> None:
        """Drag and zoom, on a screen that has no other use for the table."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self.start_drag(pointer)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self.drag(pointer)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self.end_drag()
        elif event.type == pygame.MOUSEWHEEL:
            self.wheel(event.precise_y, pointer)

    def press_key(self, key: str) -> bool:
        """Ctrl and an arrow pans."""
        way = ARROWS.get(key.removeprefix("ctrl+")) if key.startswith("ctrl+") else None
        if way:
            step = self.control.viewport.height * _ARROW_STEP
            self.control.pan((-way[0] * step, -way[1] * step))
        return way is not None

    def declare_keys(self, screen: Screen) -> None:
        zoom_out, zoom_in = (partial(self.control.zoom_by, steps) for steps in (-1, 1))
        screen.shortcut("key:zoom_out", zoom_out, KeyCommand.ZOOM_OUT.shortcuts)
        screen.shortcut("key:zoom_in", zoom_in, KeyCommand.ZOOM_IN.shortcuts)

    def update(
        self,
        seconds: float,
        moment: RaceMoment,
        watched: str | None,
        tool: Tool | None = None,
        also: Sequence[Point] = (),
        from_afar: bool = False,
    ) -> bool:
        """Follow the watched kart, but never move the table under a hand. True if it changes."""
        control, before = self.control, (self.control.camera, self._fading)
        self._wheel_rest, self._fading = self._wheel_rest - seconds, max(0, self._fading - seconds)
        self._follow = partial(follow, control, moment, watched, tool, also)
        if (tool and tool.holding) or self._grip:
            control.hold()
        elif self.window:
            control.following |= moment.event is not None
            targets = [*also, *(tool.needs_sight if tool else ())]
            control.stand_back(from_afar or needs_the_whole_table(control, targets))
            self._follow()
        control.update(seconds)
        return (control.camera, self._fading) != before or control.moving

    def fit(self, screen: Screen, whole: Box, framed: Box, clear: Box) -> None:
        """Call it before `draw`. See `CameraControl.fit`."""
        before, self.window = self.window, screen.pixels(whole)
        self._slop, unit = theme.CLICK_SLOP * screen.scale, fitting_scale(screen.surface)
        self.control.fit(self.window, unit, screen.pixels(framed), screen.pixels(clear))
        if self.window != before:
            self._follow()

    def draw(
        self, screen: Screen, moment: RaceMoment, tool: Tool | None, underlay: Callable[[], None]
    ) -> None:
        camera, surface = self.control.camera, screen.surface
        if not (self._plain or PREFERENCES.reduce_motion):
            x, y = jolt_at(moment)
            camera = replace(camera, centre=(camera.centre[0] + x, camera.centre[1] + y))

        def under_pieces() -> None:
            underlay()
            shown = tool.marks_below() if tool else [] if self._plain else _marks_at(moment)
            paint_marks(surface, camera, shown)

        if surface.get_clip():
            self._get_ready(surface, moment)
        self._painter.draw(surface, camera)
        draw_on_table(surface, camera, moment, under_pieces, self._plain, self._outfits)
        if tool:
            paint_marks(surface, camera, tool.marks_above())
        if self._faded and self._fading:
            self._faded.set_alpha(round(255 * self._fading / _DISSOLVE))
            surface.blit(self._faded, camera.viewport)
        else:
            self._faded = None

    def _get_ready(self, surface: pygame.Surface, moment: RaceMoment) -> None:
        """All the pictures of a zoom are made before it shows, so that no frame waits for one."""
        control = self.control
        PictureCache.make_room_for(surface.size)
        if control.cuts != self._cuts and self._ready and not PREFERENCES.reduce_motion:
            self._faded, self._fading = surface.subsurface(surface.get_clip()).copy(), _DISSOLVE
        self._cuts = control.cuts
        if control.scale not in self._ready:
            self._ready.add(control.scale)
            self._painter.get_ready(control.scale)
        elif control.moving:
            self._painter.look_ahead(control.camera)
        if self._placed[0] is not moment.state.poses or self._placed[1] != control.scale:
            self._placed = moment.state.poses, control.scale
            figures = [*fixed_figures(moment.state.course), *figures_at(moment).values()]
            get_figures_ready(figures, control.scale)


def _marks_at(moment: RaceMoment) -> list[Mark]:
    state, turn = moment.state, moment.state.turn
    if moment.event or not (
        turn and turn.stopped is Mishap.OFF_TRACK and turn.colour in state.poses
    ):
        return aim.flick_on_show(moment, PREFERENCES.reduce_motion)
    # At a crossing, only these lines tell what the kart went over.
    at, progress = state.poses[turn.colour].at, state.players[turn.colour].progress
    return marks.own_stretch(state.course.way, turn.colour, at, progress)
