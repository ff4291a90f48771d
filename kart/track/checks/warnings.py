"""Warnings: what can be raced, but is probably not what the track's author meant."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
import shapely

from kart.language import _
from kart.track.checks.blockages import nearly_sealed_road, sealed_branches
from kart.track.checks.blocked_ramps import ramp_blockers
from kart.track.geometry.arrays import Indices, lines_through
from kart.track.geometry.pose import bearing, turn_between
from kart.track.model.faults import Fault, fault_at, place_of
from kart.track.model.picture import is_damaged
from kart.track.model.pieces import BLOCK_SIDE, KART_WIDTH, Colour, place_of_piece
from kart.track.model.track import Track
from kart.track.road.among_things.way_among_things import WayAmongThings
from kart.track.road.centreline import Centreline
from kart.track.road.course import Course

_SHARPEST_CORNER = 60.0
_TIGHTEST_GATE = 1.5 * KART_WIDTH
_LIGHTEST_EDGE = 25.0
"""g. A kart that hits a lighter thing squarely goes on forwards."""
_MOST_CUT = 0.5
_SAMPLING = 6
_FEWEST_PLACES, _MOST_NEAR, _MOST_OVERLAPS = 60, 200_000, 4_000
_SHALLOWEST_CROSSING = math.sin(math.radians(20))
_LONGEST_CROSSING = 24
"""Half-widths round the overlap at a crossing. Lanes that share more run along together."""
_OTHER_LANE = 3.0
"""Road widths along the route, beyond which the road is another lane and not the same bend."""


def warnings_of(course: Course) -> list[Fault]:
    way = course.way
    return [
        *_narrow_start(course),
        *_poor_gates(course),
        *_sharp_corners(course),
        *(_poor_edges(way, course) if isinstance(way, WayAmongThings) else _merging_lanes(course)),
        *_backward_ramps(course),
        *_cluttered_ramps(course),
        *_branches_in_crossings(course),
        *nearly_sealed_road(course),
        *sealed_branches(course),
        *_idle_chalk(course.track),
        *damaged_pictures(course.track),
    ]


def damaged_pictures(track: Track) -> Iterator[Fault]:
    for picture in filter(is_damaged, track.pictures):
        cause = _("this picture’s data is damaged, so a plain colour shows in its place")
        yield Fault(place_of(("pictures", picture.name)), cause)


def _idle_chalk(track: Track) -> Iterator[Fault]:
    if track.route.chalk != track.route.chalk_in_force:
        cause = _('chalk counts only on a road among things; set "edges" to "things"')
        yield Fault("route.chalk[0]", cause, track.route.chalk[0][0])


def _narrow_start(course: Course) -> Iterator[Fault]:
    if 2 <= course.start.room < len(Colour):
        cause = _("the start line has room for only {room} karts; widen the road there for five")
        yield Fault("route.points[0]", cause.format(room=course.start.room), course.start.line.at)


def _poor_gates(course: Course) -> Iterator[Fault]:
    for index, gate in enumerate(course.track.gates):
        middle = (complex(*gate.blocks[0]) + complex(*gate.blocks[1])) / 2
        at, gap = (middle.real, middle.imag), math.dist(*gate.blocks) - BLOCK_SIDE
        if not shapely.intersects_xy(course.way.road, *at):
            cause = _("this gate at {where} is off the road, so nobody can pass it; move it on")
            yield fault_at(at, f"gates[{index}]", cause)
        elif gap < _TIGHTEST_GATE:
            cause = _("this gate at {where} is too tight for a kart; move its blocks apart")
            yield fault_at(at, f"gates[{index}]", cause)


def _sharp_corners(course: Course) -> Iterator[Fault]:
    places = [(point.x, point.y) for point in course.track.route.points]
    for index, at in enumerate(places):
        if not course.track.route.closed and index in (0, len(places) - 1):
            continue
        back, on = places[index - 1], places[(index + 1) % len(places)]
        angle = abs(turn_between(bearing(at, back), bearing(at, on)))
        if angle < _SHARPEST_CORNER - 0.5:
            cause = _("the corner at {where} is only {angle}°; round it with more points")
            yield fault_at(at, f"route.points[{index}]", cause, angle=round(angle))


def _poor_edges(way: WayAmongThings, course: Course) -> Iterator[Fault]:
    if way.shortest.length < _MOST_CUT * way.lap:
        cause = _("karts can cut off over half of the route; put things inside its bends")
        yield Fault("route.edges", cause)
    for thing in way.markings.things:
        if thing.mass < _LIGHTEST_EDGE and way.markings.is_an_edge(thing):
            at = course.layout[thing.name].at
            cause = _(
                "this prop at {where} is an edge of the road, but too light to stop a fast kart; "
                "fix it, or use a heavier one"
            )
            yield fault_at(at, place_of_piece(course.track, thing.name), cause)


def _merging_lanes(course: Course) -> Iterator[Fault]:
    """Where two lanes overlap, a kart seems to be on the road when it has left its own."""
    route = course.centreline
    stride, pairs = _overlaps(route)
    some = route.on_the_route[::stride]
    places, halves = route.points[some], route.half_widths[some]
    line = shapely.LinearRing if route.closed else shapely.LineString
    crossings = crossings_of(line(np.column_stack([places.real, places.imag])))
    middles = places[pairs].mean(axis=1)
    spots = shapely.buffer(
        shapely.points(middles.real, middles.imag), stride * route.step, quad_segs=2
    )
    walls = shapely.multipolygons(np.array([each.shape.area for each in course.fixtures], object))
    shapely.prepare(walls)
    for zone in shapely.get_parts(shapely.union_all(spots)):
        inside = pairs[shapely.contains_xy(zone, middles.real, middles.imag)]
        unwalled = not shapely.intersects(walls, lines_through(places[inside])).all()
        turns = route.tangents[some[inside[:, 0]]] / route.tangents[some[inside[:, 1]]]
        crosses = (
            zone.dwithin(crossings, halves.max()) and zone.length < _LONGEST_CROSSING * halves.max()
        )
        if unwalled and not (crosses and abs(turns.imag).max() > _SHALLOWEST_CROSSING):
            x, y = zone.representative_point().coords[0]
            cause = _("two lanes merge at {where}; move them apart, or put a wall between them")
            yield fault_at((x, y), "route.points", cause)


def _overlaps(route: Centreline) -> tuple[int, Indices]:
    """A stride in samples of the route, and the pairs of those strides' ends whose lanes overlap.

    Pairs grow with the square of the samples, so a wide or tangled road is sampled more coarsely.
    """
    stride = _SAMPLING
    while stride * _FEWEST_PLACES * 2 <= route.count:
        stride *= 2
    while True:
        near, pairs = _overlaps_at(route, stride)
        if stride == _SAMPLING or 4 * near > _MOST_NEAR or 4 * len(pairs) > _MOST_OVERLAPS:
            return stride, pairs
        stride //= 2


def _overlaps_at(route: Centreline, stride: int) -> tuple[int, Indices]:
    """How many pairs are near one another at all, and those that overlap."""
    some = route.on_the_route[::stride]
    places, halves = route.points[some], route.half_widths[some]
    points = np.asarray(shapely.points(places.real, places.imag))
    one, other = shapely.STRtree(points).query(points, "dwithin", 2 * halves)
    widths = halves[one] + halves[other]
    steps = abs(one - other)
    apart = (
        (np.minimum(steps, len(places) - steps) if route.closed else steps) * stride * route.step
    )
    overlap = (apart > _OTHER_LANE * widths) & (abs(places[one] - places[other]) < 0.95 * widths)
    return len(one), np.unique(np.sort(np.column_stack([one, other])[overlap], axis=1), axis=0)


def crossings_of(line: shapely.LineString) -> shapely.MultiPoint:
    # Unlike shapely.node, a union never fails on a line that runs back over itself.
    parts = shapely.get_parts(shapely.line_merge(shapely.union_all([line])))
    ends = Counter(part.coords[end] for part in parts for end in (0, -1))
    return shapely.MultiPoint([point for point, count in ends.items() if count > 2])


def _branches_in_crossings(course: Course) -> Iterator[Fault]:
    """Three ways over one piece of ground are more than a driver can tell apart."""
    route = course.track.route
    crossings = crossings_of(course.centreline.path).geoms if route.branches else ()
    for index, (branch, laid) in enumerate(zip(route.branches, course.way.branches, strict=True)):
        reach = (route.width + branch.width) / 2
        if at := next(((p.x, p.y) for p in crossings if laid.line.path.dwithin(p, reach)), None):
            cause = _("this branch runs into the crossing at {where}; move it clear of that")
            yield fault_at(at, f"route.branches[{index}]", cause)


def _backward_ramps(course: Course) -> Iterator[Fault]:
    lines = course.way.lines
    for index, ramp in enumerate(course.track.ramps):
        here = [
            line.tangents[abs(line.points - complex(*ramp.at)) < line.half_widths] for line in lines
        ]
        along = (np.concatenate(here) / np.exp(1j * math.radians(ramp.angle))).real
        if len(along) and along.max() < 0:
            cause = _("this ramp at {where} faces against the race; turn it round")
            yield fault_at(ramp.at, f"ramps[{index}]", cause)


def _cluttered_ramps(course: Course) -> Iterator[Fault]:
    """The passage takes a kart on a ramp for slimmer than it is, as it does one in the air."""
    cause = _("this is in the way of the jump from {ramp}, at {where}; move it off the ramp")
    for index, blocker in enumerate(ramp_blockers(course)):
        if blocker:
            place = place_of_piece(course.track, blocker.name)
            yield fault_at(blocker.at, place, cause, ramp=f"ramps[{index}]")
