"""On any track, driving on never sets a kart back, and a kart that is put back can drive on."""

import copy
import math
import random
from datetime import date

import numpy as np
import pytest
import shapely

import kart
from kart import Flick, Race, Rescue
from kart.career import daily
from kart.rules import events
from kart.track.building.reversal import NotReversible, turned_round
from kart.track.geometry.pose import Pose
from kart.track.road.course import course_of
from kart.track.road.free_space import is_free
from tests.effort import SOAK
from tests.generated import generated
from tests.rules.test_branches import TRACKS
from tests.scenes import of_kind, on_a_straight, put, rectangle, track

MOST_RISE = 50
AWKWARD_SEEDS = (1, 31, 157)
"""A thing lies in the mouth of the first one's shortcut. The second's runs along the route's
ground, and the third's leaves the route backwards."""
SEEDS = range(200) if SOAK else AWKWARD_SEEDS


def either_way_round(forwards):
    try:
        return [forwards, turned_round(forwards)]
    except NotReversible:
        return [forwards]


def lanes_of(course, lane):
    """The points of the route and of each branch, and the progress at the first.

    They lie that many widths to the right of the middle.
    """
    way, route = course.way, course.centreline

    def along(line, first, last, lane):
        stations = np.arange(first, last, 4)
        return [line.pose(mm).to_table((0, lane * line.width(mm))) for mm in stations]

    yield along(route, 1, way.lap + 200, lane), 1
    for branch in way.branches:
        own = along(branch.line, *branch.line.ends, lane)
        if lane:
            yield own, branch.fork
        else:
            before = along(route, branch.fork - 100, branch.fork, 0)
            yield before + own + along(route, branch.join, branch.join + 200, 0), branch.fork - 100


def greatest_rise(course, path, progress, stops=False):
    """If a kart `stops` where it meets a heavy thing, each part between those counts alone."""
    way, rise, least = course.way, 0, math.inf
    barred = way.markings.out_of_reach if stops and way.has_nooks else shapely.Polygon()
    for at, fix in zip(path, way.follow(path, progress), strict=True):
        to_go = way.to_go(at, fix.progress, 2)
        least = math.inf if shapely.intersects_xy(barred, *at) else min(least, to_go)
        rise = max(rise, to_go - least)
    return rise


def rises_on(forwards):
    return [
        greatest_rise(course, path, progress, stops=bool(lane))
        for course in map(course_of, either_way_round(forwards))
        for lane in (0, -0.25, 0.25)
        for path, progress in lanes_of(course, lane)
    ]


def put_backs(on, move, progresses, lots):
    """Races in which the kart has just been put back, after a move from the middle of the road."""
    start = Race(on, ["red"], time_trial=True)
    course, others = start.state.course, start.state.poses.delete("red")
    for progress in progresses:
        race, middle = copy.copy(start), course.way.middle(progress)
        pose = Pose(*middle.at, middle.heading + lots.uniform(-100, 100))
        if course.ground.holds(pose.at) and is_free(course, others, course.pieces["red"], pose, []):
            put(race, "red", pose, progress)
            if of_kind(race.play("red", move()), events.LeftTrack | events.Rescued):
                yield race


def can_drive_on(race, colour="red"):
    return race.view(colour).is_safe(Flick(0.1))


@pytest.mark.long
@pytest.mark.parametrize("seed", SEEDS)
def test_on_a_generated_track_the_distance_only_falls_and_every_put_back_is_safe(seed):
    made, lots = generated(seed), random.Random(seed)
    assert max(rises_on(made)) <= MOST_RISE
    for each in either_way_round(made):
        places = np.linspace(50, course_of(each).way.lap - 50, 24).tolist()
        falls = list(put_backs(each, lambda: Flick(lots.uniform(0.3, 1)), places, lots))
        assert falls or each.route.edges == "things"
        rescues = list(put_backs(each, Rescue, lots.sample(places, 3), lots))
        assert [race.state.poses["red"] for race in falls + rescues if not can_drive_on(race)] == []


def test_the_distance_only_falls_where_a_shortcut_begins_at_a_hole():
    assert max(rises_on(daily.track_of(date(2027, 1, 10)))) <= MOST_RISE


@pytest.mark.long
@pytest.mark.parametrize("name", TRACKS)
def test_the_distance_only_falls_on_a_painted_branch_even_if_it_is_the_long_way(name):
    assert max(rises_on(TRACKS[name])) <= MOST_RISE


def test_a_kart_that_turns_off_at_a_crossing_is_put_back_well_inside_its_own_way():
    wool, lots = kart.load_track("wool"), random.Random(0)
    route = course_of(wool).centreline
    crossing = [mm for mm in range(0, int(route.length), 20) if route.is_shared(mm, spare=0.3)]
    falls = list(put_backs(wool, lambda: Flick(0.4), crossing * 3, lots))
    assert len(falls) >= 10
    for race in falls:
        [left] = of_kind(race.events(None), events.LeftTrack)
        assert np.hypot(*np.subtract(race.state.poses["red"].at, left.at)) > 5
        assert can_drive_on(race)


@pytest.mark.parametrize("surface", ["wood", "ice"])
def test_a_kart_that_fell_into_a_hole_does_not_face_it_from_its_brink(surface):
    table = {"outline": rectangle(-2200, -1100, 3200, 300), "surface": surface}
    on = track(table=table | {"holes": [rectangle(400, -130, 460, 40)]})
    race = on_a_straight(on, red=(200, -60))
    assert of_kind(race.play("red", Flick(0.5)), events.LeftTrack)
    assert can_drive_on(race)
    assert race.state.poses["red"].x <= 400


def test_among_things_no_kart_is_put_back_with_its_nose_against_one():
    on, lots = kart.load_track("wool"), random.Random(0)
    places = np.linspace(50, course_of(on).way.lap - 50, 100).tolist()
    falls = list(put_backs(on, lambda: Flick(lots.uniform(0.3, 1)), places, lots))
    assert len(falls) >= 5
    for race in falls:
        assert race.view("red").preview(Flick(0.1)).trails["red"].length > 30


def test_a_pushed_kart_is_safe_too_and_loses_next_to_no_ground():
    race = on_a_straight(red=(100, -60, 90), blue=(100, 60, 90))
    before = race.state.players["blue"].progress
    assert of_kind(race.play("red", Flick(0.35)), events.LeftTrack)
    assert can_drive_on(race, "blue")
    assert race.state.players["blue"].progress == pytest.approx(before, abs=50)
