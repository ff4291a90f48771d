"""Wood, ice and felt, computed from table coordinates: sharp at any zoom, and without seams."""

import numpy as np
import pygame
from numpy.typing import NDArray

from kart.track.model import Surface

Shades = NDArray[np.float32]

_CELLS = 128
_RANDOM = np.random.default_rng(5).uniform(-1, 1, (_CELLS, _CELLS)).astype(np.float32)
_PLANK = 190.0
"""mm across one board of the table."""
_TONES = {
    Surface.WOOD: ((150, 101, 55), (226, 181, 124)),
    Surface.ICE: ((140, 196, 226), (236, 249, 255)),
    Surface.FELT: ((30, 92, 58), (68, 150, 98)),
}
"""The darkest and the lightest colour."""


def texture(surface: Surface, pixels: pygame.Rect, scale: float) -> pygame.Surface:
    """That part of an endless sheet, at `scale` pixels a millimetre."""
    xs = (np.arange(pixels.left, pixels.right) + 0.5) / scale
    ys = (np.arange(pixels.top, pixels.bottom) + 0.5) / scale
    pattern = {Surface.WOOD: _wood, Surface.ICE: _ice, Surface.FELT: _felt}[surface]
    shades = np.clip(pattern(_Noise(xs, ys, scale)) * 255, 0, 255).astype(np.uint8)
    indexed = pygame.image.frombytes(shades.tobytes(), pixels.size, "P")
    indexed.set_palette(np.linspace(*_TONES[surface], 256).astype(int).tolist())
    image = pygame.Surface(pixels.size, depth=32)
    image.blit(indexed)
    return image


class _Noise:
    """Smooth random values from -1 to 1 for a grid of points, in rows."""

    def __init__(self, xs: NDArray[np.float64], ys: NDArray[np.float64], scale: float) -> None:
        self.xs, self.ys, self.scale = xs, ys, scale

    def __call__(
        self, along: float, across: float, shift: NDArray[np.float64] | float = 0
    ) -> Shades:
        """With features that many mm long and wide. Those finer than a pixel fade out."""
        rows = _between(_RANDOM, (self.ys + shift) / across + along, axis=0)
        values = _between(rows, self.xs / along + across, axis=1)
        values *= min(1, min(along, across) * self.scale / 1.2)
        return values


def _between(values: Shades, places: NDArray[np.float64], axis: int) -> Shades:
    cells = np.floor(places).astype(int)
    share = (places - cells).astype(np.float32)
    share = np.expand_dims(share * share * (3 - 2 * share), 1 - axis)
    before = values.take(cells, axis, mode="wrap")
    return np.asarray(before + (values.take(cells + 1, axis, mode="wrap") - before) * share)


def _wood(noise: _Noise) -> Shades:
    board, across = np.divmod(noise.ys + 45, _PLANK)
    # Each board is cut from another part of the tree.
    shift = board * 977
    tone = _RANDOM[board.astype(int) % _CELLS, 3][:, None]
    rings = noise(520, 70, shift) * 9 + noise(110, 17, shift) * 1.1
    rings += (noise.ys / 4.5).astype(np.float32)[:, None]
    figure = np.sin(rings) * min(1, noise.scale * 2)
    fibres = noise(190, 5, shift) * 0.10 + noise(70, 1.5, shift) * 0.085 + noise(9, 0.7) * 0.05
    joint = np.exp(-((np.minimum(across, _PLANK - across) / max(0.7, 0.7 / noise.scale)) ** 2))
    shades = 0.62 + 0.05 * tone + 0.09 * noise(600, 40, shift) + fibres - 0.11 * figure**8
    return np.asarray(shades + 0.035 * figure - 0.25 * joint[:, None], dtype=np.float32)


def _ice(noise: _Noise) -> Shades:
    veins = np.exp(-((noise(75, 60) + 0.35 * noise(21, 27)) ** 2) * 900)
    return np.asarray(0.55 + 0.25 * noise(130, 90) + 0.06 * noise(14, 9) + 0.26 * veins)


def _felt(noise: _Noise) -> Shades:
    return np.asarray(0.5 + 0.08 * noise(45, 45) + 0.14 * noise(1.6, 1.6) + 0.12 * noise(0.6, 0.6))
