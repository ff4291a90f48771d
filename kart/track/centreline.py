"""The route as a curve, and how progress along it is measured.

A station is a place on the route, in mm from the start line. Stations run on from lap to lap,
and are negative before the line.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kart.track.arrays import Numbers, Points
from kart.track.model import Route
from kart.track.pose import Point, Pose, normal_heading

SPACING = 5.0
"""mm between samples of the route."""
STRETCH = 2.0
"""A kart's own stretch, in road widths each way. At 1, karts were called off on painted corners."""
_SAMPLES_A_SPAN = 48


class Fix(NamedTuple):
    """Where a point is, seen from one stretch of the route."""

    station: float
    margin: float
    """How far inside that stretch's edge it lies; negative outside."""


class Centreline:
    """A closed centripetal Catmull-Rom curve, sampled at even steps."""

    def __init__(self, route: Route) -> None:
        curve, widths = _trace(route)
        travelled = np.concatenate(([0.0], np.cumsum(np.abs(np.diff(curve)))))
        self.length = float(travelled[-1])
        self.knots: Numbers = travelled[::_SAMPLES_A_SPAN]
        """The station of each of the route's points, and of the first again."""
        self.count = max(8, round(self.length / SPACING))
        self.step = self.length / self.count
        stations = np.arange(self.count) * self.step
        self.points: Points = np.interp(stations, travelled, curve)
        self.half_widths: Numbers = np.interp(stations, travelled, widths) / 2
        chords = np.roll(self.points, -1) - np.roll(self.points, 1)
        self.tangents: Points = np.exp(1j * np.angle(chords))
        # On a tiny loop a stretch must not reach round to the far side.
        spans = np.minimum(2 * STRETCH * self.half_widths, self.length / 4)
        self._spans: list[int] = np.ceil(spans / self.step).astype(int).tolist()
        # Three laps of samples, so that any stretch is one slice.
        self._points = np.tile(self.points, 3)
        self._half_widths = np.tile(self.half_widths, 3)

    def index(self, station: float) -> int:
        return round(station / self.step) % self.count

    def pose(self, station: float) -> Pose:
        """The middle of the road there, facing the direction of the race."""
        nearest = round(station / self.step)
        tangent = complex(self.tangents[nearest % self.count])
        point = complex(self.points[nearest % self.count])
        point += tangent * (station - nearest * self.step)
        heading = math.degrees(math.atan2(tangent.imag, tangent.real))
        return Pose(point.real, point.imag, normal_heading(heading))

    def width(self, station: float) -> float:
        return 2 * float(self.half_widths[self.index(station)])

    def offsets(self, points: Points, samples: NDArray[np.intp] | int) -> Numbers:
        """mm to the right of the route, at those samples of it."""
        return np.asarray(((points - self.points[samples]) / self.tangents[samples]).imag)

    def stretch(self, station: float) -> tuple[float, float]:
        """The first and last station of the stretch that belongs to a kart at `station`."""
        span = self._spans[self.index(station)] * self.step
        return station - span, station + span

    def span_at(self, station: float) -> int:
        """The number of the route's last point before that station."""
        return int(np.searchsorted(self.knots, station % self.length, "right")) - 1

    def is_shared(self, station: float, spare: float = 0.5) -> bool:
        """Whether another stretch comes within `spare` road widths of the route there."""
        first, last = self.stretch(station)
        elsewhere = (np.arange(self.count) * self.step - first) % self.length > last - first
        distances = abs(self.points - complex(*self.pose(station).at))
        return bool((elsewhere & (distances < 2 * spare * self.half_widths)).any())

    def locate(self, point: Point, near: float) -> Fix:
        """Find a point on the stretch around `near`. Other parts of the route don't count."""
        middle = round(near / self.step)
        span = self._spans[middle % self.count]
        first = middle % self.count + self.count - span
        window = slice(first, first + 2 * span + 1)
        offsets = complex(*point) - self._points[window]
        distances = np.abs(offsets)
        nearest = int(distances.argmin())
        sample = middle - span + nearest
        along = float((offsets[nearest] / self.tangents[sample % self.count]).real)
        station = sample * self.step + max(-self.step / 2, min(self.step / 2, along))
        return Fix(station, float((self._half_widths[window] - distances).max()))


def _trace(route: Route) -> tuple[Points, Numbers]:
    """Many points along the curve, back to the first, and the road's width at each."""
    points = np.array([complex(point.x, point.y) for point in route.points])
    widths = np.array([point.width or route.width for point in route.points])
    before, start, end, after = (np.roll(points, 1 - shift)[:, None] for shift in range(4))
    # Centripetal: the time between two points is the square root of their distance.
    earlier, during, later = (
        np.sqrt(np.abs(gap).clip(1e-9)) for gap in (start - before, end - start, after - end)
    )
    chord = (end - start) / during
    leaving = during * ((start - before) / earlier - (end - before) / (earlier + during) + chord)
    arriving = during * (chord - (after - start) / (during + later) + (after - end) / later)
    t = np.linspace(0, 1, _SAMPLES_A_SPAN, endpoint=False)
    eased = t * t * (3 - 2 * t)
    curve = start + (end - start) * eased + t * (1 - t) * (leaving * (1 - t) - arriving * t)
    spread = widths[:, None] + (np.roll(widths, -1) - widths)[:, None] * eased
    return np.append(curve.ravel(), points[0]), np.append(spread.ravel(), widths[0])
