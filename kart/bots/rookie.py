"""The rookie: it follows the road by eye, one flick at a time."""

from kart.bots.bot import Hand
from kart.bots.lines import Line, best_lines
from kart.match import chance
from kart.match.refusal import IllegalAction
from kart.physics.constants import FULL_TURN
from kart.rules.actions import Action, ChooseCard, DiscardCard, Flick, Steer
from kart.rules.driving import CONE
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.track.pose import turn_between

HAND = Hand(power=0.10, angle=3.5, spin=0.12)

_LONGEST_FLICK = 420.0
"""mm. It doesn't trust itself with more."""
_MOST_SPIN = 0.6
_LOOK_AHEAD = 100.0
"""mm beyond its stop at which it wants to face along the road."""
_WORTH_A_FLICK = 40.0
"""mm of gain below which it would rather steer."""
_WORTH_A_STEER = 2.2
"""How many times better the best line must be than the best one within the cone."""
_NUDGE = 0.12
"""The power with which it shoves when it sees no way."""


class Rookie:
    def choose(self, view: View) -> Action:
        if view.colour is None:
            raise ValueError("an onlooker has nothing to choose")
        if ChooseCard in view.options:
            return ChooseCard(_any_card(view, view.colour))
        if DiscardCard in view.options:
            return DiscardCard(min(view.players[view.colour].cards))
        return _drive(view, view.colour)


def _any_card(view: View, colour: Colour) -> int:
    """It picks on a whim. The whim comes from where it stands, so that a seed repeats."""
    whim = round(view.poses[colour].x + view.poses[colour].y)
    return chance.shuffled(view.players[colour].cards, whim, colour, view.state.round)[0]


def _drive(view: View, colour: Colour) -> Action:
    heading = view.poses[colour].heading
    lines = sorted(best_lines(view.state, colour, _LONGEST_FLICK), key=lambda line: -line.gain)
    in_cone = (line for line in lines if abs(turn_between(heading, line.heading)) <= CONE)
    ahead = next(in_cone, None)
    if lines and lines[0] is not ahead and _should_steer(view, colour, lines[0], ahead):
        steer = Steer(lines[0].heading)
        try:
            view.after(steer)
        except IllegalAction:
            pass
        else:
            return steer
    if ahead is None:
        wanted = turn_between(heading, view.state.race_direction(colour))
        return Flick(_NUDGE, _within(wanted, CONE), _within(wanted / FULL_TURN, 1))
    onward = view.state.course.centreline.pose(ahead.station + _LOOK_AHEAD).heading
    spin = _within(turn_between(heading, onward) / FULL_TURN, _MOST_SPIN)
    return Flick(ahead.power, turn_between(heading, ahead.heading), spin)


def _should_steer(view: View, colour: Colour, best: Line, ahead: Line | None) -> bool:
    if ahead is None or ahead.gain < _WORTH_A_FLICK:
        return True
    return view.players[colour].points > 1 and best.gain > _WORTH_A_STEER * ahead.gain


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
