"""From a photo to a track, with made-up photos whose things are known."""

from functools import cache

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from kart.editor.edits.edits import Refused
from kart.editor.edits.own_things import MOST_PICTURE_BYTES, picture_bytes
from kart.editor.photos import layout
from kart.editor.photos.layout import PhotoLayout
from kart.editor.photos.straightening import Marking, straightened
from kart.host.playtest import try_out
from kart.track.building.layouts import rectangle
from kart.track.building.tables import TableShape
from kart.track.checks.errors import errors_of
from kart.track.model.picture import decoded
from kart.track.model.pieces import area_under
from tools.made_up_photo import SIZE, made_up_photo, overlap

WOOD = (190, 150, 100)


def flat(photo, size=SIZE, shape=TableShape.RECTANGLE):
    return straightened(photo, Marking.whole(photo, shape), size)


def areas_of(found):
    return [shapely.Polygon(each) for each in found.things]


def drawn(*discs, ground=WOOD):
    """A photo with a millimetre to a pixel. Each disc is x, y, radius and colour."""
    photo = Image.new("RGB", (1400, 900), ground)
    for x, y, radius, colour in discs:
        ImageDraw.Draw(photo).circle((x, y), radius, colour)
    return flat(photo)


@cache
def made_up(checked=False):
    made = made_up_photo(101, checked=checked)
    table = flat(made.photo)
    return table, made.things, layout.found_on(table)


@pytest.mark.parametrize("checked", [False, True])
def test_things_are_found_among_shadows_on_wood_and_on_a_checked_cloth(checked):
    _table, things, found = made_up(checked)
    assert np.median([overlap(each, areas_of(found)) for each in things]) > 0.85
    assert len(found.things) <= len(things) + 1


def test_the_track_has_its_things_where_they_stood_on_a_bare_table_and_bots_finish_on_it():
    table, things, found = made_up()
    track = layout.track_of(layout.with_a_road(found, table.outline), table, "Ours")
    assert (errors_of(track), len(track.gates)) == ([], 3)
    assert np.mean([overlap(each, [*map(area_under, track.props)]) for each in things]) > 0.85
    bare, scale = np.asarray(decoded(track.table.picture), float)[..., :3], table.scale
    for x, y in (each.centroid.coords[0] for each in things):
        colour = bare[round(y * scale), round(x * scale)]
        assert colour / colour.sum() == pytest.approx(bare.mean((0, 1)) / bare.mean() / 3, abs=0.03)
    assert try_out((track, 0)).finished


def test_a_white_plate_on_white_is_missed_and_a_box_mends_it():
    table = drawn((700, 450, 100, (246, 246, 246)), ground=(244, 244, 244))
    found = layout.found_on(table)
    assert found.things == ()
    boxed = layout.with_the_thing_in(found, table, (590, 340), (810, 560))
    assert overlap(shapely.Point(700, 450).buffer(100), areas_of(boxed)) > 0.7


def test_a_box_round_the_pieces_of_a_thing_joins_them():
    table = drawn((600, 450, 90, "navy"), (800, 450, 90, "darkred"))
    found = layout.found_on(table)
    assert len(found.things) == 2
    [whole] = areas_of(layout.with_the_thing_in(found, table, (480, 330), (920, 570)))
    assert all(whole.contains(shapely.Point(x, 450)) for x in (600, 800))


def test_a_stroke_parts_two_things_that_touch_and_a_click_drops_one():
    table = drawn((620, 450, 100, "navy"), (740, 450, 100, "navy"))
    found = layout.found_on(table)
    assert len(found.things) == 1
    with pytest.raises(Refused, match="right across"):
        layout.parted(found, table, [(680, 300), (680, 450)])
    two = layout.parted(found, table, [(680, 300), (680, 600)])
    assert len(two.things) == 2
    [left] = areas_of(layout.without_the_thing_at(two, (760, 450), 5))
    assert left.centroid.x < 680
    assert layout.without_the_thing_at(two, (100, 100), 5) is two


def test_a_drawn_loop_replaces_the_road():
    table, found = drawn(), PhotoLayout((rectangle(380, 400, 460, 500),))
    loop = shapely.Point(420, 450).buffer(260).exterior.coords
    road = layout.with_a_road(layout.with_a_loop(found, loop), table.outline).road
    assert max(point.x for point in road.route.points) < 720
    with pytest.raises(Refused, match="big loop"):
        layout.with_a_loop(found, [(0, 0), (900, 0)])


def test_where_no_road_fits_it_says_so_and_the_table_can_still_be_edited():
    table = drawn()
    full = layout.with_a_road(PhotoLayout((rectangle(30, 30, 1370, 870),)), table.outline)
    assert (full.road, "No road fits" in full.trouble) == (None, True)
    assert len(layout.track_of(full, table, "Full").props) == 1


def test_nothing_beyond_a_round_tables_rim_is_kept():
    photo = Image.new("RGB", (900, 900), "magenta")
    ImageDraw.Draw(photo).circle((450, 450), 452, WOOD)
    table = flat(photo, (1000, 1000), TableShape.ROUND)
    track = layout.track_of(layout.found_on(table), table, "Round")
    assert track.props == ()
    assert np.asarray(decoded(track.table.picture))[..., 2].max() < 135


@pytest.mark.long
def test_a_photo_of_noise_neither_hangs_nor_overfills_a_track():
    noise = np.random.default_rng(1).integers(0, 256, (1600, 1600, 3), np.uint8)
    table = flat(Image.fromarray(noise), (1400, 1400))
    track = layout.track_of(layout.with_a_road(layout.found_on(table), table.outline), table, "")
    assert picture_bytes(track) < MOST_PICTURE_BYTES
