"""The edits of the road: drawing it, its branches, its start, and the things along it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import shapely

from kart.editor.edits import drafts, edits, parts
from kart.editor.edits.edits import Edited, Refused
from kart.editor.edits.making_room import with_room_for
from kart.editor.edits.parts import Part, Ref
from kart.language import _
from kart.track.building import furnishing, layouts
from kart.track.building.reversal import NotReversible, turned_round
from kart.track.building.shortcuts import CLEAR_OF_THE_LINE, NoShortcut, with_shortcut
from kart.track.file.schema import MAX_PROPS
from kart.track.geometry.pose import Point
from kart.track.model.prop_kind import PropKind
from kart.track.model.track import Branch, Edges, Route, Track
from kart.track.road.branches import line_of_branch
from kart.track.road.centreline import Centreline
from kart.track.road.painted_way import paint_along

_NARROWEST_ROAD = 40.0
_SHORTEST_STAGE = 500.0
_AT_A_POINT = 40.0
_VERGE = 30.0


@lru_cache(maxsize=16)
def centreline_of(road: Route | Branch) -> Centreline:
    return Centreline(road) if isinstance(road, Route) else line_of_branch(road)


def road_of(track: Track) -> Centreline:
    """Raises Refused."""
    if not drafts.has_road(track):
        raise Refused(_("First draw your road."))
    return centreline_of(track.route)


def heading_near(track: Track, point: Point) -> float:
    """The way of the race, on the route or the branch that is nearest."""
    lines = [road_of(track), *map(centreline_of, track.route.branches)]
    poses = (line.pose(line.nearest(point)) for line in lines)
    return min(poses, key=lambda pose: math.dist(pose.at, point)).heading


def sketch_road(track: Track, stroke: Sequence[Point]) -> Edited:
    route = layouts.route_along(stroke, track.route.width)
    if route is None or not layouts.is_a_loop(stroke, track.route.width):
        raise Refused(_("Hold the button and draw one big loop, all the way round."))
    return lay_route(track, layouts.clear_of_crossings(route))


def sketch_stage(track: Track, stroke: Sequence[Point]) -> Edited:
    if len(stroke) < 2 or shapely.LineString(stroke).length < _SHORTEST_STAGE:
        raise Refused(_("Hold the button and draw a long line, from the start to the finish."))
    return lay_route(track, Route(track.route.width, layouts.points_along(stroke), closed=False))


def lay_route(track: Track, route: Route) -> Edited:
    """The gates and the branches move onto the new road, and a rectangular table grows to hold it.

    A first road comes with gates.
    """
    is_the_first = not drafts.has_road(track)
    branches = tuple(_joined_to(route, branch) for branch in track.route.branches)
    track = replace(
        track,
        route=replace(route, branches=branches, edges=track.route.edges, chalk=track.route.chalk),
    )
    if drafts.is_rectangular(track.table):
        table = shapely.Polygon(track.table.outline)
        road = paint_along(centreline_of(route)).buffer(_VERGE)
        corners = layouts.rectangle(*table.union(road).bounds)
        track = edits.add(track, Part.TABLE, tuple(map(layouts.rounded, corners)))[0]
    return place_gates(track) if track.gates or is_the_first else (track, frozenset())


def _joined_to(route: Route, branch: Branch) -> Branch:
    """Each end that is off the road moves to its middle, and the branch runs the way of the race.

    If it still can't be raced, as when both ends meet, the checks say so.
    """
    line, points = centreline_of(route), list(branch.points)
    stations = []
    for end in (0, -1):
        at = (points[end].x, points[end].y)
        stations.append(station := line.nearest(at))
        if line.locate(at, station).margin < 0 or not 0 <= station <= line.finish:
            inside = min(max(station, CLEAR_OF_THE_LINE), line.finish - CLEAR_OF_THE_LINE)
            x, y = layouts.rounded(line.pose(inside).at)
            points[end] = replace(points[end], x=x, y=y)
    return replace(branch, points=tuple(points if stations[0] <= stations[1] else points[::-1]))


def add_shortcut(track: Track, stroke: Sequence[Point]) -> Edited:
    road_of(track)
    try:
        track = with_shortcut(track, stroke)
    except NoShortcut as error:
        raise Refused(str(error)) from None
    if track.route.edges is Edges.THINGS:
        track = with_room_for(track, track.route.branches[-1])
    return track, frozenset()


def place_gates(track: Track) -> Edited:
    """Its gates spread evenly round the lap, in the order that they have; or the usual ones."""
    line = road_of(track)
    spaced = layouts.with_gates(track, len(track.gates) or layouts.USUAL_GATES)
    if not track.gates:
        return spaced, frozenset()
    in_order = sorted(track.gates, key=lambda gate: line.nearest(gate.blocks[0]))
    moved = (
        replace(gate, blocks=spaced.gates[in_order.index(gate)].blocks) for gate in track.gates
    )
    return replace(track, gates=tuple(moved)), frozenset()


def line_with(track: Track, kinds: Sequence[PropKind]) -> Edited:
    road_of(track)
    lined = furnishing.lined(track, kinds)
    if len(lined.props) > MAX_PROPS:
        cause = _("That would take more than the limit of {limit} things.")
        raise Refused(cause.format(limit=MAX_PROPS))
    if lined.props == track.props:
        raise Refused(_("There is no room for more of these beside the road."))
    return lined, frozenset()


def add_row(track: Track, stroke: Sequence[Point], kinds: Sequence[PropKind]) -> Edited:
    row = furnishing.row(track, stroke, kinds) if len(stroke) > 1 else []
    if not row:
        raise Refused(_("Hold the button and drag over the bare table, far enough for one thing."))
    new = frozenset(Ref(Part.PROP, len(track.props) + index) for index in range(len(row)))
    return replace(track, props=(*track.props, *row)), new


def widen(track: Track, point: Ref, width: float) -> Track:
    road: Route | Branch = parts.thing(track, point)
    points, width = list(road.points), max(_NARROWEST_ROAD, float(round(width)))
    index = point.corner or 0
    points[index] = replace(points[index], width=None if width == road.width else width)
    return parts.with_thing(track, point, replace(road, points=tuple(points)))


def reverse(track: Track) -> Edited:
    try:
        return turned_round(track), frozenset()
    except NotReversible as error:
        raise Refused(str(error)) from None


def start_at(track: Track, near: Point) -> Edited:
    route, places = road_of(track), parts.points_of(track.route)
    if not route.closed:
        raise Refused(_("A stage starts at its first point. Move that, or delete it."))
    at = layouts.rounded(route.pose(route.nearest(near)).at)
    first = min(range(len(places)), key=lambda index: math.dist(places[index], at))
    if math.dist(places[first], at) > _AT_A_POINT:
        before = Ref(Part.ROUTE, 0, route.span_at(route.nearest(at)))
        track, [new] = edits.insert_corner(track, before, at)
        first = new.corner or 0
    points = track.route.points[first:] + track.route.points[:first]
    return replace(track, route=replace(track.route, points=points)), frozenset()
