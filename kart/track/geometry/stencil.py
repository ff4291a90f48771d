"""An area as a picture, to look up millions of points in, however many things cut into it."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from kart.track.geometry.arrays import Flags, Points
from kart.track.geometry.footprint import Shape

_MOST_PIXELS = 16_000_000
_FRAME = 2
"""Pixels round the picture that stay outside, and stand for all that is further off."""


class Stencil:
    """The part of an area that is `brink` mm from its edge, and `berth` mm from every solid.

    It errs by up to a pixel, which is 1 mm on all but the largest tables, in favour of the area.
    """

    def __init__(
        self, area: BaseGeometry, brink: float, solids: Sequence[Shape], berth: float
    ) -> None:
        left, top, right, bottom = (0, 0, 0, 0) if area.is_empty else area.bounds
        self._pixel = max(1.0, math.sqrt((right - left) * (bottom - top) / _MOST_PIXELS))
        self._corner = np.array([left, top]) - _FRAME * self._pixel
        width, height = (np.array([right, bottom]) - self._corner) / self._pixel + _FRAME + 1
        picture = Image.new("L", (int(width), int(height)))
        self._pen = ImageDraw.Draw(picture)
        inner = shapely.get_parts(area.buffer(min(0, self._pixel - brink), 1))
        # An island is drawn after the hole that it lies in.
        for part in sorted(inner, key=lambda part: -part.envelope.area):
            for index, ring in enumerate(shapely.get_rings(part)):
                self._fill(ring, inside=index == 0)
        radii = [solid.radius + berth - self._pixel for solid in solids]
        for taken in shapely.buffer([solid.core for solid in solids], radii, quad_segs=3):
            self._fill(taken, inside=False)
        self._inside = np.asarray(picture).view(bool)

    def holds(self, points: Points) -> Flags:
        rows, columns = self._inside.shape
        pixels = (points - complex(*self._corner)) * (1 / self._pixel)
        row = pixels.imag.astype(np.int32).clip(0, rows - 1)
        column = pixels.real.astype(np.int32).clip(0, columns - 1)
        return np.asarray(self._inside.take(row * columns + column))

    def _fill(self, outline: BaseGeometry, inside: bool) -> None:
        corners = (shapely.get_coordinates(outline) - self._corner) / self._pixel
        self._pen.polygon(corners.ravel().tolist(), fill=int(inside))
