import pytest

from kart import Flick, IllegalAction, Steer
from tests.scenes import faces, on_a_straight, overlapping, stands_near, track


def test_a_flick_is_aimed_from_the_heading():
    race = on_a_straight(red=(0, 0, 20))
    race.play("red", Flick(0.3, angle=-20))
    assert stands_near(race, "red", (300, 0))
    assert faces(race, "red", 20)


def test_steering_turns_the_kart_on_the_spot():
    race = on_a_straight(red=100)
    race.play("red", Steer(-90))
    assert race.state.poses["red"].at == (100, 0)
    assert race.state.poses["red"].heading == 270


def test_steering_pushes_nothing_so_the_kart_gives_way_and_gains_nothing():
    race = on_a_straight(red=100, blue=(100, 31))
    before = race.state
    race.play("red", Steer(90))
    assert race.state.poses["blue"] == before.poses["blue"]
    assert stands_near(race, "red", (100, 0), within=9.5)
    assert race.state.players["red"].progress <= before.players["red"].progress
    assert not overlapping(race.state)


def test_a_heading_with_no_room_is_refused_and_no_wall_is_crossed():
    corridor = [[-400, -20], [200, -20], [200, 20], [-400, 20], [-400, -20]]
    race = on_a_straight(track(walls=[{"points": corridor, "thickness": 4}]), red=100)
    with pytest.raises(IllegalAction, match="no room"):
        race.play("red", Steer(90))
    assert race.state.players["red"].points == 3


def test_collisions_do_no_harm_and_what_is_pushed_stays_pushed():
    race = on_a_straight(red=0, blue=100)
    race.play("red", Flick(0.5))
    assert race.state.players["red"].points == 2
    assert race.state.poses["blue"].x > 250
    assert race.state.players["blue"].progress == pytest.approx(race.state.poses["blue"].x + 500)


def test_the_collision_penalty_is_a_point_for_each_thing_that_the_own_kart_hit():
    table = track(props=[{"kind": "coin", "at": [80, 0]}, {"kind": "coin", "at": [300, 90]}])
    race = on_a_straight(table, red=0, points=5, collision_penalty=True)
    race.play("red", Flick(0.3))
    assert race.state.players["red"].points == 3


def test_the_collision_penalty_stops_at_no_points():
    race = on_a_straight(red=0, blue=100, points=1, collision_penalty=True)
    race.play("red", Flick(0.3))
    assert race.state.players["red"].points == 0
    assert race.waiting == ("blue",)
