"""Encoding frames one at a time, so that a long race doesn't fill memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from kart.rules.kit import Bonus
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.draw import art
from kart.ui.export.frames import FRAME_RATE

AddFrame = Callable[[pygame.Surface], None]

_UNCHANGED = 255
"""The palette's transparent entry."""
_SAMPLE = 64
_BT709, _LIMITED_RANGE = 1, 1
"""FFmpeg's numbers. Left untagged, a video's colours are each player's guess."""


def _image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


@contextmanager
def mp4(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    """Raises ImportError without the `video` extra."""
    import av
    from av.video.reformatter import VideoReformatter

    # By name: through a Python file, a full disk comes back as a nameless "error in callback".
    with av.open(str(path.absolute()), "w", format="mp4") as container:
        stream = container.add_stream("libx264", FRAME_RATE, {"crf": "21", "preset": "veryfast"})
        stream.width, stream.height = size
        stream.pix_fmt = "yuv420p"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = _LIMITED_RANGE
        converter = VideoReformatter()

        def add(surface: pygame.Surface) -> None:
            pixels = np.frombuffer(surface.get_buffer().raw, np.uint8).reshape(size[1], size[0], 4)
            frame = converter.reformat(
                av.VideoFrame.from_ndarray(pixels, format="bgra"),
                format="yuv420p",
                dst_colorspace=_BT709,
                dst_color_range=_LIMITED_RANGE,
            )
            container.mux(stream.encode(frame))

        yield add
        container.mux(stream.encode())


@contextmanager
def gif(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    with path.open("wb") as file:
        writer = _GifWriter(file)
        yield writer.add
        writer.flush()
        file.write(b";")


class _GifWriter:
    """Pillow's own `save` keeps every frame. This writes what changed, with one palette."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._palette: Image.Image | None = None
        self._shown: NDArray[np.uint32] | None = None
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._frames = 0
        """For how many frames the waiting picture lasts."""

    def add(self, surface: pygame.Surface) -> None:
        pixels = pygame.surfarray.pixels2d(surface).T.copy()
        changed = np.ones(pixels.shape, bool) if self._shown is None else pixels != self._shown
        if changed.any():
            self.flush()
            rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
            part = pygame.Rect(
                int(columns[0]), int(rows[0]), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
            )
            image = self._indexed(surface, part)
            same = ~changed[part.top : part.bottom, part.left : part.right]
            image.paste(_UNCHANGED, mask=Image.fromarray(same))
            self._waiting, self._shown = (image, part.topleft), pixels
        self._frames += 1

    def flush(self) -> None:
        if self._waiting:
            duration = self._frames * 1000 // FRAME_RATE
            data = GifImagePlugin.getdata(
                *self._waiting, duration=duration, transparency=_UNCHANGED, disposal=1
            )
            self._file.writelines(data)
        self._waiting, self._frames = None, 0

    def _indexed(self, surface: pygame.Surface, part: pygame.Rect) -> Image.Image:
        if self._palette is None:
            self._palette = _palette_for(surface)
            screen = Image.new("P", surface.size)
            screen.putpalette([*(self._palette.getpalette() or []), *[0] * 768][:768])
            self._file.writelines(
                GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0]
            )
        return _image_of(surface.subsurface(part)).quantize(
            palette=self._palette, dither=Image.Dither.NONE
        )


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
    return _image_of(sample).quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=2)
