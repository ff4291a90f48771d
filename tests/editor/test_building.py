"""Building with things: sliding, rows, lining a road, shortcuts, and the players' own things."""

import itertools
import math
from dataclasses import replace

import pytest
import shapely

from kart import Flick, load_track
from kart.editor.driving import trial_run
from kart.editor.edits import drafts, edits, parts, placing, roads
from kart.editor.edits.edits import Refused
from kart.editor.edits.parts import Part
from kart.editor.edits.sliding import slid
from kart.host.playtest import hot_spots, try_out
from kart.track.building import layouts
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.thing_entries import KINDS, kinds_called
from kart.track.model.catalogue import THING_SETS
from kart.track.model.pieces import area_under
from kart.track.model.track import usual_prop
from kart.track.road.course import course_of
from tests.generated import generated

BARE, RING = drafts.empty_track("bare"), layouts.o_track("ring")


def findings(track):
    return [*errors_of(track), *warnings_of(course_of(track))]


def gaps(props):
    return [area_under(a).distance(area_under(b)) for a, b in itertools.pairwise(props)]


def test_no_two_things_share_a_key():
    assert {kind for each in THING_SETS for kind in each.kinds} == set(KINDS.values())


@pytest.mark.parametrize("x", [750, 800, 860])
def test_a_thing_that_is_pushed_into_another_slides_along_its_side(x):
    track = replace(BARE, props=(usual_prop(KINDS["book"], (800, 450)),))
    book, apple = slid(*edits.add(track, Part.PROP, usual_prop(KINDS["apple"], (x, 400))))[0].props
    assert book == track.props[0]
    assert apple.at == pytest.approx((x, 450 - 125 / 2 - 38 - 1), abs=1)


def test_a_row_follows_a_curve_end_to_end_and_steps_over_what_is_in_its_way():
    arc = [(800 + 380 * math.cos(t / 10), 450 + 380 * math.sin(t / 10)) for t in range(32)]
    row, selection = roads.add_row(BARE, arc, kinds_called("brick cube"))
    assert [prop.kind.key for prop in row.props[:4]] == ["brick", "cube"] * 2
    assert len(selection) == len(row.props) >= 8
    assert all(365 < math.dist(prop.at, (800, 450)) < 385 for prop in row.props)
    assert all(0 < gap < 25 for gap in gaps(row.props))
    crossed = roads.add_row(row, [(800, 100), (800, 890)], kinds_called("cube"))[0]
    areas = [area_under(prop) for prop in crossed.props]
    assert shapely.union_all(areas).area == pytest.approx(sum(area.area for area in areas))


@pytest.mark.parametrize("theme", THING_SETS, ids=lambda theme: theme.title)
def test_a_lined_road_is_a_clean_track_of_things(theme):
    lined = roads.line_with(RING, theme.heavy)[0]
    assert (lined.route.edges, lined.route.points) == ("things", RING.route.points)
    assert len({prop.kind.key for prop in lined.props}) >= 3
    assert findings(lined) == []


@pytest.mark.parametrize("stroke", [[(1150, 690), (1150, 210)], [(1150, 210), (1150, 690)]])
def test_a_shortcut_drawn_either_way_clears_its_lane_and_saves_road(stroke):
    lined = roads.line_with(RING, THING_SETS[0].heavy)[0]
    forked = roads.add_shortcut(lined, stroke)[0]
    assert [prop.kind.key for prop in forked.props] == [prop.kind.key for prop in lined.props]
    [branch] = course_of(forked).way.branches
    assert branch.saving > 100
    assert not any(branch.line.path.dwithin(area_under(prop), 30) for prop in forked.props)
    assert findings(forked) == []


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [
        ([(1150, 690), (800, 450)], "let go on another part"),
        ([(900, 740), (1100, 700)], "must leave"),
    ],
)
def test_a_stroke_that_is_no_shortcut_is_refused(stroke, cause):
    with pytest.raises(Refused, match=cause):
        roads.add_shortcut(RING, stroke)


def test_a_stage_runs_from_one_end_of_the_stroke_to_the_other():
    stage = roads.sketch_stage(BARE, [(150, 200), (800, 250), (1000, 650), (1450, 700)])[0]
    first, *_, last = stage.route.points
    assert ((first.x, first.y), (last.x, last.y), stage.route.closed) == (
        (150, 200),
        (1450, 700),
        False,
    )
    assert findings(stage) == []
    assert try_out((stage, 0)).finished


@pytest.mark.parametrize(
    ("at", "cause"),
    [((-200, 450), "on the table"), (course_of(RING).start.line.at, "Keep the start")],
)
def test_a_players_thing_is_refused_off_the_table_and_on_the_grid(at, cause):
    with pytest.raises(Refused, match=cause):
        placing.placed(RING, usual_prop(KINDS["mug"], at))


def test_the_thing_that_would_close_the_road_is_refused():
    track = placing.placed(RING, usual_prop(KINDS["book"], (500, 130), 0))
    with pytest.raises(Refused, match="Not there"):
        placing.placed(track, usual_prop(KINDS["book"], (500, 260), 0))


def test_a_thing_that_would_bring_chalk_across_a_gate_is_refused():
    track = placing.placed(load_track("picnic"), usual_prop(KINDS["apple"], (1340, 430)))
    with pytest.raises(Refused, match="the gates"):
        placing.placed(track, usual_prop(KINDS["apple"], (1340, 570)))


def test_the_bots_things_stand_on_the_road_and_spoil_nothing():
    track = picnic = load_track("picnic")
    for seed in range(4):
        track = placing.with_a_bots_thing(track, seed)
    added = track.props[len(picnic.props) :]
    assert len(added) >= 3
    assert all(shapely.contains_xy(course_of(picnic).way.road, *prop.at) for prop in added)
    assert findings(track) == []


def test_a_table_that_is_laid_twice_is_named_once():
    assert placing.as_laid(RING, placing.as_laid(RING, "Ring").name).name == "Ring, our way"


def test_a_drive_from_a_shortcut_starts_on_it_and_gains_progress():
    track = roads.add_shortcut(RING, [(1150, 690), (1150, 210)])[0]
    match, way = trial_run(track, (1160, 450)).match, course_of(track).way
    before = match.state.players["blue"].progress
    assert match.state.poses["blue"].at == (1160, 450)
    assert way.branch_at((1160, 450), before) is way.branches[0]
    match.play("blue", Flick(0.1))
    assert match.state.players["blue"].progress > before + 50
    assert match.state.players["blue"].falls == 0
    with pytest.raises(Refused, match="clear part of the road"):
        trial_run(track, (700, 450))


def test_hot_spots_are_the_middles_of_crowds_worst_first():
    places = [(900, 0), (0, 0), (20, 0), (40, 30)]
    assert hot_spots(places) == [((20, 10), 3), ((900, 0), 1)]


@pytest.mark.long
def test_two_generated_tracks_in_three_are_of_things_and_some_have_a_branch():
    routes = [generated(seed).route for seed in range(6)]
    assert [route.edges for route in routes] == ["painted", "things", "things"] * 2
    assert any(route.branches for route in routes)


def test_a_new_road_keeps_its_gates_apart_and_leaves_alone_a_shortcut_that_meets_it():
    forked = roads.add_shortcut(
        roads.line_with(RING, THING_SETS[0].heavy)[0], [(1150, 690), (1150, 210)]
    )[0]
    stage = roads.sketch_stage(forked, [(1450, 450), (800, 420), (150, 450)])[0]
    assert len(stage.gates) == 3
    assert all(
        math.dist(a.blocks[0], b.blocks[0]) > 150 for a, b in itertools.combinations(stage.gates, 2)
    )
    loop = parts.points_of(forked.route)
    assert roads.sketch_road(forked, [*loop, loop[0]])[0].route.branches == forked.route.branches


def test_a_shortcut_into_a_crossing_is_warned_of():
    eight = layouts.eight_track("eight")
    strokes = [(800, 450), (1100, 450), (1440, 450)], [(1200, 180), (1200, 720)]
    into, clear = (roads.add_shortcut(eight, stroke)[0] for stroke in strokes)
    assert [warning.at for warning in findings(into) if "crossing" in warning.cause] == [
        pytest.approx((800, 450), abs=10)
    ]
    assert not any("crossing" in warning.cause for warning in findings(clear))
