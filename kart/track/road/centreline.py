"""The route as a curve, and how progress along it is measured.

A station is a place on one centre line, in mm along it. On the route's line it is the same as
progress: it runs on from lap to lap, and is negative before the start line. A branch has a line
of its own.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from kart.track.geometry.arrays import Indices, Numbers, Points, within
from kart.track.geometry.pose import Point, Pose, normal_heading
from kart.track.model.curves import curve_through, eased_through
from kart.track.model.track import Route

SPACING = 5.0
"""mm between samples of the route."""
STRETCH = 2.0
"""A kart's own stretch, in road widths each way. At 1, karts were called off on painted corners."""
RUN_UP = 80.0
"""mm of a stage before its start line, and again beyond its finish."""
_SAMPLES_A_SPAN = 48
_LEEWAY = 24
"""Samples by which progress may outrun a kart, as inside a bend, and `follow` still be quick."""
_HOMING = (16, 16, 8, 4, 2, 1)
"""Strides, in samples, by which a point looks for the nearest."""


class Fix(NamedTuple):
    """Where a point is, seen from one stretch of the route."""

    progress: float
    margin: float
    """How far inside that stretch's edge it lies; negative outside."""


class Centreline:
    """The route's curve, sampled at even steps.

    A stage's samples go round too, so that all that works on a loop works on it. But between its
    ends lies a gap that no stretch reaches across, in which the samples only repeat those ends.
    """

    def __init__(self, route: Route) -> None:
        self.closed = route.closed
        points = np.array([complex(point.x, point.y) for point in route.points])
        widths = np.array([point.width or route.width for point in route.points])
        curve = curve_through(points, route.closed, _SAMPLES_A_SPAN)
        widths = eased_through(widths, route.closed, _SAMPLES_A_SPAN)
        travelled = np.concatenate(([0.0], np.cumsum(np.abs(np.diff(curve)))))
        self.length = self.finish = float(travelled[-1])
        """mm after which the samples go round again; and from the start line to the finish."""
        self.ends = (-math.inf, math.inf)
        if not route.closed:
            travelled -= RUN_UP
            self.ends, self.finish = (-RUN_UP, float(travelled[-1])), self.length - 2 * RUN_UP
            self.length += 3 * STRETCH * float(widths.max())
        self.knots: Numbers = travelled[::_SAMPLES_A_SPAN]
        """The station of each of the route's points, and of a loop's first again."""
        self.count = max(8, round(self.length / SPACING))
        self.step = self.length / self.count
        stations = self._within_a_lap(np.arange(self.count, dtype=np.float64) * self.step)
        self.on_the_route: Indices = np.flatnonzero(stations == stations.clip(*self.ends))
        """The samples that are not in a stage's gap, in the order of the race."""
        self.on_the_route = self.on_the_route[stations[self.on_the_route].argsort()]
        self.points: Points = np.interp(stations, travelled, curve)
        self.half_widths: Numbers = np.interp(stations, travelled, widths) / 2
        chords = np.roll(self.points, -1) - np.roll(self.points, 1)
        if not route.closed:
            inside = stations.clip(*self.ends)
            ahead, behind = (np.interp(inside + by, travelled, curve) for by in (SPACING, -SPACING))
            chords = ahead - behind
        self.tangents: Points = np.exp(1j * np.angle(chords))
        # On a tiny loop a stretch must not reach round to the far side.
        spans = np.minimum(2 * STRETCH * self.half_widths, self.length / 4)
        self._spans: Indices = np.ceil(spans / self.step).astype(np.intp)
        # Three laps of samples, so that any stretch is one slice.
        self._points = np.tile(self.points, 3)
        self._half_widths = np.tile(self.half_widths, 3)

    @cached_property
    def path(self) -> shapely.LineString:
        points = self.points[np.append(self.on_the_route, self.on_the_route[: self.closed])]
        return shapely.LineString(np.column_stack([points.real, points.imag]))

    def index(self, station: float) -> int:
        return round(station / self.step) % self.count

    def clamped(self, station: float) -> float:
        """A stage has nothing beyond its ends."""
        return max(self.ends[0], min(self.ends[1], station))

    def pose(self, station: float) -> Pose:
        """The middle of the road there, facing the direction of the race."""
        station = self.clamped(station)
        nearest = round(station / self.step)
        tangent = complex(self.tangents[nearest % self.count])
        point = complex(self.points[nearest % self.count])
        point += tangent * (station - nearest * self.step)
        heading = math.degrees(math.atan2(tangent.imag, tangent.real))
        return Pose(point.real, point.imag, normal_heading(heading))

    def width(self, station: float) -> float:
        return 2 * float(self.half_widths[self.index(station)])

    def offsets(self, points: Points, samples: Indices | int) -> Numbers:
        """mm to the right of the route, at those samples of it."""
        return np.asarray(((points - self.points[samples]) / self.tangents[samples]).imag)

    def stretch(self, station: float) -> tuple[float, float]:
        """The first and last station of the stretch that belongs to a kart at `station`."""
        span = self._spans.item(self.index(station)) * self.step
        return station - span, station + span

    def nearest(self, point: Point) -> float:
        """The station in the first lap, on whichever stretch is nearest."""
        sample = self.on_the_route[abs(self.points[self.on_the_route] - complex(*point)).argmin()]
        return float(self._within_a_lap(sample * self.step))

    def progress_of(self, samples: Indices) -> Numbers:
        return self._within_a_lap(np.asarray(samples * self.step, float)).clip(*self.ends)

    def progress_near(self, points: Points, samples: Indices) -> Numbers:
        """The station that is nearest to each point, of those a little way from its sample."""
        gaps = abs(points - self.points[samples])
        for stride in _HOMING:
            tried = (
                samples + stride * np.sign(self._along(points, samples)).astype(int)
            ) % self.count
            nearer = (others := abs(points - self.points[tried])) < gaps
            samples, gaps = np.where(nearer, tried, samples), np.where(nearer, others, gaps)
        rest = self._along(points, samples).clip(-self.step, self.step)
        stations = (self.progress_of(samples) + rest).clip(*self.ends)
        return np.asarray(stations % self.length if self.closed else stations)

    def span_at(self, station: float) -> int:
        """The number of the route's last point before that station."""
        in_a_lap = self._within_a_lap(np.array(station % self.length))
        return int(np.searchsorted(self.knots[1:-1], in_a_lap, "right"))

    def is_shared(self, station: float, spare: float = 0.5) -> bool:
        """Whether another stretch comes within `spare` road widths of the route there."""
        first, last = self.stretch(station)
        elsewhere = (np.arange(self.count) * self.step - first) % self.length > last - first
        distances = abs(self.points - complex(*self.pose(station).at))
        return bool(
            (elsewhere & (distances < 2 * spare * self.half_widths))[self.on_the_route].any()
        )

    def locate(self, point: Point, near: float) -> Fix:
        """Find a point on the stretch around `near`. Other parts of the route don't count."""
        middle = round(near / self.step)
        span = self._spans.item(middle % self.count)
        first = middle % self.count + self.count - span
        window = slice(first, first + 2 * span + 1)
        offsets = complex(*point) - self._points[window]
        distances = np.abs(offsets)
        nearest = int(distances.argmin())
        sample = middle - span + nearest
        along = float((offsets[nearest] / self.tangents[sample % self.count]).real)
        station = sample * self.step + max(-self.step / 2, min(self.step / 2, along))
        return Fix(self.clamped(station), float((self._half_widths[window] - distances).max()))

    def margins(self, points: Points, near: float) -> Numbers:
        """Those that `locate` gives."""
        middle = self.index(near)
        span, middle = self._spans.item(middle), middle + self.count
        window = slice(middle - span, middle + span + 1)
        distances = np.abs(points[:, None] - self._points[window])
        return np.asarray((self._half_widths[window] - distances).max(axis=1))

    def follow(self, path: Sequence[Point], progress: float) -> Iterator[Fix]:
        """As `locate` for each point in turn, but a margin that is positive may be too small.

        All are looked for at once, on a longer stretch. The nearest sample of that is also the
        nearest of a point's own stretch, if it lies within it.
        """
        places = np.array([(x, y, 1.0) for x, y in path])
        points = places[:, 0] + 1j * places[:, 1]
        middle, step = round(progress / self.step), self.step
        travel = math.ceil(float(np.abs(np.diff(points)).sum()) / step)
        half = min(self._spans.item(middle % self.count) + travel + _LEEWAY, self.count // 2)
        first = middle % self.count + self.count - half
        nearest = (places @ self._squares[:, first : first + 2 * half + 1]).argmin(axis=1)
        samples, offsets = middle - half + nearest, points - self._points[first + nearest]
        along = within((offsets / self.tangents[samples % self.count]).real, -step / 2, step / 2)
        stations = within(samples * step + along, *self.ends)
        margins = self._half_widths[first + nearest] - np.abs(offsets)
        before = np.concatenate([[progress], stations[:-1]])
        own = np.rint(before / step).astype(np.intp)
        spans = self._spans[own % self.count]
        sure = (margins > 0) & (abs(samples - own) <= spans) & (spans <= half - abs(own - middle))
        fixes = map(Fix, stations.tolist(), margins.tolist())
        for point, fix, expected in zip(
            path, fixes, np.where(sure, before, np.nan).tolist(), strict=True
        ):
            fix = fix if progress == expected else self.locate(point, progress)
            progress = fix.progress
            yield fix

    @cached_property
    def _squares(self) -> Numbers:
        """Times (x, y, 1), they give the squared distance to each sample, less x² + y²."""
        return np.array([-2 * self._points.real, -2 * self._points.imag, abs(self._points) ** 2])

    def _along(self, points: Points, samples: Indices) -> Numbers:
        return np.asarray(
            ((points - self.points[samples]) * self.tangents[samples].conjugate()).real
        )

    def _within_a_lap(self, stations: Numbers) -> Numbers:
        """From the middle of a stage's gap on, they come before its start."""
        middle = (self.ends[1] + self.length - RUN_UP) / 2
        return np.where(stations > middle, stations - self.length, stations)
