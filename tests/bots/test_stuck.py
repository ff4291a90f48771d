"""Bots that their own way of driving gets nowhere."""

import pytest

from kart import Rescue
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play, simulate
from kart.rules import events
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.model.pieces import Colour
from kart.track.road.course import course_of
from tests.effort import seeds
from tests.scenes import PEN, of_kind, on_a_straight, rectangle, track
from tests.track.random_tracks import random_things, random_track


def played_out(race, driver):
    for _ in bots_play(
        Host(Plan(race.state.course.track, (Seat(Colour.RED, driver),)), race.match)
    ):
        pass
    return race


@pytest.mark.long
@pytest.mark.parametrize("driver", ["rookie", "racer", "ace"])
def test_a_bot_in_a_pen_asks_for_one_rescue_and_finishes(driver):
    race = played_out(on_a_straight(PEN, red=600, laps=1), driver)
    assert len(of_kind(race.events(None), events.Rescued)) == 1
    assert race.state.finishers == ("red",)


def test_a_bot_on_an_open_road_asks_for_none():
    race = played_out(on_a_straight(red=0, laps=1), "rookie")
    assert race.state.finishers == ("red",)
    assert not any(isinstance(step.action, Rescue) for step in race.match.steps)


@pytest.mark.long
def test_a_rookie_finishes_every_random_table_of_things_that_has_no_finding():
    tracks = {seed: random_things(seed) for seed in seeds(8, soak=200)}
    faults = {
        seed: errors_of(track) or warnings_of(course_of(track)) for seed, track in tracks.items()
    }
    # An edge that is too light keeps nobody from finishing.
    clean = [s for s in tracks if all("too light" in fault.cause for fault in faults[s])]
    assert len(clean) >= len(tracks) / 4
    plans = [Plan(tracks[seed], (Seat(Colour.BLUE, "rookie"),), seed=seed) for seed in clean]
    assert [plan.seed for plan in plans if not simulate(plan).finished] == []


@pytest.mark.long
def test_a_rookie_finishes_every_random_track_that_has_no_finding():
    tracks = {seed: random_track(seed) for seed in seeds(30, soak=200)}
    clean = {
        seed: track
        for seed, track in tracks.items()
        if not errors_of(track) and not warnings_of(course_of(track))
    }
    assert len(clean) >= len(tracks) / 2
    rookie = (Seat(Colour.BLUE, "rookie"),)
    plans = [Plan(track, rookie, seed=seed) for seed, track in clean.items()]
    assert [plan.seed for plan in plans if not simulate(plan).finished] == []


@pytest.mark.parametrize("driver", ["rookie", "racer", "ace"])
def test_a_bot_jumps_from_the_half_of_a_ramp_that_no_wall_stands_on(driver):
    wall, gap = {"points": [[380, -110], [380, -10]]}, rectangle(450, -150, 520, 150)
    race = on_a_straight(track(ramps=[{"at": [400, 0]}], holes=[gap], walls=[wall]), red=(100, -40))
    host = Host(Plan(race.state.course.track, (Seat(Colour.RED, driver),)), race.match)
    for _ in bots_play(host):
        if race.state.poses["red"].x > 520 or race.state.round > 3:
            break
    assert race.state.poses["red"].x > 520
    assert race.state.round <= 3
