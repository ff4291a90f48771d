"""`kart import`: drawings and lists of points, as other programs save them."""

import cmath
import math

import numpy as np
import pytest
import shapely
from PIL import Image

from kart import load_track
from kart.editor.imports.pictures import carrying
from kart.track.road.centreline import Centreline
from kart.track.road.course import lap_of

POINTS = [(750, 740), (1150, 730), (1340, 450), (1150, 170), (350, 170), (160, 450), (350, 730)]
WIDTHS = [230, 230, 180, 230, 200, 230, 230]
PAGE = 'width="1500mm" height="900mm" viewBox="0 0 1500 900"'
OVAL = '<ellipse cx="750" cy="450" rx="500" ry="250" fill="none" stroke="black"/>'
OVAL_BOUNDS = (250, 200, 1250, 700)
LONGER = 'd="M0 0L1500 50L1400 900L20 800Z"'
TOP, BOTTOM = "M250 450A500 250 0 0 1 1250 450", "M250 452A500 250 0 0 0 1250 450"


@pytest.fixture
def source(tmp_path):
    def write(text):
        path = tmp_path / ("drawing.svg" if text.startswith("<") else "points.csv")
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "made.json"


@pytest.fixture
def imported(kart, source, out):
    """The track that a file with that text gives, which has nothing to be warned of."""

    def run(text, *flags):
        outcome = kart("import", source(text), out, *flags)
        assert (outcome.status, outcome.err) == (0, "")
        return load_track(out)

    return run


def svg(body, page=PAGE):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>'


def stroked(*paths):
    return "".join(f'<path d="{data}" fill="none" stroke="black"/>' for data in paths)


def table(headings, row):
    rows = (row.format(n=n, x=x, y=y, w=WIDTHS[n - 1]) for n, (x, y) in enumerate(POINTS, 1))
    return "\n".join([headings, *rows]).lstrip("\n")


def middle_of(track):
    return Centreline(track.route).path


OVALS = {
    "hidden by a class": svg(f'<style>.h{{display:none}}</style><path class="h" {LONGER}/>{OVAL}'),
    "hidden by a later sheet": svg(
        f'<path class="h" {LONGER}/>{OVAL}<defs><style>@import url(a.css); .e{{}} '
        ".h{display:none !important} @media print{ellipse{display:none}}</style></defs>"
    ),
    "hidden by its id": svg(
        f'<style>#a{{display:none}}.b{{display:inline}}</style><path id="a" class="b" {LONGER}/>'
        + OVAL
    ),
    "invisible": svg(f'{OVAL}<path visibility="hidden" {LONGER}/>'),
    "in a clear layer": svg(f'{OVAL}<g opacity="0"><path style="opacity:1" {LONGER}/></g>'),
    "unpainted": svg(f'{OVAL}<path fill="none" {LONGER}/>'),
    "off the page": svg(f'{OVAL}<path transform="translate(2000)" {LONGER}/>'),
    "on a framed ground": svg(
        '<rect width="100%" height="100%"/>' + stroked("M9 9H1490V890H9Z") + OVAL
    ),
    "beside empty shapes": svg(f'<path/><path d=""/><path d="M5 5"/><polyline/>{OVAL}'),
    "in pieces": svg(stroked(TOP + BOTTOM)),
    "in pieces, drawn twice": svg(stroked(TOP, BOTTOM, TOP, BOTTOM)),
    "in pieces, with a start line": svg(stroked("M250 450h-90", TOP, BOTTOM)),
    "with only a width": svg(OVAL, 'width="1500mm" viewBox="0 0 1500 900"'),
    "with only a height": svg(OVAL, 'height="90cm" viewBox="0 0 1500 900"'),
    "sized for a web page": svg(OVAL, 'viewBox="0 0 1500 900" style="width:100%;height:auto"'),
    "in a switch": svg(
        f'<switch><g requiredExtensions="urn:a"/><g>{OVAL}</g><path {LONGER}/></switch>'
    ),
    "with entities": '<!DOCTYPE svg [<!ENTITY a "urn:a"><!ENTITY b "display:none">]>'
    + svg(f'{OVAL}<path style="&b;" {LONGER}/>', f'xmlns:a="&a;" {PAGE}'),
    "used from its definition": svg(
        '<defs><ellipse id="a" rx="500" ry="250"/></defs><use href="#a" x="750" y="450"/>'
    ),
    "in a symbol": svg(
        '<symbol id="a" viewBox="0 0 4 2"><ellipse cx="2" cy="1" rx="2" ry="1"/></symbol>'
        '<use href="#a" x="250" y="200" width="1000" height="500"/>'
    ),
    "turned and stretched": svg(
        '<path transform="translate(750 450) scale(2 1) rotate(45)" '
        'd="M-250 0A250 250 0 0 1 250 0A250 250 0 0 1-250 0"/>'
    ),
}


@pytest.mark.parametrize("name", OVALS)
def test_an_svg_gives_the_line_that_a_browser_shows(imported, name):
    track = imported(OVALS[name])
    assert middle_of(track).bounds == pytest.approx(OVAL_BOUNDS, abs=4)
    assert (lap_of(track), track.route.closed) == (pytest.approx(2422, rel=0.005), True)


@pytest.mark.parametrize("radius", [0, 250])
def test_a_rectangle_with_a_start_line_across_it_is_the_road(imported, radius):
    road = f'<rect x="250" y="200" width="1000" height="500" rx="{radius}" stroke="black"/>'
    track = imported(svg(road + stroked("M700 650v100")))
    assert middle_of(track).bounds == pytest.approx(OVAL_BOUNDS, abs=8)


TABLES = {
    "pandas": table(",x,y", "{n},{x},{y}"),
    "longer headings": table("Point,PosX,PosY", "{n},{x},{y}"),
    "y first": table("y_mm;x_mm", "{y};{x}"),
    "row numbers": table("", "{n} {x} {y}"),
    "a title and units": table("Track 2,2024\n\nX,Y\nmm,mm", "{x},{y}"),
    "headings in a remark": table("# x and y in mm\n# y x", "{y} {x}"),
    "notes": table("note,x,y", '"bend {n}; left,\nthen right",{x},{y}'),
    "typed unevenly": table("x and y\ny x", "{y},{x}").replace("450,", "450  "),
    "a margin": table(";;", ";{x};{y};"),
    "lined up with tabs": table("x\t\ty", "{x}\t{y}"),
    "y is the height": table("", "{x},0,{y}"),
    "y is the height, with headings": table("x,y,z", "{x},5,{y}"),
    "z is the height": table("", "{x},{y},0"),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_gives_the_points_that_a_spreadsheet_shows(imported, name):
    points = imported(TABLES[name]).route.points
    assert [(p.x, p.y, p.width) for p in points] == [(x, y, None) for x, y in POINTS]


@pytest.mark.parametrize("headings", ["", "x,y,road width", "x,y,Largeur (mm)", "X,Y,TrackWidth"])
def test_widths_are_kept(imported, headings):
    points = imported(table(headings, "{x},{y},{w}")).route.points
    assert [point.width for point in points] == WIDTHS


@pytest.mark.parametrize(
    "headings", ["x (m),y (m),width (cm)", "x_m,y_m,width_cm", "X,Y,Width\n[m],[m],[cm]"]
)
def test_the_units_of_the_headings_count(imported, headings):
    rows = (f"{x / 1000},{y / 1000},{w / 10}" for (x, y), w in zip(POINTS, WIDTHS, strict=True))
    points = imported("\n".join([headings, *rows])).route.points
    expected = [(*at, width) for at, width in zip(POINTS, WIDTHS, strict=True)]
    assert [(p.x, p.y, p.width) for p in points] == expected


def test_a_drawing_that_is_taken_for_a_track_is_pointed_to_import(kart, source):
    assert "kart import" in kart("check", source(svg(OVAL))).complaint(1)


@pytest.mark.parametrize(
    ("text", "told"),
    [(table("x,y,ancho", "{x},{y},{w}"), "ancho"), (table("x,y,width", "{x},{y},2"), "widths")],
)
def test_numbers_that_are_left_out_are_named(kart, source, out, text, told):
    assert told in kart("import", source(text), out).out
    assert {point.width for point in load_track(out).route.points} == {None}


HEADED, BARE = table("x,y,width", "{x},{y},{w}"), table("", "{x},{y},{w}")
REFUSED = {
    "an empty cell": (HEADED.replace("750", ""), "line 2: the cell for x is empty"),
    "an empty cell, with tabs": (BARE.replace(",", "\t").replace("740", ""), "line 1: the cell"),
    "a failed formula": (HEADED.replace("750", "#DIV/0!"), "line 2: “#DIV/0!”"),
    "a row of them, first": (BARE.replace("750,740,230", "#N/A,#N/A,#N/A"), "line 1: “#N/A”"),
    "a decimal comma": (table("x,y", "{x},5,{y}"), "line 2 needs x, y"),
    "an accountant's minus": (HEADED.replace("160", "(160)"), "line 7: “(160)”"),
    "an open quote": (HEADED.replace("180", '180,"a'), "line 4 has a quote"),
    "unknown headings": (table("lat,lon", "{y},{x}"), "“lat, lon”"),
    "two of x": (table("left x,right x,y", "{x},{x},{y}"), "“left x, right x, y”"),
    "columns that are only numbered": (table("0,1", "{x},{y}"), "line 1: “0, 1”"),
    "the same, with row numbers": (table(",0,1", "{n},{x},{y}"), "line 1: “0, 1”"),
    "a total": (table("point,x,y", "{n},{x},{y}") + "\nTotal,5250,3440", "line 9"),
    "a mean": (table("x,y", "{x},{y}") + "\n750,491.4", "line 9"),
    "a slope": (table("", "{x},{y},-{w}"), "line 1: a road’s width"),
    "a rule that is too hard": (svg(f"<style>g path{{display:none}}</style>{OVAL}"), "“g path”"),
    "a line that doubles back": (
        svg(stroked("M0 1e7 1e7 2e7 0 2e7 0 1e7 2e7 3e7Z"), ""),
        "--length",
    ),
    "a line over itself": (svg(stroked("M0 0H900H5Z"), ""), "--length"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_in_doubt_is_refused_with_its_cause(kart, source, out, name):
    text, cause = REFUSED[name]
    assert cause in kart("import", source(text), out).complaint(1)
    assert not out.exists()


def through(points, end="Z"):
    return "M" + " ".join(f"{point.real:.3f},{point.imag:.3f}" for point in points) + end


TURNS = np.linspace(0, math.tau, 120, endpoint=False)
AWKWARD = {
    "horseshoe": "M20 20H150V200H290V20H420V320H20Z",
    "star": through(cmath.rect(100 if n % 2 else 45, n * math.pi / 5) for n in range(10)),
    "flat eight": through(np.sin(TURNS) + 0.15j * np.sin(2 * TURNS)),
    "waist": through(3 * np.cos(TURNS) + 1j * np.sin(TURNS) * (0.15 + 2 * np.cos(TURNS) ** 2)),
    "spiral": through((2 + TURNS) * np.exp(2j * TURNS), ""),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_the_size_on_offer_gives_a_sound_track_that_a_rookie_finishes(kart, imported, out, name):
    track = imported(svg(stroked(AWKWARD[name]), ""))
    assert kart("check", out).err == ""
    line = Centreline(track.route)
    # Where lanes run together, the road covers less than its length times its width.
    road = shapely.union_all(
        shapely.buffer(shapely.points(line.points.real, line.points.imag), line.half_widths)
    )
    assert road.area > 0.9 * line.finish * 2 * line.half_widths.mean()
    assert shapely.Polygon(track.table.outline).covers(road)
    [race] = kart("simulate --players red=rookie --laps 1 --seed 1 --json", out).races()
    assert race["finished"]


def test_a_length_is_that_of_the_lap_with_its_corners_rounded(imported):
    track = imported(svg(stroked(AWKWARD["horseshoe"])), "--length", 12_000)
    assert (lap_of(track), track.laps, len(track.gates)) == (pytest.approx(12_000, abs=6), 1, 3)


def test_a_length_that_rounding_the_corners_skips_is_refused_not_missed(
    kart, source, out, imported
):
    thin = svg(stroked("M0 0H20V2H0Z"), "")
    kart("import", source(thin), out, "--length", 3000).complaint(1)
    assert not out.exists()
    assert lap_of(imported(thin, "--length", 12_000)) == pytest.approx(12_000, abs=6)


@pytest.mark.parametrize(
    ("length", "status"), [(100, 1), (90_000, 1), ("inf", 1), ("nan", 2), (0, 2), ("long", 2)]
)
def test_a_length_that_makes_no_track_is_refused(kart, source, out, length, status):
    complaint = kart("import", source(svg(OVAL)), out, "--length", length).complaint(status)
    assert ("unexpected" in complaint, out.exists()) == (False, False)


def test_a_file_is_replaced_only_by_force(kart, source, imported, out):
    out.write_text("mine")
    assert "--force" in kart("import", source(svg(OVAL)), out).complaint(1)
    assert out.read_text() == "mine"
    assert imported(svg(OVAL), "--force").name == "made"


def test_a_tracks_picture_gives_its_track(kart, tmp_path, out):
    (picture := tmp_path / "a.png").write_bytes(
        carrying(Image.new("1", (9, 9)), load_track("oval"))
    )
    assert kart("import", picture, out).status == 0
    assert load_track(out) == load_track("oval")


def test_an_unknown_file_gets_the_list_of_what_can_be_read(kart, tmp_path, out):
    (path := tmp_path / "a.geojson").write_text('{"type": "FeatureCollection"}')
    assert ".svg" in kart("import", path, out).complaint(1)
