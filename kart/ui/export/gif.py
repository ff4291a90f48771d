"""A GIF, written a frame at a time by FFmpeg. Pillow's own `save` would keep them all in memory.

A frame holds only the pixels that have changed. To be small enough to send, the film has
few colours, and half the frames of a video.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from kart import theme
from kart.rules.kit import Bonus
from kart.track.model.pieces import Colour
from kart.ui.draw import art
from kart.ui.export.frames import FRAME_RATE
from kart.ui.export.images import image_of

_COLOURS = 63
_EVERY = 2
_SAMPLE = 64

Pixels = NDArray[np.uint8]


@contextmanager
def gif(path: Path) -> Iterator[Callable[[pygame.Surface], None]]:
    # It is slow to load, and every start of the window would wait for it.
    import av

    with av.open(str(path.absolute()), "w", format="gif") as container:
        video = container.add_stream("gif", FRAME_RATE)
        video.pix_fmt = "pal8"
        palette, frame, shown, count = None, None, b"", 0

        def add(surface: pygame.Surface) -> None:
            nonlocal palette, frame, shown, count
            if palette is None:
                palette = _palette_for(surface)
                video.width, video.height = surface.size
            if count % _EVERY == 0 and (pixels := surface.get_buffer().raw) != shown:
                shown = pixels
                indexed: Any = _indexed(surface, palette)  # av's types leave out this form.
                frame = av.VideoFrame.from_ndarray(indexed, format="pal8")
                frame.pts = count
                container.mux(video.encode(frame))
            count += 1

        yield add
        # A picture lasts until the next, so the last is repeated to give the film its length.
        if frame and frame.pts != count - 1:
            frame.pts = count - 1
            container.mux(video.encode(frame))
        container.mux(video.encode())


def _indexed(surface: pygame.Surface, palette: Image.Image) -> tuple[Pixels, Pixels]:
    """The number of each pixel's nearest colour, and 256 rows of alpha, red, green and blue."""
    nearest = image_of(surface).quantize(palette=palette, dither=Image.Dither.NONE)
    colours = np.full((256, 4), 255, np.uint8)
    own = np.reshape(palette.getpalette() or [], (-1, 3))
    colours[: len(own), 1:] = own
    return np.asarray(nearest), colours


def _palette_for(first: pygame.Surface) -> Image.Image:
    """From the first frame, and from what may come later: tokens, blasts, trails and labels."""
    sample = pygame.transform.scale(first, (8 * _SAMPLE, 6 * _SAMPLE))
    wood = "#" + bytes(pygame.transform.average_color(first)[:3]).hex()
    things = ["blast", "missile", *(f"tokens/{kind}" for kind in (Bonus.OIL, Bonus.DYNAMITE))]
    for index, name in enumerate([*things, *(f"karts/{colour}" for colour in Colour)]):
        scale = _SAMPLE / max(art.size_of(name))
        sample.blit(art.picture(name, (scale, scale)), (index * _SAMPLE * 0.85, 0))
    inks = [theme.WHITE, theme.GOLD, theme.PAPER, theme.INK, *theme.KART.values()]
    for row, share in enumerate((0, 0.4, 0.7)):
        for index, ink in enumerate(inks):
            sample.fill(
                theme.mixed(ink, wood, share),
                (index * _SAMPLE / 2, _SAMPLE + row * 12, _SAMPLE / 2, 12),
            )
    return image_of(sample).quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
