"""Faults that make a well-formed track impossible to race."""

import itertools
import math
import re
from collections.abc import Iterator

import shapely

from kart.language import _
from kart.track.checks.blockages import sealed_road
from kart.track.model.faults import Fault, fault_at
from kart.track.model.pieces import GOLD, KART_LENGTH, block_names, place_of_piece
from kart.track.model.track import Branch, Outline, Route, Track, extent_of
from kart.track.road.centreline import Centreline
from kart.track.road.course import Course, course_of

MAX_ROUTE_LENGTH = 200_000
"""mm, measured straight from point to point."""
_SHORTEST_STAGE, _SHORTEST_BRANCH = 300, 20
_FEWEST_KARTS = 2
_SMALL_TABLE = 250
"""mm. A table no longer than this was probably measured in another unit."""


def shape_faults(track: Track) -> list[Fault]:
    """Not even a race that is under way can go on with these."""
    faults = [*_crossed_outlines(track), *endless_route(track), *_short_stage(track)]
    return faults or [*_loose_branches(track.route)]


def faults_of(track: Track) -> list[Fault]:
    """A race can't be set up with these."""
    if faults := shape_faults(track):
        return faults
    course = course_of(track)
    return [*start_faults(course, _FEWEST_KARTS), *_misplaced_pieces(course)]


def errors_of(track: Track) -> list[Fault]:
    """All that keeps a race from being set up, or from being finished."""
    if faults := shape_faults(track) or [*_wrong_unit(track)]:
        return faults
    return [*faults_of(track), *sealed_road(course_of(track))]


def start_faults(course: Course, karts: int) -> Iterator[Fault]:
    start = course.start
    if start.room >= karts:
        return
    if course.ground.holds(start.line.at):
        cause = _(
            "the start line at {where} has room for {room} of {karts} karts; "
            "widen or clear the road there"
        )
    else:
        cause = _(
            "the start line at {where} is off the table; move the route's first point onto it"
        )
    extent = extent_of(course.track.table.outline)
    if extent <= _SMALL_TABLE:
        cause += " " + _("(lengths are in millimetres, and this table is only {extent:g} across)")
    yield fault_at(
        start.line.at, "route.points[0]", cause, room=start.room, karts=karts, extent=extent
    )


def _wrong_unit(track: Track) -> Iterator[Fault]:
    if (extent := extent_of(track.table.outline)) < KART_LENGTH:
        cause = _("the table is {extent:g} mm wide: lengths are millimetres")
        yield fault_at(track.table.outline[0], "table.outline", cause, extent=extent)


def _crossed_outlines(track: Track) -> Iterator[Fault]:
    outlines: dict[str, Outline] = {"table.outline": track.table.outline}
    outlines |= {f"table.holes[{i}]": hole for i, hole in enumerate(track.table.holes)}
    outlines |= {f"patches[{i}].outline": patch.outline for i, patch in enumerate(track.patches)}
    for place, outline in outlines.items():
        # The reason ends in the place, as in "Self-intersection[600 375]".
        if found := re.search(
            r"\[(\S+) (\S+)\]", shapely.is_valid_reason(shapely.Polygon(outline))
        ):
            cause = _("crosses itself or encloses nothing; list its corners in order, going round")
            yield Fault(place, cause, (float(found[1]), float(found[2])))


def _straight_length(route: Route | Branch) -> float:
    closed = isinstance(route, Route) and route.closed
    places = [(point.x, point.y) for point in (*route.points, *route.points[:closed])]
    return sum(itertools.starmap(math.dist, itertools.pairwise(places)))


def _short_stage(track: Track) -> Iterator[Fault]:
    if not track.route.closed and _straight_length(track.route) < _SHORTEST_STAGE:
        cause = _("a stage must be at least {least} mm long, from its first point to its last")
        yield Fault("route.points", cause.format(least=_SHORTEST_STAGE))


def _loose_branches(route: Route) -> Iterator[Fault]:
    if not route.branches:
        return
    line = Centreline(route)
    for index, branch in enumerate(route.branches):
        ends = [(point.x, point.y) for point in (branch.points[0], branch.points[-1])]
        loose = [at for at in ends if line.locate(at, line.nearest(at)).margin < 0]
        fork, join = map(line.nearest, ends)
        if loose:
            cause = _("this branch's end at {where} is off the road; move it onto the route")
        elif not 0 <= fork < join - _SHORTEST_BRANCH <= line.finish - _SHORTEST_BRANCH:
            cause = _(
                "this branch from {where} must join the route later in the same lap; list its "
                "points in the order of the race, and keep it clear of the start line"
            )
        else:
            continue
        yield fault_at((loose or ends)[0], f"route.branches[{index}]", cause)


def endless_route(track: Track) -> Iterator[Fault]:
    length = _straight_length(track.route) + sum(map(_straight_length, track.route.branches))
    if length > MAX_ROUTE_LENGTH:
        cause = _("the route is {length:.0f} m long; the limit is {limit} m")
        yield Fault(
            "route.points", cause.format(length=length / 1000, limit=MAX_ROUTE_LENGTH // 1000)
        )


def _misplaced_pieces(course: Course) -> Iterator[Fault]:
    # The gold blocks find their own places.
    unchecked = {n: pose for n, pose in course.layout.items() if n not in block_names(GOLD)}
    for name in list(unchecked):
        pose = unchecked.pop(name)
        place = place_of_piece(course.track, name)
        if not course.ground.holds(pose.at):
            cause = _("is off the table at {where}; move it onto the table")
            yield fault_at(pose.at, place, cause)
        elif other := next(course.in_the_way(unchecked, course.pieces[name], pose), None):
            cause = _("overlaps {other} near {where}; move them apart")
            yield fault_at(pose.at, place, cause, other=place_of_piece(course.track, other))
