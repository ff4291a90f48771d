"""The game's pictures and sounds, for a web page."""

import io
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pygame

from kart.track.road.course import Course
from kart.ui.draw import art
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import fixed_figures
from kart.ui.draw.room import SURROUND
from kart.ui.draw.table import TablePainter
from kart.ui.export.frames import Film
from kart.ui.export.images import image_of
from kart.ui.race.chart import chart
from kart.ui.sound.encoding import mp3_of
from kart.ui.sound.synth import NAMES, wave_of
from kart.web.looks import Looks
from kart.web.replay_page import page_of

_PIXELS = 2_400_000
_LONGEST = 4000
_QUALITY = 85
_CHART_WIDTH, _CHART_QUALITY = 1200, 70


def looks_of(course: Course) -> Looks:
    left, top, right, bottom = course.ground.table.bounds
    width, height = right - left + 2 * SURROUND, bottom - top + 2 * SURROUND
    scale = min(math.sqrt(_PIXELS / (width * height)), _LONGEST / max(width, height))
    surface = pygame.Surface((math.ceil(width * scale), math.ceil(height * scale)), depth=32)
    camera = Camera(surface.get_rect(), ((left + right) / 2, (top + bottom) / 2), scale)
    TablePainter(course).draw(surface, camera)
    return Looks(
        _webp(surface, _QUALITY),
        course.ground.table.bounds,
        (*camera.to_table((0, 0)), *camera.to_table(surface.size)),
        list(fixed_figures(course)),
        art.document,
        NAMES,
        _mp3,
    )


@cache
def _mp3(name: str) -> bytes:
    return mp3_of(wave_of(name))


def write_page(film: Film, path: Path, _width: int | None) -> Iterator[float]:
    recording = film.recording
    picture = _webp(chart(recording, 0, len(recording), _CHART_WIDTH), _CHART_QUALITY)
    page = yield from page_of(recording, looks_of(recording.story.state.course), picture)
    path.write_bytes(page.encode())


def _webp(surface: pygame.Surface, quality: int) -> bytes:
    file = io.BytesIO()
    image_of(surface).save(file, "webp", quality=quality)
    return file.getvalue()
