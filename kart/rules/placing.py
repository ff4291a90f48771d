"""Setting a kart down by hand: on a free spot of its own stretch, and no further along."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from kart.rules.state import State
from kart.track.pieces import KART_WIDTH, Colour
from kart.track.pose import Pose
from kart.track.room import free_spots

_ROUNDING = 1e-6
"""mm of progress that don't count as further along."""
_WELL_INSIDE = KART_WIDTH / 2
"""mm from a kart's centre to the road's edge, for the whole kart to be on the road."""
_WORTH_A_DETOUR = 2 * KART_WIDTH
"""mm that a kart is carried further in order to stand well inside the road."""


class Spot(NamedTuple):
    pose: Pose
    progress: float
    margin: float
    """mm to the nearest edge of the road or the table."""


def room_to_turn(state: State, colour: Colour, heading: float) -> Spot | None:
    """Where the kart stands when it is turned to that heading; None if there is no room."""
    turned = replace(state.poses[colour], heading=heading)
    progress = state.players[colour].progress
    others = state.poses.delete(colour)
    if not any(state.course.in_the_way(others, state.course.pieces[colour], turned)):
        return Spot(turned, progress, 0.0)
    return next(_spots(state, others, colour, turned, progress), None)


def back_on_the_road(state: State, others: Mapping[str, Pose], colour: Colour, exit: Pose) -> Spot:
    """The nearest free spot to where the kart left; further back if that stretch is full."""
    route = state.course.centreline
    progress = station = state.players[colour].progress
    near = exit
    while station > progress - route.length:
        if spot := _roomy(_spots(state, others, colour, near, station), near):
            return spot
        station -= route.width(station)
        near = replace(route.pose(station), heading=exit.heading)
    return Spot(exit, progress, 0.0)


def _roomy(spots: Iterator[Spot], near: Pose) -> Spot | None:
    """The first spot with the whole kart on the road. On a narrow ledge, the one most nearly so.

    A kart balanced on the very edge would be off again with its next flick.
    """
    best = next(spots, None)
    if best is None:
        return None
    furthest = math.dist(near.at, best.pose.at) + _WORTH_A_DETOUR
    for spot in spots:
        if best.margin >= _WELL_INSIDE or math.dist(near.at, spot.pose.at) > furthest:
            break
        best = max(best, spot, key=lambda candidate: candidate.margin)
    return best


def _spots(
    state: State, others: Mapping[str, Pose], colour: Colour, near: Pose, progress: float
) -> Iterator[Spot]:
    """Free spots, nearest first, on the stretch at `progress` and across no wall."""
    course, route = state.course, state.course.centreline
    within = progress - route.stretch(progress)[0]
    furthest = max(progress, route.locate(near.at, progress).station) + _ROUNDING
    for pose in free_spots(course, others, course.pieces[colour], near, within):
        station, margin = route.locate(pose.at, progress)
        if margin > 0 and station <= furthest and not course.crosses_a_fixture(near.at, pose.at):
            margin = min(margin, course.ground.distance_to_edge(pose.at))
            yield Spot(pose, min(station, progress), margin)
