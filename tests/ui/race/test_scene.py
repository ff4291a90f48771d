import time

import pygame
import pytest

from kart import DoubleBoost, Flick, Race, Steer
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ROOKIE
from kart.host.seats import HUMAN, Plan, Seat
from kart.track.model.pieces import Colour
from kart.ui.scenes.title import TitleScene
from tests import phrases
from tests.scenes import give, on_a_straight, track
from tests.ui.set_up import on_track, options, without


def test_a_race_is_played_from_the_title_to_the_results_with_the_mouse_alone(desk, monkeypatch):
    monkeypatch.setattr("kart.match.chance.fresh_seed", lambda: 5)
    for button in (
        "race",
        *["laps:less"] * 3,
        *without("green"),
        "start",
    ):
        desk.click(button)
    desk.settle()
    while view := desk.scene.viewer.mover:
        desk.do("blue", Driver(ROOKIE).choose(view))
        assert desk.scene.viewer.mover is not view, desk.app.screen.texts
    assert desk.sees(phrases.WINS)
    assert desk.state.players["blue"].progress > 1000
    desk.click("again")
    desk.settle()
    assert desk.learns_from("lap", phrases.ROUND.format(1))


@pytest.mark.parametrize("bots", [["blue"], []])
def test_the_lap_is_the_leaders_whoever_drives(desk, bots):
    race = on_a_straight(red=0, blue=300, laps=3)
    give(race, "blue", laps=1)
    desk.sit_at(race, bots=bots)
    assert desk.sees("2 of 3")


def test_with_one_human_the_cards_are_shown_at_once(desk):
    desk.sit_at(Race(track(), ["red", "blue"], seed=1), bots=["blue"])
    assert "card:5" in desk.buttons
    assert not desk.sees(phrases.LOOK_AWAY)


def test_with_two_humans_each_chooses_unseen_in_one_press(desk):
    race = Race(track(), ["red", "blue"], seed=1)
    desk.sit_at(race)
    assert desk.sees(phrases.CHOOSE_A_CARD.format("Red"))
    assert desk.sees(phrases.LOOK_AWAY)
    assert "peek" in desk.buttons
    desk.click("card:5")
    assert desk.sees(phrases.CHOOSE_A_CARD.format("Blue"))
    assert desk.app.screen.texts.count("5") == desk.app.screen.texts.count("4")
    assert all(desk.learns_from(f"face:{colour}", "2 3 4 5") for colour in ("red", "blue"))
    desk.frame(1)
    desk.click("card:3")
    assert desk.cards_on_show
    desk.settle()
    assert desk.sees(phrases.YOUR_MOVE.format("Red"))


def test_cards_are_chosen_by_the_top_row_of_an_azerty_keyboard(desk):
    race = Race(track(), ["red"], seed=1)
    desk.sit_at(race)
    desk.key(pygame.K_QUOTE, scancode=pygame.KSCAN_4)
    assert race.state.players["red"].played == 4


def test_leaving_the_track_is_told_and_asks_for_a_card(desk):
    race = on_a_straight(red=(0, 0, 90))
    desk.sit_at(race)
    desk.flick("red", 0.2)
    assert desk.sees(phrases.LOSES_A_CARD.format("Red"))
    assert desk.reads_in_the_log(phrases.LEFT_THE_TRACK.format("Red"))
    assert desk.scene.viewer.playback.moment.exits
    desk.click("card:4")
    assert race.state.players["red"].cards == (2, 5)


def test_the_pause_menu_holds_the_race_and_can_end_it(desk):
    desk.sit_at(on_a_straight(red=0, blue=300))
    desk.pull("red", 0.1)
    desk.release()
    desk.click("menu")
    moment = desk.scene.viewer.playback.moment
    desk.frame(5)
    assert desk.scene.viewer.playback.moment is moment
    desk.click("end")
    assert "yes" in desk.buttons
    desk.click("yes")
    assert desk.sees(phrases.RACE_ENDED_EARLY)
    assert desk.state.standings == ("blue", "red")
    desk.click("title")
    assert isinstance(desk.scene, TitleScene)


def test_a_bot_that_fails_pauses_the_race_and_a_human_can_take_its_seat(bots_apart, desk):
    desk.sit_at(on_a_straight(red=0, blue=300), bots=["blue"])
    desk.scene.host._bots._thinker._process.kill()
    desk.end_turn()
    desk.settle()
    assert desk.sees(phrases.BOT_PLAYS_FAILED.format("Blue"))
    desk.click("take_over")
    desk.settle()
    assert desk.sees(phrases.YOUR_MOVE.format("Blue"))


def test_a_double_click_on_end_turn_ends_only_one_turn(desk):
    race = on_a_straight(red=0, blue=300)
    desk.sit_at(race)
    desk.end_turn()
    desk.frame(0.2)
    desk.end_turn()
    assert race.waiting == ("blue",)
    assert desk.reads_in_the_log(phrases.LEFT_POINTS_UNUSED.format("Red", 3))


def test_two_players_of_one_name_are_told_apart(desk):
    desk.screens.race(
        Plan(track(), (Seat(Colour.RED, HUMAN, "Leo"), Seat(Colour.BLUE, HUMAN, "Leo")))
    )
    desk.frame()
    assert desk.sees(phrases.CHOOSE_A_CARD.format("Leo (Red)"))


def test_a_championship_goes_through_its_three_tracks_to_a_grand_champion(desk):
    tracks = (*on_track("pinball", 0), *on_track("picnic", 1), *on_track("pinball", 2))
    for button in ("race", *options("races:3"), *tracks, "start"):
        desk.click(button)
    raced = []
    for number in (1, 2, 3):
        raced.append(desk.state.course.track.name)
        for button in ("menu", "end", "yes", "table"):
            desk.click(button)
        assert desk.sees(
            f"after race {number} of 3" if number < 3 else "Blue is the Grand Champion!"
        )
        assert str(5 * number) in desk.app.screen.texts
        desk.click("next")
    assert raced == ["Pinball", "Picnic", "Pinball"]


def test_after_a_fall_the_edges_of_the_karts_own_road_stay_in_its_colour(desk):
    race = on_a_straight(blue=(0, 0, 90), red=-200)
    desk.sit_at(race, bots=["red"])
    desk.flick("blue", 0.15)
    assert desk.sees(phrases.LOSES_A_CARD.format("Blue"))
    x, y = desk.scene.table.control.camera.to_screen((200, 110))
    column = [desk.surface.get_at((round(x), round(y) + n)) for n in range(-3, 4)]
    assert any(pixel.b > pixel.r + 60 for pixel in column)


def test_one_stray_click_throws_no_flick_away(desk):
    race = on_a_straight(red=0, blue=300)
    desk.sit_at(race)
    for _ in range(2):
        desk.click("end_turn")
        assert race.waiting == ("red",)
        assert desk.sees(phrases.PRESS_AGAIN_END_TURN)
        assert desk.sees(phrases.SURE)
        desk.frame(5)
        assert not desk.sees(phrases.SURE)
    desk.key(pygame.K_RETURN)
    desk.click("end_turn")
    assert race.waiting == ("blue",)


def test_a_kart_that_faces_backwards_is_told_to_steer(desk):
    desk.sit_at(on_a_straight(red=0, points=5))
    for heading, told in ((100, False), (170, True), (0, False)):
        desk.do("red", Steer(heading))
        assert desk.sees(phrases.FACE_WRONG_WAY) is told


def test_a_kart_that_faces_backwards_is_not_told_to_give_up_a_free_move(desk):
    race = on_a_straight(red=(300, 0, 170), points=5)
    give(race, "red", fou=True)
    race.play("red", DoubleBoost(0.05))
    desk.sit_at(race)
    assert not desk.sees(phrases.WRONG_WAY)

    race = on_a_straight(green=(300, 0, 170), points=5)
    give(race, "green", fou=True)
    race.play("green", Flick(0.05))
    desk.sit_at(race)
    assert desk.sees(phrases.WRONG_WAY_PILOTING_WOULD)


def test_a_rivals_points_bear_its_name_beside_ones_own_cards(desk):
    desk.sit_at(on_a_straight(red=0, blue=300), bots=["blue"])
    assert desk.sees(phrases.YOUR_MOVE.format("Red"))
    assert desk.learns_from("points", "3 of")
    desk.end_turn()
    deadline = time.monotonic() + 60
    while desk.state.active != "blue":
        assert time.monotonic() < deadline
        desk.frame(0.05)
    assert (desk.sees("Blue"), desk.sees("Red"), "points" in desk.buttons) == (True, False, True)


@pytest.mark.long
def test_a_wall_that_stands_on_a_ramp_shows_through_it(desk):
    def colour_on_the_ramp(walls):
        desk.sit_at(on_a_straight(track(ramps=[{"at": [300, 0]}], walls=walls), red=0))
        pixel = desk.scene.table.control.camera.to_screen((285, 15))
        return desk.surface.get_at(tuple(map(round, pixel)))

    here, there = ([{"points": [[x, 5], [x, 90]], "thickness": 12}] for x in (285, 260))
    assert len({tuple(colour_on_the_ramp(walls)) for walls in ([], here, there)}) == 3
