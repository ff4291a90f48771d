"""Boxes round things, and how far a sliding piece can go before it might touch one.

This is the innermost loop of a flick, so it works on plain numbers.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kart.track.geometry.footprint import Footprint, Shape
from kart.track.geometry.pose import Point

CLEARANCE = 0.2
"""mm short of a box at which coasting ends."""
_ROUNDING = 1e-6

Thing = str | int | Point
"""A piece by name, a fixture by index, or a token by its place."""


class Extent(NamedTuple):
    """A box with round corners, which holds the thing."""

    thing: Thing
    x: float
    y: float
    cos: float
    sin: float
    half_length: float
    half_width: float
    corner: float


@lru_cache(maxsize=1024)
def extent_of(footprint: Footprint) -> Extent:
    """The box round a footprint, in the footprint's own frame."""
    back = min(x - shape.radius for shape in footprint for x, _ in shape.points)
    front = max(x + shape.radius for shape in footprint for x, _ in shape.points)
    side = max(abs(y) + shape.radius for shape in footprint for _, y in shape.points)
    corner = min(shape.radius for shape in footprint)
    return Extent("", (front + back) / 2, 0.0, 1.0, 0.0, (front - back) / 2, side, corner)


def box_at(thing: Thing, outline: Extent, x: float, y: float, angle: float) -> Extent:
    """Where the `extent_of` a footprint is when it stands there. The angle is in radians."""
    cos, sin, middle = math.cos(angle), math.sin(angle), outline.x
    length, width, corner = outline.half_length, outline.half_width, outline.corner
    return Extent(thing, x + middle * cos, y + middle * sin, cos, sin, length, width, corner)


def box_round(thing: Thing, shape: Shape) -> Extent:
    """Along the shape's first side."""
    points = [complex(*point) for point in shape.points]
    axis = (points[1] - points[0]) if len(points) > 1 and points[1] != points[0] else 1
    axis /= abs(axis)
    along, across = [(p / axis).real for p in points], [(p / axis).imag for p in points]
    centre = complex(max(along) + min(along), max(across) + min(across)) / 2 * axis
    length, width = ((max(values) - min(values)) / 2 + shape.radius for values in (along, across))
    return Extent(
        thing, centre.real, centre.imag, axis.real, axis.imag, length, width, shape.radius
    )


def free_run(
    boxes: Iterable[Extent],
    start: Point,
    direction: Point,
    radius: float,
    furthest: float,
    close: float = -math.inf,
) -> tuple[float, list[Extent]]:
    """What is within `close` of a circle; and how far, up to `furthest`, the rest let it go."""
    (x, y), (right, down), near = start, direction, []
    for box in boxes:
        _, box_x, box_y, cos, sin, length, width, _ = box
        across = (y - box_y) * cos - (x - box_x) * sin
        beside = abs(across) - width - radius
        if beside > furthest and beside > close:
            continue
        along = (x - box_x) * cos + (y - box_y) * sin
        past = abs(along) - length - radius
        if past < close and beside < close:
            near.append(box)
            continue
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


def gaps_between(one: Extent, other: Extent) -> list[tuple[float, float, float]]:
    """The strips of clear table that part them: mm across, and the way across towards the other.

    The two can't touch while any of these stays open.
    """
    _, x, y, cos, sin, length, width, corner = one
    _, other_x, other_y, other_cos, other_sin, other_length, other_width, other_corner = other
    right, down, rims = other_x - x, other_y - y, corner + other_corner + CLEARANCE
    length, width = length - corner, width - corner
    other_length, other_width = other_length - other_corner, other_width - other_corner
    # From here on, x runs along the first box.
    along, across = right * cos + down * sin, down * cos - right * sin
    turn_cos, turn_sin = other_cos * cos + other_sin * sin, other_sin * cos - other_cos * sin
    ways = [(1.0, 0.0), (0.0, 1.0), (turn_cos, turn_sin), (-turn_sin, turn_cos)]
    # What is round is often nearest at a corner.
    beyond = (
        along - math.copysign(length, along),
        across - math.copysign(width, across),
    )
    if distance := math.hypot(*beyond):
        ways.append((beyond[0] / distance, beyond[1] / distance))
    gaps = []
    for u, v in ways:
        apart = along * u + across * v
        gap = abs(apart) - rims - abs(u) * length - abs(v) * width
        if gap > 0:
            gap -= abs(u * turn_cos + v * turn_sin) * other_length
            gap -= abs(v * turn_cos - u * turn_sin) * other_width
            if gap > 0:
                u, v = (u, v) if apart > 0 else (-u, -v)
                gaps.append((gap, u * cos - v * sin, u * sin + v * cos))
    return gaps
