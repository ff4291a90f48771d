"""Karts on branches: progress, rank, and where they are put back."""

import itertools
import math
import random

import pytest
import shapely

from kart import Flick, PlayGuidedMissile, Rescue
from kart.rules import events
from kart.track.geometry.pose import Pose
from kart.track.road.course import course_of
from tests.effort import seeds
from tests.scenes import START, faces, forked, hold, lay, of_kind, on_a_straight, put

LONG_WAY = {"width": 100, "points": [[0, 0], [60, -300], [300, -450], [540, -300], [600, 0]]}
SQUARE_ON = {"width": 160, "points": [[1000, 0], [1000, -800]]}
TRACKS = {"shortcut": forked(), "long way": forked(LONG_WAY), "square on": forked(SQUARE_ON)}


def along(line, first, last, offset=0):
    steps = round(abs(last - first) / 4)
    stations = (first + (last - first) * step / steps for step in range(steps + 1))
    return [line.pose(station).to_table((0, offset)) for station in stations]


def on_the_branch(race, colour, share):
    """Returns its heading."""
    way = race.state.course.way
    [branch] = way.branches
    first, last = branch.line.ends
    path = along(branch.line, first, first + share * (last - first))
    *_, fix = way.follow(path, branch.fork)
    heading = branch.line.pose(branch.station_of(path[-1])).heading
    put(race, colour, Pose(*path[-1], heading), fix.progress)
    return heading


@pytest.mark.parametrize("offset", [-35, 0, 35])
@pytest.mark.parametrize("name", TRACKS)
def test_driving_forwards_on_a_branch_gains_progress_and_joins_with_the_routes(name, offset):
    course = course_of(TRACKS[name])
    way, [branch] = course.way, course.way.branches
    path = along(branch.line, *branch.line.ends, offset)
    fixes = list(way.follow(path, branch.fork))
    assert min(fix.margin for fix in fixes) > 0
    for at, (before, after) in zip(path[1:], itertools.pairwise(fixes), strict=True):
        # On the route's road, a kart that heads for a branch at a right angle gains nothing yet.
        least = 0 if way.branch_at(at, after.progress) else -0.01
        assert (
            least < after.progress - before.progress < 3 * (branch.join - branch.fork) / len(path)
        )
    assert fixes[-1].progress == pytest.approx(course.centreline.nearest(path[-1]), abs=3)


def test_so_does_driving_on_past_its_fork():
    course = course_of(forked())
    fixes = course.way.follow(along(course.centreline, 800, 2000, offset=-100), 800)
    assert all(b.progress > a.progress for a, b in itertools.pairwise(fixes))


def test_backing_out_of_a_branch_and_taking_the_route_gains_nothing_twice():
    course = course_of(forked())
    [branch] = course.way.branches
    there = along(branch.line, branch.line.ends[0], 500)
    path = [*there, *there[::-1], *along(course.centreline, branch.fork, branch.fork + 700)]
    *_, fix = course.way.follow(path, branch.fork)
    assert fix.progress == pytest.approx(branch.fork + 700, abs=1)


@pytest.mark.parametrize("seed", seeds(6, soak=300))
def test_a_kart_is_out_just_when_it_crosses_the_paint(seed):
    lots = random.Random(seed)
    course = course_of(lots.choice(list(TRACKS.values())))
    [branch], road = course.way.branches, course.way.road
    at, progress, heading = branch.line.pose(branch.line.ends[0]).at, branch.fork, -1.0
    for _ in range(1500):
        step = (at[0] + 5 * math.cos(heading), at[1] + 5 * math.sin(heading))
        station, margin = course.way.locate(step, progress)
        if abs(margin) > 0.5:
            assert (margin > 0) == road.contains(shapely.Point(step)), step
        if margin > 0:
            at, progress, heading = step, station, heading + lots.gauss(0, 0.05)
        else:
            heading = lots.uniform(0, math.tau)


def test_the_kart_with_less_to_go_leads_and_draws_the_guided_missile():
    race = on_a_straight(forked(), red=740, blue=2000, black=0)
    on_the_branch(race, "red", 0.2)
    race.play("red", Flick(0.06))
    red, blue = (race.state.players[colour].progress for colour in ("red", "blue"))
    assert (red < blue, race.ranking) == (True, ("red", "blue", "black"))
    race = on_a_straight(forked(), red=740, blue=2000, black=0, to_play="black")
    on_the_branch(race, "red", 0.27)
    race.play("black", Flick(0.05))
    assert race.state.players["red"].progress < race.state.players["blue"].progress
    hold(race, "black", "guided_missile")
    assert of_kind(race.play("black", PlayGuidedMissile()), events.MissileFired)[0].hit == "red"


def test_a_kart_that_falls_off_a_shortcut_is_put_back_on_it_facing_along_it():
    race = on_a_straight(forked(), red=0)
    on_the_branch(race, "red", 0.45)
    before = race.state.poses["red"]
    assert of_kind(race.play("red", Flick(0.5, 30)), events.LeftTrack)
    way, kart, after = (
        race.state.course.way,
        race.state.poses["red"],
        race.state.players["red"].progress,
    )
    [branch] = way.branches
    assert (way.branch_at(kart.at, after), math.dist(before.at, kart.at) < 130) == (branch, True)
    assert faces(race, "red", branch.line.pose(branch.station_of(kart.at)).heading)


def test_oil_on_a_shortcut_faces_a_kart_back_along_it_and_the_view_follows_it_too():
    race = on_a_straight(forked(SQUARE_ON), red=0)
    assert on_the_branch(race, "red", 0.4) == pytest.approx(270)
    assert [race.view("red").road_heading(mm) for mm in (0, 200, 900)] == pytest.approx(
        [270, 270, 180], abs=2
    )
    lay(race, "oil", (1000, -400))
    race.play("red", Flick(0.1))
    assert faces(race, "red", 90)


def test_a_rescue_keeps_a_kart_on_its_branch_and_takes_one_off_a_route_that_is_shut():
    race = on_a_straight(forked(SQUARE_ON), red=0)
    on_the_branch(race, "red", 0.5)
    race.play("red", Rescue())
    assert race.state.poses["red"].at == pytest.approx((1000, -395), abs=12)
    race = on_a_straight(
        forked(SQUARE_ON, walls=[{"points": [[1600, -150], [1600, 150]]}]), red=1500
    )
    race.play("red", Rescue())
    assert race.state.players["red"].progress <= 1500 - START
    assert race.state.poses["red"].x < 1110
