"""The other flick gesture: swipe through the kart, as a finger would.

Its speed gives the power, its line the angle, and how far off centre it strikes the spin.
"""

import cmath
import math

from kart.rules.actions import Flick
from kart.rules.driving import CONE
from kart.track.geometry.pose import Point, Pose, turn_between
from kart.track.model.pieces import KART_WIDTH

RUN_UP = 320.0
"""mm from the kart within which a swipe may start."""
FULL_SPEED = 3200.0
"""mm of table a second."""
_SLOWEST = 130.0
_CURVE = 1.4
"""Power grows faster than speed, as a slide does, so that gentle flicks are easy to judge."""
_MEASURED = 0.05
"""s before the strike over which the speed is taken."""
_REACH = KART_WIDTH / 2 + 7
_DEAD_CENTRE = 5.0
"""mm either side of the kart's centre in which a strike gives no spin."""
_GLANCING = 75.0


class Swipe:
    def __init__(self, kart: Pose, point: Point) -> None:
        self.kart, self.path = kart, [point]
        self._frames = [(0.0, complex(*point))]
        """The time and the pointer at each frame. Events themselves have no time."""
        self._followed = 1

    def move(self, point: Point) -> None:
        self.path.append(point)

    def tick(self, seconds: float) -> Flick | None:
        """The flick, if the pointer has struck the kart since the last frame."""
        now, here = self._frames[-1][0] + seconds, complex(*self.path[-1])
        then, there = next(
            (f for f in reversed(self._frames) if f[0] <= now - _MEASURED), self._frames[0]
        )
        self._frames.append((now, here))
        fresh, self._followed = self.path[self._followed - 1 :], len(self.path)
        strikes = map(self._strike, fresh, fresh[1:])
        offset = next((each for each in strikes if each is not None), None)
        speed = abs(here - there) / max(now - then, _MEASURED / 4)
        angle = turn_between(self.kart.heading, math.degrees(cmath.phase(here - there)))
        if offset is None or speed < _SLOWEST or abs(angle) > _GLANCING:
            return None
        spin = math.copysign(max(0, abs(offset) - _DEAD_CENTRE) / (_REACH - _DEAD_CENTRE), offset)
        return Flick(min(1, (speed / FULL_SPEED) ** _CURVE), max(-CONE, min(CONE, angle)), spin)

    def _strike(self, start: Point, end: Point) -> float | None:
        """mm to the right of this stroke at which it passes the kart's centre, if it hits."""
        stroke = complex(*end) - complex(*start)
        seen = (complex(*self.kart.at) - complex(*start)) / (stroke or 1)
        offset = seen.imag * abs(stroke)
        return offset if stroke and 0 < seen.real <= 1 and abs(offset) <= _REACH else None
