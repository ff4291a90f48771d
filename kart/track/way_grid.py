"""The table as a grid of cells, each of which knows its place on the road."""

import numpy as np
from numpy.typing import NDArray

from kart.track.arrays import Indices, Numbers, Points
from kart.track.centreline import STRETCH, Centreline

_CELL = 5.0
_VERGE = 15.0
"""mm beside the road in which a cell still knows its station."""
_SAMPLES_AT_ONCE = 16
_WIDE, _LOOK_AHEAD = 150.0, 40
"""mm of half-width for each step in coarseness, over so many samples of the route."""
_MOST_BRANCHES = 4

_Window = tuple[slice, slice]


class WayGrid:
    """Where branches of the road overlap, a cell has a station and a margin for each."""

    def __init__(self, route: Centreline, bounds: tuple[float, float, float, float]) -> None:
        self._route, (left, top, right, bottom) = route, bounds
        self._corner = complex(left - _VERGE, top - _VERGE)
        xs, ys = (np.arange(0, side + 2 * _VERGE, _CELL) for side in (right - left, bottom - top))
        self.points: Points = self._corner + xs + 1j * ys[:, None]
        stations, margins = self._branches()
        self._stations = stations.reshape(len(stations), -1)
        self._margins = margins.reshape(len(margins), -1)

    def cells(self, points: Points) -> Indices:
        rows, columns = self.points.shape
        places = (points - self._corner) * (1 / _CELL) + (0.5 + 0.5j)
        column = np.clip(places.real.astype(np.intp), 0, columns - 1)
        return np.asarray(np.clip(places.imag.astype(np.intp), 0, rows - 1) * columns + column)

    def locate(self, cells: Indices, near: Numbers) -> tuple[Numbers, Numbers]:
        """The station of each cell on the branch nearest to `near`, and mm inside the road."""
        lap = self._route.length
        best: tuple[Numbers, Numbers] | None = None
        for stations, margins in zip(self._stations, self._margins, strict=True):
            gap, margin = stations[cells] - near, np.asarray(margins[cells], dtype=float)
            gap -= lap * np.rint(gap / lap)
            if best:
                keep = (margin <= -_VERGE) | ((abs(best[0]) < abs(gap)) & (best[1] > -_VERGE))
                gap, margin = np.where(keep, best[0], gap), np.where(keep, best[1], margin)
            best = gap, margin
        assert best
        return near + best[0], best[1]

    def window(self, points: Points, reach: float) -> _Window:
        places = (points - self._corner) / _CELL
        rows, columns = (
            slice(max(0, int(a.min() - reach / _CELL)), max(0, int(a.max() + reach / _CELL) + 2))
            for a in (places.imag, places.real)
        )
        return rows, columns

    def _branches(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        route, shape = self._route, (_MOST_BRANCHES, *self.points.shape)
        stations, margins = np.zeros(shape, np.float32), np.full(shape, -_VERGE, np.float32)
        first = 0
        while len(ahead := route.on_the_route[first:]):
            # A wide road has many cells about each sample, and needs less detail.
            coarse = max(1, int(route.half_widths[ahead[:_LOOK_AHEAD]].min() / _WIDE))
            some = ahead[: _SAMPLES_AT_ONCE * coarse : 2 * coarse]
            first += _SAMPLES_AT_ONCE * coarse
            centres, halves = route.points[some], route.half_widths[some]
            window = self.window(centres, halves.max() + _VERGE)
            inside = halves - abs(self.points[window][::coarse, ::coarse, None] - centres)
            station, margin = (
                _enlarged(values, coarse, self.points[window].shape)
                for values in (some[inside.argmax(axis=2)] * route.step, inside.max(axis=2))
            )
            homeless = margin > -_VERGE
            for known, widest in zip(stations[:, *window], margins[:, *window], strict=True):
                apart = abs((known - station + route.length / 2) % route.length - route.length / 2)
                fits = homeless & ((widest <= -_VERGE) | (apart < 2 * STRETCH * halves.max()))
                better = fits & (margin > widest)
                known[better], widest[better] = station[better], margin[better]
                homeless &= ~fits
                if not homeless.any():
                    break
        used = max(1, int((margins > -_VERGE).any(axis=(1, 2)).sum()))
        return stations[:used].copy(), margins[:used].copy()


def _enlarged(values: Numbers, times: int, shape: tuple[int, ...]) -> Numbers:
    return values.repeat(times, axis=0).repeat(times, axis=1)[: shape[0], : shape[1]]
