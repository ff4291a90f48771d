"""The geometry of a ramp."""

import math

from kart.track.footprint import Shape, rectangle
from kart.track.model import Ramp
from kart.track.pose import Point, Pose, ahead

_FULL_FLICK = 150.0
"""mm. The energy of the hardest flick, as the height that it would lift a kart to."""


class Slope:
    """A ramp, measured from the middle of its foot."""

    def __init__(self, ramp: Ramp) -> None:
        self.length, self.width = ramp.size
        self.rise = ramp.rise
        self.gradient = ramp.rise / self.length
        self.foot = Pose(*ahead(ramp.at, ramp.angle, -self.length / 2), ramp.angle)
        self.uphill = ahead((0, 0), ramp.angle, 1)
        self.shape: Shape = rectangle(self.length, self.width).placed(Pose(*ramp.at, ramp.angle))
        self.cosine = 1 / math.hypot(1, self.gradient)
        """Of the angle at which it climbs."""

    @property
    def highest_flight(self) -> float:
        """mm above the table, at most, from a flick at its foot."""
        return self.rise + max(0, _FULL_FLICK - self.rise) * (1 - self.cosine**2)

    @property
    def longest_flight(self) -> float:
        """mm beyond its lip, at most."""
        forwards = max(0, _FULL_FLICK - self.rise) * self.cosine**2
        up, down = self.highest_flight - self.rise, self.highest_flight
        return 2 * math.sqrt(forwards) * (math.sqrt(up) + math.sqrt(down))

    def along(self, point: Point) -> float:
        """mm from the foot towards the lip; negative short of the foot."""
        return (point[0] - self.foot.x) * self.uphill[0] + (point[1] - self.foot.y) * self.uphill[1]

    def across(self, point: Point) -> float:
        """mm to the right of its middle line."""
        return (point[1] - self.foot.y) * self.uphill[0] - (point[0] - self.foot.x) * self.uphill[1]

    def holds(self, point: Point) -> bool:
        return 0 < self.along(point) <= self.length and abs(self.across(point)) <= self.width / 2

    def height_near(self, point: Point) -> float:
        """The height of the ramp where it is nearest to the point."""
        return self.gradient * max(0, min(self.length, self.along(point)))
