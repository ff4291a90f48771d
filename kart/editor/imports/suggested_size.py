"""The size that is offered for a drawn line: the least at which it makes a sound track."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.imports import lanes
from kart.editor.imports.drawings import Drawing, DrawnLine, as_pairs
from kart.editor.imports.drawn_routes import (
    BARE,
    SMALLEST,
    VERGES,
    SizedLine,
    imported,
    placed,
    route_of,
)
from kart.language import _
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.model.faults import Fault, TrackError
from kart.track.model.track import Route
from kart.track.road.centreline import Centreline
from kart.track.road.course import course_of

_USUAL_LAPS = (1500.0, 40_000.0)
"""mm. A drawing whose length is between these is taken to be in millimetres."""
_GROWTH = 1.15
_MOST_CHECKS = 6
"""Sizes whose tracks are checked in full, which takes a while."""
_MOST_NARROWED = 0.2
"""Of the route's length."""
_LEAST_INFIELD = 0.2
"""Of what a loop encloses, the share that the road must leave bare."""
_MOST_STRAY = 0.5
"""Road widths from the drawn line to the route, beyond which a bend has been cut off."""
_MOST_CUT = 0.1
"""Of the drawing's size. A spike is cut off at every scale, so that much is allowed if need be."""
_MOST_RESCALINGS = 12
_LENGTH_AIMED_AT, _LENGTH_ALLOWED = 0.0005, 0.01
"""Shares of a length that was asked for, by which the route's may differ."""


def suggested_for(line: DrawnLine) -> SizedLine:
    """If no size gives a track with no finding, the one that was tried first."""
    first = SizedLine(line, _natural_scale(line))
    starts = [first, replace(first, line=replace(line, widths=None))]
    for start in starts[: 1 + (line.widths is not None)]:
        for sized in itertools.islice(_likely_sizes(start), _MOST_CHECKS):
            if not findings_of(sized):
                return sized
    return first


def of_length(sized: SizedLine, lap: float) -> SizedLine:
    """Scaled so that the route is so many mm long, once its corners are rounded. Raises Refused."""
    sized = replace(sized, scale=lap / sized.line.length)
    misses = {}
    for _pass in range(_MOST_RESCALINGS):
        misses[sized] = miss = 1 - Centreline(route_of(sized)).finish / lap
        if abs(miss) < _LENGTH_AIMED_AT:
            break
        sized = replace(sized, scale=sized.scale + miss * lap / sized.line.length)
    nearest = min(misses, key=lambda each: abs(misses[each]))
    if abs(misses[nearest]) > _LENGTH_ALLOWED:
        raise Refused(_("Its bends are too tight for a road of that length. Make it longer."))
    return nearest


def findings_of(sized: SizedLine) -> list[Fault]:
    """What `kart check` would say of the track that it makes on a bare table."""
    try:
        made = drafts.tidied(imported(sized)[0])
    except TrackError as error:
        return list(error.faults)
    except Refused as cause:
        return [Fault("", str(cause))]
    return errors_of(made) or warnings_of(course_of(made))


def remarks_on(drawing: Drawing, sized: SizedLine) -> Iterator[str]:
    """On what the file holds, and the track won't."""
    if sized.line.widths is None and any(line.widths is not None for line in drawing.lines):
        yield _("Its widths are left out, as they make no sound road at any size.")
    if drawing.left_out:
        yield _("Columns that are not read: {names}.").format(names=", ".join(drawing.left_out[:5]))


def _natural_scale(line: DrawnLine) -> float:
    """1 if it seems to be in mm, or else that at which the road fills the table."""
    usual = _USUAL_LAPS[0] <= line.length <= _USUAL_LAPS[1] and max(line.size) >= SMALLEST
    if usual and SizedLine(line, 1).largest_scale >= 1:
        return 1.0
    left, top, right, bottom = shapely.MultiPoint(BARE.table.outline).bounds
    room = (side - BARE.route.width - VERGES for side in (right - left, bottom - top))
    return _short(min(mm / max(1e-9, side) for mm, side in zip(room, line.size, strict=True)))


def _likely_sizes(least: SizedLine) -> Iterator[SizedLine]:
    """Those with room for the road, from the least up; first where it keeps to the whole line."""
    steps = math.ceil(math.log(max(1, least.largest_scale / least.scale), _GROWTH))
    scales = [least.scale * _GROWTH**step for step in range(steps)] + [least.largest_scale]
    cut_short, cramped = [], []
    for sized in (replace(least, scale=_short(scale)) for scale in scales):
        try:
            route = route_of(sized)
        except Refused:
            continue
        stray = _stray(route, sized)
        if stray > max(_MOST_STRAY * sized.width, _MOST_CUT * max(sized.line.size) * sized.scale):
            continue
        if not _has_room(route, sized):
            cramped.append(sized)
        elif stray > _MOST_STRAY * sized.width:
            cut_short.append(sized)
        else:
            yield sized
    yield from cut_short
    yield from cramped[-1:]


def _short(scale: float) -> float:
    """Rounded down to three figures."""
    unit = 10 ** (math.floor(math.log10(scale)) - 2)
    return float(f"{math.floor(scale / unit + 1e-6) * unit:.3g}")


def _has_room(route: Route, sized: SizedLine) -> bool:
    """Its lanes lie apart, but for a few narrow places, and a loop has an infield."""
    _stations, room = lanes.room_along(route)
    widths = [point.width or route.width for point in route.points]
    usual = float(np.median(widths)) if sized.line.widths is not None else route.width
    if room.min() < min(lanes.NARROWEST, *widths) or np.mean(room < usual) > _MOST_NARROWED:
        return False
    middle = Centreline(route).path.simplify(1)
    enclosed = shapely.get_parts(shapely.polygonize([shapely.union_all([middle])]))
    infield = shapely.area(shapely.buffer(enclosed, -usual / 2)).sum()
    return not route.closed or bool(infield > _LEAST_INFIELD * shapely.area(enclosed).sum())


def _stray(route: Route, sized: SizedLine) -> float:
    """mm from the route to the farthest place on the drawn line."""
    drawn = shapely.LineString(as_pairs(placed(sized).path)).simplify(1)
    corners = shapely.points(shapely.get_coordinates(drawn))
    return float(shapely.distance(Centreline(route).path.simplify(1), corners).max())
