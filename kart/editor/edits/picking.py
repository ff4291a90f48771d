"""What is at a place on the table, or within a box."""

import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from kart.editor.edits.parts import (
    HAVE_CORNERS,
    ROADS,
    Part,
    Ref,
    Selection,
    is_locked,
    points_at,
    points_of,
    thing,
    things,
    wholes,
    with_their_groups,
)
from kart.editor.edits.roads import centreline_of
from kart.track.geometry.pose import Point
from kart.track.model.curves import line_of
from kart.track.model.ground import area_of
from kart.track.model.pieces import BLOCK_SIDE, area_under
from kart.track.model.slope import Slope
from kart.track.model.track import Branch, Gate, Prop, Ramp, Route, Track, Wall


def shape_of(track: Track, ref: Ref) -> BaseGeometry:
    """What can be clicked. Of the table that is its edge, and of a road its middle line."""
    value = thing(track, ref)
    if ref.corner is not None:
        return shapely.Point(points_at(track, ref)[0]).buffer(BLOCK_SIDE / 2, 3)
    match value:
        case Route() | Branch():
            return centreline_of(value).path
        case Prop():
            return area_under(value)
        case Ramp():
            return Slope(value).shape.area
        case Gate():
            return shapely.LineString(value.blocks).buffer(BLOCK_SIDE / 2, 3)
        case Wall():
            return shapely.LineString(line_of(value)).buffer(value.thickness / 2, 3)
    outline = points_of(value)
    if ref.part is Part.CHALK:
        return shapely.LineString(outline)
    return shapely.LinearRing(outline) if ref.part is Part.TABLE else area_of(outline)


def corners_on_show(track: Track, selection: Selection) -> Iterator[tuple[Ref, Point]]:
    """Those of the roads and of the gates, and those of whatever is selected."""
    shown = {ref.whole for ref in selection if ref.part in HAVE_CORNERS}
    for part in (*ROADS, Part.GATE):
        shown.update(Ref(part, number) for number in range(len(things(track, part))))
    if len(track.table.outline) <= 8:
        shown.add(Ref(Part.TABLE))
    for ref in sorted(shown, key=lambda ref: ref[:2]):
        for corner, point in enumerate(points_at(track, ref)):
            yield ref._replace(corner=corner), point


def pick(track: Track, selection: Selection, point: Point, reach: float) -> Ref | None:
    """A corner within reach; or else the topmost thing."""
    corners = [(math.dist(point, at), ref) for ref, at in corners_on_show(track, selection)]
    distance, nearest = min(corners, key=lambda entry: entry[0], default=(math.inf, None))
    if nearest and distance <= max(reach, BLOCK_SIDE * 0.6 * (nearest.part is Part.GATE)):
        return nearest
    under = (
        ref
        for ref in reversed(list(wholes(track)))
        if ref.part is not Part.PROP
        or math.dist(point, thing(track, ref).at) < reach + sum(thing(track, ref).size)
    )
    return next(
        (r for r in under if shape_of(track, r).dwithin(shapely.Point(point), reach / 2)), None
    )


def pick_within(track: Track, corner: Point, opposite: Point) -> Selection:
    """Whole things whose points are all in the box, and single points of the others.

    Half a gate doesn't come along with a row of things, nor does what is locked.
    """
    box, picked = shapely.multipoints([corner, opposite]).envelope, set()
    for ref in (ref for ref in wholes(track) if not is_locked(track, ref)):
        inside = shapely.intersects(box, shapely.points(points_at(track, ref))).tolist()
        corners = {ref._replace(corner=index) for index, within in enumerate(inside) if within}
        picked |= {ref} if all(inside) else corners
    has_props = any(ref.part is Part.PROP for ref in picked)
    halves = {ref for ref in picked if ref.part is Part.GATE and ref.corner is not None}
    return with_their_groups(track, frozenset(picked - halves if has_props else picked))


def bounds_of(track: Track, selection: Selection) -> tuple[float, float, float, float]:
    left, top, right, bottom = shapely.total_bounds([shape_of(track, ref) for ref in selection])
    return left, top, right, bottom
