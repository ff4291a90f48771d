"""Every lesson and puzzle can be solved, with room for error, and no puzzle by luck."""

import pytest

from kart import Flick, Steer
from kart.career.challenges import lessons, puzzles
from kart.career.judging import verdict_after
from tests.career.playing import random_share, shaken_share
from tests.effort import SOAK

BY_ID = {each.id: each for each in (*lessons(), *puzzles())}


def test_there_are_thirty_puzzles_and_no_id_is_used_twice():
    assert len(puzzles()) >= 30
    assert len(BY_ID) == len(lessons()) + len(puzzles())


@pytest.mark.parametrize("name", BY_ID)
def test_the_stored_solution_works_even_when_the_hand_is_a_little_off(name):
    challenge = BY_ID[name]
    assert verdict_after(challenge, challenge.actions).passed
    assert shaken_share(challenge, challenge.actions, 200 if SOAK else 10) >= 0.7


@pytest.mark.long
@pytest.mark.parametrize("name", [each.id for each in puzzles()])
def test_random_play_solves_no_puzzle_more_than_one_time_in_five(name):
    assert random_share(BY_ID[name], 500 if SOAK else 30) <= 0.2


@pytest.mark.parametrize(
    ("name", "flicks", "mistake"),
    [
        ("park", [Flick(0.2)], "Too short."),
        ("park", [Flick(0.6)], "Too far."),
        ("park", [Flick(0.45, 15)], "Wide of the ring."),
        ("curling", [Flick(0.1)], "You ran out of points."),
        ("lesson-gates", [Flick(0.56, 28)], "Too far: you left the road."),
        ("lesson-steer", [Flick(0.1)], "That was a flick. Click Steer first."),
        (
            "lesson-steer",
            [Steer(170)],
            "The race goes the other way: follow the arrows on the road.",
        ),
        ("brink", [Flick(0.8)], "Too far: you left the road."),
        ("nose-first", [Flick(0.42)], "You face the wrong way."),
        ("no-mugs", [Flick(0.4, 15)], "You touched a mug."),
        ("oil-field", [Flick(0.4, -3)], "You hit the oil."),
        ("soft-landing", [Flick(0.59, -16)], "You must bounce off something on the way."),
    ],
)
def test_a_miss_is_named(name, flicks, mistake):
    assert verdict_after(BY_ID[name], flicks) == (False, mistake)
