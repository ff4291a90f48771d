"""Bots that bounce on purpose, and that race in place of collecting cards."""

import pytest

from kart import Flick, Race, load_track
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE, RACER
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play, simulate
from kart.rules import events
from kart.track.geometry.pose import ahead
from kart.track.model.pieces import Colour
from tests.scenes import among_things, gate, give, of_kind, on_a_straight, prop, track
from tests.track.test_things import THROUGH_THE_GAP


def drive(race, bot, flicks):
    """What was hit."""
    hit = []
    while flicks:
        action = bot.choose(race.view("red"))
        for flicked in of_kind(race.play("red", action), events.Flicked):
            hit += flicked.slide.hit_by("red")
        flicks -= isinstance(action, Flick)
    return hit


@pytest.mark.parametrize("level", [RACER, ACE])
def test_a_wet_rail_is_ridden_round_the_hairpin_in_one_flick(level):
    half_circle = [ahead((1300, -225), angle, 390) for angle in range(90, -91, -15)]
    rail = {"kind": "rail", "smooth": True, "points": [[1000, 165], *half_circle, [1000, -615]]}
    water = {"surface": "water", "outline": [[1100, 200], [1700, 200], [1700, -650], [1100, -650]]}
    race = on_a_straight(among_things(walls=[rail], patches=[water]), red=(1100, 90))
    assert "wall-0" in drive(race, Driver(level), flicks=1)
    assert race.state.poses["red"].y < -300
    assert not race.state.players["red"].falls


def test_the_ace_banks_off_a_wall_to_get_round_a_book():
    wall = {"points": [[-200, 150], [1200, 150]]}
    race = on_a_straight(
        among_things(prop("cookbook", 420, -40, 90), walls=[wall]), red=(0, -10, 10)
    )
    assert "wall-0" in drive(race, Driver(ACE), flicks=1)
    assert race.state.poses["red"].x > 560


@pytest.mark.parametrize("driver", ["rookie", "racer", "ace"])
def test_no_bot_shuttles_through_a_gate_that_stands_before_a_wall(driver):
    on = track(gates=[gate(200, half=70)], walls=[{"points": [[270, -50], [270, 50]]}])
    race = on_a_straight(on, red=100, blue=-400)
    give(race, "blue", cards=())
    seats = (Seat(Colour.RED, driver), Seat(Colour.BLUE, "rookie"))
    for _ in bots_play(Host(Plan(on, seats), race.match)):
        if race.state.poses["red"].x > 400 or race.state.players["red"].spent > 6:
            break
    assert race.state.poses["red"].x > 400


@pytest.mark.parametrize("level", [RACER, ACE])
def test_a_planner_does_not_dither_behind_light_things(level):
    dominoes = [prop("domino", 160, y, 90) for y in range(-130, 190, 50)]
    race = on_a_straight(among_things(*dominoes), red=100, points=5)
    drive(race, Driver(level), flicks=2)
    assert race.state.poses["red"].x > 280


@pytest.mark.long
@pytest.mark.parametrize(
    ("driver", "gap", "takes_it"),
    [("rookie", 70, False), ("racer", 120, True), ("ace", 70, True), ("rookie", 200, True)],
)
def test_a_shortcut_between_things_is_taken_by_whoever_can_manage_it(driver, gap, takes_it):
    on = among_things(gap=gap, branches=[THROUGH_THE_GAP | {"width": gap}])
    plan = Plan(on, (Seat(Colour.RED, driver),), laps=1, seed=1, time_trial=True)
    host = Host(plan)
    assert simulate(plan, host).finished
    assert (max(state.poses["red"].x for state in host.match.states[:-1]) < 1200) == takes_it


def test_a_bot_that_keeps_to_one_road_makes_only_the_moves_that_the_real_one_allows():
    """Seen from its own road, another kart was in front of Blue than the rules said."""
    on = load_track("bakery")
    seats = tuple(map(Seat, Colour, ("racer", "rookie", "racer", "rookie")))
    race = Race(on, [seat.colour for seat in seats], laps=1, seed=0)
    plan = Plan(on, seats, laps=1, seed=0)
    assert simulate(plan, Host(plan, race.match)).finished
