"""Setting a kart down by hand: on a free spot of its own stretch, and no further along."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kart.rules.pending import Exit, Fall, Perch
from kart.rules.state import State
from kart.track.geometry.arrays import Numbers, Points
from kart.track.geometry.footprint import Shape
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import KART_WIDTH, Colour, token_shape
from kart.track.road.free_space import free_places, is_free

_ROUNDING = 1e-6
"""mm of progress that don't count as further along."""
WELL_INSIDE = KART_WIDTH / 2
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


def has_room(state: State, colour: Colour, pose: Pose) -> bool:
    """Whether the kart could be set down there, clear of pieces and tokens."""
    kart = state.course.pieces[colour]
    return is_free(state.course, staying(state, colour), kart, pose, token_shapes(state))


def room_to_turn(state: State, colour: Colour, heading: float) -> Spot | None:
    """Where the kart stands when it is turned to that heading; None if there is no room."""
    turned = replace(state.poses[colour], heading=heading)
    progress = state.players[colour].progress
    kart = state.course.pieces[colour]
    [before] = kart.shapes_at(state.poses[colour])
    near = (token_shape(t.at) for t in state.tokens if math.dist(t.at, turned.at) < 2 * kart.reach)
    untouched = [token for token in near if before.gap(token) > 0]
    if is_free(state.course, staying(state, colour), kart, turned, untouched):
        return Spot(turned, progress, 0.0)
    new_tokens = [token for token in token_shapes(state) if before.gap(token) > 0]
    search = _Search(state, colour, turned, progress, new_tokens)
    return next(filter(None, map(search.first_of, search.places())), None)


def back_on_the_road(state: State, colour: Colour, exit: Pose, progress: float) -> Spot:
    """The nearest free spot to where the kart left; further back if that stretch is full."""
    for near, there in state.course.way.places_to_put_back(exit, progress):
        if spot := _roomy(_Search(state, colour, near, there, token_shapes(state))):
            return spot
    return Spot(exit, progress, 0.0)


class _Search:
    """For a free spot near a pose, on the stretch at `progress` and across no wall."""

    def __init__(
        self, state: State, colour: Colour, near: Pose, progress: float, avoid: Sequence[Shape]
    ) -> None:
        self._course, self._near, self._progress = state.course, near, progress
        self._room = staying(state, colour), state.course.pieces[colour]
        self._avoid = avoid
        self._furthest = max(progress, state.course.way.locate(near.at, progress).progress)

    def places(self) -> Iterator[Points]:
        """Those that are free, nearest first."""
        within = self._course.way.reach(self._progress)
        return free_places(self._course, *self._room, self._near, within, self._avoid)

    def distances(self, points: Points) -> Numbers:
        return np.abs(points - complex(*self._near.at))

    def margins(self, points: Points) -> Numbers:
        """At most."""
        margins = self._course.way.margins(points, self._progress)
        some = margins > 0
        margins[some] = np.minimum(
            margins[some], self._course.ground.distances_to_edge(points[some])
        )
        return margins

    def first_of(self, points: Points) -> Spot | None:
        course, near = self._course, self._near
        for point in points.tolist():
            at = point.real, point.imag
            progress, margin = course.way.locate(at, self._progress)
            fits = margin > 0 and progress <= self._furthest + _ROUNDING
            if fits and not course.crosses_a_fixture(near.at, at):
                margin = min(margin, course.ground.distance_to_edge(at))
                return Spot(Pose(*at, near.heading), min(progress, self._progress), margin)
        return None


def _roomy(search: _Search) -> Spot | None:
    """The first spot with the whole kart on the road. On a narrow ledge, the one most nearly so.

    A kart balanced on the very edge would be off again with its next flick.
    """
    furthest, tried = math.inf, []
    for points in search.places():
        margins, distances = search.margins(points), search.distances(points)
        if math.isinf(furthest) and (first := search.first_of(points[margins > 0])):
            nearest = search.distances(np.array([complex(*first.pose.at)]))
            furthest = float(nearest[0]) + _WORTH_A_DETOUR
        within = (margins > 0) & (distances <= furthest + _ROUNDING)
        if spot := search.first_of(points[within & (margins >= WELL_INSIDE)]):
            return spot
        tried.append((points[within], margins[within]))
        if distances[-1] > furthest:
            break
    if math.isinf(furthest):
        return None
    points, margins = map(np.concatenate, zip(*tried, strict=True))
    return search.first_of(points[np.argsort(-margins, kind="stable")])
