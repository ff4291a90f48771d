"""Covering any outline with convex shapes, which are all that physics can collide."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.footprint import Footprint, Shape
from kart.track.geometry.pose import Point

_ROUNDING = 1e-6


@lru_cache(maxsize=512)
def convex_parts(outline: tuple[Point, ...]) -> Footprint:
    """Each is as large as it can be, so they overlap. Slivers would make physics slow.

    The outline must not cross itself.
    """
    whole = shapely.Polygon(outline)
    room = whole.buffer(_ROUNDING, join_style="mitre")
    shapely.prepare(room)
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(whole))
    left, parts = sorted(triangles, key=lambda each: each.area), []
    while left:
        parts.append(part := _grown(left.pop(), np.array(outline), room))
        left = [each for each in left if not part.covers(each)]
    return tuple(_from_its_longest_side(part) for part in parts if part.area > _ROUNDING)


def _grown(part: BaseGeometry, corners: np.ndarray, room: BaseGeometry) -> BaseGeometry:
    """By all the corners that fit, or else by the one that adds the most."""
    while len(corners):
        own = shapely.get_coordinates(part)
        if room.covers(largest := shapely.LineString([*own, *corners]).convex_hull):
            return largest
        tried = np.concatenate([np.tile(own, (len(corners), 1, 1)), corners[:, None]], axis=1)
        hulls = np.asarray(shapely.convex_hull(shapely.linestrings(tried)))
        fits = shapely.covers(room, hulls)
        if not fits.any():
            break
        best = int(np.where(fits, shapely.area(hulls), -1).argmax())
        part, fits[best] = hulls[best], False
        corners = corners[fits]
    return part


def _from_its_longest_side(part: BaseGeometry) -> Shape:
    """Physics lays its box along the first."""
    ring = shapely.get_coordinates(part)
    first = int(np.hypot(*np.diff(ring, axis=0).T).argmax())
    return Shape(tuple((x, y) for x, y in np.roll(ring[:-1], -first, axis=0).tolist()), 0.0)
