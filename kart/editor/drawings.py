"""A line that was drawn elsewhere, and the route that it makes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely

from kart.editor import roads
from kart.editor.edits import Edited, Refused
from kart.language import _
from kart.track.arrays import Numbers, Points
from kart.track.curves import curve_through
from kart.track.fields import MAX_ROUTE_POINTS, MAX_TABLE
from kart.track.layouts import rounded
from kart.track.model import Route, RoutePoint, Track

MAX_POINTS = 20_000
_FIRST_TOLERANCE = 3.0
"""mm by which straight lines between a route's points may stray from the drawing."""
_LONGEST_SPAN, _SHORTEST_MEAN_SPAN = 200.0, 30.0
_SMALLEST = 300.0
_USUAL_LAPS = (1500.0, 40_000.0)
"""mm. At a scale that gives a lap between these, a drawing is taken to be in millimetres."""


@dataclass(frozen=True, eq=False)
class Drawing:
    points: Points
    """No two in a row are the same, and a loop doesn't repeat its first."""
    closed: bool
    widths: Numbers | None = None
    """In the same unit as the points; NaN where none is given."""
    curved: bool = False
    """Whether it curves through its points, as a route does, or runs straight between them."""

    @classmethod
    def of(cls, points: Points, widths: Numbers | None = None, curved: bool = False) -> "Drawing":
        """A line that ends about where it began is a loop. Raises Refused."""
        if not np.isfinite(abs(points) ** 2).all():
            raise Refused(_("it has a number that is too large"))
        kept = np.append(True, np.diff(points) != 0)[: len(points)]
        points, widths = points[kept], None if widths is None else widths[kept]
        if len(points) < 2:
            raise Refused(_("it needs at least two points that differ"))
        steps, gap = abs(np.diff(points)), abs(points[-1] - points[0])
        closed = len(points) > 2 and gap <= max(1.5 * steps.max() * curved, 0.05 * steps.sum())
        closed = closed and gap < steps.sum() / 2
        end = -1 if gap < 1e-6 * steps.sum() else None
        return cls(points[:end], bool(closed), None if widths is None else widths[:end], curved)

    @cached_property
    def line(self) -> Points:
        """Straight from each to the next, and on a loop back to the first."""
        if self.curved and len(self.points) <= MAX_ROUTE_POINTS:
            return curve_through(self.points, self.closed, 12)
        return np.append(self.points, self.points[: self.closed])

    @property
    def length(self) -> float:
        return float(abs(np.diff(self.line)).sum())

    @property
    def size(self) -> tuple[float, float]:
        return float(np.ptp(self.line.real)), float(np.ptp(self.line.imag))

    def mirrored(self) -> "Drawing":
        """For data whose y runs up."""
        return replace(self, points=self.points.conj())

    def fitting_scale(self, track: Track, width: float) -> float:
        """That at which a road of that width fills the table."""
        left, top, right, bottom = shapely.MultiPoint(track.table.outline).bounds
        room = (max(_SMALLEST, side - width - 60) for side in (right - left, bottom - top))
        return min(mm / max(1e-9, side) for mm, side in zip(room, self.size, strict=True))

    def likely_scale(self, track: Track) -> float:
        usual = _USUAL_LAPS[0] <= self.length <= _USUAL_LAPS[1] and max(self.size) < 0.9 * MAX_TABLE
        return 1.0 if usual else float(f"{self.fitting_scale(track, track.route.width):.3g}")


def imported(track: Track, drawing: Drawing, scale: float, width: float) -> Edited:
    """As the road, with gates. If it is in mm and on the table, it stays there. Raises Refused."""
    if not _SMALLEST <= max(drawing.size) * scale <= MAX_TABLE - width - 60:
        raise Refused(_("At this scale it must be from 30 cm to under 10 m across."))
    places, table = drawing.points * scale, shapely.Polygon(track.table.outline).envelope
    if scale != 1 or not shapely.intersects_xy(table, places.real, places.imag).all():
        middle = shapely.MultiPoint(np.column_stack([places.real, places.imag])).envelope.centroid
        places += round(table.centroid.x - middle.x) + 1j * round(table.centroid.y - middle.y)
    widths = np.full(len(places), np.nan) if drawing.widths is None else drawing.widths * scale
    sparse = drawing.length * scale / len(places) >= _SHORTEST_MEAN_SPAN
    if not (drawing.curved and sparse and len(places) <= MAX_ROUTE_POINTS):
        given, places = places, _few_along(replace(drawing, points=places))
        widths = widths[[abs(given - place).argmin() for place in places]]
    points = tuple(
        RoutePoint(*rounded((at.real, at.imag), 0.5), None if np.isnan(own) else float(round(own)))
        for at, own in zip(places.tolist(), widths.tolist(), strict=True)
    )
    return roads.lay_route(track, Route(width, points, drawing.closed))


def _few_along(drawing: Drawing) -> Points:
    """Close together in its bends, and near enough on its straights for a curve to keep to them."""
    line = shapely.LineString(np.column_stack([drawing.line.real, drawing.line.imag]))
    coarseness = 1.0
    while True:
        simple = line.simplify(_FIRST_TOLERANCE * coarseness, preserve_topology=False)
        corners = shapely.get_coordinates(simple.segmentize(_LONGEST_SPAN * coarseness))
        if len(corners) <= MAX_ROUTE_POINTS:
            return np.asarray(corners[: len(corners) - drawing.closed] @ np.array([1, 1j]))
        coarseness *= 1.3
