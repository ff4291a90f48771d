"""Boxes round things, and how far a sliding piece can go before it might touch one.

This is the innermost loop of a flick, so it works on plain numbers.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kart.track.footprint import Footprint, Shape
from kart.track.pose import Point, Pose

_ROUNDING = 1e-6

Thing = str | int | Point
"""A piece by name, a fixture by index, or a token by its place."""


class Extent(NamedTuple):
    thing: Thing
    x: float
    y: float
    cos: float
    sin: float
    half_length: float
    half_width: float


@lru_cache(maxsize=1024)
def extent_of(footprint: Footprint) -> tuple[float, float, float]:
    """The middle of a footprint along its own x axis, and half its length and its width."""
    back = min(x - shape.radius for shape in footprint for x, _ in shape.points)
    front = max(x + shape.radius for shape in footprint for x, _ in shape.points)
    side = max(abs(y) + shape.radius for shape in footprint for _, y in shape.points)
    return (front + back) / 2, (front - back) / 2, side


def box_at(thing: Thing, extent: tuple[float, float, float], pose: Pose) -> Extent:
    turn = math.radians(pose.heading)
    cos, sin = math.cos(turn), math.sin(turn)
    return Extent(thing, pose.x + extent[0] * cos, pose.y + extent[0] * sin, cos, sin, *extent[1:])


def box_round(thing: Thing, shape: Shape) -> Extent:
    """Along the shape's first side."""
    points = [complex(*point) for point in shape.points]
    axis = (points[1] - points[0]) if len(points) > 1 and points[1] != points[0] else 1
    axis /= abs(axis)
    along, across = [(p / axis).real for p in points], [(p / axis).imag for p in points]
    centre = complex(max(along) + min(along), max(across) + min(across)) / 2 * axis
    halves = ((max(values) - min(values)) / 2 + shape.radius for values in (along, across))
    return Extent(thing, centre.real, centre.imag, axis.real, axis.imag, *halves)


def free_run(
    boxes: Iterable[Extent],
    start: Point,
    direction: Point,
    radius: float,
    furthest: float,
    close: float = 0.0,
) -> tuple[float, list[Thing]]:
    """How far a circle can go, up to `furthest`; and what is within `close` of it now."""
    (x, y), (right, down), near = start, direction, []
    for thing, box_x, box_y, cos, sin, length, width in boxes:
        across = (y - box_y) * cos - (x - box_x) * sin
        beside = abs(across) - width - radius
        if beside > furthest and beside > close:
            continue
        along = (x - box_x) * cos + (y - box_y) * sin
        past = abs(along) - length - radius
        if past < close and beside < close:
            near.append(thing)
        if past > furthest or beside > furthest:
            continue
        # It must close each gap, and be beside the box when it closes the last.
        sideways, lengthways = down * cos - right * sin, right * cos + down * sin
        if (beside > 0 and across * sideways >= 0) or (past > 0 and along * lengthways >= 0):
            continue
        run = max(beside > 0 and beside / abs(sideways), past > 0 and past / abs(lengthways), 0.0)
        missed = max(abs(across + sideways * run) - width, abs(along + lengthways * run) - length)
        if run < furthest and missed < radius + _ROUNDING:
            furthest = run
    return furthest, near
