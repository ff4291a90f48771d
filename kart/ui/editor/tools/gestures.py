"""What a press on the table begins. Each gesture is at most one step to undo."""

import contextlib
import math
from collections.abc import Callable
from functools import partial

from kart import theme
from kart.editor.edits import edits, parts, picking
from kart.editor.edits.edits import Edited, Refused
from kart.editor.edits.parts import Ref
from kart.editor.edits.sliding import slid
from kart.track.building.layouts import rectangle
from kart.track.geometry.pose import Point
from kart.ui.draw.camera import Camera
from kart.ui.draw.sketch import Sketch
from kart.ui.editor.state import EditorState
from kart.ui.editor.tools.handles import handles_of
from kart.ui.editor.tools.tools import EditorTool
from kart.ui.widgets.screen import Screen

REACH = 11.0
"""Units within which a handle or a point is hit."""
_CLICK_SLOP = 4.0


class Drag:
    def __init__(self, state: EditorState, point: Point) -> None:
        self.state, self.stroke = state, [point]
        self.dragged = False

    def move(self, point: Point) -> None:
        slop = self.state.view.on_the_table(_CLICK_SLOP)
        self.dragged |= math.dist(self.stroke[0], point) > slop
        if self.dragged and point != self.stroke[-1]:
            self.stroke.append(point)
            self.follow()

    def follow(self) -> None:
        return

    def release(self) -> None:
        return

    def draw(self, screen: Screen, camera: Camera) -> None:
        return


class Panning(Drag):
    def follow(self) -> None:
        (x, y), (u, v), scale = self.stroke[0], self.stroke.pop(), self.state.view.camera.scale
        self.state.view.pan(((u - x) * scale, (v - y) * scale))


class Moving(Drag):
    """A handle, or what is selected."""

    def __init__(
        self,
        state: EditorState,
        point: Point,
        drag: Callable[[Point], Edited],
        click: Callable[[], object],
    ) -> None:
        super().__init__(state, point)
        self._drag, self._click = drag, click

    def follow(self) -> None:
        self.state.preview = self._drag(self.stroke[-1])

    def release(self) -> None:
        if self.dragged:
            self.state.do(lambda track: self._drag(self.stroke[-1]))
        else:
            self._click()


class Pointing(Drag):
    """At a place, for something other than an edit."""

    def __init__(self, state: EditorState, point: Point, use: Callable[[Point], object]) -> None:
        super().__init__(state, point)
        self._use = use

    def release(self) -> None:
        self._use(self.stroke[-1])


class Boxing(Drag):
    def __init__(self, state: EditorState, point: Point, adding: bool) -> None:
        super().__init__(state, point)
        self._kept = state.document.selection if adding else frozenset()

    def release(self) -> None:
        document = self.state.document
        inside = picking.pick_within(document.track, self.stroke[0], self.stroke[-1])
        document.select(self._kept | inside if self.dragged else self._kept)

    def draw(self, screen: Screen, camera: Camera) -> None:
        sketch = Sketch()
        corners = rectangle(*camera.to_screen(self.stroke[0]), *camera.to_screen(self.stroke[-1]))
        sketch.polygon(corners, theme.faded(theme.SELECTED, 0.15), theme.SELECTED, 1.5)
        sketch.draw(screen.surface)


class Making(Drag):
    """With a tool that makes something of a click or a stroke."""

    def __init__(self, state: EditorState, point: Point, tool: EditorTool) -> None:
        super().__init__(state, point)
        self._tool = tool

    def follow(self) -> None:
        self.state.preview = None
        if self._tool.make and self._tool.previews:
            with contextlib.suppress(Refused):
                self.state.preview = self._tool.make(self.state, self.stroke)

    def release(self) -> None:
        if self._tool.previews:
            self._make()
        else:
            self.state.slowly(self._make)

    def _make(self) -> None:
        make, table = self._tool.make, self.state.document.track.table.outline
        if make and self.state.do(lambda track: make(self.state, self.stroke)) and self._tool.once:
            self.state.tool = "select"
            if self.state.document.track.table.outline != table:
                self.state.view.show_all(self.state.document.track)

    def draw(self, screen: Screen, camera: Camera) -> None:
        if self.dragged and self._tool.inks:
            sketch, pixels = Sketch(), [camera.to_screen(point) for point in self.stroke]
            if self._tool.name in ("sketch", "stage"):
                width = self.state.document.track.route.width * camera.scale
                sketch.line(pixels, theme.faded(theme.ROAD, 0.4), width)
            sketch.line(pixels, theme.SELECTED, 3)
            sketch.draw(screen.surface)


def selecting(state: EditorState, point: Point, adding: bool) -> Drag:
    """A press with the tool that selects: on a handle, on a thing, or on nothing."""
    document, reach = state.document, state.view.on_the_table(REACH)
    track, selection = document.track, document.selection
    ref = picking.pick(track, selection, point, reach)
    on_a_corner = (
        math.dist(parts.points_at(track, ref)[0], point)
        if ref and ref.corner is not None
        else reach
    )
    near = (
        h
        for h in handles_of(state, track, selection)
        if math.dist(h.at, point) < min(reach, on_a_corner)
    )
    if (handle := next(near, None)) and not adding:
        insert = partial(state.do, lambda _track: handle.drag(handle.at))
        return Moving(
            state, point, handle.drag, insert if handle.kind == "insert" else lambda: None
        )
    if ref is None:
        return Boxing(state, point, adding)
    if adding:
        group = parts.with_their_groups(track, frozenset([ref]))
        document.select(selection - group if ref in selection else selection | group)
        return Drag(state, point)
    return _moving(state, point, ref)


def _moving(state: EditorState, point: Point, ref: Ref) -> Drag:
    """A first click selects a thing's whole group, and a second the thing alone."""
    document, track = state.document, state.document.track
    clicked = frozenset([ref])
    if not (
        ref in document.selection
        or (len(document.selection) > 1 and ref.whole in document.selection)
    ):
        document.select(clicked := parts.with_their_groups(track, clicked))
    selection = document.selection
    if any(parts.is_locked(track, each) for each in selection):
        return Pointing(state, point, lambda _at: document.select(clicked))
    (x, y) = parts.points_at(document.track, ref)[0]

    def drag(pointer: Point) -> Edited:
        u, v = state.snapped((x + pointer[0] - point[0], y + pointer[1] - point[1]))
        return slid(edits.move(track, selection, (u - x, v - y)), selection)

    return Moving(state, point, drag, lambda: document.select(clicked))
