"""The table without its things: bare table from elsewhere is patched in beneath them."""

import itertools
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from kart.editor.photos.straightening import FlatTable
from kart.editor.photos.vision.blobs import blobs_of, grown
from kart.editor.photos.vision.finding import small_copy
from kart.editor.photos.vision.table_colour import strangeness_of
from kart.track.geometry.arrays import Flags
from kart.track.model.track import Outline

_Colours = NDArray[np.float32]

_COARSE = 4
"""Patches are matched on a copy that is so many times smaller."""
_PATCH, _OVERLAP = 22, 5
"""In its pixels, as are the next."""
_HALO, _SHADOW_REACH, _LIGHT_BLUR = 3, 22, 7.0
_IN_SHADOW, _PLAIN = 2.0, 4.5
"""Of strangeness. What is stranger than the second, such as a knot, is not copied."""


def bare_table(table: FlatTable, things: Sequence[Outline]) -> Image.Image:
    """Nothing is left of the things, of their shadows, or of what lay beyond the table."""
    size = (max(1, table.picture.width // _COARSE), max(1, table.picture.height // _COARSE))
    whole = table.picture.resize((size[0] * _COARSE, size[1] * _COARSE))
    hole, odd = _holes(table, things, size)
    colours = np.asarray(whole.convert("RGB"), np.float32) + 8
    coarse = cv2.resize(colours, size, interpolation=cv2.INTER_AREA).astype(np.float32)
    light = _resized(_light(coarse, ~hole & ~odd), whole.size)
    grain = _quilted(colours / light - 1, hole, hole | odd)
    share = cv2.GaussianBlur(grown(hole, 1).astype(np.float32), (0, 0), 1)
    share = _resized(np.maximum(share, hole), whole.size)[..., None]
    mixed = share * light * (1 + grain) + (1 - share) * colours - 8
    return Image.fromarray(mixed.clip(0, 255).astype(np.uint8))


def _resized(image: NDArray[np.generic], size: tuple[int, int]) -> _Colours:
    return np.asarray(cv2.resize(image.astype(np.float32), size), np.float32)


def _holes(
    table: FlatTable, things: Sequence[Outline], size: tuple[int, int]
) -> tuple[Flags, Flags]:
    """What is to be filled in, and what else is not fit to fill it with."""
    under, scale = Image.new("1", size), size[0] / table.size[0]
    for outline in things:
        ImageDraw.Draw(under).polygon([(x * scale, y * scale) for x, y in outline], fill=1)
    pixels, is_table = small_copy(table.picture)
    blobs = blobs_of(strangeness := strangeness_of(pixels, is_table), is_table)
    # What the user has dropped goes too, or karts would seem to drive through it.
    others = _resized(np.any([blobs.floor, *blobs.things], axis=0), size) > 0
    strange, hole = _resized(strangeness.plain, size), grown(np.asarray(under) | others, _HALO)
    shaded = grown(grown(strange > _IN_SHADOW, -1), 1)
    for _ in range(_SHADOW_REACH):
        hole |= grown(hole, 1) & shaded
    return grown(hole | (_resized(is_table, size) < 0.99), 2), grown(strange > _PLAIN, 1)


def _light(colours: _Colours, known: Flags) -> _Colours:
    """The table's colour without its grain, carried smoothly across what is not known."""
    total, weight = np.zeros_like(colours), np.zeros(known.shape, np.float32)
    for level in range(5):
        size = tuple(max(2, side >> level) for side in known.shape[::-1])
        spread = [
            cv2.GaussianBlur(
                cv2.resize(each, size, interpolation=cv2.INTER_AREA), (0, 0), _LIGHT_BLUR
            )
            for each in (colours * known[..., None], known.astype(np.float32))
        ]
        total += _resized(spread[0], known.shape[::-1]) / 12**level
        weight += _resized(spread[1], known.shape[::-1]) / 12**level
    return np.asarray((total + 128e-9) / (weight[..., None] + 1e-9), np.float32)


def _quilted(grain: _Colours, hole: Flags, unfit: Flags) -> _Colours:
    """Patch by patch, each from the place that best carries on what is round it."""
    grain[_resized(hole, grain.shape[1::-1]) > 0] = 0
    if min(hole.shape) < _PATCH:
        return grain
    square = np.ones((_PATCH, _PATCH), np.float32)
    barred = cv2.matchTemplate(unfit.astype(np.float32), square, cv2.TM_CCORR)
    if barred.min() > _PATCH:
        return grain
    barred = np.where(barred < barred.min() + 0.5, 0, np.inf)
    source, known = grain.copy(), (~hole).astype(np.float32)
    guide = cv2.resize(grain.mean(axis=2), hole.shape[::-1], interpolation=cv2.INTER_AREA)
    pattern, starts = guide.copy(), (_starts(side) for side in hole.shape)
    squares = pattern * pattern
    places = [_window(y, x) for y, x in itertools.product(*starts)]
    places = [place for place in places if hole[place].any()]
    while places:
        place = places.pop(int(np.argmax([known[each].sum() for each in places])))
        if known[place].all():
            continue
        misfit = cv2.matchTemplate(squares, known[place], cv2.TM_CCORR) + barred
        misfit -= 2 * cv2.matchTemplate(pattern, guide[place] * known[place], cv2.TM_CCORR)
        y, x = np.unravel_index(misfit.argmin(), misfit.shape)
        fresh = np.maximum(1 - known[place], cv2.blur(1 - known[place], (_OVERLAP, _OVERLAP)))
        guide[place] += fresh * (pattern[_window(int(y), int(x))] - guide[place])
        fine = _window(place[0].start, place[1].start, _COARSE)
        share = _resized(fresh, (_PATCH * _COARSE,) * 2)[..., None]
        grain[fine] += share * (source[_window(int(y), int(x), _COARSE)] - grain[fine])
        known[place] = 1
    return grain


def _starts(side: int) -> list[int]:
    return [*range(0, side - _PATCH, _PATCH - _OVERLAP), side - _PATCH]


def _window(y: int, x: int, zoom: int = 1) -> tuple[slice, slice]:
    return slice(y * zoom, (y + _PATCH) * zoom), slice(x * zoom, (x + _PATCH) * zoom)
