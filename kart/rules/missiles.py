"""Missiles. They fly over everything but karts, and whoever is hit gives up an Action card."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from kart.rules import bonus, events
from kart.rules.actions import CenteredShot, MegaMissile, PlayGuidedMissile, PlayMissile
from kart.rules.events import Event, MissileFired
from kart.rules.kit import Bonus
from kart.rules.options import ANY_HEADING, Offer, Option, choice_of
from kart.rules.pending import OwedDiscard
from kart.rules.refusals import Why, because
from kart.rules.state import State
from kart.track.geometry.pose import ahead, bearing
from kart.track.model.pieces import KART_LENGTH, Colour


def offer_missile(state: State, colour: Colour) -> Offer:
    return bonus.offer_to_play(state, colour, Bonus.MISSILE)


def offer_centered_shot(state: State, colour: Colour) -> Offer:
    offer = offer_missile(state, colour)
    return replace(offer, ranges=ANY_HEADING) if isinstance(offer, Option) else offer


def line_of_fire(state: State, colour: Colour, heading: float) -> MissileFired:
    """To the first kart on the line, or else to just beyond the table."""
    start = state.poses[colour].at
    table = state.course.ground.table.envelope.buffer(KART_LENGTH, join_style="mitre")
    line = shapely.LineString([start, ahead(start, heading, table.length)]).intersection(table)
    reach, hit = line.length, None
    for other in state.rivals_of(colour):
        kart, pose = state.course.pieces[other], state.poses[other]
        off_line = math.sin(math.radians(bearing(start, pose.at) - heading))
        if abs(off_line) * math.dist(start, pose.at) > kart.reach:
            continue
        [shape] = kart.shapes_at(pose)
        distance = line.intersection(shape.area).distance(shapely.Point(start))
        if not math.isnan(distance) and distance < reach:
            reach, hit = distance, other
    return MissileFired(colour, start, ahead(start, heading, reach), hit, guided=False)


def fire(state: State, colour: Colour, action: PlayMissile | CenteredShot) -> Iterator[Event]:
    heading = action.heading if isinstance(action, CenteredShot) else state.poses[colour].heading
    yield bonus.played(state, colour, Bonus.MISSILE)
    yield from _strike(line_of_fire(state, colour, heading))


def offer_guided(state: State, colour: Colour) -> Offer:
    offer = bonus.offer_to_play(state, colour, Bonus.GUIDED_MISSILE)
    if isinstance(offer, Option) and state.leader in (None, colour):
        return because(Why.IS_LEADER, colour=colour) if state.leader else because(Why.NO_LEADER)
    return offer


def offer_mega_missile(state: State, colour: Colour) -> Offer:
    offer = bonus.offer_to_play(state, colour, Bonus.GUIDED_MISSILE)
    if not isinstance(offer, Option):
        return offer
    others = state.rivals_of(colour)
    return choice_of(offer.cost, target=others) if others else because(Why.NO_TARGET)


def guide(state: State, colour: Colour, action: PlayGuidedMissile | MegaMissile) -> Iterator[Event]:
    target = Colour(action.target if isinstance(action, MegaMissile) else str(state.leader))
    yield bonus.played(state, colour, Bonus.GUIDED_MISSILE)
    start, end = state.poses[colour].at, state.poses[target].at
    yield from _strike(MissileFired(colour, start, end, target, guided=True))


def _strike(missile: MissileFired) -> Iterator[Event]:
    yield missile
    if missile.hit:
        yield events.Queued((OwedDiscard(missile.hit, hit=True),))
