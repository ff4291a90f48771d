"""Bots on branches and stages."""

import re
from contextlib import closing
from pathlib import Path

import pytest

import kart
from kart import folders
from kart.host import starting
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play, simulate
from kart.match.verify import first_difference
from kart.track.model.pieces import Colour
from tests.scenes import SHORTCUT, forked, rectangle
from tests.track.test_format_2 import ACROSS_THE_ROUTE, KEPT

LONG_WAY = {"width": 200, "points": [[0, 0], [60, -300], [300, -450], [540, -300], [600, 0]]}


def takes_the_branch(track, driver):
    host, branches = Host(Plan(track, (Seat(Colour.RED, driver),), laps=1, seed=1)), set()
    for _ in bots_play(host):
        state = host.match.state
        branches |= {
            state.course.way.branch_at(state.poses[p.colour].at, p.progress) for p in state.racing
        }
    assert host.match.state.finishers
    return bool(branches - {None})


@pytest.mark.long
@pytest.mark.parametrize(
    ("driver", "width", "taken"),
    [("rookie", 200, True), ("rookie", 90, False), ("racer", 120, True), ("ace", 90, True)],
)
def test_a_shortcut_is_taken_by_whoever_can_manage_it(driver, width, taken):
    assert takes_the_branch(forked(SHORTCUT | {"width": width}), driver) == taken


@pytest.mark.long
@pytest.mark.parametrize("driver", ["rookie", "ace"])
def test_a_longer_way_is_taken_only_if_the_route_is_shut(driver):
    assert not takes_the_branch(forked(LONG_WAY), driver)
    assert takes_the_branch(forked(LONG_WAY, holes=[rectangle(250, -150, 350, 150)]), driver)


def test_even_a_rookie_takes_a_narrow_one_then():
    assert takes_the_branch(forked(SHORTCUT | {"width": 90}, walls=[ACROSS_THE_ROUTE]), "rookie")


def test_every_level_finishes_a_stage_with_a_branch_and_rails():
    seats = tuple(map(Seat, Colour, ("rookie", "racer", "ace", "rookie", "rookie")))
    host = Host(Plan(kart.load_track(KEPT), seats, seed=2, ending="all"))
    list(bots_play(host))
    assert len(host.match.state.finishers) == 5


def test_so_does_the_manuals_bot():
    manual = (folders.ASSETS.parent / "docs" / "python.md").read_text("utf-8")
    [example] = [
        code for code in re.findall(r"```python\n(.*?)```", manual, re.S) if "MyBot:" in code
    ]
    exec(example, names := {"__name__": "my_module"})
    race = kart.Race(kart.load_track(KEPT), ["red"], seed=1)
    while race.waiting and race.state.round < 40:
        race.play("red", names["MyBot"]().choose(race.view("red")))
    assert race.state.finishers


def test_a_race_on_them_is_recorded_whole_and_verifies(tmp_path):
    plan = Plan(
        kart.load_track(KEPT), (Seat(Colour.RED, "racer"), Seat(Colour.BLUE, "rookie")), seed=1
    )
    with closing(starting.start(plan, tmp_path / "race.jsonl")) as host:
        list(bots_play(host))
    recording = kart.load_recording(tmp_path / "race.jsonl")
    assert (recording.story.states, first_difference(recording.story)) == (host.match.states, None)


@pytest.mark.parametrize("driver", ["rookie", "racer"])
def test_a_branch_that_doubles_back_into_a_crossing_holds_no_bot_up(driver):
    on = kart.load_track(Path(__file__).with_name("into_a_crossing.json"))
    result = simulate(Plan(on, (Seat(Colour.RED, driver),), laps=1, seed=0))
    assert result.finished
    assert result.rounds <= 9
