import pygame

import kart
from kart import Flick, Steer
from tests.scenes import PEN, on_a_straight


def test_it_is_in_the_menu_with_its_price_and_then_asks_for_the_card(desk):
    race = on_a_straight(PEN, red=600, blue=0)
    desk.sit_at(race)
    assert desk.sees("Stuck?")
    desk.key(pygame.K_ESCAPE)
    assert desk.sees("it costs a card and your turn")
    desk.click("rescue")
    desk.settle()
    assert abs(race.state.poses["red"].y) > 60
    assert desk.sees("Red asked for a rescue")
    assert desk.sees("Your kart was rescued.")
    desk.click("menu")
    assert desk.sees("Only when you could flick")
    desk.click("rescue")
    assert race.state.players["red"].falls == 1


def test_two_moves_that_go_nowhere_bring_the_suggestion_and_a_rescue_can_be_taken_back(desk):
    race = kart.Race(PEN, ["red"], time_trial=True)
    desk.sit_at(race, time_trial=True)
    for move in (Flick(0.03), Steer(5), Flick(0.03)):
        assert not desk.sees("Stuck?")
        desk.do("red", move)
    assert desk.sees("Stuck? “Rescue my kart” is in the menu")
    before = race.state
    desk.click("menu")
    assert desk.sees("it adds 3 points")
    desk.click("rescue")
    desk.settle()
    assert (desk.sees("Stuck?"), race.state.players["red"].falls) == (False, 1)
    desk.click("take_back")
    assert race.state == before


def test_the_hint_for_a_penned_kart_is_a_rescue(desk):
    race = on_a_straight(PEN, red=600)
    desk.sit_at(race)
    desk.click("hint")
    desk.wait_until(lambda: desk.sees("Hint: rescue your kart"))


def test_the_podium_counts_a_rescue_as_a_fall_in_both_its_lines(desk):
    desk.sit_at(on_a_straight(PEN, red=600, blue=0))
    desk.do("red", kart.Rescue())
    desk.scene.host.stop()
    desk.settle()
    desk.frame(5)
    assert desk.sees("Had 1 fall.")
    assert desk.sees("0 flicks · 1 fall")
