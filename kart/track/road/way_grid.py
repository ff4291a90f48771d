"""The table as a grid of cells, each of which knows its place on the road."""

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.arrays import Flags, Indices, Numbers, the_short_way
from kart.track.geometry.cells import Cells
from kart.track.road.centreline import STRETCH, Centreline

SKIRT = 15.0
"""mm beside the road in which a cell still knows its progress."""
_CELL = 5.0
_SAMPLES_AT_ONCE = 16
_WIDE, _LOOK_AHEAD = 150.0, 40
"""mm of half-width for each step in coarseness, over so many samples of the route."""
_MOST_LAYERS = 4
_ANOTHER_STRETCH = 600.0

_Layers = NDArray[np.float32]


class WayGrid:
    """Where stretches overlap, a cell has a progress and a margin for each, in layers."""

    def __init__(
        self, cells: Cells, period: float, progresses: _Layers | Numbers, margins: _Layers | Numbers
    ) -> None:
        self.cells, self._period = cells, period
        self._progresses = progresses.astype(np.float32)
        self._margins = np.maximum(-SKIRT, margins).astype(np.float32)

    @property
    def is_far_out(self) -> Flags:
        return np.asarray((self._margins <= -SKIRT).all(axis=0))

    def locate(self, cells: Indices, near: Numbers) -> tuple[Numbers, Numbers]:
        """The progress of each cell on the stretch nearest to `near`, and mm inside the road."""
        best: tuple[Numbers, Numbers] | None = None
        for progresses, margins in zip(self._progresses, self._margins, strict=True):
            gap = the_short_way(progresses.take(cells) - near, self._period)
            margin = margins.take(cells).astype(float)
            if best:
                keep = (margin <= -SKIRT) | ((abs(best[0]) < abs(gap)) & (best[1] > -SKIRT))
                gap, margin = np.where(keep, best[0], gap), np.where(keep, best[1], margin)
            best = gap, margin
        assert best
        return near + best[0], best[1]

    def along(self, cells: Indices, near: Numbers, reach: float) -> tuple[Numbers, Numbers]:
        """The same along each of some lines. Where the progress leaps, it is on another stretch."""
        progresses, margins = self.locate(cells, near)
        margins[:, 1:][abs(np.diff(progresses)) > 0.75 * reach] = -SKIRT
        return progresses, margins

    def beside(self, cells: Indices, progresses: Numbers) -> Numbers:
        """mm inside the road of the stretches at those progresses."""
        found, margins = self.locate(cells, progresses)
        return np.where(abs(found - progresses) > _ANOTHER_STRETCH, -SKIRT, margins)


def cells_of(table: BaseGeometry) -> Cells:
    return Cells(table.bounds, _CELL)


def bands_along(route: Centreline, cells: Cells, skirt: float) -> tuple[_Layers, _Layers]:
    """Progress and margins, by layer and cell, as far as `skirt` mm beyond the paint."""
    shape = (_MOST_LAYERS, *cells.points.shape)
    progresses, margins = np.zeros(shape, np.float32), np.full(shape, -skirt, np.float32)
    first = 0
    while len(ahead := route.on_the_route[first:]):
        # A wide road has many cells about each sample, and needs less detail.
        coarse = max(1, int(route.half_widths[ahead[:_LOOK_AHEAD]].min() / _WIDE))
        some = ahead[: _SAMPLES_AT_ONCE * coarse : 2 * coarse]
        first += _SAMPLES_AT_ONCE * coarse
        centres, halves = route.points[some], route.half_widths[some]
        window = cells.window(centres, halves.max() + skirt)
        inside = halves - abs(cells.points[window][::coarse, ::coarse, None] - centres)
        progress, margin = (
            _enlarged(values, coarse, cells.points[window].shape)
            for values in (some[inside.argmax(axis=2)] * route.step, inside.max(axis=2))
        )
        homeless = margin > -skirt
        for known, widest in zip(progresses[:, *window], margins[:, *window], strict=True):
            apart = abs(the_short_way(known - progress, route.length))
            fits = homeless & ((widest <= -skirt) | (apart < 2 * STRETCH * halves.max()))
            better = fits & (margin > widest)
            known[better], widest[better] = progress[better], margin[better]
            homeless &= ~fits
            if not homeless.any():
                break
    used = max(1, int((margins > -skirt).any(axis=(1, 2)).sum()))
    return progresses[:used].reshape(used, -1), margins[:used].reshape(used, -1)


def _enlarged(values: Numbers, times: int, shape: tuple[int, ...]) -> Numbers:
    return values.repeat(times, axis=0).repeat(times, axis=1)[: shape[0], : shape[1]]
