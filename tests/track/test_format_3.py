"""A track's own things, its pictures and its chalk."""

import base64
import json
import pickle
import struct
import zlib
from pathlib import Path

import jsonschema
import pytest
import shapely

import kart
from kart.host.best_runs import geometry_of
from kart.telling.race.table.pieces import prop_figures
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.schema import json_schema
from kart.track.file.writing import data_of, text_of
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import area_under
from kart.track.road.course import course_of
from tests.track.own import HORSESHOE, WEDGE, uri, with_a_thing
from tests.track.samples import circle, course, plain, read, rectangle, refusal

KEPT = Path(__file__).with_name("format-3.json")
AMONG_THINGS = {"edges": "things"}


def test_the_kept_file_reads_whole_is_clean_and_is_written_back_the_same():
    track = kart.load_track(KEPT)
    assert [(kind.key, kind.mass, kind.material) for kind in track.kinds] == [
        ("horseshoe", 450, "metal"),
        ("cheese", 39.6, "food"),
        ("spare", 1.9, "plastic"),
    ]
    assert [each.name for each in track.pictures] == ["cloth", "rust", "spare"]
    assert [(p.look, p.group, p.locked) for p in track.props[::2]] == [
        (None, "", True),
        (2, "lunch", False),
    ]
    assert warnings_of(course_of(track)) == []
    assert text_of(track) == KEPT.read_text()
    assert read(data_of(track)) == pickle.loads(pickle.dumps(track)) == track
    jsonschema.validate(json.loads(KEPT.read_text()), json_schema())


@pytest.mark.parametrize(
    "outline", [HORSESHOE, WEDGE, rectangle(-90, -1.5, 90, 1.5), circle(64, 70, (9, 0))]
)
@pytest.mark.parametrize("stretch", [(1, 1), (2.5, 0.5)])
def test_a_thing_covers_just_what_is_drawn_however_it_is_resized_and_turned(outline, stretch):
    left, top, right, bottom = shapely.Polygon(outline).bounds
    size = [(right - left) * stretch[0], (bottom - top) * stretch[1]]
    [prop] = read(plain(**with_a_thing(outline, prop={"size": size, "angle": 33}))).props
    pose = Pose(1000, 500, 33)
    drawn = shapely.Polygon([pose.to_table((x * stretch[0], y * stretch[1])) for x, y in outline])
    assert area_under(prop).symmetric_difference(drawn).area < 1


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ({"outline": [[0, 0], [50, 50], [50, 0], [0, 60]]}, "crosses itself"),
        ({"outline": [*circle(9, 60, (0, 0)), [60, 0], *circle(9, 30, (0, 0))[::-1]]}, "crosses"),
        ({"outline": circle(65, 60, (0, 0))}, "limit of 64"),
        ({"outline": rectangle(0, 0, 0.2, 0.1)}, "millimetres"),
        ({"colour": "red"}, "not a colour"),
        ({"material": "rail"}, "unknown"),
    ],
)
def test_a_kind_that_can_not_be_is_refused_with_its_cause(kind, cause):
    words = refusal(plain(**with_a_thing(**kind)))
    assert words.startswith("kinds.mine.")
    assert cause in words


def test_sharp_things_may_touch_but_not_overlap():
    def two(x):
        keys = with_a_thing(rectangle(-20, -20, 20, 20))
        return plain(**keys | {"props": [*keys["props"], {"kind": "mine", "at": [x, 510]}]})

    assert len(read(two(1040)).props) == 2
    assert "overlaps" in refusal(two(1038))


def test_a_tracks_own_mug_wins_in_that_track_only():
    wedge, shoe = (read(plain(**with_a_thing(each, name="Mug"))) for each in (WEDGE, HORSESHOE))
    ours = read(plain(props=[{"kind": "mug", "at": [1000, 500]}]))
    props = [track.props[0] for track in (wedge, shoe, ours)]
    assert [round(area_under(prop).area, -2) for prop in props[:2]] == [3300, 7200]
    assert len({figure.art for figure in prop_figures(props)}) == 3
    assert props[2].kind.own is None


@pytest.mark.parametrize(
    ("change", "is_the_same"),
    [
        ({"name": "other"}, True),
        ({"picture": uri("blue")}, True),
        ({"colour": "#102030"}, True),
        ({"prop": {"look": 1, "group": "g", "locked": True}}, True),
        ({"outline": [[-40, -30], [70, 1], [-40, 30]]}, False),
        ({"material": "rubber"}, False),
    ],
)
def test_a_best_run_goes_by_what_a_kart_can_feel(change, is_the_same):
    before, after = (read(plain(**with_a_thing(**keys))) for keys in ({}, change))
    assert before != after
    assert (geometry_of(before) == geometry_of(after)) == is_the_same


def test_chalk_bounds_the_road_and_stops_nothing():
    chalked = course(route=AMONG_THINGS | {"chalk": [[[900, 320], [1500, 320]]]})
    bare = course(route=AMONG_THINGS)
    margins = [each.way.locate((1200, 320), 200).margin for each in (chalked, bare)]
    assert margins[0] < 0 < margins[1]
    assert chalked.way.markings.chalk.dwithin(shapely.Point(1200, 320), 1)
    assert chalked.fixtures == ()
    assert geometry_of(chalked.track) != geometry_of(bare.track)


def test_chalk_across_the_road_is_blamed_and_on_a_painted_one_is_idle():
    across = {"chalk": [[[1400, -10], [1400, 560]]]}
    assert [f.place for f in errors_of(read(plain(route=AMONG_THINGS | across)))] == [
        "route.chalk[0]"
    ]
    assert [fault.place for fault in warnings_of(course(route=across))] == ["route.chalk[0]"]


def huge_png(side):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    content = b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(bytes(99)))
    return "data:image/png;base64," + base64.b64encode(content).decode()


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("http://127.0.0.1/table.png", "links and SVG"),
        ("data:image/svg+xml;base64,PHN2Zy8+", "links and SVG"),
        ("data:…0123456789abcdef", "links and SVG"),
        (huge_png(20_000), "limit of 4096"),
        (huge_png(5_000), "limit of 4096"),
    ],
)
def test_a_picture_that_is_no_data_or_too_large_is_refused(picture, cause):
    assert cause in refusal(plain(**with_a_thing(picture=picture)))


def test_many_pictures_together_have_a_limit_and_a_missing_one_is_named():
    assert "megapixels" in refusal(plain(pictures=dict.fromkeys("ab", huge_png(4000))))
    assert "choose from top" in refusal(plain(table={"picture": "tpo"}, pictures={"top": uri()}))


@pytest.mark.parametrize(
    "damaged", [uri(None, (99, 99))[:900], "data:image/webp;base64,é!", uri()[:22]]
)
def test_with_a_damaged_picture_it_races_and_says_why(damaged):
    track = read(plain(table={"picture": "top"}, **with_a_thing(picture=damaged)))
    assert errors_of(track) == []
    assert [fault.place for fault in warnings_of(course_of(track))] == ["pictures.top"]
    assert read(text_of(track)) == track
