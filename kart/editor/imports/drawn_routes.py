"""The route that a drawn line makes, at a given scale."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from kart.editor.edits import drafts, roads
from kart.editor.edits.edits import Edited, Refused
from kart.editor.imports import lanes
from kart.editor.imports.drawings import DrawnLine, as_pairs, length_of
from kart.language import _
from kart.track.building.layouts import rounded
from kart.track.checks.errors import MAX_ROUTE_LENGTH
from kart.track.file.fields import MAX_ROUTE_POINTS, MAX_TABLE
from kart.track.geometry.arrays import Numbers, Points, corners_of
from kart.track.model.track import Route, RoutePoint
from kart.track.road.centreline import Centreline

SMALLEST = 300.0
"""mm across."""
VERGES = 60.0
"""mm of table beyond the road, both sides together."""
BARE = drafts.empty_track("")
"""The track that an import begins from."""
_USUAL_RACE = 15_000.0
"""mm, over all its laps."""
_FIRST_TOLERANCE = 2.0
"""mm by which straight lines between a route's points may stray from the drawing."""
_LONGEST_SPAN, _SHORTEST_MEAN_SPAN = 200.0, 30.0
_SHARPEST_TURN = np.radians(120)
"""At one of a route's points. The checks warn of any more."""
_TIGHTEST_BEND = 0.33
"""Its radius, in road widths."""
_STEPS_A_RADIUS, _MOST_PASSES, _MOST_SAMPLES = 4, 400, 12_000
_MOST_WORN = 0.7
"""Of its length. A line that is tight all over would wear away to nothing."""
_CROOKED_START = np.radians(35)
"""A start line is moved if the road turns by more, within a road's width of it."""


@dataclass(frozen=True)
class SizedLine:
    line: DrawnLine
    scale: float
    """mm to one of the line's units."""
    width: float = BARE.route.width
    """Of the road in mm, where the line gives none."""

    @property
    def largest_scale(self) -> float:
        own = 0 if self.line.widths is None else float(np.nanmax(self.line.widths))
        size, room = max(self.line.size), MAX_TABLE - 2 * VERGES
        return min((room - self.width) / size, room / (size + own))


def imported(sized: SizedLine, name: str = BARE.name) -> Edited:
    """A new track with that road, and gates. A long one gets fewer laps. Raises Refused."""
    route = route_of(sized)
    laps = min(BARE.laps, max(1, round(_USUAL_RACE / roads.centreline_of(route).finish)))
    return roads.lay_route(replace(BARE, name=name, laps=laps), route)


def route_of(sized: SizedLine) -> Route:
    """If it is in mm and on the table, it stays there. Raises Refused."""
    if sized.scale * max(sized.line.size) < SMALLEST or sized.scale > sized.largest_scale:
        raise Refused(_("At this scale it must be from 30 cm to under 10 m across."))
    if sized.scale * sized.line.length > MAX_ROUTE_LENGTH:
        cause = _("At this scale it is longer than the limit of {limit} m.")
        raise Refused(cause.format(limit=MAX_ROUTE_LENGTH // 1000))
    line = placed(sized)
    route = _through(line.points, line, sized) if _is_sparse_and_smooth(line) else None
    as_given = route is not None and lanes.room_along(route)[1].min() >= lanes.NARROWEST
    if route is None or not as_given:
        route = _through(_few_along(_with_round_bends(line, sized.width), line.closed), line, sized)
    route = lanes.narrowed(route) if line.widths is None else route
    return _from_a_clear_start(route, may_bend=as_given) if line.closed else route


def placed(sized: SizedLine) -> DrawnLine:
    """With its points in mm, on the table."""
    places, table = sized.line.points * sized.scale, shapely.Polygon(BARE.table.outline).envelope
    if sized.scale != 1 or not shapely.intersects_xy(table, places.real, places.imag).all():
        middle = shapely.MultiPoint(as_pairs(places)).envelope.centroid
        places += round(table.centroid.x - middle.x) + 1j * round(table.centroid.y - middle.y)
    return replace(sized.line, points=places)


def _through(places: Points, line: DrawnLine, sized: SizedLine) -> Route:
    """Each place has the width of the nearest of the line's points."""
    widths = np.full(len(places), np.nan)
    if line.widths is not None:
        widths = sized.scale * line.widths[[abs(line.points - at).argmin() for at in places]]
    points = tuple(
        RoutePoint(*rounded((at.real, at.imag), 0.5), None if np.isnan(own) else float(round(own)))
        for at, own in zip(places.tolist(), widths.tolist(), strict=True)
    )
    return Route(sized.width, points, line.closed)


def _is_sparse_and_smooth(line: DrawnLine) -> bool:
    """If so, its points can be the route's own."""
    count = len(line.points)
    is_sparse = count <= MAX_ROUTE_POINTS and line.length / count >= _SHORTEST_MEAN_SPAN
    return line.curved and is_sparse and _turns(line.points, line.closed).max() <= _SHARPEST_TURN


def _turns(points: Points, closed: bool) -> Numbers:
    """Radians at each point. A stage has none at its ends."""
    steps = np.roll(points, -1) - points
    turns = abs(np.angle(steps * np.roll(steps, 1).conj()))
    turns[[0, -1]] *= closed
    return np.asarray(turns)


def _with_round_bends(line: DrawnLine, width: float) -> Points:
    """Its path, with each corner that is too tight for the road worn down. The rest stays."""
    radius = _TIGHTEST_BEND * width
    step = max(radius / _STEPS_A_RADIUS, line.length / _MOST_SAMPLES)
    path = line.path
    for count in range(_MOST_PASSES):
        # Worn points crowd together, so they are spread out again now and then.
        if count % 10 == 0:
            path = _evenly(path, step)
        points = path[: len(path) - line.closed]
        before, after = np.roll(points, 1), np.roll(points, -1)
        spans = (abs(after - points) + abs(points - before)) / 2
        tight = _turns(points, line.closed) > spans / radius
        if not tight.any() or spans.sum() < _MOST_WORN * line.length:
            break
        points = np.where(tight, (before + 2 * points + after) / 4, points)
        path = np.append(points, points[: line.closed])
    return path


def _evenly(path: Points, step: float) -> Points:
    travelled = np.append(0, np.cumsum(abs(np.diff(path))))
    wanted = np.linspace(0, travelled[-1], max(4, round(length_of(path) / step) + 1))
    return np.asarray(np.interp(wanted, travelled, path))


def _few_along(path: Points, closed: bool) -> Points:
    """Close together in its bends, and near enough on its straights for a curve to keep to them."""
    line, coarseness = shapely.LineString(as_pairs(path)), 1.0
    while True:
        simple = line.simplify(_FIRST_TOLERANCE * coarseness, preserve_topology=False)
        corners = corners_of(simple.segmentize(_LONGEST_SPAN * coarseness))
        if len(corners) <= MAX_ROUTE_POINTS:
            return corners[: len(corners) - closed]
        coarseness *= 1.3


def _from_a_clear_start(route: Route, may_bend: bool) -> Route:
    """A drawing often begins at a corner or a crossing. Then the race starts on a straight."""
    line = Centreline(route)
    stations, reach = line.knots[:-1], round(route.width / line.step)
    turns = _turns(line.points, closed=True)
    bends = [turns.take(line.index(at) + np.arange(-reach, reach), mode="wrap") for at in stations]
    bent = np.sum(bends, axis=1)
    wanted = [0] * bool(may_bend or bent[0] <= _CROOKED_START) + bent.round(2).argsort().tolist()
    first = next((n for n in wanted if not line.is_shared(stations[n], spare=1.4)), wanted[0])
    return replace(route, points=route.points[first:] + route.points[:first])
