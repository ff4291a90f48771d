"""Setting a kart down by hand: on a free spot of its own stretch, and no further along."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kart.rules.pending import Exit, Fall, Perch
from kart.rules.state import State
from kart.track.footprint import Shape
from kart.track.pieces import KART_WIDTH, Colour, token_shape
from kart.track.pose import Pose
from kart.track.room import free_spots, is_free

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


def staying(state: State, lifted: str) -> Mapping[str, Pose]:
    """The other pieces, but for those that are about to be picked up too."""
    leaving = {lifted, *(due.piece for due in state.queue if isinstance(due, Exit | Fall | Perch))}
    return {piece: pose for piece, pose in state.poses.items() if piece not in leaving}


def token_shapes(state: State) -> list[Shape]:
    return [token_shape(token.at) for token in state.tokens]


def room_to_turn(state: State, colour: Colour, heading: float) -> Spot | None:
    """Where the kart stands when it is turned to that heading; None if there is no room."""
    turned = replace(state.poses[colour], heading=heading)
    progress = state.players[colour].progress
    kart = state.course.pieces[colour]
    [before] = kart.shapes_at(state.poses[colour])
    new_tokens = [token for token in token_shapes(state) if before.gap(token) > 0]
    if is_free(state.course, staying(state, colour), kart, turned, new_tokens):
        return Spot(turned, progress, 0.0)
    return next(_spots(state, colour, turned, progress, new_tokens), None)


def back_on_the_road(state: State, colour: Colour, exit: Pose, progress: float) -> Spot:
    """The nearest free spot to where the kart left; further back if that stretch is full."""
    for near, station in state.course.way.places_to_put_back(exit, progress):
        if spot := _roomy(_spots(state, colour, near, station, token_shapes(state)), near):
            return spot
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
    state: State, colour: Colour, near: Pose, progress: float, avoid: Sequence[Shape]
) -> Iterator[Spot]:
    """Free spots, nearest first, on the stretch at `progress` and across no wall."""
    course, way = state.course, state.course.way
    within = way.reach(progress)
    furthest = max(progress, way.locate(near.at, progress).station) + _ROUNDING
    for pose in free_spots(
        course, staying(state, colour), course.pieces[colour], near, within, avoid
    ):
        station, margin = way.locate(pose.at, progress)
        if margin > 0 and station <= furthest and not course.crosses_a_fixture(near.at, pose.at):
            margin = min(margin, course.ground.distance_to_edge(pose.at))
            yield Spot(pose, min(station, progress), margin)
