from pathlib import Path

import pytest
import shapely

from kart import folders
from kart.track.file.thing_entries import KINDS
from kart.track.model.pieces import prop_piece
from tests.track.samples import plain, prop, read
from tools import track_schema


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_its_picture(kind):
    assert b"<svg" in (folders.ASSETS / "art" / "props" / f"{kind}.svg").read_bytes()


@pytest.mark.parametrize("kind", KINDS)
def test_a_resized_prop_covers_the_size_it_is_given(kind):
    is_round = KINDS[kind].round
    keys = {"radius": 25} if is_round else {"size": [120, 50]}
    piece = prop_piece(read(plain(props=[prop(kind, **keys)])).props[0])
    left, top, right, bottom = shapely.union_all([part.area for part in piece.footprint]).bounds
    half = 25 if is_round else 60
    assert (top, bottom) == pytest.approx((-25, 25), abs=0.1)
    # A radius leaves out a handle and a spout.
    assert left < -half if kind == "teapot" else left == pytest.approx(-half, abs=0.1)
    assert right > half if kind in ("mug", "teapot") else right == pytest.approx(half, abs=0.1)


def test_a_released_kind_keeps_its_figures():
    released = Path(__file__).with_name("kinds-of-format-2.txt").read_text("utf-8").splitlines()
    assert len(released) == 46
    assert set(released) <= set(track_schema.rows_of_things())


def test_the_manual_gives_the_figures_of_each_kind():
    assert track_schema.THINGS_PAGE.read_text("utf-8") == track_schema.things_page()
