import pytest

from kart import DiscardCard, Flick, PlayGuidedMissile, PlayMissile, Race, Steer
from kart.rules import events
from tests.scenes import START, choose, give, hold, of_kind, on_a_straight, put_on_route, track


def test_a_missile_flies_over_everything_but_karts_and_hits_the_first_on_its_line():
    table = track(
        walls=[{"points": [[100, -90], [100, 90]]}], props=[{"kind": "mug", "at": [200, 0]}]
    )
    race = on_a_straight(table, red=0, black=600, orange=(400, 12), blue=-100)
    hold(race, "red", "missile")
    race.play("red", PlayMissile())
    assert race.waiting == ("orange",)
    assert race.view("orange").options[DiscardCard].choices == {"card": (3, 4, 5)}
    race.play("orange", DiscardCard(4))
    assert race.state.players["orange"].cards == (3, 5)
    assert race.waiting == ("red",)


def test_a_missile_may_miss():
    race = on_a_straight(red=0, blue=(400, 16))
    hold(race, "red", "missile")
    [missile] = of_kind(race.play("red", PlayMissile()), events.MissileFired)
    assert missile.hit is None
    assert (race.waiting, race.state.discards) == (("red",), ("missile",))


def test_a_victim_with_no_action_card_loses_nothing_not_even_the_fou_du_volant():
    race = on_a_straight(red=0, blue=400)
    hold(race, "red", "missile")
    give(race, "blue", cards=(), fou=True)
    before = race.state.players["blue"]
    race.play("red", PlayMissile())
    assert (race.waiting, race.state.players["blue"]) == (("red",), before)


def test_a_guided_missile_hits_the_true_leader_after_a_trip_back_over_the_line():
    race = on_a_straight(red=(START + 60, 0, 180), blue=(300, 50), black=(200, -50), points=5)
    hold(race, "red", "guided_missile")
    for action in (Flick(0.2), Steer(0), Flick(0.3), PlayGuidedMissile()):
        race.play("red", action)
    assert race.waiting == ("blue",)


def test_the_leader_cannot_play_a_guided_missile():
    race = on_a_straight(red=300, blue=0)
    hold(race, "red", "guided_missile")
    assert race.view("red").why_not(PlayGuidedMissile).code == "is_leader"


def test_there_is_no_leader_to_hit_until_a_kart_has_moved():
    race = Race(track(), ["black", "red"], seed=1)
    hold(race, "red", "guided_missile")
    choose(race, black=2, red=5)
    assert race.view("red").why_not(PlayGuidedMissile).code == "no_leader"


@pytest.mark.parametrize("ending", ["round", "all"])
def test_a_kart_that_has_finished_is_neither_the_leader_nor_a_target(ending):
    race = on_a_straight(red=0, blue=100, black=200, laps=1, ending=ending)
    length = race.state.course.centreline.length
    for colour, short in (("red", 50), ("blue", 400), ("black", 300)):
        put_on_route(race, colour, length - short)
    hold(race, "blue", "guided_missile")
    race.play("red", Flick(0.1))
    race.play("blue", PlayGuidedMissile())
    assert race.waiting == ("black",)
