"""The editor's tools. Most make something of a stroke, which for a click is one point."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import shapely

from kart.editor import drafts, edits
from kart.editor.edits import Edited, Refused
from kart.editor.parts import Part
from kart.language import _
from kart.track import layouts
from kart.track.ground import area_of
from kart.track.model import Gate, GateColour, Outline, Patch, Ramp, Wall
from kart.track.pose import Point, bearing
from kart.track.schema import RampEntry, WallEntry, usual_prop
from kart.ui.editor.bench import Bench

Stroke = Sequence[Point]

_TREMOR = 4.0
"""Units by which a stroke may be straightened."""
_STRAIGHT = 0.06
"""A stroke that strays from a straight line by less than this share of its length is one."""
_PUDDLE = 0.3
_SMALLEST = 15.0


@dataclass(frozen=True)
class Tool:
    name: str
    label: str
    key: str
    instruction: str
    make: Callable[[Bench, Stroke], Edited] | None = None
    previews: bool = True
    inks: bool = False
    """Whether the stroke is drawn."""
    once: bool = False
    """Whether the tool that selects is in hand again afterwards."""


def tools() -> dict[str, Tool]:
    shape = _("Drag straight across for a rectangle, or draw round any shape.")
    every = (
        Tool(
            "select",
            _("Select"),
            "v",
            _("Click or drag things. Shift adds; drag on the floor for a box."),
        ),
        Tool(
            "sketch",
            _("Draw road"),
            "d",
            _("Hold the button and draw one loop, the way the race goes."),
            _road,
            previews=False,
            inks=True,
            once=True,
        ),
        Tool(
            "point",
            _("Road point"),
            "r",
            _("Click where the road should get one more point."),
            _route_point,
        ),
        Tool(
            "start",
            _("Start line"),
            "s",
            _("Click on the road, where the race should start."),
            _start,
            once=True,
        ),
        Tool(
            "gate",
            _("Gate"),
            "g",
            _("Click on the road, or drag from one block to the other."),
            _gate,
        ),
        Tool(
            "prop",
            _("Things"),
            "o",
            _("Choose a thing on the right, and click. Drag to turn it."),
            _prop,
        ),
        Tool(
            "wall", _("Wall"), "w", _("Drag along where the wall should stand."), _wall, inks=True
        ),
        Tool("patch", _("Ice, felt"), "i", shape, _patch, inks=True),
        Tool(
            "ramp",
            _("Ramp"),
            "j",
            _("Click on the road, or drag the way that karts should fly."),
            _ramp,
        ),
        Tool("hole", _("Hole"), "h", shape, _hole, inks=True),
        Tool(
            "table",
            _("Table"),
            "t",
            _("Draw a new table.") + " " + shape,
            _table,
            inks=True,
            once=True,
        ),
        Tool(
            "pan",
            _("Move view"),
            "m",
            _("Drag to look around. The right button does that with any tool."),
        ),
    )
    return {tool.name: tool for tool in every}


def _road(bench: Bench, stroke: Stroke) -> Edited:
    return edits.sketch_road(bench.document.track, stroke)


def _route_point(bench: Bench, stroke: Stroke) -> Edited:
    return edits.insert_route_point(bench.document.track, bench.snapped(stroke[-1]))


def _start(bench: Bench, stroke: Stroke) -> Edited:
    return edits.start_at(bench.document.track, stroke[-1])


def _gate(bench: Bench, stroke: Stroke) -> Edited:
    track = bench.document.track
    route = edits.road_of(track)
    gate = layouts.gate_across(route, layouts.nearest_station(route, stroke[0]), GateColour.YELLOW)
    if len(stroke) > 1:
        gate = Gate(gate.colour, (bench.snapped(stroke[0]), bench.snapped(stroke[-1])))
    return edits.add(track, Part.GATE, gate)


def _prop(bench: Bench, stroke: Stroke) -> Edited:
    angle = bench.snapped_turn(bearing(stroke[0], stroke[-1]))
    prop = usual_prop(bench.prop_kind, bench.snapped(stroke[0]), angle)
    return edits.add(bench.document.track, Part.PROP, prop)


def _ramp(bench: Bench, stroke: Stroke) -> Edited:
    angle = bench.snapped_turn(bearing(stroke[0], stroke[-1]))
    if len(stroke) == 1 and drafts.has_road(bench.document.track):
        route = edits.road_of(bench.document.track)
        angle = float(round(route.pose(layouts.nearest_station(route, stroke[0])).heading))
    usual = RampEntry.model_fields
    ramp = Ramp(bench.snapped(stroke[0]), angle, usual["size"].default, usual["rise"].default)
    return edits.add(bench.document.track, Part.RAMP, ramp)


def _wall(bench: Bench, stroke: Stroke) -> Edited:
    points = _straightened(bench, stroke)
    usual = WallEntry.model_fields
    wall = Wall(points, usual["thickness"].default, usual["height"].default)
    return edits.add(bench.document.track, Part.WALL, wall)


def _patch(bench: Bench, stroke: Stroke) -> Edited:
    """One that is drawn freehand is rounded, like a puddle."""
    outline = _outline(bench, stroke)
    drawn = area_of(outline)
    radius = _PUDDLE * math.sqrt(drawn.area)
    puddle = drawn.buffer(radius).buffer(-2 * radius).buffer(radius).simplify(0.5)
    if len(outline) > 4 and isinstance(puddle, shapely.Polygon) and puddle.area > 0.8 * drawn.area:
        outline = tuple(layouts.rounded((x, y), 0.5) for x, y in puddle.exterior.coords[:-1])
    return edits.add(bench.document.track, Part.PATCH, Patch(bench.patch_surface, outline))


def _hole(bench: Bench, stroke: Stroke) -> Edited:
    return edits.add(bench.document.track, Part.HOLE, _outline(bench, stroke))


def _table(bench: Bench, stroke: Stroke) -> Edited:
    return edits.add(bench.document.track, Part.TABLE, _outline(bench, stroke))


def _straightened(bench: Bench, stroke: Stroke) -> tuple[Point, ...]:
    if len(stroke) < 2 or (line := shapely.LineString(stroke)).length < _SMALLEST:
        raise Refused(_("Hold the button and drag."))
    if len(line.simplify(_STRAIGHT * line.length, preserve_topology=False).coords) == 2:
        return bench.snapped(stroke[0]), bench.snapped(stroke[-1])
    simple = line.simplify(bench.lens.on_the_table(_TREMOR / 2))
    return tuple(layouts.rounded((x, y)) for x, y in simple.coords)


def _outline(bench: Bench, stroke: Stroke) -> Outline:
    """A stroke that ends far from its start is a diagonal. One that crosses itself is cut back."""
    points = _straightened(bench, stroke)
    if math.dist(stroke[0], stroke[-1]) > 0.6 * shapely.LineString(points).length:
        points = layouts.rectangle(*bench.snapped(stroke[0]), *bench.snapped(stroke[-1]))
    loops = shapely.get_parts(
        shapely.polygonize([shapely.node(shapely.LineString([*points, points[0]]))])
    )
    largest = max(loops, key=lambda loop: loop.area, default=None)
    if largest is None or largest.area < _SMALLEST**2:
        raise Refused(_("That shape is too thin. Drag from one corner to the opposite one."))
    return tuple(layouts.rounded((x, y), 0.5) for x, y in largest.exterior.coords[:-1])
