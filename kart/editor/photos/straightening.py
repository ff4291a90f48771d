"""The top of a table in a photo, as if it were seen from straight above."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw

from kart.editor.edits.edits import Refused
from kart.language import _
from kart.track.building.tables import TableShape, table_outline
from kart.track.file.fields import MAX_TABLE
from kart.track.geometry.arrays import Numbers
from kart.track.geometry.pose import Point
from kart.track.model.track import Outline

_SMALLEST_TABLE, _USUAL_LENGTH = 200.0, 1400.0
_LONGEST_SIDE = 1600
"""Pixels."""
_LEAST_SHARE = 0.01
"""Of the photo, that the table must cover."""
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_RIM = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))


@dataclass(frozen=True, eq=False)
class FlatTable:
    picture: Image.Image
    """It spans the outline. It is clear wherever it shows no table."""
    outline: Outline
    size: Point
    """mm across and down, from (0, 0)."""

    @property
    def scale(self) -> float:
        """Pixels a millimetre."""
        return self.picture.width / self.size[0]


@dataclass(frozen=True)
class Marking:
    """Where the table is in a photo."""

    marks: tuple[Point, ...]
    """Four pixels, clockwise: its corners from the top left, or an oval's rim from the top."""
    shape: TableShape = TableShape.RECTANGLE

    @classmethod
    def of(cls, marks: Sequence[Point], shape: TableShape) -> "Marking":
        """From marks in any order."""
        places = [complex(*mark) for mark in marks]
        middle, way = sum(places) / len(places), 1 + 1j if has_no_corners(shape) else 1
        places.sort(key=lambda place: cmath.phase(place - middle))
        first = min(range(4), key=lambda n: abs(cmath.phase((places[n - 3] - places[n]) / way)))
        return cls(tuple((p.real, p.imag) for p in places[first:] + places[:first]), shape)

    @classmethod
    def whole(cls, photo: Image.Image, shape: TableShape = TableShape.RECTANGLE) -> "Marking":
        shares = _RIM if has_no_corners(shape) else _CORNERS
        return cls(tuple((x * photo.width, y * photo.height) for x, y in shares), shape)

    @property
    def is_sound(self) -> bool:
        seen = shapely.Polygon(self.marks)
        return bool(seen.area > 0 and seen.is_valid and seen.convex_hull.area < 1.001 * seen.area)

    @property
    def likely_size(self) -> Point:
        """Its proportions are a fair guess. Its length is only that of many tables."""
        first, second, third, fourth = self.marks
        across, down = math.dist(second, fourth), math.dist(first, third)
        if not has_no_corners(self.shape):
            across = math.dist(first, second) + math.dist(fourth, third)
            down = math.dist(first, fourth) + math.dist(second, third)
        longer = max(across, down, 1)
        sides = (longer, longer) if self.shape is TableShape.ROUND else (across, down)
        x, y = (max(_SMALLEST_TABLE, round(side / longer * _USUAL_LENGTH, -1)) for side in sides)
        return x, y

    def perspective(self, size: Point) -> Numbers:
        """The eight numbers that lead from a rectangle of that size into the photo."""
        places = np.multiply(_RIM if has_no_corners(self.shape) else _CORNERS, size)
        equations = [
            equation
            for (x, y), (u, v) in zip(places, self.marks, strict=True)
            for equation in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
        ]
        return np.asarray(np.linalg.lstsq(np.array(equations), np.ravel(self.marks))[0])

    def edge(self, size: Point) -> list[Point]:
        """The table's, in the photo."""
        outline = np.array([(*at, 1) for at in table_outline(self.shape, 0, 0, *size)])
        seen = outline @ np.append(self.perspective(size), 1).reshape(3, 3).T
        return [(x / depth, y / depth) for x, y, depth in seen.tolist() if depth > 0]


def has_no_corners(shape: TableShape) -> bool:
    return shape in (TableShape.OVAL, TableShape.ROUND)


def sound_side(mm: float) -> float:
    """Raises Refused."""
    if not _SMALLEST_TABLE <= mm <= MAX_TABLE:
        raise Refused(_("Each side of the table must be from 20 cm to 10 m."))
    return mm


def straightened(photo: Image.Image, marking: Marking, size: Point) -> FlatTable:
    """`size` is mm across and down. Raises Refused."""
    size = sound_side(size[0]), sound_side(size[1])
    seen = shapely.Polygon(marking.marks).convex_hull.intersection(shapely.box(0, 0, *photo.size))
    if not marking.is_sound or seen.area < _LEAST_SHARE * photo.width * photo.height:
        raise Refused(_("Those are not the four corners of a table. Drag each onto its own."))
    width, height = (max(1, round(side * _LONGEST_SIDE / max(size))) for side in size)
    numbers = marking.perspective((width, height)).tolist()
    picture = photo.convert("RGBA").transform(
        (width, height), Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR
    )
    outline, top = table_outline(marking.shape, 0, 0, *size), Image.new("L", picture.size)
    pixels = [(x * width / size[0], y * height / size[1]) for x, y in outline]
    ImageDraw.Draw(top).polygon(pixels, fill=255)
    picture.putalpha(ImageChops.darker(top, picture.getchannel("A")))
    return FlatTable(picture, outline, size)
