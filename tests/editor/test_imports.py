"""Routes from SVG and from points, photos, and pictures that carry a track."""

import io
import json
import math
import struct
import zlib

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw

from kart import load_track
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.imports import imports, pictures
from kart.editor.imports.drawn_routes import SizedLine, imported
from kart.editor.imports.imports import BarePicture
from kart.editor.photos.straightening import Marking, straightened
from kart.host.playtest import try_out
from kart.track.building.tables import TableShape
from kart.track.checks.errors import errors_of
from kart.track.road.centreline import Centreline
from kart.track.road.course import lap_of
from tests.recorded import KEPT

POINTS = [(750, 740.5), (1150, 730), (1340, 450), (1150, 170), (350, 170), (160, 450), (350, 730)]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>'


def read(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return imports.in_a_file(path)


def on_an_empty_table(drawing, scale=1.0, width=220):
    return drafts.tidied(imported(SizedLine(drawing.lines[0], scale, width), "x")[0])


def lines(pattern, ending="\n"):
    return ending.join(pattern.format(x=x, y=y) for x, y in POINTS) + ending


@pytest.mark.long
@pytest.mark.parametrize("form", ["svg", "csv"])
@pytest.mark.parametrize("name", ["eight", "desk", "banquet"])
def test_a_route_that_is_written_out_keeps_its_length_and_is_raced(tmp_path, name, form):
    track = load_track(name)
    places = np.array(Centreline(track.route).path.coords) / 4
    listed = "\n".join(f"{x:.3f},{y:.3f}" for x, y in places)
    text = listed if form == "csv" else SVG.format("", f'<path d="M{listed}"/>')
    back = on_an_empty_table(read(tmp_path, f"route.{form}", text), scale=4)
    assert lap_of(back) == pytest.approx(lap_of(track), rel=0.02)
    assert (back.route.closed, len(back.gates), errors_of(back)) == (track.route.closed, 3, [])
    if form == "svg":
        assert try_out((back, 0)).finished


@pytest.mark.parametrize(
    ("size", "shape", "length"),
    [
        ("", '<circle cx="600" cy="450" r="300"/>', math.tau * 300),
        (
            'width="80cm" height="80cm" viewBox="0 0 8 8"',
            '<circle cx="4" cy="4" r="3"/>',
            math.tau * 300,
        ),
        (
            "",
            '<rect width="900" height="900"/><g transform="scale(2)"><path d="M0 0h300v400z"/></g>',
            2400,
        ),
    ],
    ids=["plain", "in centimetres", "scaled, on a page"],
)
def test_an_svg_is_measured_as_it_is_drawn(tmp_path, size, shape, length):
    line = read(tmp_path, "a.svg", SVG.format(size, shape)).lines[0]
    assert (line.length, line.closed) == (pytest.approx(length, rel=0.001), True)


@pytest.mark.parametrize(
    "content",
    [
        lines("{x} {y}"),
        "X (mm),Y (mm)\r\n" + lines("{x},{y}", "\r\n"),
        "y;name;x\n" + lines("{y};a bend;{x}").replace(".", ","),
        lines("{x}\t{y}").encode("utf-16"),
        lines('"{x}","{y}"').encode("utf-8-sig"),
        "# my route\n\n" + lines("({x}, {y}),"),
        json.dumps(POINTS),
        "```json\n// mine\n" + json.dumps(POINTS) + "\n```",
    ],
    ids=["spaces", "headed", "French", "UTF-16", "quoted", "Python", "JSON", "fenced"],
)
def test_points_read_the_same_however_they_were_saved(tmp_path, content):
    [line] = read(tmp_path, "a.csv", content).lines
    assert (line.points.tolist(), line.widths) == ([complex(*at) for at in POINTS], None)


def png_of_size(width, height):
    """Its header claims that size."""
    Image.new("1", (1, 1)).save(content := io.BytesIO(), "png")
    small = content.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def with_entities(declarations, body):
    return f"<!DOCTYPE svg [{declarations}]>" + SVG.format("", f'<circle r="300"/>{body}')


TWO_LINKS = '<g id="g{0}"><use href="#g{1}"/><use href="#g{1}"/></g>'
REFUSED = {
    "nested.svg": (with_entities('<!ENTITY a "a"><!ENTITY b "&a;&a;">', "&b;"), "entities"),
    "fetching.svg": (with_entities('<!ENTITY a SYSTEM "other.svg">', "&a;"), "entities"),
    "swelling.svg": (with_entities(f'<!ENTITY a "{"a" * 9000}">', "&a;" * 9000), "200 kB"),
    "doubling.svg": (
        SVG.format("", "".join(TWO_LINKS.format(n, n + 1) for n in range(40))),
        "limit of 2000 elements",
    ),
    "dashes.svg": (SVG.format("", f'<path d="{"m1 1h1" * 5001}"/>'), "limit of 5000 lines"),
    "link.svg": (
        SVG.format("", '<use href="other.svg#road"/><image href="other.svg"/>'),
        "no path",
    ),
    "cut.svg": ("<svg>\n<path d=", "at line 2"),
    "crowd.svg": (SVG.format("", '<path d="M0 0h9"/>' * 2001), "limit of 2000 elements"),
    "long.svg": (SVG.format("", f'<path d="M0 0{"h1v1" * 60_000}"/>'), "200 kB"),
    "many.csv": ("1,2\n3,4\n" * 10_001, "limit of 20000 points"),
    "thousands.csv": ("1,200;300\n1,500;900\n", "line 1: 1,200 can be read in two ways"),
    "german.csv": ("750;740,5\n1.150;730\n", "line 2: 1.150 can be read in two ways"),
    "word.csv": ("1,2\n3,four\n", "line 2: “four” is not a number"),
    "huge.csv": ("1,2\n3,1e999\n", "too large"),
    "one.csv": ("1,2\n1,2\n", "two points that differ"),
    "empty.txt": ("", "no text"),
    "vast.png": (png_of_size(16_000, 12_500), "limit of 64 megapixels"),
    "large.png": (png_of_size(9000, 8000), "limit of 64 megapixels"),
    "cut.png": (png_of_size(900, 800), "damaged"),
    "words.jpg": ("not a picture", "not a picture"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_import_is_refused_with_its_cause(tmp_path, name):
    (tmp_path / "other.svg").write_text(SVG.format("", '<path id="road" d="M0 0h900v900z"/>'))
    content, cause = REFUSED[name]
    with pytest.raises(Refused, match=cause):
        read(tmp_path, name, content)


@pytest.mark.parametrize("scale", [0.01, 50])
def test_a_scale_that_fits_no_table_is_refused(tmp_path, scale):
    with pytest.raises(Refused, match="from 30 cm to under 10 m"):
        on_an_empty_table(read(tmp_path, "a.txt", lines("{x} {y}")), scale)


def seen_at_a_slant(x, y):
    """The pixel of a place on the table, to a pinhole camera that stands off its near corner."""
    eye, aim = np.array([300.0, 2000, -1100]), np.array([700.0, 420, 0])
    forwards = (aim - eye) / np.linalg.norm(aim - eye)
    right = np.cross([0, 0, 1], forwards)
    right /= np.linalg.norm(right)
    ray = np.array([x, y, 0]) - eye
    return tuple(
        (800, 600)
        + 1500 * np.array([ray @ right, ray @ np.cross(forwards, right)]) / (ray @ forwards)
    )


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (2, 0, 3, 1)])
def test_marks_in_a_slanted_phone_photo_land_within_a_hundredth_of_the_table(tmp_path, order):
    marks = {(255, 0, 0): (200, 150), (0, 255, 0): (1250, 100), (0, 0, 255): (800, 700)}
    photo, turns = Image.new("RGB", (1600, 1200), "grey"), np.linspace(0, math.tau, 24)
    for ink, (x, y) in marks.items():
        ring = [seen_at_a_slant(x + 15 * math.cos(t), y + 15 * math.sin(t)) for t in turns]
        ImageDraw.Draw(photo).polygon(ring, ink)
    (exif := Image.Exif())[0x0112] = 6
    photo.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "phone.jpg", exif=exif)
    corners = [seen_at_a_slant(*at) for at in ((0, 0), (1400, 0), (1400, 800), (0, 800))]
    clicked = [np.add(corners[index], (2, -1)) for index in order]
    flat = straightened(
        pictures.photo_in(tmp_path / "phone.jpg"),
        Marking.of(clicked, TableShape.RECTANGLE),
        (1400, 800),
    )
    pixels = np.asarray(flat.picture.convert("RGB"), float)
    for ink, at in marks.items():
        ys, xs = np.nonzero(abs(pixels - ink).sum(axis=2) < 120)
        assert math.dist(np.multiply((xs.mean(), ys.mean()), 1400 / flat.picture.width), at) < 8


@pytest.mark.parametrize(
    ("corners", "size", "cause"),
    [
        ([(0, 0), (90, 0), (30, 30), (0, 90)], (900, 900), "not the four corners"),
        ([(0, 0), (30, 0), (60, 0), (90, 0)], (900, 900), "not the four corners"),
        ([(0, 0), (90, 0), (90, 90), (0, 90)], (16, 9), "from 20 cm to 10 m"),
    ],
)
def test_what_is_no_table_is_not_straightened(corners, size, cause):
    with pytest.raises(Refused, match=cause):
        straightened(Image.new("RGB", (100, 100)), Marking.of(corners, TableShape.RECTANGLE), size)


def with_a_line(mode, ground, ink):
    picture = Image.new(mode, (3000, 40), ground)
    picture.paste(Image.new(mode, (3000, 20), ink))
    return picture


@pytest.mark.parametrize(
    ("picture", "options", "greys"),
    [
        (with_a_line("RGBA", (0, 0, 0, 0), "black"), {}, [0, 255]),
        (with_a_line("LA", (255, 0), (255, 255)), {}, [255, 0]),
        (with_a_line("L", 1, 0).convert("P"), {"transparency": 1}, [0, 255]),
        (with_a_line("I;16", 200 * 257, 50 * 257), {}, [50, 200]),
        (Image.new("RGBA", (40, 40)), {}, [255, 255]),
    ],
    ids=["black on clear", "white on clear", "a clear colour", "16 bits", "all clear"],
)
def test_a_drawing_shows_against_its_ground(tmp_path, picture, options, greys):
    picture.save(tmp_path / "a.png", **options)
    photo = pictures.photo_in(tmp_path / "a.png").convert("L")
    assert [photo.getpixel((5, y)) for y in (2, photo.height - 2)] == greys


def exif_of(*tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [
        (exif_of((0x0112, 3, 1, b"\6"), (0x011A, 2, 3, b"72")), (20, 30)),
        (exif_of((0x0112, 2, 2, b"?")), (30, 20)),
        (b"Exif\0\0nonsense", (30, 20)),
        (b"Exif\0\0II*\0", (30, 20)),
    ],
    ids=["a resolution as text", "an orientation as text", "no tags", "cut short"],
)
def test_a_photo_with_faulty_exif_data_is_read(tmp_path, suffix, exif, size):
    Image.new("RGB", (30, 20)).save(path := tmp_path / f"a.{suffix}", exif=exif)
    assert pictures.photo_in(path).size == size


def test_a_picture_carries_its_track_until_it_is_saved_again(tmp_path):
    track = load_track("bakery")
    document = read(tmp_path, "a.PNG", pictures.carrying(Image.new("RGB", (9, 9)), track))
    assert (document.track, document.file, document.unsaved) == (track, None, True)
    Image.open(tmp_path / "a.PNG").save(tmp_path / "b.png")
    assert imports.in_a_file(tmp_path / "b.png") == BarePicture(tmp_path / "b.png")


def test_a_recording_gives_an_unsaved_copy_of_its_track():
    document = imports.in_a_file(KEPT)
    assert (document.file, document.unsaved, errors_of(document.track)) == (None, True, [])


def test_the_table_grows_to_hold_a_curve_that_swings_out_beyond_its_points(tmp_path):
    text = "0,0\n600,0\n1200,0\n1300,400\n1200,800\n0,800\n-100,400\n"
    track = on_an_empty_table(read(tmp_path, "a.csv", text))
    assert errors_of(track) == []
    assert shapely.Polygon(track.table.outline).covers(Centreline(track.route).path.buffer(110))
