"""Faults that make a well-formed track impossible to race."""

import itertools
import math
from collections.abc import Iterator

import shapely

from kart.track.course import Course, course_of
from kart.track.faults import Fault
from kart.track.model import Outline, Track
from kart.track.pieces import GOLD, block_names
from kart.track.pose import Point

MAX_ROUTE_LENGTH = 200_000
"""mm, measured straight from point to point."""
_FEWEST_KARTS = 2
_SMALL_TABLE = 250
"""mm. A table no longer than this was probably measured in another unit."""


def shape_faults(track: Track) -> list[Fault]:
    """The course can only be worked out from sound outlines and a route of bounded length."""
    return [*_crossed_outlines(track), *_endless_route(track)]


def faults_of(track: Track) -> list[Fault]:
    if faults := shape_faults(track):
        return faults
    course = course_of(track)
    return [*start_faults(course, _FEWEST_KARTS), *_misplaced_pieces(course)]


def start_faults(course: Course, karts: int) -> Iterator[Fault]:
    start = course.start
    if start.room >= karts:
        return
    where = f"the start line at {_written(start.line.at)}"
    if course.ground.holds(start.line.at):
        cause = f"{where} has room for {start.room} of {karts} karts; widen or clear the road there"
    else:
        cause = f"{where} is off the table; move the route's first point onto it"
    extent = max(max(axis) - min(axis) for axis in zip(*course.track.table.outline, strict=True))
    if extent <= _SMALL_TABLE:
        cause += f" (lengths are in millimetres, and this table is only {extent:g} across)"
    yield Fault("route.points[0]", cause)


def _crossed_outlines(track: Track) -> Iterator[Fault]:
    outlines: dict[str, Outline] = {"table.outline": track.table.outline}
    outlines |= {f"table.holes[{i}]": hole for i, hole in enumerate(track.table.holes)}
    outlines |= {f"patches[{i}].outline": patch.outline for i, patch in enumerate(track.patches)}
    for place, outline in outlines.items():
        if not shapely.Polygon(outline).is_valid:
            cause = "crosses itself or encloses nothing; list its corners in order, going round"
            yield Fault(place, cause)


def _endless_route(track: Track) -> Iterator[Fault]:
    places = [(point.x, point.y) for point in track.route.points]
    length = sum(itertools.starmap(math.dist, itertools.pairwise([*places, places[0]])))
    if length > MAX_ROUTE_LENGTH:
        cause = (
            f"the route is {length / 1000:.0f} m long; the limit is {MAX_ROUTE_LENGTH // 1000} m"
        )
        yield Fault("route.points", cause)


def _misplaced_pieces(course: Course) -> Iterator[Fault]:
    # The gold blocks find their own places.
    unchecked = {n: pose for n, pose in course.layout.items() if n not in block_names(GOLD)}
    for name in list(unchecked):
        pose = unchecked.pop(name)
        place, where = _place_in_file(course.track, name), _written(pose.at)
        if not course.ground.holds(pose.at):
            yield Fault(place, f"is off the table at {where}; move it onto the table")
        elif other := next(course.in_the_way(unchecked, course.pieces[name], pose), None):
            other = _place_in_file(course.track, other)
            yield Fault(place, f"overlaps {other} near {where}; move them apart")


def _place_in_file(track: Track, name: str) -> str:
    family, _, number = name.rpartition("-")
    if family in ("prop", "wall", "ramp"):
        return f"{family}s[{number}]"
    gate = [gate.colour.value for gate in track.gates].index(family)
    return f"gates[{gate}].blocks[{number}]"


def _written(point: Point) -> str:
    return f"[{point[0]:.0f}, {point[1]:.0f}]"
