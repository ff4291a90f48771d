"""Flicking and steering, in all their forms."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from immutabledict import immutabledict

from kart.match.refusal import IllegalAction, Refusal
from kart.physics.slide import Slide
from kart.physics.world import simulate
from kart.rules import events
from kart.rules.actions import DoubleBoost, Flick, FourWheels, Steer
from kart.rules.consequences import after_slide
from kart.rules.events import Event
from kart.rules.kit import Mishap
from kart.rules.options import ANY_HEADING, Offer, Option
from kart.rules.placing import room_to_turn
from kart.rules.progress import move_on
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.rules.turns import cannot_pay, out_of_turn
from kart.track.model.pieces import Colour

CONE = 30.0
"""Degrees either side of the heading within which a kart can be flicked."""

FLICK = Option(1, immutabledict(power=(0.0, 1.0), angle=(-CONE, CONE), spin=(-1.0, 1.0)))
STEER = Option(1, ANY_HEADING)


def offer_flick(state: State, colour: Colour) -> Offer:
    """The second of a Double Boost is free."""
    free = state.turn is not None and state.turn.free_flick
    return offer_to_flick(state, colour, replace(FLICK, cost=0) if free else FLICK)


def offer_to_flick(state: State, colour: Colour, option: Option = FLICK) -> Offer:
    if refusal := cannot_pay(state, colour, option.cost) or _on_its_roof(state, colour):
        return refusal
    return because(Why.PUNCTURED, colour=colour) if state.players[colour].punctured else option


def _on_its_roof(state: State, colour: Colour) -> Refusal | None:
    return because(Why.UPSIDE_DOWN, colour=colour) if state.players[colour].upside_down else None


_last_slide = lru_cache(maxsize=1)(simulate)
"""A flick that has just been previewed is not worked out again."""


def slide_of(state: State, colour: Colour, action: Flick) -> Slide:
    """The one way from a flick to its slide, for the race and for previews alike."""
    angle = action.angle + action.straight_on
    tokens = tuple(token.at for token in state.tokens)
    return _last_slide(state.course, state.poses, colour, action.power, angle, action.spin, tokens)


def flick(state: State, colour: Colour, action: Flick) -> Iterator[Event]:
    slide = slide_of(state, colour, action)
    if isinstance(action, DoubleBoost):
        yield events.Boosted()
    yield events.Flicked(colour, action, slide)
    if state.settings.collision_penalty:
        lost = min(len(slide.hit_by(colour)), state.players[colour].points)
        if lost:
            yield events.PointsLost(colour, lost)
    yield from after_slide(state, colour, slide)


def offer_steer(state: State, colour: Colour) -> Offer:
    return cannot_pay(state, colour, STEER.cost) or _on_its_roof(state, colour) or STEER


def offer_piloting(state: State, colour: Colour) -> Offer:
    """Right after a flick, even one that ended in oil; but not after a fall."""
    if refusal := out_of_turn(state, colour) or _on_its_roof(state, colour):
        return refusal
    if not (state.turn and state.turn.just_flicked):
        return because(Why.NOT_AFTER_FLICK)
    if state.turn.stopped is Mishap.OFF_TRACK:
        return because(Why.TURN_STOPPED, colour=colour, mishap=state.turn.stopped)
    return replace(STEER, cost=0)


def offer_four_wheels(state: State, colour: Colour) -> Offer:
    if refusal := out_of_turn(state, colour):
        return refusal
    if not state.players[colour].upside_down:
        return because(Why.NOT_UPSIDE_DOWN, colour=colour)
    cost = state.settings.house.cost_of_four_wheels
    return cannot_pay(state, colour, cost) or Option(cost, ANY_HEADING)


def steer(state: State, colour: Colour, action: Steer) -> Iterator[Event]:
    """It pushes nothing: where the turned kart would overlap something, the kart gives way."""
    spot = room_to_turn(state, colour, action.heading)
    if spot is None:
        raise IllegalAction(because(Why.NO_ROOM))
    yield (events.Righted if isinstance(action, FourWheels) else events.Steered)(colour, spot.pose)
    # Giving way on the grid is not leaving it.
    if state.players[colour].moved:
        yield from move_on(state, {colour: (spot.pose.at, spot.progress)})
