"""Where the road is when things bound it, and what holds on any such table."""

import cmath
import itertools
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely

from kart import load_track
from kart.track.building.layouts import eight_track
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.library import SHIPPED
from kart.track.file.reading import read_draft
from kart.track.geometry.pose import ahead
from kart.track.model.track import Edges
from kart.track.road.among_things.chalk import CHALK
from kart.track.road.course import course_of
from tests.effort import seeds
from tests.scenes import START, among_things, prop, rectangle, track
from tests.track.random_tracks import random_things
from tests.track.samples import plain

THROUGH_THE_GAP = {"width": 80, "points": [[440, 0], [500, -130], [500, -320], [440, -450]]}


def steps(*corners):
    line = shapely.LineString(corners).segmentize(5)
    return [tuple(point) for point in shapely.get_coordinates(line).tolist()]


def stays_on(track, *corners):
    way = course_of(track).way
    return all(fix.margin > 0 for fix in way.follow(steps(*corners), way.nearest(corners[0])))


def bay(mouth, depth):
    """Three walls at the edge of the lane, and a door in the fourth."""
    corners = [(-mouth / 2 - 4, 60), (-90, 60), (-90, 60 + depth), (90, 60 + depth), (90, 60)]
    return among_things(walls=[{"points": [*corners, (mouth / 2 + 4, 60)]}])


@pytest.mark.parametrize(
    ("mouth", "depth", "is_road"), [(110, 120, False), (130, 120, True), (110, 45, True)]
)
def test_a_gap_under_120_is_chalked_unless_little_lies_behind_it(mouth, depth, is_road):
    assert stays_on(bay(mouth, depth), (0, 0), (0, 85)) == is_road


@pytest.mark.parametrize("y", [-110, 160])
def test_a_mug_in_the_road_can_be_passed_on_either_side(y):
    track = among_things(prop("mug", 500, 70), prop("mug", 900, -40))
    assert stays_on(track, (200, 0), (400, y), (1000, y))


def test_a_coin_before_a_gap_does_not_draw_the_chalk_out_to_itself():
    walls = [{"points": [(-30, 100), (-200, 100), (-200, 196), (200, 196), (200, 100), (30, 100)]}]
    track = among_things(prop("coin", 0, 30), walls=walls)
    assert stays_on(track, (-100, 0), (-100, 75), (100, 75))
    assert not stays_on(track, (-100, 0), (0, 75), (0, 130))


@pytest.mark.parametrize("gap", [60, 200, 420, 700])
def test_a_gap_of_any_width_is_chalked_if_it_would_skip_much_of_the_lap(gap):
    track = among_things(gap=gap)
    assert stays_on(track, (500, 0), (500, -140))
    assert not stays_on(track, (500, 0), (500, -310))
    assert course_of(track).way.markings.chalk.intersects(
        shapely.LineString([(500, -140), (500, -310)])
    )


@pytest.mark.parametrize("gap", [60, 200])
def test_a_branch_opens_its_own_gap_and_no_other(gap):
    track = among_things(gap=gap, branches=[THROUGH_THE_GAP])
    way = course_of(track).way
    for x in (500 - gap / 2 + 15, 500, 500 + gap / 2 - 15):
        path = steps((200, 0), (x, -100), (x, -350), (200, -450))
        fixes = list(way.follow(path, way.nearest(path[0])))
        assert min(fix.margin for fix in fixes) > 0
        assert fixes[-1].progress == pytest.approx(way.nearest(path[-1]), abs=5)
        assert min(np.diff([fix.progress for fix in fixes[::12]])) >= 0
    seam = -300 + (1600 - gap) / 8
    assert not stays_on(track, (seam, 0), (seam, -450))


@pytest.mark.parametrize("y", [100, 0, -100, -140])
def test_driving_on_past_a_fork_always_gains_progress(y):
    way = course_of(among_things(gap=100, branches=[THROUGH_THE_GAP])).way
    progress = [fix.progress for fix in way.follow(steps((0, y), (1000, y)), -START)]
    assert min(np.diff(progress[::16])) > 0


def test_a_loose_thing_stands_on_road_with_the_shade_behind_it():
    track = among_things(prop("ruler", 1600, 100, -45))
    assert stays_on(track, (1400, -100), (1606, 106))
    assert not stays_on(track, (1400, -100), (1620, 120))


def test_check_warns_of_an_edge_that_is_too_light_but_not_of_a_light_thing_in_the_road():
    edge = prop("pencil", 1610, 110, -45)
    [warning] = warnings_of(course_of(among_things(edge, prop("pencil", 500, 0))))
    assert (warning.place, "too light" in warning.cause) == ("props[8]", True)
    for cure in ({"fixed": True}, {"mass": 60}):
        assert warnings_of(course_of(among_things(edge | cure))) == []


def test_check_warns_of_a_route_with_nothing_inside_it():
    points = [[500 + x, y] for x, y in circle(440)]
    table = {"outline": rectangle(0, -500, 1000, 500)}
    route = {"edges": "things", "width": 100, "points": points}
    for props, cut in (([], True), ([prop("bowl", 500, 0, radius=260)], False)):
        warnings = warnings_of(course_of(track(table=table, route=route, props=props)))
        assert any("over half of the route" in warning.cause for warning in warnings) == cut


def circle(radius):
    return [ahead((0, 0), angle, radius) for angle in range(0, 360, 30)]


def test_a_row_of_heavy_things_across_the_road_seals_it_but_a_way_far_from_the_route_is_open():
    wall = {"points": [[500, 200], [500, -100]]}
    assert errors_of(among_things(walls=[wall])) == []
    [fault] = errors_of(among_things(walls=[{"points": [[500, 200], [500, -150]]}]))
    assert "closes the road" in fault.cause


@pytest.mark.parametrize(
    "keys",
    [
        {"table": {"holes": [rectangle(-2000, -2000, 3000, 3000)]}},
        {"walls": [{"points": [[-1000, -225], [1700, -225]], "thickness": 2000}]},
    ],
)
def test_a_table_with_no_road_left_has_an_error_and_can_still_be_drawn(keys):
    lane = among_things()
    other = read_draft(json.dumps(plain(**keys)).encode(), Path("draft"))
    draft = replace(lane, walls=other.walls, table=replace(lane.table, holes=other.table.holes))
    assert "start line" in errors_of(draft)[0].cause
    assert course_of(draft).way.markings.chalk.is_empty


def test_the_start_line_spans_the_road_and_the_width_only_spaces_the_gold_blocks():
    course = course_of(among_things(prop("cookbook", START, -225)))
    assert course.way.ends_of_line(0) == pytest.approx((-135, 200), abs=12)
    assert course.start.ends == pytest.approx((-110, 110), abs=1)


def test_rank_goes_by_the_way_that_is_left_and_not_by_the_route():
    way = course_of(among_things()).way
    inside, outside = (1100, -140), (1130, 170)
    fixes = {at: way.locate(at, way.nearest((at[0], 0))).progress for at in (inside, outside)}
    assert fixes[outside] > fixes[inside]
    assert way.to_go(inside, fixes[inside], 1) < way.to_go(outside, fixes[outside], 1)


@pytest.mark.parametrize("name", list(SHIPPED)[:13])
def test_on_our_tracks_what_is_left_shrinks_all_the_way_round(name):
    way = course_of(load_track(name)).way
    left = [way.to_go(way.middle(mm).at, mm, 1) for mm in np.arange(1, way.lap, 250).tolist()]
    assert max(np.diff(left)) < 0
    assert left[0] == pytest.approx(way.lap, rel=0.05)


def test_at_a_crossing_each_leg_is_as_wide_as_the_route_and_its_edges_are_shown():
    eight = eight_track("8")
    route = replace(eight.route, edges=Edges.THINGS)
    course = course_of(replace(eight, route=route, props=(), gates=()))
    way, half = course.way, route.width / 2
    shared = [mm for mm in range(0, int(way.lap), 5) if course.centreline.is_shared(mm, 0.02)]
    for station in (shared[0], shared[-1]):
        middle = way.middle(station)
        for offset, is_road in ((half - 20, True), (half + 20, False)):
            path = steps(way.middle(station - 50).at, middle.to_table((0, offset)))
            assert all(fix.margin > 0 for fix in way.follow(path, station - 50)) == is_road
        shown = [start for start, _end in way.own_edges(station, None)]
        assert shapely.MultiPoint(shown).distance(shapely.Point(middle.to_table((0, half)))) < 15
    assert course_of(among_things()).way.own_edges(1000, None) == []


def crossings_of(course):
    lines = [course.centreline, *(branch.line for branch in course.way.branches)]
    paths = [line.points[line.on_the_route[::4]] for line in lines]
    drawn = [shapely.LineString(np.column_stack([path.real, path.imag])) for path in paths]
    ends = [
        part.coords[end]
        for part in shapely.node(shapely.MultiLineString(drawn)).geoms
        for end in (0, -1)
    ]
    return shapely.MultiPoint([point for point in set(ends) if ends.count(point) > 2])


@pytest.mark.parametrize("seed", seeds(6, soak=300))
def test_away_from_crossings_a_kart_is_off_just_when_it_crosses_an_edge_that_is_drawn(seed):
    course, lots = course_of(random_things(seed)), random.Random(seed)
    way, table = course.way, course.ground.table
    beyond = table.envelope.buffer(999).difference(way.markings.unshaded)
    drawn = beyond.union(way.markings.chalk.buffer(CHALK / 2))
    fixed = shapely.union_all([f.shape.area.buffer(14) for f in course.fixtures if not f.slope])
    unjudged = fixed.union(crossings_of(course).buffer(1.5 * course.track.route.width))
    surely, perhaps = drawn.buffer(-0.4), drawn.buffer(4)
    judged = 0
    for _ in range(150):
        progress = lots.uniform(0, way.lap)
        turns = (cmath.rect(lots.uniform(50, 400), lots.uniform(0, 7)) for _ in range(3))
        corners = itertools.accumulate(turns, initial=complex(*way.middle(progress).at))
        path = steps(*((corner.real, corner.imag) for corner in corners))
        for point, fix in zip(path, way.follow(path, progress), strict=True):
            if shapely.intersects_xy(unjudged, *point):
                break
            judged += 1
            if fix.margin < 0:
                assert shapely.intersects_xy(perhaps, *point), f"off at {point}, with no edge there"
                break
            assert not shapely.intersects_xy(surely, *point), (
                f"beyond an edge at {point}, but not off"
            )
    assert judged > 1000


@pytest.mark.parametrize("seed", seeds(6, soak=300))
def test_a_cheat_who_takes_whatever_gains_most_still_has_to_go_round(seed):
    """Each step is short of 600 mm of the lap, and the lap closes round something that is out."""
    course, lots = course_of(random_things(seed)), random.Random(seed)
    way, progress = course.way, 1.0
    path = [way.middle(progress).at]
    for _ in range(400):
        tries = [[way.middle(progress + 40).at]] if lots.random() < 0.2 else []
        for turn in (cmath.rect(lots.uniform(20, 300), lots.uniform(0, 7)) for _ in range(8)):
            tries.append([(path[-1][0] + turn.real, path[-1][1] + turn.imag)])
        walks = [(list(way.follow(steps(path[-1], *end), progress)), end) for end in tries]
        legal = [(fixes, end) for fixes, end in walks if min(fix.margin for fix in fixes) > 0]
        for fixes, _end in legal:
            assert max(abs(np.diff([fix.progress for fix in fixes]))) < 650
        if legal:
            fixes, end = max(legal, key=lambda walk: walk[0][-1].progress)
            progress, path = fixes[-1].progress, path + end
        if progress >= way.lap:
            break
    if progress >= way.lap and course.track.route.closed:
        enclosed = shapely.make_valid(shapely.Polygon(path))
        assert enclosed.difference(way.road).area > CHALK**2
