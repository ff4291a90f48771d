"""The editor's tools. Most make something of a stroke, which for a click is one point."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import shapely

from kart.editor.edits import edits, roads
from kart.editor.edits.edits import Edited, Refused
from kart.editor.edits.own_things import largest_loop
from kart.editor.edits.parts import Part
from kart.editor.edits.sliding import slid
from kart.language import _
from kart.track.building import layouts
from kart.track.file.schema import RampEntry, WallEntry
from kart.track.geometry.pose import Point, bearing
from kart.track.model.ground import area_of
from kart.track.model.track import (
    Edges,
    Gate,
    GateColour,
    Outline,
    Patch,
    Ramp,
    Track,
    Wall,
    WallKind,
    usual_prop,
)
from kart.ui.editor.state import EditorState

Stroke = Sequence[Point]

_TREMOR = 4.0
"""Units by which a stroke may be straightened."""
_STRAIGHT = 0.06
"""A stroke that strays from a straight line by less than this share of its length is one."""
_PUDDLE = 0.3
_SMALLEST = 15.0
_RAIL_THICKNESS = 12.0


@dataclass(frozen=True)
class EditorTool:
    name: str
    label: str
    key: str
    instruction: str
    make: Callable[[EditorState, Stroke], Edited] | None = None
    previews: bool = True
    inks: bool = False
    """Whether the stroke is drawn."""
    once: bool = False
    """Whether the tool that selects is in hand again afterwards."""
    at_hand: bool = False
    """Whether it is in the bar, and not in the drawer."""
    needs_a_road: bool = False


def tools() -> dict[str, EditorTool]:
    return {tool.name: tool for tool in (*_at_hand(), *_in_the_drawer())}


def _at_hand() -> Iterator[EditorTool]:
    tool = partial(EditorTool, at_hand=True)
    on_the_road = partial(tool, needs_a_road=True)
    line = partial(tool, previews=False, inks=True, once=True)
    yield tool(
        "select",
        _("Select"),
        "v",
        _("Click or drag things. Shift adds; drag on the floor for a box."),
    )
    yield line(
        "sketch",
        _("Draw road"),
        "d",
        _("Hold the button and draw one loop, the way the race goes."),
        partial(_drawn, roads.sketch_road),
    )
    yield tool(
        "prop",
        _("Things"),
        "o",
        _("Choose a thing on the right, and click. Drag to turn it."),
        _prop,
    )
    yield tool(
        "row",
        _("Row"),
        "l",
        _("Drag along a line or a curve, to lay things end to end."),
        _row,
        inks=True,
    )
    yield line(
        "shortcut",
        _("Shortcut"),
        "b",
        _("Drag from the road, across the table, to another part of it."),
        partial(_drawn, roads.add_shortcut),
        needs_a_road=True,
    )
    yield on_the_road(
        "ramp",
        _("Ramp"),
        "j",
        _("Click on the road, or drag the way that karts should fly."),
        _ramp,
    )
    yield on_the_road(
        "gate", _("Gate"), "g", _("Click on the road, or drag from one block to the other."), _gate
    )
    yield on_the_road(
        "start",
        _("Start line"),
        "s",
        _("Click on the road, where the race should start."),
        _start,
        once=True,
    )
    yield tool(
        "drive",
        _("Drive here"),
        "f",
        _("Click on the road, to drive from there."),
        needs_a_road=True,
    )


def _in_the_drawer() -> Iterator[EditorTool]:
    shape = _("Drag straight across for a rectangle, or draw round any shape.")
    inked = partial(EditorTool, inks=True)
    yield inked(
        "stage",
        _("Draw stage"),
        "a",
        _("Draw one line, from the start to the finish."),
        partial(_drawn, roads.sketch_stage),
        previews=False,
        once=True,
    )
    yield inked("wall", _("Wall"), "w", _("Drag along where the wall should stand."), _wall)
    yield inked(
        "rail",
        _("Rail"),
        "k",
        _("Drag round the outside of a bend, for karts to ride along."),
        _rail,
    )
    yield inked("patch", _("Surface"), "i", shape, _patch)
    yield inked("hole", _("Hole"), "h", shape, _hole)
    yield inked("table", _("Table"), "t", _("Draw a new table.") + " " + shape, _table, once=True)
    yield inked(
        "chalk",
        _("Chalk"),
        "c",
        _("Draw a line that karts must not cross."),
        _chalk,
        previews=False,
        needs_a_road=True,
    )
    yield EditorTool("ruler", _("Ruler"), "r", _("Drag from one place to another, to measure."))


def _drawn(edit: Callable[[Track, Stroke], Edited], state: EditorState, stroke: Stroke) -> Edited:
    """For an edit that takes the stroke as it is."""
    return edit(state.document.track, stroke)


def _row(state: EditorState, stroke: Stroke) -> Edited:
    return roads.add_row(state.document.track, _straightened(state, stroke), state.row_kinds)


def _start(state: EditorState, stroke: Stroke) -> Edited:
    return roads.start_at(state.document.track, stroke[-1])


def _gate(state: EditorState, stroke: Stroke) -> Edited:
    track = state.document.track
    route = roads.road_of(track)
    gate = layouts.gate_across(route, route.nearest(stroke[0]), GateColour.YELLOW)
    if len(stroke) > 1:
        gate = Gate(gate.colour, (state.snapped(stroke[0]), state.snapped(stroke[-1])))
    return edits.add(track, Part.GATE, gate)


def _prop(state: EditorState, stroke: Stroke) -> Edited:
    angle = state.snapped_turn(bearing(stroke[0], stroke[-1]))
    prop = usual_prop(state.prop_kind, state.snapped(stroke[0]), angle)
    return slid(*edits.add(state.document.track, Part.PROP, prop))


def _ramp(state: EditorState, stroke: Stroke) -> Edited:
    angle = state.snapped_turn(bearing(stroke[0], stroke[-1]))
    if len(stroke) == 1:
        angle = float(round(roads.heading_near(state.document.track, stroke[0])))
    usual = RampEntry.model_fields
    ramp = Ramp(state.snapped(stroke[0]), angle, usual["size"].default, usual["rise"].default)
    return edits.add(state.document.track, Part.RAMP, ramp)


def _wall(state: EditorState, stroke: Stroke) -> Edited:
    points = _straightened(state, stroke)
    usual = WallEntry.model_fields
    wall = Wall(points, usual["thickness"].default, usual["height"].default)
    return edits.add(state.document.track, Part.WALL, wall)


def _chalk(state: EditorState, stroke: Stroke) -> Edited:
    if state.document.track.route.edges is Edges.PAINTED:
        raise Refused(_("Chalk is for a road among things. First set its edges to “Things”."))
    return edits.add(state.document.track, Part.CHALK, _straightened(state, stroke))


def _rail(state: EditorState, stroke: Stroke) -> Edited:
    """It curves smoothly, through a few points of the stroke."""
    points = _straightened(state, stroke)
    if len(points) > 2:
        points = tuple((point.x, point.y) for point in layouts.points_along(stroke)) or points
    usual = WallEntry.model_fields
    rail = Wall(points, _RAIL_THICKNESS, usual["height"].default, WallKind.RAIL, smooth=True)
    return edits.add(state.document.track, Part.WALL, rail)


def _patch(state: EditorState, stroke: Stroke) -> Edited:
    """One that is drawn freehand is rounded, like a puddle."""
    outline = _outline(state, stroke)
    drawn = area_of(outline)
    radius = _PUDDLE * math.sqrt(drawn.area)
    puddle = drawn.buffer(radius).buffer(-2 * radius).buffer(radius).simplify(0.5)
    if len(outline) > 4 and isinstance(puddle, shapely.Polygon) and puddle.area > 0.8 * drawn.area:
        outline = tuple(layouts.rounded((x, y), 0.5) for x, y in puddle.exterior.coords[:-1])
    return edits.add(state.document.track, Part.PATCH, Patch(state.patch_surface, outline))


def _hole(state: EditorState, stroke: Stroke) -> Edited:
    return edits.add(state.document.track, Part.HOLE, _outline(state, stroke))


def _table(state: EditorState, stroke: Stroke) -> Edited:
    return edits.add(state.document.track, Part.TABLE, _outline(state, stroke))


def _straightened(state: EditorState, stroke: Stroke) -> tuple[Point, ...]:
    if len(stroke) < 2 or (line := shapely.LineString(stroke)).length < _SMALLEST:
        raise Refused(_("Hold the button and drag."))
    if len(line.simplify(_STRAIGHT * line.length, preserve_topology=False).coords) == 2:
        return state.snapped(stroke[0]), state.snapped(stroke[-1])
    simple = line.simplify(state.view.on_the_table(_TREMOR / 2))
    return tuple(layouts.rounded((x, y)) for x, y in simple.coords)


def _outline(state: EditorState, stroke: Stroke) -> Outline:
    """A stroke that ends far from its start is a diagonal. One that crosses itself is cut back."""
    points = _straightened(state, stroke)
    if math.dist(stroke[0], stroke[-1]) > 0.6 * shapely.LineString(points).length:
        points = layouts.rectangle(*state.snapped(stroke[0]), *state.snapped(stroke[-1]))
    largest = largest_loop(points)
    if largest.area < _SMALLEST**2:
        raise Refused(_("That shape is too thin. Drag from one corner to the opposite one."))
    return tuple(layouts.rounded((x, y), 0.5) for x, y in largest.exterior.coords[:-1])
