"""A test drive, from the grid or from any place on the road."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kart.editor.edits.edits import Refused
from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
from kart.language import _
from kart.match.match import Match
from kart.rules import events
from kart.rules.game import KART
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import Course, course_of

_DRIVER = Colour.BLUE
_ANYONE = Seat(_DRIVER, HUMAN)


def trial_run(track: Track, start: Point | None = None, driver: Seat = _ANYONE) -> Host:
    """One lap of a time trial, which is not recorded. It counts only from the grid.

    Raises Refused.
    """
    plan = Plan(
        track, (replace(driver, colour=_DRIVER),), 1, take_back=False, hints=False, time_trial=True
    )
    if start is None:
        return Host(plan)
    pose, progress = _place_near(course_of(track), start)
    usual = plan.start()
    moved = events.PutBack(_DRIVER, pose), events.Progressed(((_DRIVER, progress),), (_DRIVER,))
    return Host(plan, Match(KART, usual.bare, (*usual.opening, *moved)), aided=True)


def _place_near(course: Course, point: Point) -> tuple[Pose, float]:
    """That very place if a kart fits there, or else the middle of the road beside it."""
    way, kart = course.way, course.pieces[_DRIVER]
    middle, near = min(_middles(course, point), key=lambda each: math.dist(each[0].at, point))
    if way.locate(point, near).margin > 0:
        for pose in (Pose(*point, middle.heading), middle):
            progress, margin = way.locate(pose.at, near)
            is_free = not any(course.in_the_way(course.layout, kart, pose))
            if is_free and margin > 0 and progress < way.lap:
                return pose, progress
    raise Refused(_("Click on a clear part of the road."))


def _middles(course: Course, point: Point) -> Iterator[tuple[Pose, float]]:
    """Of the route and of each branch, with their progress."""
    progress = course.way.nearest(point)
    yield course.way.middle(progress), progress
    for branch in course.way.branches:
        station = branch.line.clamped(branch.station_of(point))
        yield branch.line.pose(station), branch.progress_at(station)
