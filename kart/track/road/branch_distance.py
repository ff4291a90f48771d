"""The distance to go on a branch and in its two mouths. It never grows much as a kart drives on.

A mouth is the part of a branch that lies on the route's own ground. One that leaves or joins
the route backwards would cost distance, so just there the route's distance is held level.
One side of a mouth is further round the lap than the other, so a branch is taken lane by lane.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kart.track.geometry.pose import Point
from kart.track.road.branches import LaidBranch

LANES = (-0.4, -0.2, 0.0, 0.2, 0.4)
"""Widths to the right of a branch's middle."""
_ALLOWED_RISE = 15.0
"""mm by which the distance may grow in a mouth before it is held."""
_BORDER = 16.0
"""mm at each end of a branch's own ground in which the distance is that of the mouth.
The border is ragged, so a kart may cross it several times."""


class Sample(NamedTuple):
    """A place in one lane of a branch."""

    station: float
    at: Point
    progress: float
    by_the_route: float
    """mm to the line."""
    on_the_route: bool


class Mouth:
    def __init__(self, lanes: Sequence[Sequence[Sample]], sign: int, width: float) -> None:
        """Each lane runs from the route to its first sample on the branch's own ground.

        `sign` is -1 at a fork, and 1 at a join.
        """
        hidden = [lane[-1].station - lane[-2].station for lane in lanes]
        lanes = [lane[:-1] for lane in lanes]
        self._sign = sign
        self.station = sign * min(sign * lane[-1].station for lane in lanes)
        """Where every lane is on the branch's own ground."""
        samples = [sample for lane in lanes for sample in lane]
        self._points = np.array([complex(*sample.at) for sample in samples])
        self._progresses = np.array([sample.progress for sample in samples])
        lefts = [sign * np.array([sample.by_the_route for sample in lane]) for lane in lanes]
        limits = [np.maximum.accumulate(left) - _ALLOWED_RISE for left in lefts]
        self._limits = np.concatenate(limits)
        excess = self._limits - np.concatenate(lefts)
        self._reaches = np.where(excess > 0, excess + width * (LANES[1] - LANES[0]), 0)
        ends = [max(left[-1], limit[-1]) for left, limit in zip(lefts, limits, strict=True)]
        # A thing may lie on the border, and hide how much the lane would gain before it.
        self.outer_distances = sign * (ends + np.abs(hidden))
        """mm to the line from where each lane reaches the branch's own ground."""

    def held(self, left: float, at: Point, progress: float, stretch: float) -> float:
        """The route's distance as it counts here, for a kart whose stretch is that long.

        The change fades with the distance from the branch, so that driving past is smooth.
        """
        gaps = abs(self._points - complex(*at))
        nearest = gaps.argmin()
        if abs(self._progresses[nearest] - progress) > stretch:
            return left
        change = min(self._limits[nearest] - self._sign * left, (self._reaches - gaps).max())
        return left + self._sign * max(0.0, float(change))


class BranchDistance:
    def __init__(self, branch: LaidBranch, lanes: Sequence[Sequence[Sample]], scale: float) -> None:
        """The samples run from fork to join. A mm of the branch counts as `scale` mm to go."""
        self._branch = branch
        width = 2 * float(branch.line.half_widths.max())
        forks, joins = zip(*map(_mouths_of, lanes), strict=True)
        fork, join = self.mouths = Mouth(forks, -1, width), Mouth(joins, 1, width)
        step = min(_BORDER, (join.station - fork.station) / 4)
        self._stations = [fork.station + step, fork.station + 2 * step, join.station - step]
        end = lanes[len(lanes) // 2][-1]
        self._own_way = end.by_the_route + scale * (end.station - self._stations[1])

    def left_from(self, at: Point) -> float:
        """mm to the line, for a kart on the branch's own ground."""
        line, station = self._branch.line, self._branch.station_of(at)
        lane = line.offsets(np.array(complex(*at)), line.index(station)) / line.width(station)
        fork, join = (np.interp(lane, LANES, mouth.outer_distances) for mouth in self.mouths)
        # The long way round gains more slowly than the route, rather than losing at its fork.
        own_way = min(fork, max(self._own_way, join))
        return float(np.interp(station, self._stations, [fork, own_way, join]))


def _mouths_of(lane: Sequence[Sample]) -> tuple[Sequence[Sample], Sequence[Sample]]:
    """Up to its longest run on the branch's own ground, from each end."""
    on_the_route = [0, *(n for n in range(1, len(lane) - 1) if lane[n].on_the_route), len(lane) - 1]
    longest = int(np.diff([lane[n].station for n in on_the_route]).argmax())
    last_of_fork, first_of_join = on_the_route[longest : longest + 2]
    return lane[: last_of_fork + 2], lane[first_of_join - 1 :][::-1]
