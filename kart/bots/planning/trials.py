"""The closer looks at a move: simulating it, as it is meant and as a shaken hand would make it."""

from collections.abc import Iterator
from functools import lru_cache

from kart.bots.bot import Hand, Skill
from kart.bots.planning.judge import Judge
from kart.bots.planning.search import Idea, Move
from kart.bots.planning.stuck import Obstacles
from kart.bots.planning.survey import FORWARDS, Survey
from kart.physics.slide import Slide
from kart.physics.world import simulate
from kart.rules.actions import Flick
from kart.rules.driving import CONE
from kart.rules.state import State, changed

_SHAKES = ((1.7, 1.0, 1.0), (0.6, -1.7, -1.0), (-0.6, 1.7, -1.0), (-1.7, -0.6, 1.0))
"""Errors of power, angle and spin, in standard deviations. The riskiest come first."""
_STEADY = 0.3
"""Points. If its first two shakes cost a flick no more than this, the others are left out."""
_A_TRIAL = 8
"""Keyframes that take as long as it does to set a simulation up and judge it."""
_FOR_NEW_IDEAS, _FOR_NEEDED_IDEAS = 0.5, 2.5
"""The share of its patience up to which a bot makes first trials."""
_UNSHAKEN, _UNSHAKEN_KNOCK = 0.2, 0.7
"""Points for the risk in a flick that there was no time to shake; and in one that hits things."""
_FORESIGHT = 0.7
"""How far what is in the way of the next flick is believed."""

_simulated = lru_cache(maxsize=64)(simulate)
"""After a steer, a bot considers the very flicks for which it made it."""


class Trials:
    """Those of one decision, which share the bot's patience."""

    def __init__(self, judge: Judge, skill: Skill, obstacles: Obstacles | None) -> None:
        self._judge, self._colour, self._skill = judge, judge.colour, skill
        self._obstacles, self._effort = obstacles, 0

    def on_trust(self, move: Move, cost: float) -> Idea:
        yield cost + self._trouble_after(move, move.state), move

    def of(self, move: Move, needed: bool = False) -> Idea:
        if self._effort > (_FOR_NEEDED_IDEAS if needed else _FOR_NEW_IDEAS) * self._skill.patience:
            return
        meant, slide = self._try(move, move.flick)
        drive = self._judge.drives.get(self._colour)
        goes_on = drive and not (drive.back_to or drive.laps or slide.touches)
        move = move._replace(end=(drive.end.pose, drive.progress) if drive and goes_on else None)
        cost, worst = meant, 0.0
        for done, slip in enumerate(shaken_variants(move.flick, self._skill.hand)):
            if done == len(_SHAKES) // 2 and worst < _STEADY:
                break
            yield cost, move
            if self._effort >= self._skill.patience:
                risk = _UNSHAKEN_KNOCK if slide.contacts else _UNSHAKEN
                cost += risk * (1 - done / len(_SHAKES))
                break
            loss = self._try(move, slip)[0] - meant
            cost, worst = cost + loss / (1 + len(_SHAKES)), max(worst, loss)
        yield cost, move
        yield cost + self._trouble_after(move, changed(move.state, poses=slide.poses)), move

    def _try(self, move: Move, flick: Flick) -> tuple[float, Slide]:
        state, angle = move.state, flick.angle + flick.straight_on
        made = (flick.power, angle, flick.spin, tuple(token.at for token in state.tokens))
        slide = _simulated(state.course, state.poses, self._colour, *made, rough=True)
        self._effort += _A_TRIAL + sum(len(trail.keyframes) for trail in slide.trails.values())
        cost = move.price + 1 + self._judge.cost(slide) + self._skill.fall * move.off
        return cost + (self._obstacles.cost(slide) if self._obstacles else 0), slide

    def _trouble_after(self, move: Move, state: State) -> float:
        """Par knows nothing of tokens, karts and gates, so a cunning bot surveys the next flick."""
        colour, has_rivals = self._colour, len(state.racing) > 1
        if not (
            self._skill.cunning and move.end and has_rivals and state.players[colour].points > 1
        ):
            return 0.0
        after = state.with_pose(colour, move.end[0])
        survey = Survey(colour, self._judge.par, move.end[1], after, FORWARDS[::3], banks=False)
        return _FORESIGHT * survey.trouble()


def shaken_variants(flick: Flick, hand: Hand) -> Iterator[Flick]:
    """Some flicks that this hand might make instead."""
    for power, angle, spin in _SHAKES:
        yield allowed(
            type(flick),
            flick.power * (1 + power * hand.power),
            flick.angle + angle * hand.angle,
            flick.spin + spin * hand.spin,
        )


def allowed(kind: type[Flick], power: float, angle: float, spin: float) -> Flick:
    return kind(max(0, min(1, power)), max(-CONE, min(CONE, angle)), max(-1, min(1, spin)))
