"""A branch, laid against the route: where it leaves and joins, and what progress means on it.

Progress runs from the fork's to the join's by either way, so on a shortcut it runs faster.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kart.track.geometry.arrays import Numbers
from kart.track.geometry.pose import Point
from kart.track.model.track import Branch, Route
from kart.track.road.centreline import STRETCH, Centreline, Fix

_LONGEST_STEP = 40.0
"""mm that a kart may go between two looks at it."""
_LEAST_GAIN = 0.05
"""Progress for each mm of a branch, where it leaves or joins the route at a right angle."""
_ANCHOR_EVERY = 10.0


class Anchor(NamedTuple):
    """The progress at one station of a branch. Between two, it runs evenly."""

    station: float
    progress: float
    slant: float = 0.0
    """The progress that is gained by each mm to the right of the branch's middle."""


class LaidBranch:
    """Its stations are mm along its own line. Progress is here within one lap."""

    def __init__(self, route: Centreline, line: Centreline, anchors: Sequence[Anchor] = ()) -> None:
        """With no anchors, its progress agrees with the route's wherever their paint touches."""
        self._route, self.line = route, line
        first, last = self.line.ends
        self.fork, self.join = (route.nearest(self.line.pose(end).at) for end in (first, last))
        self.saving = (self.join - self.fork) - (last - first)
        """mm by which it is shorter than the route."""
        anchors = anchors or [*self._mouth(self.fork, 1), *reversed(self._mouth(self.join, -1))]
        if not (np.diff(anchors, axis=0)[:, :2] > 0).all():
            anchors = [anchors[0], anchors[-1]]
        self._stations, self._progresses, self._slants = np.transpose(anchors)
        self._fastest = float(np.max(np.diff(self._progresses) / np.diff(self._stations)))

    def progress_at(self, station: float) -> float:
        return float(np.interp(station, self._stations, self._progresses))

    def progresses_at(self, stations: Numbers) -> Numbers:
        return np.asarray(np.interp(stations, self._stations, self._progresses))

    def station_at(self, progress: float) -> float:
        return float(np.interp(progress, self._progresses, self._stations))

    def station_of(self, point: Point) -> float:
        return self._beside(point)[0]

    def _beside(self, point: Point) -> tuple[float, float]:
        """The station, and the margin."""
        return self.line.locate(point, self.line.nearest(point))

    def locate(self, point: Point, near: float) -> Fix | None:
        """None if a kart at `near` can't have got here."""
        reach = STRETCH * self._route.width(near) + _LONGEST_STEP * self._fastest
        if not self.fork - reach < near < self.join + reach:
            return None
        station, margin = self._beside(point)
        half = self.line.width(station) / 2
        aside = self.line.offsets(np.array(complex(*point)), self.line.index(station))
        slant = np.interp(station, self._stations, self._slants)
        progress = self.progress_at(station) + float(aside.clip(-half, half) * slant)
        return Fix(progress, margin) if abs(progress - near) <= reach else None

    def _mouth(self, progress: float, direction: int) -> list[Anchor]:
        """From one end, for as long as it touches the route's road, with which it must agree."""
        line, route, anchors = self.line, self._route, list[Anchor]()
        stations = np.linspace(*line.ends, 2 + int((line.ends[1] - line.ends[0]) / _ANCHOR_EVERY))
        for station in stations[::direction].tolist():
            beside, margin = route.locate(line.pose(station).at, progress)
            least = _LEAST_GAIN * abs(station - anchors[-1].station) if anchors else 0
            progress += direction * max(least, direction * (beside - progress))
            turn = line.tangents[line.index(station)] / route.tangents[route.index(progress)]
            anchors.append(Anchor(station, progress, -turn.imag))
            if margin < -line.width(station) / 2:
                break
        return anchors


def line_of_branch(branch: Branch) -> Centreline:
    return Centreline(Route(branch.width, branch.points, closed=False))
