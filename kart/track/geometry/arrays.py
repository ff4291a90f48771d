"""Many points or numbers at once. Points are complex numbers in these (x + iy)."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Geometries = NDArray[np.object_]


def corners_of(geometry: BaseGeometry | Geometries) -> Points:
    return shapely.get_coordinates(geometry).view(np.complex128).ravel()


def lines_through(points: Points) -> Geometries:
    """One for each row."""
    return np.asarray(shapely.linestrings(points.real, points.imag))


def the_short_way(gaps: Numbers, period: float) -> Numbers:
    """Differences between places on a loop of that length, forwards or backwards."""
    return gaps - period * np.rint(gaps / period)


def distinct(numbers: Indices) -> Indices:
    """For a few hundred, this is several times as quick as `np.unique`."""
    ordered = np.sort(numbers)
    return np.asarray(ordered[np.diff(ordered, prepend=-1) > 0])


def within(values: Numbers | float, least: float, most: float) -> Numbers:
    """As `np.clip`, which takes five times as long over a few values."""
    return np.asarray(np.minimum(np.maximum(values, least), most))
