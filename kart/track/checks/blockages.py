"""What closes the road, or nearly: which thing is to blame, and what to do about it."""

from collections.abc import Iterator, Mapping

import shapely

from kart.language import _, later
from kart.track.geometry.pose import Point
from kart.track.model.faults import Fault, fault_at
from kart.track.model.ground import area_of
from kart.track.model.pieces import KART_LENGTH, place_of_piece
from kart.track.model.slope import Slope
from kart.track.passage.leeway import DOUBTFUL, EASY, Leeway
from kart.track.passage.passage import passage_of
from kart.track.passage.plain_road import open_road
from kart.track.road.course import Course

_ALIKE = 3.0
"""mm. Of things that are as near as this, the first in the file is blamed."""
_SEALED = {
    "walls": later("this wall closes the road at {where}; shorten it or move it, to leave a gap"),
    "props": later("this prop closes the road at {where}, and no kart can shift it; move it aside"),
    "ramps": later("this ramp closes the road at {where}; turn it to face the race, or move it"),
    "route.chalk": later("this chalk closes the road at {where}; shorten it, to leave a gap"),
    "table.holes": later(
        "this hole cuts the road at {where}, and no flick can jump it; "
        "leave a ledge, or put a ramp just before it"
    ),
    "table.outline": later("the road runs off the table at {where}; move it, or enlarge the table"),
    "out of reach": later(
        "this closes the road at {where}, and no jump from {ramp} clears it; "
        "lower it, leave a gap, or move the ramp"
    ),
}
_GAP_WANTED = later("the way past this at {where} is tight; leave a gap of 50 mm or more")
_LEDGE_WANTED = later("the ledge at {where} is very narrow; leave 25 mm of road or more")
_NEARLY_SEALED = {
    "walls": _GAP_WANTED,
    "props": later("this prop bars the way at {where}, or nearly; leave a gap of 50 mm or more"),
    "ramps": _GAP_WANTED,
    "route.chalk": _GAP_WANTED,
    "table.holes": _LEDGE_WANTED,
    "table.outline": _LEDGE_WANTED,
    "out of reach": later(
        "the jump from {ramp} over this at {where} is very hard; "
        "make the ramp wider, move it, or leave a way round"
    ),
}


def sealed_road(course: Course) -> Iterator[Fault]:
    """Jumps from one ramp onto the next aren't worked out, so they get the benefit of the doubt."""
    slopes = course.ground.slopes
    for fault in _blockage(course, DOUBTFUL, _SEALED):
        near = [slope for slope in slopes if fault.at and _aims_at(slope, fault.at)]
        if not any(_are_in_a_row(one, other) for one in near for other in slopes):
            yield fault


def nearly_sealed_road(course: Course) -> Iterator[Fault]:
    """Where a beginner could be stuck for good. A road that is sealed outright is an error."""
    for fault in _blockage(course, EASY, _NEARLY_SEALED):
        if not any(sealed_road(course)):
            yield fault


def sealed_branches(course: Course) -> Iterator[Fault]:
    if not course.way.branches or any(sealed_road(course)):
        return
    road = open_road(course, DOUBTFUL)
    for index in range(len(course.way.branches)):
        if dead_end := passage_of(road.also(index).course, course.layout, DOUBTFUL).dead_end:
            cause = _("no kart can get through this branch at {where}; clear it, or widen it")
            yield fault_at(dead_end[0], f"route.branches[{index}]", cause)


def _blockage(course: Course, leeway: Leeway, causes: Mapping[str, str]) -> Iterator[Fault]:
    course = open_road(course, leeway).course
    passage = passage_of(course, course.layout, leeway)
    if passage.dead_end is None:
        return
    (end, progress), table = passage.dead_end, course.track.table
    suspects = [(place_of_piece(course.track, o.name), o.shape.area) for o in passage.obstacles]
    suspects += [(f"table.holes[{i}]", area_of(hole)) for i, hole in enumerate(table.holes)]
    suspects.append(("table.outline", shapely.LinearRing(table.outline)))
    areas, middle = [area for _place, area in suspects], course.centreline.pose(progress).at
    distances = shapely.distance(areas, shapely.points([[end], [middle]])).sum(axis=0)
    place, area = suspects[(distances < distances.min() + _ALIKE).argmax()]
    x, y = shapely.shortest_line(area, shapely.Point(middle)).coords[0]
    kind, slopes = place.partition("[")[0], enumerate(course.ground.slopes)
    ramp = next((f"ramps[{i}]" for i, slope in slopes if _aims_at(slope, (x, y))), None)
    if ramp and kind != "ramps" and not (leeway is DOUBTFUL and kind.startswith("table")):
        kind = "out of reach"
    yield fault_at((x, y), place, _(causes[kind]), ramp=ramp)


def _aims_at(slope: Slope, point: Point) -> bool:
    ahead = 0 < slope.along(point) < slope.length + slope.longest_flight() + KART_LENGTH
    return ahead and abs(slope.across(point)) < slope.width / 2 + 2 * KART_LENGTH


def _are_in_a_row(one: Slope, other: Slope) -> bool:
    return one is not other and (_aims_at(one, other.foot.at) or _aims_at(other, one.foot.at))
