"""The editor's hurried pictures in a zoom, against the patient ones."""

from functools import partial

import numpy as np
import pygame
import pytest

from kart.track.file.library import shipped_path
from kart.ui.draw.caching import PICTURE_THREAD, PictureCache
from kart.ui.draw.table import painter_of


def picture(desk, behind):
    """Drawn over that colour, of which nothing may be left."""
    surface = desk.surface
    surface.fill(behind)
    desk.move((1, 1))
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("notches", [0.25, 1.75])
def test_in_a_zoom_everything_is_where_the_sharp_picture_has_it(desk, editor, notches):
    # The zoom starts from a sharp picture at this size, whatever other tests have left behind.
    painter_of.cache_clear()
    desk.start_painting()
    editor.open(shipped_path("desk"))
    with PICTURE_THREAD.open():
        picture(desk, "black")
        desk.scene.state.view.zoom_by(notches)
        rough = picture(desk, "magenta")
    sharp = picture(desk, "green")
    # Edges may be a pixel off, so the average colours of squares are compared.
    squares = (rough - sharp).reshape(-1, 16, rough.shape[1] // 16, 16, 3).mean(axis=(1, 3))
    assert 0 < np.abs(squares).max() < 28


def test_a_zoom_on_a_5k_screen_sharpens(desk, editor):
    desk.start_painting()
    desk.scene.state.view.zoom_by(3)
    # With no thread at work, this makes every picture that the view needs.
    desk.resize((5120, 2880))
    editor.rest()
    with PICTURE_THREAD.open():
        desk.move((1, 1))
        assert not PICTURE_THREAD.next_frame(), (
            "some of them were not kept, and stand-ins are shown"
        )


def test_a_full_hd_picture_enlarges_no_cache():
    PictureCache.make_room_for((1920, 1080))
    cache = PictureCache(megabytes=1)
    for key in range(4):
        cache.put(key, pygame.Surface((256, 256)))
    assert [key for key in range(4) if cache.get(key)] == [1, 2, 3]


def test_what_is_on_show_is_kept_though_it_outgrows_its_cache():
    cache = PictureCache(megabytes=0.3)

    def frame(keys):
        PICTURE_THREAD.next_frame()
        with PICTURE_THREAD.hurry():
            return [
                PICTURE_THREAD.order(cache, key, lambda: pygame.Surface((256, 256))) for key in keys
            ]

    def show(keys):
        for _ in range(20):
            frame(keys)
            PICTURE_THREAD.start(list).result()
        return all(frame(keys))

    with PICTURE_THREAD.open():
        assert show("abc")
        assert show("de")
    assert not any(map(cache.get, "abc"))


def test_a_cache_keeps_to_its_size_after_the_editor_is_left():
    cache, make = PictureCache(megabytes=1), partial(pygame.Surface, (256, 256))
    cache.put("the editor's", make())
    with PICTURE_THREAD.open():
        with PICTURE_THREAD.hurry():
            PICTURE_THREAD.order(cache, "the editor's", make)
        for key in range(10):
            PICTURE_THREAD.next_frame()
            cache.fetch(key, make)
    assert [key for key in range(10) if cache.get(key)] == [7, 8, 9]
