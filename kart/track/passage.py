"""Whether a kart can get round: past walls, heavy props and holes, or over them from a ramp."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kart.language import _
from kart.track.course import Course
from kart.track.faults import Fault, written
from kart.track.ground import area_of
from kart.track.pieces import IMMOVABLE, KART_LENGTH, KART_WIDTH, place_of_piece
from kart.track.pose import Point
from kart.track.slope import Slope
from kart.track.start import GRID_STATION

_LANE = 4.0
_MOST_LANES = 120
_SQUEEZE = KART_WIDTH / 2 - 3
"""mm from a solid to a kart's centre. It is too little, so no open road is ever called closed."""
_BRINK = 3.0
"""mm by which holes are widened, so that none falls between two rows."""
_WIDEST_JUMP = math.tan(math.radians(25))


class _Lattice:
    """Places across the road at each sample of the route. A run is free places side by side."""

    def __init__(self, course: Course, solids: list[tuple[str, BaseGeometry, float]]) -> None:
        route = course.centreline
        lanes = min(_MOST_LANES, math.ceil(2 * route.half_widths.max() / _LANE))
        across = route.tangents * 1j * route.half_widths
        self.places = route.points[:, None] + across[:, None] * np.linspace(-1, 1, lanes)
        taken = shapely.union_all([area.buffer(_SQUEEZE, 3) for _name, area, _height in solids])
        clear = course.ground.table.buffer(-_BRINK, 1).difference(taken)
        shapely.prepare(clear)
        free = shapely.contains_xy(clear, self.places.real, self.places.imag)
        begins = free & ~np.pad(free, ((0, 0), (1, 0)))[:, :-1]
        self.runs: NDArray[np.intp] = np.where(free, begins.cumsum().reshape(free.shape), 0)
        """The number of each place's run; 0 where no kart can be."""
        self.links: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
        """From each run: the runs that it leads to, and how many rows further on they are."""
        following, size = np.roll(self.runs, -1, axis=0), int(self.runs.max()) + 1
        pairs = [
            self.runs * size + following,
            self.runs[:, 1:] * size + following[:, :-1],
            self.runs[:, :-1] * size + following[:, 1:],
        ]
        for pair in np.unique(np.concatenate([some.ravel() for some in pairs])).tolist():
            here, there = divmod(pair, size)
            if here and there:
                self.links[here].add((there, 1))
                self.links[there].add((here, -1))

    def add_jumps(self, slope: Slope, tall: BaseGeometry) -> None:
        seen = (self.places - complex(*slope.foot.at)) / complex(*slope.uphill)
        free, flown = self.runs > 0, seen.real - slope.length
        feet = (
            free & (seen.real > -KART_LENGTH) & (seen.real < 0) & (abs(seen.imag) < slope.width / 2)
        )
        lands = free & (flown > 0) & (flown < slope.longest_flight)
        lands &= abs(seen.imag) < slope.width / 2 + _WIDEST_JUMP * flown
        lip, rows = slope.foot.to_table((slope.length, 0)), len(self.runs)
        for row, lane in _one_of_each(self.runs, lands, np.abs(seen.imag)):
            place = self.places[row, lane]
            if not tall.intersects(shapely.LineString([lip, (place.real, place.imag)])):
                for start, its_lane in _one_of_each(self.runs, feet, np.abs(seen.imag)):
                    further = (row - start + rows // 2) % rows - rows // 2
                    self.links[int(self.runs[start, its_lane])].add(
                        (int(self.runs[row, lane]), further)
                    )

    def furthest(self, start: int) -> tuple[int, int]:
        """The last row that can be reached from that one, up to a lap on, and a run in it."""
        rows = len(self.runs)
        reached = {(start, run) for run in self.runs[start].tolist() if run}
        frontier = list(reached)
        while frontier:
            row, run = frontier.pop()
            for other, further in self.links[run]:
                step = (row + further, other)
                if step not in reached and -rows < step[0] and row < start + rows:
                    reached.add(step)
                    frontier.append(step)
        return max(reached, default=(start, 0))


def _one_of_each(
    runs: NDArray[np.intp], among: NDArray[np.bool_], rank: NDArray[np.float64]
) -> list[tuple[int, int]]:
    """For each run, the row and lane of its place of least rank."""
    places = np.argwhere(among)[rank[among].argsort(kind="stable")]
    firsts = np.unique(runs[tuple(places.T)], return_index=True)[1]
    return [(row, lane) for row, lane in places[firsts].tolist()]


def sealed_road(course: Course) -> Iterator[Fault]:
    solids = [(f.name, f.shape.area, 0.0 if f.slope else f.height) for f in course.fixtures]
    for name, pose in course.layout.items():
        if (piece := course.pieces[name]).mass > IMMOVABLE:
            solids += [(name, shape.area, piece.height) for shape in piece.shapes_at(pose)]
    route, lattice = course.centreline, _Lattice(course, solids)
    for slope in course.ground.slopes:
        tall = [area for _name, area, height in solids if height > slope.highest_flight]
        lattice.add_jumps(slope, shapely.union_all(tall))
    start = round(GRID_STATION / route.step)
    row, run = lattice.furthest(start)
    if run and row < start + route.count:
        end = lattice.places[row % route.count][lattice.runs[row % route.count] == run].mean()
        yield _blame(course, solids, (end.real, end.imag), route.pose(row * route.step).at)


def _blame(
    course: Course, solids: list[tuple[str, BaseGeometry, float]], end: Point, middle: Point
) -> Fault:
    table = course.track.table
    suspects = [(place_of_piece(course.track, name), area) for name, area, _height in solids]
    suspects += [(f"table.holes[{i}]", area_of(hole)) for i, hole in enumerate(table.holes)]
    suspects.append(("table.outline", shapely.LinearRing(table.outline)))
    distances = [
        area.distance(shapely.Point(end)) + area.distance(shapely.Point(middle))
        for _p, area in suspects
    ]
    place, area = suspects[distances.index(min(distances))]
    x, y = shapely.shortest_line(area, shapely.Point(middle)).coords[0]
    causes = {
        "walls": _("this wall closes the road at {where}; shorten it or move it, to leave a gap"),
        "props": _("this prop closes the road at {where}, and no kart can shift it; move it aside"),
        "ramps": _("this ramp closes the road at {where}; turn it to face the race, or move it"),
        "table.holes": _(
            "this hole cuts the road at {where}, and no flick can jump it; "
            "leave a ledge, or put a ramp just before it"
        ),
        "table.outline": _("the road runs off the table at {where}; move it, or enlarge the table"),
    }
    return Fault(place, causes[place.partition("[")[0]].format(where=written((x, y))), (x, y))
