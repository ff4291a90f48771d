"""The shapes of table that need no drawing."""

from enum import StrEnum

import shapely
from shapely.affinity import scale

from kart.track.building.layouts import rectangle, rounded
from kart.track.model.track import Outline

_CORNER = 0.18
"""The radius of a rounded table's corners, as a share of its shorter side."""


class TableShape(StrEnum):
    RECTANGLE = "rectangle"
    ROUNDED = "rounded"
    OVAL = "oval"
    ROUND = "round"


def table_outline(
    shape: TableShape, left: float, top: float, right: float, bottom: float
) -> Outline:
    """It fills that box. A round one is as wide as the box's longer side."""
    box, sides = shapely.box(left, top, right, bottom), (right - left, bottom - top)
    if shape is TableShape.RECTANGLE:
        return rectangle(left, top, right, bottom)
    if shape is TableShape.ROUNDED:
        area = box.buffer(-_CORNER * min(sides)).buffer(_CORNER * min(sides), quad_segs=8)
    else:
        across, down = (max(sides),) * 2 if shape is TableShape.ROUND else sides
        area = scale(box.centroid.buffer(0.5, quad_segs=16), across, down)
    return tuple(rounded((x, y), 0.5) for x, y in area.exterior.coords[:-1])
