"""Finding the things on a table, and cutting one out of a box."""

import cv2
import numpy as np
import shapely
from PIL import Image
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from kart.editor.photos.straightening import FlatTable
from kart.editor.photos.vision.blobs import LEAST_AREA, blobs_of, filled, grown
from kart.editor.photos.vision.table_colour import Pixels, strangeness_of
from kart.track.geometry.arrays import Flags

Box = tuple[float, float, float, float]

_SURVEY_SIDE = 480
"""Pixels along the small copy in which things are looked for."""
_CLOSE_LOOK = 22_000
"""Pixels in the crop from which one is cut."""
_MOST_THINGS = 40
_LEAST_OF_A_BOX = 0.04


def small_copy(picture: Image.Image) -> tuple[Pixels, Flags]:
    """Its colours, and where it shows the table."""
    ratio = _SURVEY_SIDE / max(picture.size)
    size = (max(8, round(picture.width * ratio)), max(8, round(picture.height * ratio)))
    small = np.asarray(picture.convert("RGBA").resize(size, Image.Resampling.BOX))
    return np.ascontiguousarray(small[..., :3]), small[..., 3] > 250


def things_on(table: FlatTable) -> list[BaseGeometry]:
    """In mm, the largest first."""
    pixels, is_table = small_copy(table.picture)
    strange = strangeness_of(pixels, is_table)
    blobs = sorted(blobs_of(strange, is_table).things, key=lambda blob: -int(blob.sum()))[
        :_MOST_THINGS
    ]
    taken, found = np.any(blobs, axis=0), []
    pixel = max(table.picture.size) / _SURVEY_SIDE
    for blob in blobs:
        labels = np.full(blob.shape, cv2.GC_BGD, np.uint8)
        reach = 4 + round(0.12 * np.sqrt(blob.sum()))
        labels[grown(blob, reach) & is_table & (blob | ~taken)] = cv2.GC_PR_BGD
        labels[blob] = cv2.GC_PR_FGD
        labels[grown(blob & strange.sure, -1)] = cv2.GC_FGD
        found += _made_whole(_cut(table.picture, labels), reach * pixel)
    least = LEAST_AREA * table.size[0] * table.size[1]
    scaled = (
        affine_transform(each, [1 / table.scale, 0, 0, 1 / table.scale, 0, 0]) for each in found
    )
    return sorted((each for each in scaled if each.area > least), key=lambda each: -each.area)


def thing_in(picture: Image.Image, box: Box) -> BaseGeometry:
    """In pixels, like the box. If nothing stands out, it is an oval that fills the box."""
    left, top, right, bottom = box
    spare = 0.25 * max(right - left, bottom - top)
    corner = (round(left - spare), round(top - spare))
    crop = picture.convert("RGBA").crop((*corner, round(right + spare), round(bottom + spare)))
    pixels, is_table = small_copy(crop)
    ratio = pixels.shape[1] / crop.width
    x, y, u, v = (round((edge - corner[n % 2]) * ratio) for n, edge in enumerate(box))
    inside = np.zeros_like(is_table)
    inside[y:v, x:u] = is_table[y:v, x:u]
    labels = np.where(inside, cv2.GC_PR_FGD, cv2.GC_BGD).astype(np.uint8)
    if (around := is_table & ~inside).sum() > inside.sum() / 10:
        strange = strangeness_of(pixels, is_table, around)
        likely = inside & filled(grown(grown(strange.likely, 4), -4))
        if likely.sum() > _LEAST_OF_A_BOX * inside.sum():
            labels[inside & ~likely] = cv2.GC_PR_BGD
            labels[grown(likely & strange.sure, -2)] = cv2.GC_FGD
    whole = shapely.box(*box)
    found = max(_cut(crop, labels), key=lambda each: each.area, default=shapely.Point())
    if found.area > _LEAST_OF_A_BOX * whole.area:
        return affine_transform(found, [1, 0, 0, 1, *corner])
    circle = shapely.Point(0, 0).buffer(0.45)
    return affine_transform(circle, [right - left, 0, 0, bottom - top, *whole.centroid.coords[0]])


def _made_whole(pieces: list[BaseGeometry], gap: float) -> list[BaseGeometry]:
    """A band of the table's own colour, such as a label, may have cut one thing in two."""
    if len(pieces) < 2:
        return pieces
    return [*shapely.get_parts(shapely.union_all(pieces).buffer(gap).buffer(-gap))]


def _cut(picture: Image.Image, labels: Pixels) -> list[BaseGeometry]:
    """grabCut, from close by. The labels are for a small copy; the result is in full pixels."""
    x, y, width, height = cv2.boundingRect((labels != cv2.GC_BGD).astype(np.uint8))
    spare = 3 + max(width, height) // 12
    left, top = max(0, x - spare), max(0, y - spare)
    labels = labels[top : y + height + spare, left : x + width + spare]
    zoom = min(4.0, np.sqrt(_CLOSE_LOOK / labels.size))
    size = (max(4, round(labels.shape[1] * zoom)), max(4, round(labels.shape[0] * zoom)))
    ratio = max(picture.size) / _SURVEY_SIDE
    box = np.multiply((left, top, left + labels.shape[1], top + labels.shape[0]), ratio).round()
    crop = picture.crop(tuple(box)).convert("RGB").resize(size, Image.Resampling.BILINEAR)
    close = np.array(Image.fromarray(labels).resize(size, Image.Resampling.NEAREST))
    if 10 < (close & 1).sum() < close.size - 10:
        cv2.setRNGSeed(0)
        models = np.zeros((1, 65)), np.zeros((1, 65))
        cv2.grabCut(np.asarray(crop), close, (0, 0, 1, 1), *models, 2, cv2.GC_INIT_WITH_MASK)
    mask = grown(grown(filled(close & 1 > 0), -1), 1).astype(np.uint8)
    across, down = (box[2:] - box[:2]) / size
    areas = (
        shapely.Polygon(contour[:, 0]).buffer(0.5, 1)
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if len(contour) > 3
    )
    place = [across, 0, 0, down, box[0] + across / 2, box[1] + down / 2]
    return [affine_transform(area, place) for area in areas]
