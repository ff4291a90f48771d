"""The table in the editor: its picture, and the pointer on it."""

from collections.abc import Callable

import pygame

from kart import theme
from kart.editor.edits import picking
from kart.editor.edits.parts import Part
from kart.track.geometry.pose import Point
from kart.ui.editor.panes.canvas import Canvas
from kart.ui.editor.panes.palette import hotspot_of
from kart.ui.editor.panes.ramp_range import draw_range
from kart.ui.editor.state import EditorState
from kart.ui.editor.tools import gestures, handles
from kart.ui.editor.tools.gestures import Drag, Making, Panning, Pointing
from kart.ui.editor.tools.ruler import Measuring, draw_ruler
from kart.ui.editor.tools.tools import tools
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_GHOSTED = ("gate", "prop", "ramp")
"""The tools that show under the pointer what a click would make."""


class TablePane:
    def __init__(self, state: EditorState, drive_from: Callable[[Point], object]) -> None:
        self._state, self._drive_from = state, drive_from
        self.canvas = Canvas(state.document.track)
        self.gesture: Drag | None = None
        self._button = 0
        self._carrying = False
        self._pixel: Point = (0, 0)
        self.pointer: Point | None = None
        """On the table, while it is over it."""

    def cancel(self) -> bool:
        """False if no gesture was under way."""
        had_one, self.gesture, self._state.preview = self.gesture is not None, None, None
        return had_one

    def handle(self, event: pygame.Event, screen: Screen) -> bool:
        state, pixel = self._state, screen.pointer_pixel
        over = state.view.camera.viewport.collidepoint(pixel) and not screen.hotspot_at(pixel)
        point = state.view.camera.to_table(pixel)
        self.pointer, self._pixel = point if over else None, pixel
        if self._from_the_palette(event, screen):
            return False
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                if not self.cancel() and over:
                    self.gesture, self._button = self._begin(point, event.button), event.button
                return over
            case pygame.MOUSEMOTION if self.gesture and any(event.buttons):
                self.gesture.move(point)
            case pygame.MOUSEMOTION | pygame.WINDOWFOCUSLOST | pygame.WINDOWSIZECHANGED:
                self._hover()
            case pygame.MOUSEBUTTONUP if self.gesture and event.button == self._button:
                self.gesture.move(point)
                self.gesture.release()
                return self.cancel()
            case pygame.MOUSEWHEEL if over:
                state.view.zoom_by(event.precise_y, pixel)
            case pygame.KEYDOWN if self.gesture:
                return event.key != pygame.K_ESCAPE or self.cancel()
            case pygame.KEYDOWN:
                self.cancel()
        return False

    def update(self, seconds: float) -> bool:
        """True if the picture changes."""
        scrolled, state = self._scroll(seconds), self._state
        return self.canvas.road.follow(state.shown[0], state.view.camera) or scrolled

    def _scroll(self, seconds: float) -> bool:
        """A drag that is held at the edge of the view scrolls it."""
        gesture, view = self.gesture, self._state.view
        if gesture is None or isinstance(gesture, Panning) or not gesture.dragged:
            return False
        if scrolled := view.scroll_towards(self._pixel, seconds):
            gesture.move(view.camera.to_table(self._pixel))
        return scrolled

    def draw(self, screen: Screen, box: Box) -> None:
        state = self._state
        state.view.density = max(1.0, screen.scale)
        state.view.fit(screen.pixels(box))
        camera, (track, selection) = state.view.camera, state.shown
        self.canvas.draw(screen.surface, camera, track)
        if len(selection) == 1 and (only := min(selection)).part is Part.RAMP:
            draw_range(screen, camera, track.ramps[only.number])
        if state.tool == "select":
            handles.draw_selection(screen, camera, track, selection)
        if state.tool == "ruler" and state.ruler:
            draw_ruler(screen, box, camera, *state.ruler)
        if self.gesture and self.gesture.dragged:
            self.gesture.draw(screen, camera)
        elif state.tool == "select":
            reach = state.view.on_the_table(gestures.REACH)
            if self.pointer and (ref := picking.pick(track, selection, self.pointer, reach)):
                handles.draw_outline(screen.surface, camera, track, ref, theme.WHITE)
            for handle in handles.handles_of(state, track, selection):
                handles.draw_handle(screen, camera, handle)

    def _hover(self) -> None:
        self.cancel()
        if self.pointer and self._state.tool in _GHOSTED:
            Making(self._state, self.pointer, tools()[self._state.tool]).follow()

    def _from_the_palette(self, event: pygame.Event, screen: Screen) -> bool:
        """A thing can be dragged from the palette onto the table."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            offered = {hotspot_of(kind): kind for kind in self._state.thing_set.kinds}
            kind = offered.get(screen.hotspot_at(event.pos) or "")
            self._carrying, self._state.prop_kind = bool(kind), kind or self._state.prop_kind
        elif event.type == pygame.MOUSEBUTTONUP and self._carrying:
            self._carrying = False
            if self.pointer and self._state.tool == "prop":
                Making(self._state, self.pointer, tools()["prop"]).release()
                return True
        return False

    def _begin(self, point: Point, button: int) -> Drag:
        state = self._state
        if button != pygame.BUTTON_LEFT:
            return Panning(state, point)
        if state.tool == "select":
            return gestures.selecting(state, point, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        if state.tool == "ruler":
            return Measuring(state, point)
        if state.tool == "drive":
            return Pointing(state, point, self._drive_from)
        making = Making(state, point, tools()[state.tool])
        making.follow()
        return making
