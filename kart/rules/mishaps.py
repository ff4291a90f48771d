"""Mishaps: putting back what left the track or came down on something, and the penalty."""

from collections.abc import Iterator
from dataclasses import replace

from kart.rules import events
from kart.rules.actions import DiscardCard
from kart.rules.events import Event
from kart.rules.kit import Mishap
from kart.rules.options import Offer, choice_of
from kart.rules.pending import Exit, Fall, OwedDiscard, Perch
from kart.rules.placing import back_on_the_road, has_room, staying
from kart.rules.refusals import Why, because
from kart.rules.safe_spot import put_back
from kart.rules.state import State
from kart.rules.turns import not_asked
from kart.track.geometry.pose import Pose, ahead
from kart.track.model.pieces import Colour, Kind
from kart.track.road.free_space import spot_on_the_table

_STEP_BACK = 2.0
"""mm at a time, in looking for room short of something."""


def put_kart_back(state: State, exit: Exit) -> Iterator[Event]:
    """The flicked kart faces the way of the race, and its turn stops. A pushed one is let off."""
    colour, course = exit.piece, state.course
    pushed = colour != state.active
    onwards = course.way.onwards(exit.back_to, state.players[colour].progress)
    heading = state.poses[colour].heading if pushed else onwards.heading
    near = Pose(*exit.back_to, heading)
    spot = back_on_the_road(state, colour, near, state.players[colour].progress)
    aligned = replace(spot.pose, heading=course.way.onwards(spot.pose.at, spot.progress).heading)
    if not pushed and has_room(state, colour, aligned):
        spot = spot._replace(pose=aligned)
    yield events.LeftTrack(colour, exit.at, exit.fell, pushed)
    yield from put_back(state, colour, spot, keeps_heading=pushed)
    if not pushed:
        yield events.TurnStopped(colour, Mishap.OFF_TRACK)


def set_down_short(state: State, perch: Perch) -> Iterator[Event]:
    """Back along its flight until it is clear, and from there to the nearest free spot."""
    colour, course = perch.piece, state.course
    near, progress = state.poses[colour], state.players[colour].progress
    others = staying(state, colour)
    while any(course.in_the_way(others, course.pieces[colour], near)):
        near = Pose(*ahead(near.at, perch.direction, -_STEP_BACK), near.heading)
        progress = course.way.locate(near.at, progress).progress
    spot = back_on_the_road(state, colour, near, progress)
    yield events.CameDownOn(colour, perch.onto)
    yield from put_back(state, colour, spot, keeps_heading=True)


def settle_fall(state: State, fall: Fall) -> Iterator[Event]:
    """A block is put back at the edge. A prop is gone."""
    piece = state.course.pieces[fall.piece]
    if piece.kind is Kind.BLOCK:
        others = staying(state, fall.piece)
        pose = spot_on_the_table(state.course, others, piece, state.poses[fall.piece])
        yield events.PutBack(fall.piece, pose)
    else:
        yield events.Removed(fall.piece)


def offer_discard(state: State, colour: Colour) -> Offer:
    if state.settings.house.soft_hits or not_asked(state, colour, OwedDiscard):
        return because(Why.NOT_ASKED, colour=colour)
    if not state.players[colour].cards:
        return because(Why.NO_CARDS, colour=colour)
    return choice_of(card=state.players[colour].cards)


def discard_card(state: State, colour: Colour, action: DiscardCard) -> Iterator[Event]:
    yield events.CardDiscarded(colour, action.card)
