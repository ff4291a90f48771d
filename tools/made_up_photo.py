"""A made-up photo of things on a table, whose true outlines are known. It is for tests and figures.

It has wood grain or a checked cloth, uneven light, shadows, noise and JPEG's faults.
"""

import io
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from PIL import Image, ImageFilter
from shapely.geometry.base import BaseGeometry

from kart.track.file.thing_entries import kinds_called
from kart.track.geometry.arrays import Numbers
from kart.track.model.pieces import area_under
from kart.track.model.track import Prop, usual_prop
from kart.ui.draw import art

SIZE = (1400.0, 900.0)
"""mm."""
_KINDS = kinds_called("mug plate book apple jar bowl soap cookbook teapot candle duck bottle")
_WOODS = ((196, 150, 96), (142, 92, 56), (214, 186, 140), (104, 70, 50))
_APART, _FROM_THE_EDGE = 30.0, 15.0


class MadeUpPhoto(NamedTuple):
    photo: Image.Image
    props: list[Prop]

    @property
    def things(self) -> list[BaseGeometry]:
        """In mm."""
        return [*map(area_under, self.props)]


def made_up_photo(
    seed: int, width: int = 1400, count: int = 8, checked: bool = False
) -> MadeUpPhoto:
    dice, noise = random.Random(seed), np.random.default_rng(seed)
    scale = width / SIZE[0]
    size = (width, round(SIZE[1] * scale))
    layer, things = Image.new("RGBA", size), list[Prop]()
    room: BaseGeometry = shapely.box(0, 0, *SIZE).buffer(-_FROM_THE_EDGE)
    for kind in dice.choices(_KINDS, k=20 * count):
        at = (dice.uniform(0, SIZE[0]), dice.uniform(0, SIZE[1]))
        area = area_under(prop := usual_prop(kind, at, dice.uniform(0, 360)))
        if len(things) < count and room.contains(area):
            things.append(prop)
            room = room.difference(area.buffer(_APART))
            drawn = art.picture(kind.picture, (scale, scale), prop.angle)
            image = Image.frombytes("RGBA", drawn.size, pygame.image.tobytes(drawn, "RGBA"))
            corner = (at[0] * scale - image.width / 2, at[1] * scale - image.height / 2)
            layer.alpha_composite(image, (round(corner[0]), round(corner[1])))
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32) / scale
    table = _cloth(x, y) if checked else _wood(x, y, dice.choice(_WOODS), noise)
    table *= _shadows(layer, dice.uniform(0, math.tau), scale)
    cover = np.asarray(layer, np.float32)
    colours = table + (cover[..., :3] - table) * cover[..., 3:] / 255
    lamp = np.hypot(x - dice.uniform(0, SIZE[0]), y - dice.uniform(0, SIZE[1])) / SIZE[0]
    colours = colours * (1.05 - 0.4 * lamp**2)[..., None] + noise.normal(0, 3, colours.shape)
    content = io.BytesIO()
    Image.fromarray(colours.clip(0, 255).astype(np.uint8)).save(content, "jpeg", quality=85)
    return MadeUpPhoto(Image.open(content).convert("RGB"), things)


def _wood(
    x: Numbers, y: Numbers, colour: tuple[int, int, int], noise: np.random.Generator
) -> Numbers:
    def clouds(across: int, down: int) -> Numbers:
        coarse = Image.fromarray(noise.normal(0, 1, (down, across)).astype(np.float32))
        return np.asarray(coarse.resize(x.shape[::-1], Image.Resampling.BICUBIC))

    rings = np.sin((y + 14 * clouds(5, 9)) / 2.6 + 2 * clouds(3, 30)) ** 8
    dark = 0.17 * rings + 0.05 * clouds(6, 160) + 0.04 * clouds(3, 7) + 0.3 * (y % 225 < 1.5)
    return np.asarray(np.array(colour) * (1 - dark[..., None] * np.array([0.85, 1, 1.2])))


def _cloth(x: Numbers, y: Numbers) -> Numbers:
    stripes = (x // 28 % 2 + y // 28 % 2).astype(int)
    return np.take([(238.0, 234, 226), (222, 148, 142), (196, 58, 60)], stripes, axis=0)


def _shadows(layer: Image.Image, way: float, scale: float) -> Numbers:
    """By which the table is multiplied. They are a little blue, as in daylight."""
    fall = (round(16 * scale * math.cos(way)), round(16 * scale * math.sin(way)))
    cast = Image.new("L", layer.size)
    cast.paste(layer.getchannel("A"), fall)
    depth = np.asarray(cast.filter(ImageFilter.GaussianBlur(6 * scale)), np.float32) / 255
    return np.asarray(1 - depth[..., None] * np.array([0.46, 0.44, 0.4]))


def overlap(truth: BaseGeometry, found: Sequence[BaseGeometry]) -> float:
    """Intersection over union, with the one that fits best."""
    return max(
        (truth.intersection(each).area / truth.union(each).area for each in found), default=0
    )
