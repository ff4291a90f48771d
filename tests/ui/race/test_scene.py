import pygame

from kart import ChooseCard, DiscardCard, EndTurn, Flick, Race, Steer
from kart.bots.rookie import Rookie
from kart.ui.scenes.title import TitleScene
from tests.scenes import on_a_straight, track


def do_with_the_mouse(desk, colour, action):
    match action:
        case ChooseCard(card) | DiscardCard(card):
            desk.click(f"card:{card}")
        case Flick(power, angle):
            desk.flick(colour, max(0.03, power), angle)
        case Steer(heading):
            desk.steer(colour, heading)
        case EndTurn():
            desk.click("end_turn")
    desk.settle()


def test_a_race_is_played_from_the_title_to_the_results_with_the_mouse_alone(desk, monkeypatch):
    monkeypatch.setattr("kart.match.chance.fresh_seed", lambda: 5)
    for button in ("race", "laps:less", "laps:less", "driver:green:empty", "start"):
        desk.click(button)
    desk.settle()
    while view := desk.scene.session.mover:
        do_with_the_mouse(desk, "blue", Rookie().choose(view))
    assert desk.sees("wins!")
    assert desk.state.players["blue"].progress > 1000
    desk.click("again")
    desk.settle()
    assert desk.sees("Round 1")


def test_with_one_human_the_cards_are_shown_at_once(desk):
    desk.sit_at(Race(track(), ["red", "blue"], seed=1), bots=["blue"])
    assert "card:5" in desk.buttons
    assert "uncover" not in desk.buttons


def test_with_two_humans_each_chooses_unseen(desk):
    race = Race(track(), ["red", "blue"], seed=1)
    desk.sit_at(race)
    assert desk.sees("Pass the mouse to Red")
    assert "card:5" not in desk.buttons
    desk.click("uncover")
    desk.click("card:5")
    assert desk.sees("Pass the mouse to Blue")
    assert desk.app.screen.texts.count("cards 2 3 4 5") == 2
    assert "5" not in desk.app.screen.texts
    desk.click("uncover")
    desk.click("card:3")
    assert desk.sees("Order of play")
    desk.settle()
    assert desk.sees("Red: press on your kart")


def test_cards_are_chosen_by_the_top_row_of_an_azerty_keyboard(desk):
    race = Race(track(), ["red"], seed=1)
    desk.sit_at(race)
    desk.key(pygame.K_QUOTE, scancode=pygame.KSCAN_4)
    assert race.state.players["red"].played == 4


def test_leaving_the_track_is_told_and_asks_for_a_card(desk):
    race = on_a_straight(red=(0, 0, 90))
    desk.sit_at(race)
    desk.flick("red", 0.2)
    assert desk.sees("Red left the track!")
    assert desk.scene.session.playback.moment.exits
    desk.click("card:4")
    assert race.state.players["red"].cards == (2, 5)


def test_the_pause_menu_holds_the_race_and_can_end_it(desk):
    desk.sit_at(on_a_straight(red=0, blue=300))
    desk.pull("red", 0.1)
    desk.release()
    desk.click("menu")
    moment = desk.scene.session.playback.moment
    desk.frame(5)
    assert desk.scene.session.playback.moment is moment
    desk.click("end")
    assert desk.sees("Race ended early")
    assert desk.state.standings == ("blue", "red")
    desk.click("title")
    assert isinstance(desk.scene, TitleScene)


def test_a_bot_that_fails_pauses_the_race_and_a_human_can_take_its_seat(desk):
    desk.sit_at(on_a_straight(red=0, blue=300), bots=["blue"])
    desk.scene.session._worker._process.kill()
    desk.click("end_turn")
    desk.settle()
    assert desk.sees("The bot that drives Blue failed")
    desk.click("take_over")
    desk.settle()
    assert desk.sees("Blue: press on your kart")
