"""The ramp here has its foot at x = 156 and its lip at x = 244."""

import pytest

from kart import DiscardCard, Flick, Race
from kart.rules import events
from tests.scenes import (
    faces,
    in_turn,
    of_kind,
    on_a_straight,
    overlapping,
    put_on_route,
    rectangle,
    stands_near,
    track,
)

RAMPS = [{"at": [200, 0]}]
GAP = track(ramps=RAMPS, holes=[rectangle(250, -150, 360, 150)])


def test_a_kart_that_clears_the_gap_drives_on():
    race = on_a_straight(GAP, red=100, oil=(375, 0))
    race.play("red", Flick(1))
    assert race.state.players["red"].progress > 1500


def test_after_a_failed_jump_the_kart_goes_back_to_the_foot_of_the_ramp():
    race = on_a_straight(GAP, red=50)
    race.play("red", Flick(0.55))
    assert stands_near(race, "red", (131, 0))
    assert faces(race, "red", 0)
    assert race.state.players["red"].progress == pytest.approx(631, abs=2)
    assert list(race.view("red").options) == [DiscardCard]


def test_landing_beside_the_road_is_a_failed_jump_too():
    race = on_a_straight(track(ramps=[{"at": [200, 30], "angle": 45}]), red=(130, -40, 45))
    [exit] = of_kind(race.play("red", Flick(0.9)), events.LeftTrack)
    assert exit.at[1] > 150
    assert stands_near(race, "red", (151, -19), within=15)


def test_the_far_lane_of_a_hairpin_is_off_the_track_even_by_a_jump():
    points = [[300, 0], [900, 0], [1500, 0], [1570, -70], [1500, -140], [900, -140], [0, -140]]
    table = track(
        route={"width": 120, "points": [*points, [-70, -70], [0, 0]]},
        ramps=[{"at": [700, -20], "angle": 270, "size": [60, 63]}],
    )
    race = Race(table, ["red"], seed=1)
    put_on_route(race, "red", 400, offset=45, turn=-90)
    in_turn(race, "red", 3)
    [exit] = of_kind(race.play("red", Flick(0.5)), events.LeftTrack)
    assert -200 < exit.at[1] < -80


@pytest.mark.parametrize(("heading", "flipped"), [(-25, False), (-30, True)])
def test_a_kart_that_lands_more_than_45_degrees_sideways_lands_on_its_roof(heading, flipped):
    race = on_a_straight(track(ramps=RAMPS), red=(100, 0, heading), points=4)
    happened = race.play("red", Flick(0.55, angle=-heading, spin=-1 if flipped else -0.3))
    [flight] = of_kind(happened, events.Flicked)[0].slide.trails["red"].flights
    assert (flight.sideways > 45) == race.state.players["red"].upside_down == flipped
    assert (race.waiting, race.state.players["red"].points) == (("red",), 3)


@pytest.mark.parametrize("fixed", [False, True])
def test_a_kart_that_comes_down_on_a_piece_is_set_short_of_it_and_plays_on(fixed):
    phone = {"kind": "phone", "at": [420, 0], "fixed": fixed}
    race = on_a_straight(track(ramps=RAMPS, props=[phone]), red=100)
    race.play("red", Flick(1))
    assert stands_near(race, "red", (322, 0))
    assert race.state.players["red"].progress == pytest.approx(822, abs=2)
    assert not overlapping(race.state)
    assert race.state.players["red"].points == 2
