"""What a film shows, and how it sounds."""

import math

import av
import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

import kart
from kart import theme
from kart.telling.showing import Clip
from kart.track.model.track import Surface
from kart.ui.export import job
from kart.ui.export.frames import Film, frames
from kart.ui.play.frontend import Framing
from tests.recorded import KEPT, with_a_blunder


@pytest.fixture
def flick(tmp_path):
    """A film of Red's first flick, on a table that is far longer than it is wide."""
    blunder = with_a_blunder(tmp_path / "race.jsonl")
    return Film(kart.load_recording(tmp_path / "race.jsonl"), [Clip(blunder - 3, blunder - 2)])


def made(film, path, width=None):
    for _done in job.export(film, path, width, replacing=True):
        pass
    return path


def table_in(surface):
    """The box round the wood."""
    wood = theme.SURFACE[Surface.WOOD].plain
    boxes = pygame.mask.from_threshold(surface, wood, (40, 40, 40)).get_bounding_rects()
    return max(boxes, key=lambda box: box.width * box.height)


def test_an_mp4_is_silent_while_the_flick_is_aimed_and_sounds_when_it_is_made(flick, tmp_path):
    with av.open(made(flick, tmp_path / "out.mp4", 160)) as video:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
        rate, length = video.streams.audio[0].rate, video.streams.video[0].frames / 25
    assert np.argmax(np.abs(sound) > 0.05) / rate == pytest.approx(0.55, abs=0.06)
    assert len(sound) / rate == pytest.approx(length, abs=0.05)


def test_an_upright_film_stands_a_long_table_on_its_end(flick):
    wide, upright = (
        next(frames(flick._replace(framing=Framing(each, span=math.inf)), 360))[0]
        for each in (False, True)
    )
    assert upright.size == (360, 640)
    assert table_in(wide).width > 2 * table_in(wide).height
    assert table_in(upright).height > 2 * table_in(upright).width


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("upright", [False, True])
def test_a_followed_kart_is_in_every_frame(flick, upright, plain):
    film = flick._replace(framing=Framing(upright, "red", span=250, plain=plain))
    for surface, _done in frames(film, 240):
        top = theme.STRIP[1] * surface.width / (495 if upright else 880)
        below = surface.subsurface(0, top, surface.width, surface.height - top)
        assert pygame.mask.from_threshold(below, theme.KART["red"], (30, 30, 30)).count() > 10


def test_the_viewers_film_is_framed_as_the_viewer_is(desk, monkeypatch):
    films = []
    monkeypatch.setattr(
        "kart.ui.replay.exporting.export", lambda film, *_, **__: films.append(film)
    )
    desk.screens.watch(KEPT)
    desk.frame()
    for button in ("play", "menu", "trails"):
        desk.click(button)
    desk.follow("red")
    control = desk.scene.table.table.control
    desk.wait_until(lambda: not control.moving)
    for button in ("export", "upright:True", "part:True", ".mp4"):
        desk.click(button)
    span = control.camera.viewport.height / control.camera.scale
    assert films[0].framing == Framing(True, "red", pytest.approx(span), trails=True)
    assert len(films[0].clips) > 5


def test_a_gif_stores_only_what_changes_and_leaves_no_smudge(flick, tmp_path):
    film = flick._replace(framing=Framing(span=900, followed="red"))
    with Image.open(made(film, tmp_path / "out.gif", 320)) as gif:
        boxes = [frame.tile[0].extents for frame in ImageSequence.Iterator(gif)]
        last, area = np.asarray(gif.convert("RGB"), int), gif.width * gif.height
    assert np.median([(r - x) * (b - y) for x, y, r, b in boxes]) < area / 20
    *_, (surface, _done) = frames(
        film._replace(framing=Framing(False, "red", 900, plain=True)), 320
    )
    wrong = np.abs(last - pygame.surfarray.array3d(surface).swapaxes(0, 1)).max(axis=2)
    assert np.percentile(wrong, 99.5) < 40
