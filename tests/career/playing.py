"""Playing a challenge with no screen: as told, with a shaky hand, or at random."""

import random
from dataclasses import replace

from kart import Flick, PlayMissile, Steer
from kart.bots.drivers.levels import ACE
from kart.career.judging import verdict_after


def shaken_share(challenge, actions, tries):
    """The ace's hand strays by 3% of the power, a degree, and a twenty-fifth of full spin."""
    lots = random.Random(0)

    def stray(value, spread, most):
        return max(-most, min(most, lots.gauss(value, spread)))

    def shaken(action):
        if not isinstance(action, Flick):
            return action
        power = stray(action.power, ACE.hand.power * action.power, 1)
        return replace(
            action,
            power=power,
            angle=stray(action.angle, ACE.hand.angle, 30),
            spin=stray(action.spin, ACE.hand.spin, 1),
        )

    return sum(verdict_after(challenge, map(shaken, actions)).passed for _ in range(tries)) / tries


def random_share(challenge, tries):
    """Mostly flicks, since steering alone solves nothing. A missile is fired last."""
    lots = random.Random(0)

    def moves():
        for left in range(challenge.points, 0, -1):
            flick = Flick(lots.uniform(0.02, 1), lots.uniform(-30, 30), lots.uniform(-1, 1))
            yield Steer(lots.uniform(0, 360)) if left > 1 and lots.random() < 0.2 else flick
        yield PlayMissile()

    return sum(verdict_after(challenge, moves()).passed for _ in range(tries)) / tries
