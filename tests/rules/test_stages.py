"""A stage is driven once, from one end to the other."""

import pytest

import kart
from kart import Flick, Rescue, Steer
from kart.rules import events
from tests.scenes import START, of_kind, on_a_straight, rectangle, stage


def test_it_is_driven_once_from_80_mm_after_its_first_point_to_80_before_its_last():
    race = kart.Race(stage(), ["red"], laps=5)
    assert (race.state.settings.laps, race.state.course.start.line.x) == (1, pytest.approx(START))
    race = on_a_straight(stage(), red=1300)
    race.play("red", Flick(0.11))
    assert race.waiting
    race.play("red", Flick(0.02))
    assert race.state.finishers == ("red",)


def test_backing_away_from_the_start_never_comes_round_to_the_finish():
    race = kart.Race(stage(), ["red"], time_trial=True)
    for _ in range(4):
        race.play("red", Steer(180))
        assert of_kind(race.play("red", Flick(0.6)), events.LeftTrack)
        assert -80 <= race.state.players["red"].progress < 0
    race.play("red", Rescue())
    assert (race.state.poses["red"].x < START, race.state.finishers) == (True, ())


def test_a_kart_that_overshoots_the_finish_off_the_table_has_finished():
    race = on_a_straight(stage(holes=[rectangle(1440, -200, 1900, 200)]), red=1200, blue=0)
    assert of_kind(race.play("red", Flick(0.9)), events.Finished)
    assert race.state.players["red"].falls == 0
