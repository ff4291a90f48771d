"""How far each pixel of a photo is from looking like the bare table.

Colours are logarithms here, so that light and shade add to them. Brightness counts for little,
since a shadow changes it too.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from kart.track.geometry.arrays import Flags, Numbers

Pixels = NDArray[np.uint8]

_AXES = np.array([[1 / 3, 1 / 3, 1 / 3], [0.71, 0, -0.71], [-0.41, 0.82, -0.41]])
"""Brightness, and two of hue."""
_BLACK = 14.0
"""Of 255. Added to each colour, so that noise in the dark is not taken for a hue."""
_LEAST_SPREAD = np.array([0.065, 0.02, 0.013])
"""Along each axis, however plain the table is."""
_MOST_SPREAD = 0.1
"""Or a black thing would pass for the grain of a dark wood."""
_DEEPEST_SHADOW = 0.75
_SHADOW_TINT = 0.055
"""The most by which a shadow darkens, and by how much its hue may then stray."""
_LIKELY, _SURE, _DARKER_THAN_SHADOW = 3.6, 6.0, 8.0
_SAMPLES, _TRIMS = 12_000, 8
_SHADES, _CELLS, _EVERYWHERE = 8, 5, 0.7
"""So many shades are tried. One that is in that share of 5 × 5 cells belongs to the table."""


class Strangeness(NamedTuple):
    """By pixel, in units of the table's own variation."""

    plain: Numbers
    beyond_shadow: Numbers
    """What is left, if the pixel may be table in a shadow."""

    @property
    def likely(self) -> Flags:
        """To be part of a thing."""
        return self.beyond_shadow > _LIKELY

    @property
    def sure(self) -> Flags:
        return (self.beyond_shadow > _SURE) | self.likely & (self.plain > _DARKER_THAN_SHADOW)


def strangeness_of(pixels: Pixels, is_table: Flags, bare: Flags | None = None) -> Strangeness:
    """The table's colour is learnt where it is `bare`, or else from all of it."""
    colours = np.log(cv2.GaussianBlur(pixels, (0, 0), 1) + _BLACK) @ _AXES.T
    rows, columns = np.nonzero(is_table if bare is None else bare)
    step = max(1, len(rows) // _SAMPLES)
    some = rows[::step], columns[::step]
    colours -= _lighting(colours, some)
    shades = _shades_of_the_table(colours[some], np.divide(some, np.c_[[*is_table.shape]]))
    plain, beyond = [], []
    for middle, spread in shades:
        away = colours - middle
        plain.append(_distance(away, spread))
        shadow = np.clip(-away[..., 0], 0, _DEEPEST_SHADOW)
        away[..., 0] += shadow
        tint = np.linalg.norm(away[..., 1:], axis=-1) + 1e-9
        away[..., 1:] *= np.clip(1 - shadow / _DEEPEST_SHADOW * _SHADOW_TINT / tint, 0, 1)[
            ..., None
        ]
        beyond.append(np.minimum(plain[-1], _distance(away, spread)))
    return Strangeness(np.min(plain, axis=0) * is_table, np.min(beyond, axis=0) * is_table)


def _distance(away: Numbers, spread: Numbers) -> Numbers:
    return np.asarray(np.sqrt(((away @ np.linalg.inv(spread)) * away).sum(axis=-1)))


def _spread_of(away: Numbers) -> Numbers:
    sizes, ways = np.linalg.eigh(away.T @ away / max(1, len(away)))
    return np.asarray(ways * sizes.clip(0, _MOST_SPREAD**2) @ ways.T + np.diag(_LEAST_SPREAD**2))


def _lighting(colours: Numbers, some: tuple[NDArray[np.intp], NDArray[np.intp]]) -> Numbers:
    """The table's colour at each place: a smooth fit, which leaves out what strays from it."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, side) for side in colours.shape[:2]), indexing="ij")
    terms = np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=-1)
    known, sampled = colours[some], terms[some]
    away = known - np.median(known, axis=0)
    distance = np.linalg.norm(away / _LEAST_SPREAD, axis=1)
    kept = distance <= np.median(distance)
    for _ in range(_TRIMS):
        # A slight stiffness keeps it from bending to a large thing in a corner.
        stiffness = np.diag([0, *[2e-3 * kept.sum()] * (sampled.shape[1] - 1)])
        rows = sampled[kept]
        fit = np.linalg.solve(rows.T @ rows + stiffness, rows.T @ known[kept])
        away = known - sampled @ fit
        kept = _distance(away, _spread_of(away[kept])) < 2.4
    return np.asarray(terms @ fit)


def _shades_of_the_table(away: Numbers, places: Numbers) -> list[tuple[Numbers, Numbers]]:
    """Its usual colour, and any other that is all over it, as in a check. Each has its spread."""
    usual = np.linalg.norm(away / _LEAST_SPREAD, axis=1)
    near = usual <= np.median(usual)
    for _ in range(_TRIMS):
        near = _distance(away, _spread_of(away[near])) < 2.6
    shades = [(np.zeros(3), _spread_of(away[near]))]
    others, cells = away[~near], ((places[:, ~near] * _CELLS).astype(int) * [[_CELLS], [1]]).sum(0)
    if len(others) < 10 * _SHADES:
        return shades
    cv2.setRNGSeed(0)
    until = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0)
    labels = np.zeros(len(others), np.int32)
    found = cv2.kmeans(others.astype(np.float32), _SHADES, labels, until, 1, cv2.KMEANS_PP_CENTERS)
    for shade in (found[1].ravel() == number for number in range(_SHADES)):
        shares = np.bincount(cells[shade], minlength=_CELLS**2) / len(away) * _CELLS**2
        if (shares > max(0.004, shares.mean() / 3)).mean() > _EVERYWHERE:
            middle = others[shade].mean(axis=0)
            shades.append((middle, _spread_of(others[shade] - middle)))
    return shades
