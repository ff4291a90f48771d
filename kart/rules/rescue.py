"""Rescue: a kart that can't get on is carried back to where it can, for the price of a fall."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from kart.rules import driving, events
from kart.rules.actions import Rescue
from kart.rules.events import Event
from kart.rules.kit import Mishap
from kart.rules.options import Offer, Option
from kart.rules.pending import OwedDiscard
from kart.rules.placing import Spot, back_on_the_road, staying, token_shapes
from kart.rules.safe_spot import put_back
from kart.rules.state import State
from kart.track.geometry.footprint import rectangle
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import KART_LENGTH, KART_WIDTH, Colour
from kart.track.passage.leeway import DOUBTFUL, EASY, TIGHT, Leeway
from kart.track.passage.passage import passage_of
from kart.track.passage.plain_road import PlainRoad, road_of_a_kart
from kart.track.road.free_space import is_free

STUCK_TURNS = 2
"""After so many turns that went nowhere, a rescue is worth suggesting."""

_RUNWAY = KART_LENGTH
"""mm before the kart's nose that are clear, if there is such a spot."""
_WORTH_A_RUNWAY = 300.0
"""mm that the kart is carried further back for the sake of one."""


def offer_rescue(state: State, colour: Colour) -> Offer:
    offer = driving.offer_flick(state, colour)
    return Option() if isinstance(offer, Option) else offer


def rescue(state: State, colour: Colour, action: Rescue) -> Iterator[Event]:
    yield events.Rescued(colour)
    yield from put_back(state, colour, _spot_to_drive_on(state, colour), keeps_heading=False)
    yield events.TurnStopped(colour, Mishap.RESCUE)
    yield events.Queued((OwedDiscard(colour),))


def on_a_plain_road(state: State, road: PlainRoad) -> State:
    """The race as it would stand if that were the only road."""
    for player in state.racing:
        fix = road.place(state.poses[player.colour].at, player.progress)
        state = state.with_player(player.colour, progress=fix.progress)
    return replace(state, course=road.course)


def is_trapped(state: State, colour: Colour) -> bool:
    """In a pen for certain; or, after a turn that went nowhere, where a perfect hand would be."""
    at, player = state.poses[colour].at, state.players[colour]
    if state.course.way.branches:
        road = road_of_a_kart(state.course, at, player.progress, TIGHT)
        return is_trapped(on_a_plain_road(state, road), colour)
    # Only a jump takes a kart into a pen, and asking costs a look at the whole road.
    if not (player.stalled or state.course.ground.slopes):
        return False
    leeway = TIGHT if player.stalled else DOUBTFUL
    return passage_of(state.course, state.poses, leeway).is_a_trap(at, player.progress)


def _spot_to_drive_on(state: State, colour: Colour) -> Spot:
    """The nearest behind the kart with an easy way on, or failing that with any."""
    for poses, leeway in ((state.poses, EASY), (state.poses, TIGHT), ({}, TIGHT)):
        if spot := _best_spot(state, colour, _spots_behind(state, colour, poses, leeway)):
            return spot
    facing_on = replace(state.poses[colour], heading=state.race_direction(colour))
    return back_on_the_road(state, colour, facing_on, state.players[colour].progress)


def _best_spot(state: State, colour: Colour, spots: Iterator[Spot]) -> Spot | None:
    course, others, tokens = state.course, staying(state, colour), token_shapes(state)
    kart, nearest = course.pieces[colour], None
    runway = rectangle(KART_LENGTH + _RUNWAY, KART_WIDTH + 4, x=_RUNWAY / 2)
    with_a_runway = replace(kart, footprint=(runway,))
    for spot in spots:
        if nearest and nearest.progress - spot.progress > _WORTH_A_RUNWAY:
            break
        if nearest is None and is_free(course, others, kart, spot.pose, tokens):
            nearest = spot
        roomy = nearest and spot.margin >= KART_WIDTH / 2 and _has_table_ahead(state, spot.pose)
        if roomy and is_free(course, others, with_a_runway, spot.pose, tokens):
            return spot
    return nearest


def _has_table_ahead(state: State, pose: Pose) -> bool:
    ahead = np.linspace(0, KART_LENGTH / 2 + _RUNWAY, 8).tolist()
    return all(state.course.ground.holds(pose.to_table((mm, 0))) for mm in ahead)


def _spots_behind(
    state: State, colour: Colour, poses: Mapping[str, Pose], leeway: Leeway
) -> Iterator[Spot]:
    course, at, progress = state.course, state.poses[colour].at, state.players[colour].progress
    road = road_of_a_kart(course, at, progress, leeway)
    start = road.place(at, progress).progress if road.taken else progress
    for pose, plain in passage_of(road.course, poses, leeway).places_behind(at, start):
        if (real := road.real_progress(pose.at, plain)) <= progress:
            margin = course.way.locate(pose.at, real).margin
            yield Spot(pose, real, min(margin, course.ground.distance_to_edge(pose.at)))
