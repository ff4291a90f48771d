"""The handles of a selection: where they are, what dragging them does, and their picture."""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import pygame
import shapely

from kart import theme
from kart.editor.edits import edits, parts, picking, roads
from kart.editor.edits.edits import Edited
from kart.editor.edits.parts import Part, Ref, Selection
from kart.editor.edits.sliding import slid
from kart.track.geometry.pose import Point, Pose, bearing, turn_between
from kart.track.model.track import Edges, Prop, Ramp, Track
from kart.ui.draw.camera import Camera
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import around
from kart.ui.widgets.screen import Screen

_STALK = 26.0
"""Units from a selection to its handle for turning."""
_SHORTEST_SIDE = 44.0
"""Units. A shorter side gets no handle in its middle."""
_LEAST_SCALE = 0.1
_MOST_OUTLINED = 60


class Handle(NamedTuple):
    kind: Literal["insert", "width", "size", "turn"]
    at: Point
    drag: Callable[[Point], Edited]
    """From where the pointer is, to the edited track."""


def handles_of(state: EditorState, track: Track, selection: Selection) -> Iterator[Handle]:
    first = next(iter(selection), None)
    if first is None or any(parts.is_locked(track, ref) for ref in selection):
        return
    if first.part in parts.HAVE_CORNERS and all(ref.whole == first.whole for ref in selection):
        yield from _insertions(state, track, first.whole)
    if len(selection) == 1 and first.part in (Part.PROP, Part.RAMP):
        yield from _of_a_body(state, track, first)
    elif len(selection) > 1 or first.corner is None:
        yield from _of_a_group(state, track, selection)
    elif first.part in parts.ROADS:
        yield from _widths(state, track, first)


def _insertions(state: EditorState, track: Track, whole: Ref) -> Iterator[Handle]:
    points = parts.points_at(track, whole)
    route = roads.centreline_of(parts.thing(track, whole)) if whole.part in parts.ROADS else None
    for index in range(len(points) - (not parts.is_closed(track, whole))):
        (x, y), (u, v) = points[index], points[(index + 1) % len(points)]
        if math.dist((x, y), (u, v)) > state.view.on_the_table(_SHORTEST_SIDE):
            at = (
                route.pose(route.knots[index : index + 2].mean()).at
                if route
                else ((x + u) / 2, (y + v) / 2)
            )

            def drag(point: Point, after: int = index) -> Edited:
                return edits.insert_corner(
                    track, whole._replace(corner=after), state.snapped(point)
                )

            yield Handle("insert", at, drag)


def _widths(state: EditorState, track: Track, ref: Ref) -> Iterator[Handle]:
    road, corner = parts.thing(track, ref), ref.corner or 0
    line, point = roads.centreline_of(road), road.points[corner]
    middle = Pose(point.x, point.y, line.pose(line.knots[corner]).heading)

    def drag(pointer: Point) -> Edited:
        width = state.snapped((2 * math.dist(middle.at, pointer), 0))[0]
        return roads.widen(track, ref, width), frozenset([ref])

    for side in (-0.5, 0.5):
        yield Handle("width", middle.to_table((0, side * (point.width or road.width))), drag)


def _of_a_body(state: EditorState, track: Track, ref: Ref) -> Iterator[Handle]:
    body: Prop | Ramp = parts.thing(track, ref)
    pose, selection, (length, width) = Pose(*body.at, body.angle), frozenset([ref]), body.size
    # The handle stands off, so that a small thing can still be grabbed.
    stalk, off = state.view.on_the_table(_STALK), state.view.on_the_table(_STALK / 3)

    def resize(pointer: Point) -> Edited:
        local = Pose(0, 0, -body.angle).to_table((pointer[0] - pose.x, pointer[1] - pose.y))
        size = state.snapped((2 * (local[0] - off), 2 * (local[1] - off)))
        return slid(edits.resize(track, ref, size), selection)

    def turn(pointer: Point) -> Edited:
        degrees = state.snapped_turn(bearing(body.at, pointer)) - body.angle
        return slid(edits.rotate(track, selection, body.at, degrees), selection)

    yield Handle("size", pose.to_table((length / 2 + off, width / 2 + off)), resize)
    yield Handle("turn", pose.to_table((length / 2 + stalk, 0)), turn)


def _of_a_group(state: EditorState, track: Track, selection: Selection) -> Iterator[Handle]:
    left, top, right, bottom = picking.bounds_of(track, selection)
    stalk, centre = state.view.on_the_table(_STALK), ((left + right) / 2, (top + bottom) / 2)
    corner = (right + stalk / 2, bottom + stalk / 2)

    def scale(pointer: Point) -> Edited:
        factor = max(_LEAST_SCALE, math.dist(centre, pointer) / math.dist(centre, corner))
        return slid(edits.scale(track, selection, centre, round(factor, 2)), selection)

    def turn(pointer: Point) -> Edited:
        degrees = state.snapped_turn(turn_between(270, bearing(centre, pointer)))
        return slid(edits.rotate(track, selection, centre, degrees), selection)

    yield Handle("size", corner, scale)
    yield Handle("turn", (centre[0], top - stalk), turn)


def draw_outline(
    surface: pygame.Surface, camera: Camera, track: Track, ref: Ref, ink: str, width: int = 2
) -> None:
    shape = picking.shape_of(track, ref)
    lines = shapely.get_parts(shape if isinstance(shape, shapely.LineString) else shape.boundary)
    for line in (line for line in lines if not line.is_empty):
        simple = line.simplify(0.5 / camera.scale, preserve_topology=False)
        pixels = (shapely.get_coordinates(simple) * camera.scale + camera.origin).tolist()
        pygame.draw.lines(surface, ink, False, pixels, width)


def draw_selection(screen: Screen, camera: Camera, track: Track, selection: Selection) -> None:
    whole = [ref for ref in selection if ref.corner is None or ref.part is Part.GATE]
    for ref in whole if len(whole) <= _MOST_OUTLINED else ():
        draw_outline(screen.surface, camera, track, ref, theme.SELECTED)
    for part in parts.ROADS if track.route.edges is Edges.THINGS else ():
        for number in range(len(parts.things(track, part))):
            draw_outline(screen.surface, camera, track, Ref(part, number), theme.GOLD, 1)
    for ref in (ref for ref in whole[:_MOST_OUTLINED] if parts.is_locked(track, ref)):
        at = screen.to_units(camera.to_screen(track.props[ref.number].at))
        screen.dot(at, theme.ICON / 2, theme.BUTTON, theme.TEXT)
        screen.art("icons/lock", around(at, theme.ICON, theme.ICON).inset(theme.TIGHT))
    points = [
        (ref, at)
        for ref, at in picking.corners_on_show(track, selection)
        if ref.part is not Part.GATE
    ]
    points += [
        (ref, parts.points_at(track, ref)[0]) for ref in whole if len(whole) > _MOST_OUTLINED
    ]
    for ref, at in points:
        chosen = ref in selection or ref.whole in selection
        fill, radius = (
            (theme.SELECTED, theme.HANDLE + 1.5) if chosen else (theme.WHITE, theme.HANDLE)
        )
        if camera.viewport.collidepoint(camera.to_screen(at)):
            screen.dot(screen.to_units(camera.to_screen(at)), radius, fill, theme.TEXT)


def draw_handle(screen: Screen, camera: Camera, handle: Handle) -> None:
    at = screen.to_units(camera.to_screen(handle.at))
    box = around(at, 2.6 * theme.HANDLE, 2.6 * theme.HANDLE)
    if handle.kind == "insert":
        screen.dot(at, theme.HANDLE + 1, theme.TEXT_SOFT)
        screen.text("+", box.moved(0, -1), theme.SMALL_STRONG, "centre", theme.WHITE)
    elif handle.kind == "turn":
        screen.dot(at, 1.5 * theme.HANDLE, theme.GOLD, theme.INK)
        screen.text("↻", box, theme.SMALL_STRONG, "centre", theme.INK)
    else:
        screen.panel(box.inset(2), theme.GOLD, 2, theme.INK)
