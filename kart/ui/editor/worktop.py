"""The table in the editor: its picture, and the pointer on it."""

import pygame

from kart.editor import picking
from kart.track.pose import Point
from kart.ui import theme
from kart.ui.draw.studio import STUDIO
from kart.ui.editor import gestures, handles
from kart.ui.editor.bench import Bench
from kart.ui.editor.canvas import Canvas
from kart.ui.editor.gestures import Gesture, Making, Panning
from kart.ui.editor.tools import tools
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_GHOSTED = ("gate", "prop", "ramp")
"""The tools that show under the pointer what a click would make."""


class Worktop:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.canvas = Canvas(bench.document.track)
        self.gesture: Gesture | None = None
        self._button = 0
        self._carrying = False
        self._pixel: Point = (0, 0)
        self.pointer: Point | None = None
        """On the table, while it is over it."""

    def cancel(self) -> bool:
        """False if no gesture was under way."""
        had_one, self.gesture, self._bench.preview = self.gesture is not None, None, None
        return had_one

    def handle(self, event: pygame.Event, screen: Screen) -> bool:
        bench, pixel = self._bench, screen.pointer_pixel
        over = bench.lens.camera.viewport.collidepoint(pixel) and not screen.hotspot_at(pixel)
        point = bench.lens.camera.to_table(pixel)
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
                bench.lens.zoom_by(event.precise_y, pixel)
            case pygame.KEYDOWN if self.gesture:
                return event.key != pygame.K_ESCAPE or self.cancel()
            case pygame.KEYDOWN:
                self.cancel()
        return False

    def update(self, seconds: float) -> bool:
        """A drag that is held at the edge of the view scrolls it. True if it does."""
        gesture, lens = self.gesture, self._bench.lens
        if gesture is None or isinstance(gesture, Panning) or not gesture.dragged:
            return False
        if scrolled := lens.scroll_towards(self._pixel, seconds):
            gesture.move(lens.camera.to_table(self._pixel))
        return scrolled

    def draw(self, screen: Screen, box: Box) -> None:
        bench = self._bench
        bench.lens.density = max(1.0, screen.scale)
        bench.lens.fit(screen.pixels(box))
        camera, (track, selection) = bench.lens.camera, bench.shown
        with STUDIO.hurry():
            self.canvas.draw(screen.surface, camera, track)
        if bench.tool in ("select", "point"):
            handles.draw_selection(screen, camera, track, selection)
        if self.gesture and self.gesture.dragged:
            self.gesture.draw(screen, camera)
        elif bench.tool == "select":
            reach = bench.lens.on_the_table(gestures.REACH)
            if self.pointer and (ref := picking.pick(track, selection, self.pointer, reach)):
                handles.draw_outline(screen.surface, camera, track, ref, theme.WHITE)
            for handle in handles.handles_of(bench, track, selection):
                handles.draw_handle(screen, camera, handle)

    def _hover(self) -> None:
        self.cancel()
        if self.pointer and self._bench.tool in _GHOSTED:
            Making(self._bench, self.pointer, tools()[self._bench.tool]).follow()

    def _from_the_palette(self, event: pygame.Event, screen: Screen) -> bool:
        """A thing can be dragged from the palette onto the table."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            button, _colon, kind = (screen.hotspot_at(event.pos) or "").partition(":")
            self._carrying = button == "kind"
            self._bench.prop_kind = kind if self._carrying else self._bench.prop_kind
        elif event.type == pygame.MOUSEBUTTONUP and self._carrying:
            self._carrying = False
            if self.pointer and self._bench.tool == "prop":
                Making(self._bench, self.pointer, tools()["prop"]).release()
                return True
        return False

    def _begin(self, point: Point, button: int) -> Gesture:
        bench = self._bench
        if button != pygame.BUTTON_LEFT or bench.tool == "pan":
            return Panning(bench, point)
        if bench.tool == "select":
            return gestures.selecting(bench, point, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        making = Making(bench, point, tools()[bench.tool])
        making.follow()
        return making
