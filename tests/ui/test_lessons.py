"""Each lesson passes for what it teaches, and for nothing else."""

from contextlib import nullcontext
from unittest import mock

import pygame
import pytest

from kart import Flick, PlayDynamite, PlayOil, Steer
from kart.career.challenges import Challenge, lessons, puzzles
from kart.rules import events
from kart.telling.race.words import cheer
from tests import phrases
from tests.recorded import AtTheTable
from tests.scenes import hold, of_kind, put_on_route

FLICK, STEER, CARDS, SPIN, GATES, OIL = range(6)


def begin(desk, number, host=None):
    with mock.patch.object(Challenge, "host", return_value=host) if host else nullcontext():
        desk.screens.challenge(lessons()[number])
    desk.frame()
    desk.settle()


def to_rearrange(number):
    return AtTheTable(lessons()[number].host())


def passes(desk, *actions):
    for action in actions:
        desk.scene.viewer.play("blue", action)
        desk.wait_until(lambda: desk.scene.passed or desk.scene.viewer.mover)
    return desk.scene.passed


@pytest.mark.parametrize("number", range(9))
def test_a_lesson_counts_no_laps(desk, number):
    begin(desk, number)
    assert desk.sees(f"Lesson {number + 1} of 3" if number < 3 else f"Lesson {number - 2} of 6")
    assert not desk.sees(phrases.LAP)


@pytest.mark.parametrize(
    ("number", "actions"),
    [
        (FLICK, [Steer(10), Flick(0.03)]),
        (STEER, [Flick(0.1), Steer(100)]),
        (SPIN, [Flick(0.1), Steer(330)]),
        (SPIN, [Flick(0.1, 0, 0.6)]),
        (SPIN, [Steer(180), Flick(0.1, 0, -0.6)]),
        (GATES, [Flick(0.03)]),
        (OIL, [Flick(0.1)]),
    ],
)
def test_something_else_does_not_pass(desk, number, actions):
    begin(desk, number)
    assert not passes(desk, *actions)


@pytest.mark.parametrize("spin", [-0.2, -0.6, -1])
@pytest.mark.parametrize("power", [0.05, 0.2])
def test_any_gentle_flick_with_spin_into_the_bend_passes(desk, power, spin):
    begin(desk, SPIN)
    assert passes(desk, Flick(power, -10, spin))


def test_spin_the_wrong_way_is_explained(desk):
    begin(desk, SPIN)
    passes(desk, Flick(0.1, 0, 0.6))
    assert desk.sees(f"{phrases.THE_BEND_GOES_LEFT} Try again!")


def test_another_gate_is_not_the_purple_one(desk):
    race = to_rearrange(GATES)
    put_on_route(race, "blue", 640)
    begin(desk, GATES, race.host)
    passed = passes(desk, Flick(0.15, -10))
    assert of_kind(race.match.events_seen(None), events.BonusDrawn)[-1].gate == "yellow"
    assert not passed


def test_dynamite_is_not_oil(desk):
    race = to_rearrange(OIL)
    hold(race, "blue", "oil", "dynamite")
    begin(desk, OIL, race.host)
    kart = race.state.poses["blue"]
    assert not passes(desk, PlayDynamite(*kart.to_table((0, 60))))
    assert passes(desk, PlayOil(*kart.to_table((-48, 0))))


def test_the_pupil_is_not_blamed_when_the_rival_leaves_the_road(desk):
    race = to_rearrange(OIL)
    put_on_route(race, "blue", 1780, turn=90)
    put_on_route(race, "green", 1780, offset=90)
    begin(desk, OIL, race.host)
    passes(desk, Flick(0.3))
    assert [fall.colour for fall in of_kind(race.match.events_seen(None), events.LeftTrack)] == [
        "green"
    ]
    assert not desk.sees(phrases.YOU_LEFT_THE_ROAD)


def test_enter_twice_on_next_does_not_fail_the_next_lesson(desk):
    begin(desk, FLICK)
    assert passes(desk, Flick(0.2))
    for _ in range(2):
        desk.key(pygame.K_RETURN)
        desk.frame(0.1)
    assert desk.sees("Lesson 2 of 3")
    assert not desk.sees(phrases.TRY_AGAIN)


def test_a_flick_with_no_spin_is_explained(desk):
    begin(desk, SPIN)
    desk.scene.viewer.play("blue", Flick(0.1))
    desk.wait_until(lambda: desk.sees(phrases.FLICK_HAD_NO_SPIN))
    assert not desk.scene.passed


def test_overshooting_a_ring_past_the_finish_is_not_cheered(desk):
    desk.screens.challenge(puzzles()[0])
    desk.settle()
    desk.scene.viewer.play("blue", Flick(1))
    for _ in range(50):
        desk.frame(0.1)
        assert not desk.sees(phrases.HAS_CROSSED_THE_LINE)
        assert not cheer(desk.scene.viewer.moment)
    assert desk.sees("Too far. Try again!")


@pytest.mark.parametrize("power", [0.15, 0.6, 1])
@pytest.mark.parametrize("angle", [-15, 0, 15])
def test_a_first_flick_passes_however_hard_it_is(desk, power, angle):
    begin(desk, FLICK)
    assert passes(desk, Flick(power, angle))
