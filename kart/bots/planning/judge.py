"""What a simulated flick would cost its player, in action points. Less is better."""

import math
from collections import Counter

import numpy as np

from kart.bots.bot import Skill
from kart.bots.maps.par import STRIDE, Par, par_for
from kart.physics.slide import Slide
from kart.rules.consequences import STEADY_LANDING
from kart.rules.gates import gate_passes
from kart.rules.kit import ABILITIES, HAND_LIMIT, PROOF_AGAINST, Bonus, Token
from kart.rules.progress import Drive, follow
from kart.rules.state import State
from kart.track.geometry.arrays import Numbers, within
from kart.track.geometry.pose import Pose, bearing, turn_between
from kart.track.model.pieces import KART_WIDTH, Colour

FOU_WORTH = 0.7
"""Points that it is worth to keep the Fou du Volant card."""
_CARD_WORTH = 0.5
_FINISH = 8.0
_ROUGH_SPACING = 35.0
_DITHERING, _A_REAL_MOVE = 1.2, 220.0
_HASTE = 0.25
"""Par goes by whole points. Of two places with equal par, the one further along is better."""


def card_worth(state: State, colour: Colour) -> float:
    """Of drawing a Bonus card."""
    if len(state.racing) == 1:
        return 0.0
    return _CARD_WORTH / (1 + (len(state.players[colour].bonus) >= HAND_LIMIT))


def rivalry(state: State, colour: Colour, other: Colour) -> float:
    """What a point that the other loses is worth to this player."""
    threat = next((c for c in state.standings if c != colour and c not in state.finishers), None)
    return (0.9 if other == threat else 0.5) / math.sqrt(max(1, len(state.racing) - 1))


def missile_worth(state: State, colour: Colour, victim: Colour | None) -> float:
    if victim is None:
        return 0.0
    lost = 1 if state.settings.house.soft_hits else min(state.players[victim].cards, default=0)
    return lost * rivalry(state, colour, victim)


def token_cost(state: State, colour: Colour, token: Token) -> float:
    """Roughly, for touching it with the next flick."""
    if is_proof(state, colour, token):
        return FOU_WORTH
    return max(0, state.players[colour].points - 1) + (1 if token.kind is Bonus.OIL else 2)


def is_proof(state: State, colour: Colour, token: Token) -> bool:
    immune = state.turn is not None and colour in state.turn.immune
    return PROOF_AGAINST[token.kind] in ABILITIES[colour] and (state.players[colour].fou or immune)


def haste(gain: float) -> float:
    return -_HASTE * gain / STRIDE


def dithering(moved: Numbers | float, saved: Numbers | float, skill: Skill) -> Numbers:
    """For a flick of so many mm, which saves so much of par, and so leaves all as it was.

    Par doesn't see light things, so behind one it always seems cheapest to stay and try again.
    """
    short = within((_A_REAL_MOVE - moved) / (0.75 * _A_REAL_MOVE), 0, 1)
    a_real_saving = 0.5 if skill.looks_ahead else 0.1
    return np.asarray(_DITHERING * short * within(2 - 2 * saved / a_real_saving, 0, 1))


def _gates_on_the_way(state: State, drive: Drive, slide: Slide) -> int:
    """Those that it leaves behind. A bot that prized every pass would shuttle, and not race."""
    passes = Counter(each.gate for each in gate_passes(state, drive, slide) if not each.opening)
    onwards = drive.progress > state.players[drive.colour].progress
    return sum(count % 2 for count in passes.values()) * onwards


class Judge:
    def __init__(self, state: State, colour: Colour, par: Par) -> None:
        self._state, self.colour, self.par = state, colour, par
        self._spare_points = max(0, state.players[colour].points - 1)
        self.drives: dict[Colour, Drive] = {}
        """Of the karts that moved in the slide that was judged last."""
        self._start = complex(*state.poses[colour].at)
        self.at_best = par.at(self._start, state.players[colour].progress, None)
        """Its par where it stands, if it faced the best way."""

    def _standing(self, colour: Colour) -> float:
        """The par of a kart where it is now."""
        pose, player = self._state.poses[colour], self._state.players[colour]
        return self._par_of(colour).at(complex(*pose.at), player.progress, pose.heading)

    def cost(self, slide: Slide) -> float:
        """The par of where the kart ends, with all that befalls it and its rivals on the way."""
        state, colour, self.drives = self._state, self.colour, {}
        moved = colour in slide.trails
        cost = self._fate(colour, slide) if moved else self._standing(colour) + _DITHERING
        for other in state.rivals_of(colour):
            if other in slide.trails:
                harm = self._fate(other, slide) - self._standing(other)
                cost -= harm * rivalry(state, colour, other)
        if state.settings.collision_penalty:
            cost += min(self._spare_points, len(slide.hit_by(colour)))
        return cost

    def _par_of(self, colour: Colour) -> Par:
        return self.par if colour == self.colour else par_for(self._state, colour, self.par.skill)

    def _fate(self, colour: Colour, slide: Slide) -> float:
        state, own = self._state, colour == self.colour
        drive = self.drives[colour] = follow(state, colour, slide.trails[colour], _ROUGH_SPACING)
        if state.settings.laps in dict(drive.laps):
            return -_FINISH
        end = drive.end.pose
        onwards = state.course.way.middle(drive.progress).heading
        cost, heading = self._mishaps(drive, slide, onwards)
        if drive.back_to and own:
            cost, heading = cost + self.par.skill.fall, onwards
        cost += self._par_of(colour).at(
            complex(*(drive.back_to or end.at)), drive.progress, heading
        )
        if own:
            cost += self._dithering(drive)
        cost += haste(drive.progress - state.players[colour].progress)
        if self.par.skill.looks_ahead:
            cost -= card_worth(state, colour) * _gates_on_the_way(state, drive, slide)
        if own and heading is not None and Bonus.MISSILE in state.players[colour].bonus:
            cost -= missile_worth(state, colour, self._in_the_sights(Pose(*end.at, heading), slide))
        return cost

    def _dithering(self, drive: Drive) -> float:
        stop = complex(*drive.end.pose.at)
        if (moved := abs(stop - self._start)) > _A_REAL_MOVE:
            return 0.0
        saved = self.at_best - self.par.at(stop, drive.progress, None)
        return float(dithering(moved, saved, self.par.skill))

    def _mishaps(self, drive: Drive, slide: Slide, onwards: float) -> tuple[float, float | None]:
        """Their cost, and the kart's heading after them; None if it is on its roof."""
        state, colour = self._state, drive.colour
        touched = {t.token for t in slide.touches if t.kart == colour and t.time <= drive.end.time}
        tokens = [token for token in state.tokens if token.at in touched]
        harmful = {token.kind for token in tokens if not is_proof(state, colour, token)}
        cost = FOU_WORTH * any(is_proof(state, colour, token) for token in tokens)
        cost += self._spare_points if harmful and colour == self.colour else 0
        tumbled = any(f.sideways > STEADY_LANDING for f in slide.trails[colour].flights)
        if tumbled or Bonus.DYNAMITE in harmful:
            return cost + state.settings.house.cost_of_four_wheels, None
        return cost, onwards + 180 if harmful else drive.end.pose.heading

    def _in_the_sights(self, kart: Pose, slide: Slide) -> Colour | None:
        for other in self._state.rivals_of(self.colour):
            target = slide.poses[other].at
            off_line = math.radians(abs(turn_between(kart.heading, bearing(kart.at, target))))
            if off_line < math.atan2(KART_WIDTH / 2, math.dist(kart.at, target)):
                return other
        return None
