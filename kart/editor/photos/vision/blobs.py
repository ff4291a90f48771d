"""The rough patches of a photo that are not bare table: things, and what lies beyond its edge."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kart.editor.photos.vision.table_colour import Strangeness
from kart.track.geometry.arrays import Flags

LEAST_AREA, _LEAST_FLOOR = 0.0005, 0.03
"""Of the table."""
_LEAST_SURE = 0.12
_CABLE = 4
"""Half the pixels across the thickest one."""
_NECKS, _BULGE = (3, 4, 6, 8, 11), 2.0
"""Half the pixels across a neck, and how many times thicker two things must be to part there."""
_ON_THE_EDGE, _ALONG_THE_EDGE = 0.33, 0.3
"""What has that share of its rim on the table's edge, over that share of its length, is floor."""


class Blobs(NamedTuple):
    things: list[Flags]
    floor: Flags


def blobs_of(strange: Strangeness, is_table: Flags) -> Blobs:
    likely = grown(grown(strange.likely, 1), -1)
    edge = grown(~np.pad(is_table, 1), 2)[1:-1, 1:-1]
    # Marks are seldom exact, so a strip of floor often runs along the edge.
    border = grown(edge, 3 * _CABLE)
    floor = likely & grown(edge, 2 * _CABLE) & ~grown(grown(likely, -_CABLE), _CABLE)
    least, things = LEAST_AREA * is_table.sum(), list[Flags]()
    # Where the marks take in more than the table, what stands before the floor is cut from it.
    beyond = is_table & ~_hull(next(_patches(grown(is_table & ~likely, -1), 0), is_table))
    for patch in _patches(grown(grown(beyond, -_CABLE), _CABLE), _LEAST_FLOOR * is_table.sum()):
        if _is_floor(patch, edge):
            floor |= grown(patch, 2 * _CABLE) & ~grown(grown(likely & ~patch, -_CABLE), _CABLE)
    for patch in _patches(likely & ~floor, least):
        # A rim of floor all round the table would enclose everything.
        is_a_frame = filled(patch).sum() > patch.sum() + is_table.sum() / 4
        for part in _parted(patch if is_a_frame else filled(patch)):
            if _is_floor(part, edge):
                floor |= part
            elif not any(thing[part].all() for thing in things):
                things += _patches(_without_cables(filled(part), border), least)
    sure = strange.sure
    return Blobs([each for each in things if sure[each].mean() > _LEAST_SURE], floor)


def grown(mask: Flags, pixels: int) -> Flags:
    """Or shrunk, by a negative number."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(pixels) + 1,) * 2)
    return np.asarray((cv2.dilate if pixels > 0 else cv2.erode)(mask.astype(np.uint8), disc) > 0)


def filled(mask: Flags) -> Flags:
    image = mask.astype(np.uint8)
    contours = cv2.findContours(image, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.asarray(cv2.drawContours(image, contours, -1, (1,), cv2.FILLED) > 0)


def _hull(mask: Flags) -> Flags:
    corners = cv2.convexHull(np.argwhere(mask)[:, ::-1].astype(np.int32))
    return np.asarray(cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), corners, (1,)) > 0)


def _patches(mask: Flags, least: float) -> Iterator[Flags]:
    """Those of more than so many pixels, the largest first."""
    _count, numbers, facts, _middles = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    areas = facts[1:, cv2.CC_STAT_AREA]
    return (numbers == n + 1 for n in np.argsort(-areas, kind="stable") if areas[n] > least)


def _parted(patch: Flags) -> list[Flags]:
    """Things that barely touch, or that a cable joins, come apart at the neck."""
    depth = cv2.distanceTransform(patch.astype(np.uint8), cv2.DIST_L2, 3)
    for neck in (neck for neck in _NECKS if depth.max() > _BULGE * neck):
        cores = [core for core in _patches(depth > neck, 4) if depth[core].max() > _BULGE * neck]
        if len(cores) > 1:
            gaps = [cv2.distanceTransform((~c).astype(np.uint8), cv2.DIST_L2, 3) for c in cores]
            nearest = np.argmin(gaps, axis=0)
            return [part for n in range(len(cores)) for part in _parted(patch & (nearest == n))]
    return [patch]


def _is_floor(patch: Flags, edge: Flags) -> bool:
    rim = patch & ~grown(np.pad(patch, 1), -1)[1:-1, 1:-1]
    is_a_strip = not grown(np.pad(patch, 1), -2 * _CABLE).any()
    along = max(cv2.boundingRect((rim & edge).astype(np.uint8))[2:]) / max(patch.shape)
    return bool(edge[rim].mean() > _ON_THE_EDGE and (is_a_strip or along > _ALONG_THE_EDGE))


def _without_cables(thing: Flags, edge: Flags) -> Flags:
    """Anything very thin goes, and anything long and thin that runs off the table."""
    thin = thing & ~grown(grown(thing, -_CABLE), _CABLE)
    for cable in _patches(thin, 8 * _CABLE**2):
        length = max(cv2.boundingRect(cable.astype(np.uint8))[2:])
        if edge[cable].any() and length > 12 * _CABLE:
            thing = thing & ~cable
    return grown(grown(thing, -1), 1)
