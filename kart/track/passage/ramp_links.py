"""From which region of the road to which a ramp can take a kart."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from kart.track.geometry.arrays import Flags, Geometries, Indices, Numbers, Points, lines_through
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import KART_LENGTH
from kart.track.model.slope import Slope
from kart.track.passage.leeway import Leeway, Obstacle
from kart.track.passage.regions import Regions
from kart.track.road.course import Course

_STRIDE = 4.0
"""mm that a kart can go between two looks at the ground under it."""
_NOSE = KART_LENGTH / 2
_PLACES_TRIED = 9
"""In each region, before a ramp and beyond it."""
_LINES_UP = 5


class RampLink(NamedTuple):
    start: int
    end: int
    laps: int
    """1 if it crosses the start line, and -1 if it does so backwards."""
    slope: Slope
    line: Pose
    """Where one that does it leaves the lip, and in which direction."""


class _Some(NamedTuple):
    """Some places of one region."""

    region: int
    row: int
    places: Points


class RampLinks:
    def __init__(
        self, course: Course, regions: Regions, obstacles: Sequence[Obstacle], leeway: Leeway
    ) -> None:
        self._course, self._regions, self._leeway = course, regions, leeway
        tall = [each for each in obstacles if each.height]
        areas = np.array([each.shape.area for each in tall], object)
        self._areas = shapely.buffer(areas, leeway.wings, quad_segs=2) if leeway.wings else areas
        self._heights = np.array([each.height for each in tall])
        self._index = shapely.STRtree(self._areas)

    def over(self, slope: Slope) -> Iterator[RampLink]:
        half = slope.width / 2 - self._leeway.ramp_side
        if half <= 0:
            return
        rows, across = self._regions.rows, np.asarray(1j * np.linspace(-half, half, _LINES_UP))
        feet = [f for f in self._feet(slope, half) if self._runs_up(slope, f.places, across)]
        for landing in self._landings(slope, half) if feet else ():
            starts = [(foot.region, round((foot.row - landing.row) / rows)) for foot in feet]
            starts = [(start, laps) for start, laps in starts if laps or start != landing.region]
            if starts and (line := self._line_to(slope, half, landing.places)):
                yield from (
                    RampLink(start, landing.region, laps, slope, line) for start, laps in starts
                )

    def _feet(self, slope: Slope, half: float) -> Iterator[_Some]:
        rows, lanes, seen = self._around(slope, -_NOSE, _NOSE + half)
        ready = (seen.real > -KART_LENGTH) & (seen.real < 0) & (abs(seen.imag) < half + _STRIDE)
        return self._by_region(rows[ready], lanes[ready], seen[ready].real)

    def _landings(self, slope: Slope, half: float) -> Iterator[_Some]:
        longest = slope.longest_flight(self._leeway.power)
        spread = math.tan(math.radians(self._leeway.askew))
        reach = max(longest / 2, half + spread * longest) + _STRIDE
        rows, lanes, seen = self._around(slope, slope.length + longest / 2, reach)
        flown = seen.real - slope.length
        lands = (flown > 0) & (flown < longest) & (abs(seen.imag) < half + spread * flown)
        return self._by_region(rows[lands], lanes[lands], seen[lands].imag)

    def _around(self, slope: Slope, along: float, reach: float) -> tuple[Indices, Indices, Points]:
        """Free places, and where they are in the ramp's frame: x runs uphill from its foot."""
        middle, regions = slope.foot.to_table((along, 0)), self._regions
        rows, lanes = regions.near(middle, reach, np.arange(regions.rows))
        seen = (regions.places(rows, lanes) - complex(*slope.foot.at)) / complex(*slope.uphill)
        return rows, lanes, seen

    def _by_region(self, rows: Indices, lanes: Indices, order: Numbers) -> Iterator[_Some]:
        """From each region a few, evenly from the first to the last in that order."""
        # One that goes all the way round is on both sides of the start line.
        keys = 2 * self._regions.of[rows, lanes] + (rows > self._regions.rows / 2)
        for key in np.unique(keys).tolist():
            own = np.flatnonzero(keys == key)
            own = own[order[own].argsort(kind="stable")]
            own = own[np.unique(np.linspace(0, len(own) - 1, _PLACES_TRIED).astype(np.intp))]
            yield _Some(key // 2, int(rows[own[0]]), self._regions.places(rows[own], lanes[own]))

    def _runs_up(self, slope: Slope, places: Points, across: Points) -> bool:
        """Whether there is table all the way to the foot, and nothing solid."""
        lines = _lines(places[:, None], _on_the_table(slope, across - _STRIDE))
        clear = shapely.covers(self._course.ground.table, lines)
        clear[self._index.query(lines, "intersects")[0]] = False
        return bool(clear.any())

    def _line_to(self, slope: Slope, half: float, places: Points) -> Pose | None:
        """From the lip to one of the places, on which the hardest flick clears all in its way."""
        seen = (places[:, None] - complex(*slope.foot.at)) / complex(*slope.uphill)
        slants = np.tan(np.radians(np.linspace(-1, 1, _LINES_UP) * self._leeway.askew))
        across = np.clip(seen.imag - slants * (seen.real - slope.length), -half, half)
        feet, lips = (_on_the_table(slope, along + 1j * across) for along in (0, slope.length))
        ways = places[:, None] - lips
        low = self._too_low(slope, feet, lips, -slope.length)
        clear = np.flatnonzero(~(low | self._too_low(slope, lips, lips + ways, 0)))
        if not len(clear):
            return None
        askew = abs(np.angle(ways / complex(*slope.uphill)))
        straightest = clear[(abs(across) + askew * slope.length * 3).flat[clear].argmin()]
        lip, way = (complex(values.flat[straightest]) for values in (lips, ways))
        return Pose(lip.real, lip.imag, math.degrees(cmath.phase(way)))

    def _too_low(self, slope: Slope, starts: Points, ends: Points, flown: float) -> Flags:
        """Whether the kart hits something on each line, which starts that far beyond the lip."""
        lines = _lines(starts, ends)
        line, solid = self._index.query(lines, "intersects")
        firsts = shapely.get_point(lines[line], 0)
        under = shapely.intersection(lines[line], self._areas[solid])
        # Its nose meets a thing first. It has cleared it once its centre is beyond.
        meets = flown + shapely.distance(firsts, under) - _NOSE
        leaves = flown + shapely.hausdorff_distance(firsts, under)
        straight = np.cos(np.angle((ends - starts).flat[line] / complex(*slope.uphill)))
        heights = (slope.flight_height(at, self._leeway.power, straight) for at in (meets, leaves))
        hits = np.minimum(*heights) < self._heights[solid] + self._leeway.headroom
        return np.isin(np.arange(len(lines)), line[hits])


def _on_the_table(slope: Slope, seen: Points) -> Points:
    return complex(*slope.foot.at) + seen * complex(*slope.uphill)


def _lines(starts: Points, ends: Points) -> Geometries:
    return lines_through(np.stack(np.broadcast_arrays(starts, ends), axis=-1).reshape(-1, 2))
