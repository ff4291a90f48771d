"""The shortest way from every place on a table of things to the finish line, going forwards."""

import numpy as np

from kart.track.arrays import Flags, Indices, Numbers
from kart.track.stations import ROUTE, Stations

_WORTH_A_CHANGE = 0.5


def distances_to_the_line(stations: Stations, lap: float, clear: Flags, road: Flags) -> Numbers:
    """mm, for each cell of each layer; infinite on a branch, and where no way leads on.

    The way keeps to cells that are `clear`. The rest of the `road` is filled in from those.
    """
    progress = np.where(stations.leg == ROUTE, stations.progress, np.nan)
    neighbours, size = _neighbours(stations, progress), stations.cells.size
    # One more node stands for every neighbour that isn't there.
    distances = np.full(progress.size + 1, np.inf)
    at_the_line = np.flatnonzero((progress > lap - 2 * size) & clear)
    distances[at_the_line] = np.maximum(0, lap - progress.flat[at_the_line])
    for cells in (clear, road):
        unknown = np.append(np.tile(cells, len(progress)), False) & np.isinf(distances)
        _march(distances, neighbours, unknown, size)
    return distances[:-1]


def _neighbours(stations: Stations, progress: Numbers) -> Indices:
    """Of each node, on its own stretch. None lies across the start line, or across chalk."""
    layers, cells = progress.shape
    found = np.full((layers, cells, len(stations.cells.steps)), progress.size)
    for side, step in enumerate(stations.cells.steps):
        there, numbers = np.roll(progress, -step, axis=1), (np.arange(cells) + step) % cells
        no_chalk = ~stations.leaps(step)
        for layer in reversed(range(layers)):
            joined = (abs(progress - there[layer]) <= stations.skip) & no_chalk
            found[..., side] = np.where(joined, layer * cells + numbers, found[..., side])
    return found.reshape(progress.size, -1)


def _march(distances: Numbers, neighbours: Indices, unknown: Flags, size: float) -> None:
    """A wavefront that solves the eikonal equation, so that it is as fast in every direction."""
    front = np.flatnonzero(np.isfinite(distances))
    while len(front):
        nodes = neighbours[front].ravel()
        nodes = np.unique(nodes[unknown[nodes]])
        left, right, up, down = distances[neighbours[nodes]].T
        across, along = np.minimum(left, right), np.minimum(up, down)
        least = np.minimum(across, along)
        slant = np.minimum(size, np.maximum(across, along) - np.minimum(least, 1e12))
        reached = least + (slant + np.sqrt(2 * size**2 - slant**2)) / 2
        better = reached < distances[nodes] - _WORTH_A_CHANGE
        front = nodes[better]
        distances[front] = reached[better]
