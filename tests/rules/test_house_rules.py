import pytest

import kart
from kart import EndTurn, Flick, FourWheels, PlayMissile, Puncturing, Rescue
from kart.rules import events
from kart.rules.house_rules import HouseRules
from kart.rules.kit import Ability, Bonus
from kart.track.model.pieces import Colour
from tests.scenes import (
    change,
    choose,
    end_the_round,
    gate,
    give,
    hold,
    of_kind,
    on_a_straight,
    track,
)

ALL = list(Colour)


def points_at_their_next_turn(race, colour):
    while race.state.active != colour:
        race.play(race.waiting[0], EndTurn())
    return race.state.players[colour].points


def test_a_soft_missile_costs_one_point_of_the_next_turn_and_no_card():
    race = on_a_straight(red=0, blue=300, soft_hits=True)
    hold(race, "red", "missile")
    race.play("red", PlayMissile())
    assert race.state.players["blue"].cards == (3, 4, 5)
    assert points_at_their_next_turn(race, "blue") == 1
    end_the_round(race)
    choose(race, red=2, blue=5)
    assert points_at_their_next_turn(race, "blue") == 5


def test_a_turn_keeps_one_point_however_many_hits():
    race = on_a_straight(red=0, blue=300, points=5, soft_hits=True)
    hold(race, "red", *["missile"] * 3)
    for _ in range(3):
        race.play("red", PlayMissile())
    assert points_at_their_next_turn(race, "blue") == 1


@pytest.mark.parametrize("mishap", [Flick(1, 30), Rescue()])
def test_a_soft_fall_or_rescue_costs_one_point_of_the_next_turn(mishap):
    race = on_a_straight(red=0, soft_hits=True)
    assert of_kind(race.play("red", mishap), events.TurnStopped)
    assert race.state.players["red"].cards == (2, 4, 5)
    choose(race, red=5)
    assert race.state.players["red"].points == 4


def test_a_soft_puncture_costs_one_point_and_leaves_the_flicks():
    race = on_a_straight(blue=0, red=100, soft_hits=True)
    hold(race, "blue", "fou")
    race.play("blue", Puncturing())
    assert points_at_their_next_turn(race, "red") == 1
    assert Flick in race.view("red").options


def test_with_soft_hits_four_wheels_costs_one_point():
    race = on_a_straight(red=0, points=3, soft_hits=True)
    give(race, "red", upside_down=True)
    race.play("red", FourWheels(0))
    assert race.state.players["red"].points == 2


def test_extra_points_come_with_each_card_but_the_card_alone_gives_the_order():
    race = kart.Race(track(), ["blue", "red"], abilities=False, extra_points={"blue": 2})
    choose(race, blue=3, red=4)
    assert (race.state.active, race.state.players["red"].points) == ("red", 4)
    assert points_at_their_next_turn(race, "blue") == 5


def test_with_no_abilities_nobody_has_the_card_or_is_asked():
    race = kart.Race(track(), ALL, abilities=False)
    choose(race, **dict.fromkeys(ALL, 3))
    assert not any(player.fou for player in race.state.players.values())
    assert race.state.prompt is None
    assert race.view("blue").why_not(kart.Reverse).code == "house_rule"


@pytest.mark.parametrize(
    ("cards", "colour", "left"),
    [
        ((), "black", ()),
        ((), "orange", ()),
        ((), "red", (Ability.DOUBLE_BOOST,)),
        ((Bonus.MISSILE,), "black", ()),
        ((Bonus.MISSILE,), "orange", (Ability.CENTERED_SHOT, Ability.PICKPOCKET)),
        ((Bonus.OIL,), "black", (Ability.TRACTION,)),
    ],
)
def test_an_ability_goes_with_the_cards_that_it_needs(cards, colour, left):
    assert HouseRules(bonus_cards=cards).abilities_of(colour) == left
    race = kart.Race(track(), [colour], bonus_cards=cards)
    assert race.state.players[colour].fou == bool(left)


@pytest.mark.parametrize(
    ("cards", "dealt"), [([], ()), (["guided_missile"], ()), (["missile"], ("missile",))]
)
def test_cards_are_dealt_only_if_there_is_one_for_each(cards, dealt):
    race = kart.Race(track(), ALL, bonus_cards=cards)
    assert {player.bonus for player in race.state.players.values()} == {dealt}


def test_a_gate_gives_nothing_when_the_box_is_empty():
    race = on_a_straight(track(gates=[gate(100)]), red=0, bonus_cards=["missile"])
    change(race, deck=())
    assert not of_kind(race.play("red", Flick(0.3)), events.BonusDrawn)
    assert race.state.poses["red"].x > 100


def test_a_time_trial_keeps_the_rulebook():
    kind = {"soft_hits": True, "extra_points": {"red": 2}}
    trials = [kart.Race(track(), ["red"], seed=1, time_trial=True, **each) for each in ({}, kind)]
    assert trials[0].state == trials[1].state


@pytest.mark.parametrize(
    "rule",
    [
        {"bonus_cards": "oil"},
        {"bonus_cards": ["banana"]},
        {"bonus_cards": 3},
        {"extra_points": {"red": 3}},
        {"extra_points": {"red": -1}},
        {"extra_points": {"red": 1.5}},
        {"extra_points": {"red": True}},
        {"extra_points": {"blue": 1}},
        {"extra_points": [1]},
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(rule):
    with pytest.raises(ValueError, match=r"(?i)bonus|extra"):
        kart.Race(track(), ["red"], **rule)
