"""Racing where things, chalk and shade bound the road; and on a verge."""

import math

import pytest

import kart
from kart import Flick, Race
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.rules import events
from kart.rules.consequences import ends_badly
from kart.track.file.thing_entries import KINDS
from kart.track.geometry.pose import Pose, ahead
from kart.track.model.pieces import IMMOVABLE, Colour
from tests.scenes import (
    START,
    among_things,
    faces,
    hold,
    in_turn,
    of_kind,
    on_a_straight,
    prop,
    put,
    track,
)
from tests.track.test_things import THROUGH_THE_GAP

HEAVY = [kind for kind, usual in KINDS.items() if usual.mass > IMMOVABLE]


def left_the_track(race, colour, flick):
    return of_kind(race.play(colour, flick), events.LeftTrack)


@pytest.mark.parametrize("kind", HEAVY)
def test_bouncing_off_a_row_of_heavy_things_is_free_from_any_angle(kind):
    length, width = KINDS[kind].size
    pitch = length + 24 + 80 * (kind in ("teapot", "mug"))
    on = among_things(*(prop(kind, 500 + n * pitch, 195 - width / 2) for n in range(-2, 3)))
    hits = 0
    for angle in (15, 35, 60, 90, 130):
        for along in (-0.5, -0.2, 0.1):
            face = (500 + along * pitch, 195 - width)
            start = ahead(face, angle, -min(200, 70 / math.sin(math.radians(angle))))
            view = on_a_straight(on, red=(*start, angle)).view("red")
            slide = view.preview(Flick(0.45))
            hits += any(name.startswith("prop") for name in slide.hit_by("red"))
            assert slide.trails["red"].fell or not ends_badly(view.state, "red", slide)
    assert hits >= 10


@pytest.mark.parametrize("offset", [25, 50, 90])
def test_a_rail_can_be_ridden_right_round_a_bend(offset):
    half_circle = [ahead((1300, -225), angle, 390) for angle in range(90, -91, -15)]
    rail = {"kind": "rail", "smooth": True, "points": [[1000, 165], *half_circle, [1000, -615]]}
    ice = {"surface": "water", "outline": [[1200, 200], [1700, 200], [1700, -650], [1200, -650]]}
    race = on_a_straight(among_things(walls=[rail], patches=[ice]), red=(1150, 165 - offset))
    assert not left_the_track(race, "red", Flick(1))
    x, y = race.state.poses["red"].at
    assert x < 1300
    assert y < -300


def test_a_kart_that_jumps_the_row_into_the_next_stretch_is_off_and_gains_nothing():
    on = among_things(ramps=[{"at": [500, -70], "angle": 270, "rise": 40}])
    race = on_a_straight(on, red=(500, 40, 270))
    flight = race.view("red").preview(Flick(1)).trails["red"]
    assert flight.pose_at(flight.flights[0].end).y < -300
    assert left_the_track(race, "red", Flick(1))
    assert race.state.poses["red"].y > -30
    assert race.state.players["red"].progress <= 500 - START + 5


def test_a_kart_that_is_pushed_through_a_gap_is_put_back_where_it_left():
    race = on_a_straight(among_things(gap=100), red=(500, 0, 270), blue=(500, -90, 270))
    [off] = left_the_track(race, "red", Flick(0.6))
    assert (off.colour, off.pushed) == ("blue", True)
    assert -290 < off.at[1] < -160
    assert math.dist(race.state.poses["blue"].at, off.at) < 120
    assert race.state.poses["blue"].y > off.at[1]
    assert race.state.players["blue"].progress <= 500 - START + 10


def test_pushing_a_pencil_out_of_a_row_leaves_the_road_as_it_was():
    on = among_things(prop("pencil", 500, -225), gap=200)
    race = on_a_straight(on, red=(500, -100, 270), points=5)
    assert not left_the_track(race, "red", Flick(0.13))
    assert race.state.poses["prop-8"].y < -235
    assert left_the_track(race, "red", Flick(0.15))


@pytest.mark.parametrize("driver", ["rookie", "racer"])
def test_the_race_can_be_finished_with_that_pencil_across_the_road_against_a_mug(driver):
    on = among_things(
        prop("pencil", 500, -225),
        prop("mug", 900, 65),
        prop("book", 900, 165, size=[190, 60]),
        gap=200,
    )
    plan = Plan(on, (Seat(Colour.RED, driver),), laps=1, seed=1)
    race = Race(on, ["red"], laps=1, seed=1)
    put(race, "prop-8", Pose(900, -67, 90))
    assert simulate(plan, Host(plan, race.match)).finished


def test_on_a_shortcut_a_kart_leads_faces_its_own_way_and_is_put_back_on_it():
    hole = [[470, -300], [530, -300], [530, -270], [470, -270]]
    on = among_things(gap=160, branches=[THROUGH_THE_GAP], holes=[hole])
    race = on_a_straight(on, red=(500, -50, 270), blue=1100, green=0, points=5)
    race.play("red", Flick(0.17))
    assert race.state.standings[0] == "red"
    assert race.view("red").road_heading() == pytest.approx(270, abs=10)
    assert left_the_track(race, "red", Flick(0.2))
    assert faces(race, "red", race.view("red").road_heading())
    assert -270 < race.state.poses["red"].y < -200
    race.play("red", kart.DiscardCard(2))
    in_turn(race, "green", 3)
    hold(race, "green", "guided_missile")
    assert (
        of_kind(race.play("green", kart.PlayGuidedMissile()), events.MissileFired)[0].hit == "red"
    )


def test_backing_out_of_a_shortcut_gives_back_all_that_it_gained():
    race = on_a_straight(
        among_things(gap=100, branches=[THROUGH_THE_GAP]), red=(500, 0, 270), points=5
    )
    race.play("red", Flick(0.3))
    assert race.state.players["red"].progress > 2000
    race.play("red", kart.Steer(90))
    race.play("red", Flick(0.3))
    assert race.state.players["red"].progress == pytest.approx(500 - START, abs=5)


def test_a_rescue_takes_a_kart_out_of_a_nook_and_back_to_the_route():
    on = among_things(prop("book", 600, 135, 30), prop("jar", 440, 160))
    race = on_a_straight(on, red=(505, 150, 20))
    race.play("red", kart.Rescue())
    kart_now = race.state.poses["red"]
    assert abs(kart_now.y) < 25
    assert 400 < kart_now.x < 505
    assert not race.view("red").preview(Flick(0.3)).contacts


def test_a_stage_of_things_does_not_wrap_round_behind_its_start():
    race = on_a_straight(among_things(closed=False), red=(START + 20, 0, 180))
    race.play("red", Flick(0.5))
    assert -100 < race.state.players["red"].progress < 0
    assert not race.state.finishers


@pytest.mark.parametrize(("gap", "is_free"), [(15, True), (55, True), (70, False)])
def test_the_ground_between_the_paint_and_a_near_wall_is_road(gap, is_free):
    on = track(walls=[{"points": [[0, 114 + gap], [900, 114 + gap]]}])
    assert (not left_the_track(on_a_straight(on, red=(100, 0, 25)), "red", Flick(0.7))) == is_free
    assert (
        on_a_straight(on, red=0).state.course.way.locate((500, 110 + gap / 2), 1000).margin
        * (2 * is_free - 1)
        > 0
    )


def test_there_is_no_verge_behind_a_wall_or_beyond_its_end():
    way = on_a_straight(track(walls=[{"points": [[0, 130], [900, 130]]}]), red=0).state.course.way
    assert all(way.locate(at, at[0] - START).margin < 0 for at in ((500, 150), (980, 120)))


def test_no_opening_bank_on_the_rink_is_punished():
    race = Race(kart.load_track("rink"), ["red"], seed=1)
    in_turn(race, "red", 3)
    flicks = [Flick(power, angle) for power in (0.2, 0.4, 0.6) for angle in range(3, 31, 3)]
    view = race.view("red")
    banks = [flick for flick in flicks if "wall-0" in view.preview(flick).hit_by("red")]
    assert len(banks) > 20
    assert all(map(view.is_safe, banks))
