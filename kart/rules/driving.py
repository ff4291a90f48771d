"""Flick and Steer."""

from collections.abc import Iterator

from immutabledict import immutabledict

from kart.match.refusal import IllegalAction
from kart.physics.slide import Slide
from kart.physics.world import simulate
from kart.rules import events, mishaps
from kart.rules.actions import Flick, Steer
from kart.rules.events import Event
from kart.rules.options import ANY_HEADING, Offer, Option
from kart.rules.placing import room_to_turn
from kart.rules.progress import move_on
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.rules.turns import in_own_turn
from kart.track.pieces import Colour

CONE = 30.0
"""Degrees either side of the heading within which a kart can be flicked."""

FLICK = Option(1, immutabledict(power=(0.0, 1.0), angle=(-CONE, CONE), spin=(-1.0, 1.0)))
STEER = Option(1, ANY_HEADING)


def offer_flick(state: State, colour: Colour) -> Offer:
    return in_own_turn(state, colour, FLICK)


def slide_of(state: State, colour: Colour, action: Flick) -> Slide:
    """The one way from a flick to its slide, for the race and for previews alike."""
    return simulate(state.course, state.poses, colour, action.power, action.angle, action.spin)


def flick(state: State, colour: Colour, action: Flick) -> Iterator[Event]:
    slide = slide_of(state, colour, action)
    yield events.Flicked(colour, action, slide)
    if state.settings.collision_penalty:
        lost = min(len(slide.hit_by(colour)), state.players[colour].points)
        if lost:
            yield events.PointsLost(colour, lost)
    yield from mishaps.after_slide(state, colour, slide)


def offer_steer(state: State, colour: Colour) -> Offer:
    return in_own_turn(state, colour, STEER)


def steer(state: State, colour: Colour, action: Steer) -> Iterator[Event]:
    """It pushes nothing: where the turned kart would overlap something, the kart gives way."""
    spot = room_to_turn(state, colour, action.heading)
    if spot is None:
        raise IllegalAction(because(Why.NO_ROOM))
    yield events.Steered(colour, spot.pose)
    yield from move_on(state, {colour: spot.progress})
