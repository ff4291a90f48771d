"""The racer and the ace. A flick is played as it was meant, with no shake, unless a race is run."""

import pickle
from dataclasses import replace

import pytest

import kart
from kart import Steer, load_track
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE, RACER, ROOKIE
from kart.host.host import Host
from kart.host.roster import BOTS
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play, simulate
from kart.match.secret import HIDDEN
from kart.rules import events
from kart.rules.kit import Bonus
from kart.rules.state import Phase
from kart.track.model.pieces import Colour
from tests.effort import seeds, some
from tests.scenes import (
    change,
    gate,
    give,
    hold,
    of_kind,
    on_a_straight,
    put_on_route,
    rectangle,
    track,
)

WALL = {"points": [[-200, 105], [1800, 105]]}


def play_the_turn(race, colour):
    happened = []
    while race.state.active == colour and race.waiting == (colour,):
        happened += race.play(colour, Driver(ACE).choose(race.view(colour)))
    return happened


def choosing(race):
    for colour in race.state.players:
        give(race, colour, cards=(2, 3, 4, 5), played=None, points=0)
    change(race, phase=Phase.CHOOSING, turn=None, order=())
    return race


def test_on_an_open_road_the_ace_flicks_much_further_than_the_racer():
    view = on_a_straight(red=0).view("red")
    ace, racer = (
        view.preview(bot.choose(view)).poses["red"].x for bot in (Driver(ACE), Driver(RACER))
    )
    assert ace > 850
    assert 300 < racer < 480


def test_on_a_table_of_ice_the_racer_does_not_hold_back():
    race = kart.Race(kart.load_track("rink"), ["red"], time_trial=True)
    view = race.view("red")
    assert view.preview(BOTS["racer"].make().choose(view)).trails["red"].length > 600


def test_the_ace_takes_a_hairpin_by_spin_and_stays_on_the_road():
    race = on_a_straight(red=1900, points=5)
    happened = play_the_turn(race, "red")
    assert not of_kind(happened, events.LeftTrack)
    assert max(abs(event.flick.spin) for event in of_kind(happened, events.Flicked)) == 1
    assert race.state.poses["red"].y < -650


def test_a_last_point_is_spent_on_facing_the_right_way():
    race = on_a_straight(red=(0, 0, 180), points=1)
    assert isinstance(Driver(ACE).choose(race.view("red")), Steer)


def test_the_ace_goes_through_a_gate_and_round_a_token():
    race = on_a_straight(track(gates=[gate(700)]), red=0, blue=-300, dynamite=400, points=2)
    happened = play_the_turn(race, "red")
    assert of_kind(happened, events.BonusDrawn)
    assert len(race.state.tokens) == 1


def test_the_ace_banks_off_a_wall_when_that_saves_a_steer():
    race = on_a_straight(track(walls=[WALL]), red=(0, 60, 40), points=1)
    view = race.view("red")
    slide = view.preview(Driver(ACE).choose(view))
    assert slide.hit_by("red") == ("wall-0",)
    assert slide.poses["red"].x > 500


def test_the_ace_pushes_a_rival_onto_dynamite():
    race = on_a_straight(red=0, blue=90, dynamite=230, points=1)
    play_the_turn(race, "red")
    assert race.state.players["blue"].upside_down
    assert not race.state.players["red"].upside_down


def test_the_ace_never_pushes_a_rival_over_the_finish():
    race = on_a_straight(red=-900, blue=-560, lap=1, laps=1, points=2)
    for colour in ("red", "blue"):
        give(race, colour, laps=0)
    play_the_turn(race, "red")
    assert race.state.finishers == ("red",)


@pytest.mark.long
@pytest.mark.parametrize("driver", ["racer", "ace"])
@pytest.mark.parametrize(
    ("keys", "start"),
    [
        ({"walls": [{"points": [[0, -45], [150, -45], [150, 45], [0, 45]]}]}, 100),
        ({"ramps": [{"at": [400, 0]}], "holes": [rectangle(450, -150, 520, 150)]}, (420, 80)),
    ],
    ids=["a U of walls", "beside the ramp of a gap"],
)
def test_upside_down_in_a_dead_end_it_gets_out(driver, keys, start):
    race = on_a_straight(track(**keys), red=start)
    give(race, "red", upside_down=True)
    for _ in bots_play(Host(Plan(track(**keys), (Seat(Colour.RED, driver),)), race.match)):
        if race.state.poses["red"].x > 600:
            break
    assert race.state.round <= 4


@pytest.mark.parametrize("driver", ["rookie", "racer", "ace"])
@pytest.mark.parametrize(
    ("kind", "x", "y"), some([("pencil", 349, 0), ("ruler", 338, 20), ("eraser", 344, 0)], 1)
)
def test_what_lies_across_the_only_ramp_is_knocked_aside(driver, kind, x, y):
    blocked = track(
        holes=[rectangle(450, -150, 500, 150)],
        ramps=[{"at": [400, 0]}],
        props=[{"kind": kind, "at": [x, y], "angle": 90}],
    )
    rounds = []
    # One shaky jump costs a rookie two rounds, so it is judged on several.
    for seed in range(1, 7 if driver == "rookie" else 2):
        race = on_a_straight(blocked, red=150, seed=seed)
        for _ in bots_play(Host(Plan(blocked, (Seat(Colour.RED, driver),)), race.match)):
            if race.state.poses["red"].x > 520 or race.state.round > 20:
                break
        rounds.append(race.state.round)
    assert sum(rounds) / len(rounds) <= 5


def test_the_ace_plays_its_highest_card_unless_blue_waits_to_puncture_it():
    race = choosing(on_a_straight(red=140, blue=0))
    assert Driver(ACE).choose(race.view("red")) == kart.ChooseCard(5)
    hold(race, "blue", "fou")
    assert Driver(ACE).choose(race.view("red")) == kart.ChooseCard(2)


def test_the_ace_lets_a_kart_that_is_in_its_way_play_first():
    race = choosing(on_a_straight(red=0, green=150))
    give(race, "red", cards=(3, 4))
    give(race, "green", cards=(4, 5))
    assert Driver(ACE).choose(race.view("red")) == kart.ChooseCard(3)


def test_the_ace_aims_a_centered_shot_at_the_kart_with_the_most_to_lose():
    race = on_a_straight(orange=0, red=(-300, 80), blue=(-300, -80))
    hold(race, "orange", "missile", "fou")
    give(race, "red", cards=())
    [shot] = of_kind(
        race.play("orange", Driver(ACE).choose(race.view("orange"))), events.MissileFired
    )
    assert shot.hit == "blue"


def test_the_ace_lays_its_token_in_the_gap_that_a_rival_must_take():
    walls = [{"points": [[0, -110], [0, 25]]}, {"points": [[0, 95], [0, 110]]}]
    race = on_a_straight(track(walls=walls), red=(60, 50), blue=(-400, 60), points=0)
    hold(race, "red", "dynamite")
    play_the_turn(race, "red")
    [token] = race.state.tokens
    assert token.at[0] < 30
    assert 35 < token.at[1] < 85


@pytest.mark.parametrize("level", [ROOKIE, RACER, ACE])
@pytest.mark.parametrize(("blue", "is_laid"), [(-400, True), (900, False)])
def test_oil_is_laid_only_where_a_rival_has_yet_to_drive(level, blue, is_laid):
    race = on_a_straight(red=0, blue=blue, points=1, laps=1)
    hold(race, "red", "oil")
    race.play("red", kart.Flick(0.4))
    action = Driver(level).choose(race.view("red"))
    assert isinstance(action, kart.PlayOil) == is_laid


def test_a_choice_depends_on_the_view_alone():
    race = kart.Race(load_track("oval"), ["red", "blue"], seed=3)
    for colour in ("red", "blue"):
        race.play(colour, kart.ChooseCard(5))
    put_on_route(race, "red", 100)
    change(race, queue=(), turn=on_a_straight(red=0).state.turn)
    give(race, "red", points=3)
    view = race.view("red")
    choice = Driver(ACE).choose(view)
    assert view.players["blue"].bonus == (HIDDEN,)
    change(race, seed=99, deck=race.state.deck[::-1])
    give(race, "blue", bonus=(Bonus.GUIDED_MISSILE,))
    assert Driver(ACE).choose(pickle.loads(pickle.dumps(race.view("red")))) == choice


@pytest.mark.parametrize("seed", seeds(1, soak=40))
def test_every_level_finishes_a_race_among_the_others_and_a_seed_repeats(seed):
    drivers = ["ace", "racer", "rookie", "ace", "racer"]
    seats = tuple(map(Seat, Colour, drivers[seed % 5 :] + drivers[: seed % 5]))
    plan = Plan(load_track("oval"), seats, laps=1, seed=seed, ending="all")
    plan = replace(plan, collision_penalty=seed % 2 == 1)
    result = simulate(plan)
    assert result.finished
    assert simulate(plan) == result
