"""Where a ramp must stand when the race goes the other way."""

from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.course import Course
from kart.track.layouts import rounded
from kart.track.model import Ramp
from kart.track.pieces import IMMOVABLE, KART_LENGTH
from kart.track.pose import ahead, normal_heading
from kart.track.slope import Slope


def for_the_other_way(course: Course, ramp: Ramp) -> Ramp | None:
    """Turned round, and as far beyond what it jumps as it was before it. None if it can't fit."""
    turned, slope = replace(ramp, angle=normal_heading(ramp.angle + 180)), Slope(ramp)
    road = _open_road(course, slope)
    flown = np.arange(0, slope.longest_flight() + 1)
    flight = shapely.points([slope.foot.to_table((slope.length + mm, 0)) for mm in flown.tolist()])
    # What lies beyond the last place to land, such as the outside of a bend, is not jumped.
    free = shapely.intersects(road, flight)
    jumped = flown[~free & (flown < flown[free].max(initial=0))]
    if not len(jumped):
        return turned
    shift = slope.length + float(jumped[0] + jumped[-1])
    moved = replace(turned, at=rounded(ahead(ramp.at, ramp.angle, shift)))
    foot = Slope(moved).foot
    run_up = shapely.LineString([foot.to_table((-KART_LENGTH, 0)), moved.at])
    return moved if road.covers(run_up) else None


def _open_road(course: Course, slope: Slope) -> BaseGeometry:
    """Without the holes, and the things that no kart can shift, within reach of the ramp."""
    reach = 3 * slope.length + 2 * slope.longest_flight() + KART_LENGTH
    near = (course.fixtures[index] for index in course.fixtures_near(slope.foot.at, reach))
    solids = [fixture.shape.area for fixture in near if not fixture.slope]
    for name, pose in course.layout.items():
        if (piece := course.pieces[name]).mass > IMMOVABLE:
            solids += [shape.area for shape in piece.shapes_at(pose)]
    return course.road.intersection(course.ground.table).difference(shapely.union_all(solids))
