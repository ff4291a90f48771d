import copy
import os
import pickle
import random
import subprocess
import sys

import pytest

import kart
from kart.bots.drivers.driver import Driver
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from tests.rules.random_play import play_something
from tests.scenes import hold, on_a_straight, track

PLAY_AND_PRINT = """
import kart, sys
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play
from kart.track.model.pieces import Colour
plan = Plan(kart.load_track("oval"), tuple(Seat(c, "rookie") for c in Colour), laps=1, seed=11)
host = Host(plan)
for _ in bots_play(host):
    print(host.match.state)
assert "pygame" not in sys.modules
"""


def test_the_same_seed_gives_the_same_states_in_other_processes():
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", PLAY_AND_PRINT],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
        )
        for hash_seed in ("1", "2")
    ]
    first, second = (run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert first == second
    assert len(first.splitlines()) > 30


@pytest.mark.parametrize(
    ("players", "keys", "message"),
    [
        ([], {}, "at least one player"),
        ("red", {}, "must be a list"),
        (["red", "red"], {}, "red is named twice"),
        (["bleu"], {}, 'did you mean "blue"'),
        (["red"], {"laps": 0}, "laps must be from 1 to 99"),
        (["red"], {"laps": 1.5}, "laps must be a whole number"),
        (["red"], {"seed": "x"}, "seed must be a whole number"),
        (["red"], {"ending": "last"}, "unknown ending"),
    ],
)
def test_a_bad_argument_is_named(players, keys, message):
    with pytest.raises(ValueError, match=message):
        kart.Race(track(), players, **keys)


def test_a_start_line_must_have_room_for_all_who_race():
    narrow = track(route={"width": 120, "points": [[0, 0], [900, 0], [400, -600], [-900, 0]]})
    assert kart.Race(narrow, ["red", "blue"]).waiting == ("red", "blue")
    with pytest.raises(kart.TrackError, match="of 5 karts"):
        kart.Race(narrow, ["red", "blue", "green", "black", "orange"])


def test_every_public_name_exists():
    assert all(getattr(kart, name) for name in kart.__all__)
    assert not hasattr(kart, "Nothing")


class RaceWithNotes(kart.Race):
    notes = ()


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, lambda race: pickle.loads(pickle.dumps(race))],
    ids=["copy", "deep copy", "pickle"],
)
def test_a_copy_of_a_race_is_independent_and_goes_on_alike(duplicate):
    race = RaceWithNotes(kart.load_track("oval"), ["red", "blue"], seed=3)
    race.notes = ["mine"]
    play(race, 20)
    state, happened = race.state, race.events("red")
    twin = duplicate(race)
    assert (type(twin), twin.notes, twin.events("red")) == (RaceWithNotes, ["mine"], happened)
    assert (twin.notes is race.notes) == (duplicate is copy.copy)
    play(twin, 20)
    assert (race.state, race.events("red")) == (state, happened)
    later = twin.state
    play(race, 20)
    assert race.state == twin.state == later != state


def spent_with_a_useless_card():
    race = on_a_straight(red=100, blue=0, points=1)
    hold(race, "red", "guided_missile")
    race.play("red", kart.Flick(0.1))
    assert list(race.view("red").options) == [kart.EndTurn]
    return race


def test_a_turn_that_has_nothing_else_left_must_be_ended_before_the_next_player_moves():
    race = spent_with_a_useless_card()
    before = race.state
    with pytest.raises(kart.IllegalAction):
        race.play("blue", kart.Steer(10))
    assert (race.state, race.waiting) == (before, ("red",))
    race.play("red", kart.EndTurn())
    assert race.state.players["blue"].points == 2


def test_alone_there_is_nobody_to_keep_the_card_from_so_the_turn_ends():
    race = on_a_straight(red=100, points=1)
    hold(race, "red", "guided_missile")
    race.play("red", kart.Flick(0.1))
    assert list(race.view("red").options) == [kart.ChooseCard]


def test_a_bot_is_never_asked_a_question_with_one_answer(monkeypatch):
    race = spent_with_a_useless_card()
    monkeypatch.setattr(Driver, "choose", None)
    plan = Plan(race.state.course.track, tuple(Seat(c, "rookie") for c in race.state.players))
    assert Host(plan, race.match).run_bots()
    assert race.waiting == ("blue",)


def play(race, actions):
    lots = random.Random(1)
    for _ in range(actions):
        play_something(race, lots)
