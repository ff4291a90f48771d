"""Reading, writing and checking the keys of format 2."""

import json
import math
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from kart import load_track
from kart.editor.edits import drafts, edits, roads
from kart.editor.edits.parts import Part, Ref
from kart.host import best_runs
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.schema import FORMAT, json_schema
from kart.track.file.writing import data_of, text_of
from kart.track.model.curves import line_of
from kart.track.model.track import Branch, RoutePoint, WallKind
from kart.track.road.course import course_of
from tests.scenes import SHORTCUT, forked, stage
from tests.track.samples import circle, plain, read, refusal

KEPT = Path(__file__).parent / "format-2.json"
LINE = [[600, 500], [900, 500]]


def test_the_kept_file_reads_whole_is_clean_and_is_written_back_the_same():
    track = load_track(KEPT)
    assert not track.route.closed
    assert track.route.branches[0].points[1:3] == (
        RoutePoint(1200, 800, None),
        RoutePoint(1230, 550, 80),
    )
    assert [(wall.kind, wall.smooth) for wall in track.walls] == [
        ("rail", True),
        ("wall", True),
        ("rail", False),
    ]
    assert warnings_of(course_of(track)) == []
    assert json.loads(text_of(track)) == json.loads(KEPT.read_text()) | {"format": FORMAT}
    assert read(data_of(track)) == drafts.tidied(track) == track
    jsonschema.validate(json.loads(KEPT.read_text()), json_schema())


def test_the_kept_table_of_things_does_too():
    kept = KEPT.with_stem("format-2-things")
    track = load_track(kept)
    assert (track.route.edges, track.table.surface) == ("things", "cloth")
    assert [(prop.kind.key, prop.mass) for prop in track.props[::3]] == [
        ("bowl", 1300),
        ("duck", 35),
    ]
    assert warnings_of(course_of(track)) == []
    assert json.loads(text_of(track)) == json.loads(kept.read_text()) | {"format": FORMAT}
    assert read(data_of(track)) == drafts.tidied(track) == track
    jsonschema.validate(json.loads(kept.read_text()), json_schema())


@pytest.mark.parametrize(
    "keys",
    [
        {"walls": [{"points": LINE, "kind": "Rail "}]},
        {"walls": [{"points": LINE, "smooth": "yes"}]},
        {"route": {"closed": False}},
        {"route": {"edges": " Things"}},
        {"props": [{"kind": "Rolling Pin", "at": [1000, 500]}]},
        {"table": {"surface": "cloth"}},
        {"patches": [{"surface": "flour", "outline": [*LINE, [700, 600]]}]},
        {"route": {"branches": [{"points": [[1300, 200], [1300, 800]]}]}},
    ],
)
def test_each_key_of_format_2_gives_a_track_a_best_run_of_its_own(keys):
    new = read(plain(**keys))
    old = read(plain(walls=[{"points": LINE}] * ("walls" in keys)))
    assert read(data_of(new)) == new
    assert best_runs.geometry_of(new) != best_runs.geometry_of(old)


def test_a_track_of_format_1_is_written_in_the_latest_and_stays_the_same():
    track = read(plain(format=1, walls=[{"points": LINE}]))
    assert data_of(track)["format"] == FORMAT
    assert read(data_of(track)) == track


def test_a_branch_takes_the_routes_width_and_a_stage_keeps_a_last_point_that_is_its_first():
    ends = [[1300, 200], [1300, 800]]
    route = read(plain(route={"width": 180, "branches": [{"points": ends}]})).route
    assert route.branches == (Branch(180, tuple(RoutePoint(*at, None) for at in ends)),)
    points = [[300, 200], [1500, 200], [1500, 800], [300, 800], [300, 200]]
    assert len(read(plain(route={"points": points, "closed": False})).route.points) == 5
    assert len(read(plain(route={"points": points[:2], "closed": False})).route.points) == 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"walls": [{"points": LINE, "kind": "rale"}]}, 'did you mean "rail"'),
        ({"walls": [{"points": circle(201), "smooth": True}]}, "the limit is 200"),
        ({"route": {"closed": False, "points": [[300, 200], [500, 200]]}}, "at least 300 mm"),
        ({"route": {"branches": [{"points": [[1300, 200]]}]}}, "at least 2 different points"),
        ({"route": {"branches": [{"points": LINE, "widht": 9}]}}, 'did you mean "width"'),
        ({"route": {"branches": [{"points": LINE}] * 9}}, "route.branches"),
        ({"route": {"branches": [{"points": [[1300, 200], [1300, 500]]}]}}, "[1300, 500] is off"),
        (
            {"route": {"branches": [{"points": [[1300, 800], [1300, 200]]}]}},
            "later in the same lap",
        ),
        ({"route": {"branches": [{"points": [[700, 800], [1200, 200]]}]}}, "the start line"),
    ],
)
def test_a_fault_in_one_is_named(keys, message):
    assert message in refusal(plain(**keys))


def test_a_smooth_wall_goes_through_its_points_and_rounds_a_ring_everywhere():
    corners = [tuple(point) for point in circle(8, radius=150)]
    [wall] = read(plain(walls=[{"points": [*corners, corners[0]], "smooth": True}])).walls
    line = line_of(wall)
    assert all(math.dist(point, (1000, 500)) == pytest.approx(150, abs=1.5) for point in line)
    assert (line[0], len(line) > 40) == (line[-1], True)
    assert line_of(replace(wall, smooth=False, kind=WallKind.RAIL)) == wall.points


ACROSS_THE_ROUTE = {"points": [[2700, -400], [3100, -400]]}
ACROSS_THE_SHORTCUT = {"points": [[900, -400], [1100, -400]]}


def test_a_road_is_sealed_only_if_every_way_is():
    by_the_branch, by_the_route = (
        forked(walls=[ACROSS_THE_ROUTE]),
        forked(walls=[ACROSS_THE_SHORTCUT]),
    )
    assert errors_of(by_the_branch) == warnings_of(course_of(by_the_branch)) == []
    assert errors_of(by_the_route) == []
    [warning] = warnings_of(course_of(by_the_route))
    assert (warning.place, "no kart can get through" in warning.cause) == (
        "route.branches[0]",
        True,
    )
    [fault] = errors_of(forked(walls=[ACROSS_THE_ROUTE, ACROSS_THE_SHORTCUT]))
    assert "closes the road" in fault.cause


@pytest.mark.parametrize(("x", "sealed"), [(-570, False), (400, True), (1470, False)])
def test_only_a_wall_between_a_stages_grid_and_its_finish_seals_it(x, sealed):
    assert bool(errors_of(stage(walls=[{"points": [[x, -150], [x, 150]]}]))) == sealed


def test_the_editor_reverses_and_moves_a_stage_with_its_branch():
    track = load_track(KEPT)
    back, _ = roads.reverse(track)
    assert (errors_of(back), back.route.points[0], roads.reverse(back)[0]) == (
        [],
        track.route.points[-1],
        track,
    )
    moved = edits.move(forked(), frozenset([Ref(Part.ROUTE)]), (10, 0))
    assert moved.route.branches[0].points[0].x == SHORTCUT["points"][0][0] + 10
    with pytest.raises(edits.Refused, match="starts at its first point"):
        roads.start_at(track, (1000, 950))


def test_drawing_the_road_again_keeps_its_edges_of_things():
    track = load_track(KEPT.with_stem("format-2-things"))
    loop = [(point.x + 5, point.y) for point in track.route.points]
    redrawn, _ = roads.sketch_road(track, [*loop, loop[0]])
    assert redrawn.route.points != track.route.points
    assert redrawn.route.edges == "things"
