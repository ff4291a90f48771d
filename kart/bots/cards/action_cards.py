"""Which Action card to play."""

import math
from enum import Enum, auto

from kart.bots.bot import Skill
from kart.bots.maps.par import STRIDE, par_for
from kart.match import chance
from kart.rules.passing import just_in_front
from kart.rules.state import State
from kart.track.model.pieces import KART_LENGTH, Colour

_TEMPO = 0.2
"""Points that each point of a card is worth for being played now: a kept card may be lost."""
_IN_TRAFFIC = 0.5
_FURTHEST_TURN = 4000.0
"""mm from the finish beyond which no par need be worked out."""


class Habit(Enum):
    WHIM = auto()
    LOWEST = auto()
    HIGHEST = auto()
    TIMED = auto()


def action_card(state: State, colour: Colour, habit: Habit, skill: Skill) -> int:
    cards, kart = state.players[colour].cards, state.poses[colour]
    if habit is Habit.WHIM:
        # The whim comes from where it stands, so that a seed repeats.
        return chance.shuffled(cards, round(kart.x + kart.y), colour, state.round)[0]
    if habit is Habit.TIMED:
        return max(cards, key=lambda card: _worth(state, colour, card, skill))
    return min(cards) if habit is Habit.LOWEST else max(cards)


def can_finish(state: State, colour: Colour, points: int, skill: Skill) -> bool:
    kart, progress = state.poses[colour], state.players[colour].progress
    if state.settings.laps * state.course.way.lap - progress > _FURTHEST_TURN:
        return False
    par = par_for(state, colour, skill)
    return par.to_the_finish and par.at(complex(*kart.at), progress, kart.heading) < points + 0.5


def _worth(state: State, colour: Colour, card: int, skill: Skill) -> float:
    worth, rivals = _TEMPO * card, [each for each in state.racing if each.colour != colour]
    extra = state.settings.house.extra_for
    if can_finish(state, colour, card + extra(colour), skill):
        most = {r.colour: max(r.cards, default=0) + extra(r.colour) for r in rivals}
        threats = (r for r in rivals if can_finish(state, r.colour, most[r.colour], skill))
        return worth + 10 * math.prod(_plays_first(state, colour, card, r.colour) for r in threats)
    for rival in rivals:
        if KART_LENGTH < rival.progress - state.players[colour].progress < STRIDE:
            # It is better to let a kart that is in the way drive off first.
            worth -= _IN_TRAFFIC * _plays_first(state, colour, card, rival.colour)
        can_puncture = rival.colour == Colour.BLUE and rival.fou
        if can_puncture and just_in_front(state, rival.colour) == colour:
            worth -= card / 2
    return worth


def _plays_first(state: State, colour: Colour, card: int, other: Colour) -> float:
    """The chance of it, if the other picks any of their cards."""
    seats, hand = list(state.players), state.players[other].cards
    younger = seats.index(colour) < seats.index(other)
    return sum(card + younger > theirs for theirs in hand) / len(hand) if hand else 1.0
