"""A kart that is set down by hand can drive on: a gentle flick straight ahead has a clear run.

Otherwise it would fall again at the same hole or crossing, or stand with its nose against a pot.
"""

import itertools
import math
from collections.abc import Iterator
from enum import IntEnum

import numpy as np
import shapely
from immutabledict import immutabledict

from kart.rules.actions import Flick
from kart.rules.consequences import ends_badly
from kart.rules.driving import slide_of
from kart.rules.events import Event, PutBack
from kart.rules.placing import WELL_INSIDE, Spot, has_room, staying
from kart.rules.progress import move_on
from kart.rules.state import State, changed
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import IMMOVABLE, Colour

GENTLE_FLICK = Flick(0.1)
_FURTHEST_BACK, _FURTHEST_BACK_AT_NO_COST = 400.0, 40.0
"""mm along the road. A gentle flick goes 300 mm on ice."""
_SPACING = 20.0
_ACROSS = 120.0
"""mm to either side of the road's middle that are tried, or as far as the kart stands."""


class _Outlook(IntEnum):
    """What the gentle flick would do."""

    MISHAP, BLOCKED, CLEAR = range(3)


def put_back(state: State, colour: Colour, near: Spot, keeps_heading: bool) -> Iterator[Event]:
    pose, progress, _ = _safe_spot_near(state, colour, near, keeps_heading)
    yield PutBack(colour, pose)
    yield from move_on(state, {colour: (pose.at, progress)})


def _safe_spot_near(state: State, colour: Colour, spot: Spot, keeps_heading: bool) -> Spot:
    """The nearest with a clear run, no further along; failing that, the nearest that is safe.

    A kart that keeps its heading is not at fault. It is moved as little as safety allows.
    """
    enough = _Outlook.BLOCKED if keeps_heading else _Outlook.CLEAR
    best, its_outlook = spot, _Outlook.MISHAP
    for tried in itertools.chain([spot], _spots_near(state, colour, spot, keeps_heading)):
        if (outlook := _outlook_from(state, colour, tried)) >= enough:
            return tried
        if outlook > its_outlook:
            best, its_outlook = tried, outlook
    return best


def _outlook_from(state: State, colour: Colour, spot: Spot) -> _Outlook:
    poses = immutabledict({**staying(state, colour), colour: spot.pose})
    there = changed(state, poses=poses).with_player(colour, progress=spot.progress)
    slide, pieces = slide_of(there, colour, GENTLE_FLICK), state.course.pieces
    if ends_badly(there, colour, slide):
        return _Outlook.MISHAP
    masses = (pieces[hit].mass if hit in pieces else math.inf for hit in slide.hit_by(colour))
    return _Outlook.BLOCKED if max(masses, default=0) > IMMOVABLE else _Outlook.CLEAR


def _spots_near(state: State, colour: Colour, spot: Spot, keeps_heading: bool) -> Iterator[Spot]:
    """Those that are free, nearest first."""
    course = state.course
    back = _FURTHEST_BACK_AT_NO_COST if keeps_heading else _FURTHEST_BACK
    for at, near in sorted(_places(state, spot, back), key=lambda p: math.dist(p[0], spot.pose.at)):
        progress, margin = course.way.locate(at, near)
        if margin > 0 and progress <= spot.progress and _is_reached(state, spot, at, progress):
            heading = (spot.pose if keeps_heading else course.way.onwards(at, progress)).heading
            if has_room(state, colour, Pose(*at, heading)):
                yield Spot(Pose(*at, heading), progress, margin)


def _places(state: State, spot: Spot, back: float) -> Iterator[tuple[Point, float]]:
    """In rows across the kart's own branch, well inside the road, each with its row's progress."""
    way, at = state.course.way, spot.pose.at
    middles = [way.onwards(at, spot.progress, -mm) for mm in np.arange(0, back + 1, _SPACING)]
    widest = max(_ACROSS, math.dist(middles[0].at, at)) // _SPACING
    offsets = _SPACING * np.arange(-widest, widest + 1)
    progress = spot.progress
    for middle in middles:
        progress = way.locate(middle.at, progress).progress
        row = complex(*middle.at) + offsets * 1j * np.exp(1j * math.radians(middle.heading))
        margins = np.minimum(way.margins(row, progress), state.course.ground.distances_to_edge(row))
        roomy = row[margins >= min(WELL_INSIDE, spot.margin)]
        yield from (((place.real, place.imag), progress) for place in roomy.tolist())


def _is_reached(state: State, spot: Spot, at: Point, progress: float) -> bool:
    """Over no wall or hole, and onto no other branch."""
    course, start = state.course, spot.pose.at
    return (
        course.way.branch_at(at, progress) in (None, course.way.branch_at(start, spot.progress))
        and course.ground.table.covers(shapely.LineString([start, at]))
        and not course.crosses_a_fixture(start, at)
    )
