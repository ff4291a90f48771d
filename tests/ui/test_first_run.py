"""The lessons, the rules, the settings, and an unexpected error."""

import json

import pygame
import pytest

import kart
from kart import folders
from kart.cli import main
from kart.host import archive
from kart.ui.app import App
from kart.ui.preferences import PREFERENCES, Gesture
from kart.ui.race.scene import RaceScene
from kart.ui.screens import Screens
from tests import phrases
from tests.ui.set_up import added, driver, on_track, options


def restart(desk):
    desk.app.show(None)
    PREFERENCES.__init__()
    desk.screens = Screens(desk.app)
    desk.screens.welcome()
    desk.frame()


def go_on(desk):
    desk.wait_until(lambda: "next" in desk.buttons)
    desk.click("next")
    desk.settle()


def flick(desk, power, angle=0, spin=0):
    desk.pull("blue", power, angle, spin)
    desk.release()


def test_a_first_run_teaches_three_things_by_doing_then_races_and_is_offered_once(desk):
    restart(desk)
    desk.click("learn")
    desk.do("blue", kart.Steer(180))
    flick(desk, 1)
    desk.wait_until(lambda: desk.sees(phrases.TRY_AGAIN))
    flick(desk, 0.25)
    go_on(desk)
    desk.click("steer")
    desk.click_on_table((1050, 620))
    go_on(desk)
    desk.click("card:4")
    assert archive.recordings() == []
    go_on(desk)
    assert (desk.state.course.track.name, len(desk.state.players)) == ("First Frost", 4)
    restart(desk)
    assert "learn" not in desk.buttons


def test_the_other_lessons_stay_on_offer_and_follow_one_another(desk):
    for button in ("challenges", "goals:puzzles", "challenge:lesson-spin"):
        desk.click(button)
    desk.settle()
    flick(desk, 0.15, -10, -0.2)
    go_on(desk)
    flick(desk, 0.4)
    go_on(desk)
    desk.click("bonus:0")
    desk.click_on_table(desk.state.poses["blue"].to_table((-45, 0)))
    for power, angle in ((0.85, -7), (0.55, 27)):
        go_on(desk)
        flick(desk, power, angle)
    go_on(desk)
    desk.flick("blue", 0.24, -12, -1)
    flick(desk, 0.36, -8)
    assert archive.recordings() == []
    go_on(desk)
    assert len(desk.state.players) == 4


def test_a_quick_race_takes_one_click_and_its_rules_one_key(desk):
    desk.click("quick_race")
    assert desk.sees(phrases.CHOOSE_A_CARD.format("Blue"))
    assert desk.state.course.track.name == "First Frost"
    desk.key(pygame.K_F1)
    desk.click("rules:3")
    assert desk.sees(phrases.SPILL_OIL)
    assert "card:5" not in desk.buttons
    desk.key(pygame.K_F1)
    assert "card:5" in desk.buttons


def test_settings_and_the_last_set_up_are_remembered(desk):
    for button in (
        "settings",
        "language:fr",
        "volume:less",
        "scale:80",
        "reduce_motion",
        "done",
        "race",
    ):
        desk.click(button)
    for button in (
        *on_track("pinball"),
        *options("ending:all"),
        "laps:less",
        *driver("red", "ace"),
        "seat:blue",
        "aim:path",
        "name:blue",
    ):
        desk.click(button)
    desk.type("Zoé")
    desk.click("done")
    desk.click("back")
    restart(desk)
    assert (PREFERENCES.volume, PREFERENCES.reduce_motion, desk.app.screen.scale) == (6, True, 0.8)
    for button in ("skip", "race", "start"):
        desk.click(button)
    plan = desk.scene.host.plan
    assert (plan.track.name, plan.laps, plan.ending) == ("Pinball", 2, "all")
    assert [(s.driver, s.name, s.aim) for s in plan.seats[::2]] == [
        ("human", "Zoé", "path"),
        ("owl", "", "arrow"),
    ]
    assert desk.learns_from("lap", "Flipper")


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"format": 1, "volume": 99}', '{"format": 2}', "[" * 9999]
)
def test_damaged_settings_are_set_aside_with_a_notice(desk, home, text):
    home.mkdir()
    folders.settings().write_text(text)
    restart(desk)
    assert desk.sees(phrases.SETTINGS_COULD_NOT_READ)
    assert PREFERENCES.volume == 7
    assert (home / "settings.bak").read_text() == text


def test_a_remembered_bot_or_track_that_is_gone_is_forgotten(desk, home):
    home.mkdir()
    seats = [
        {"colour": c, "driver": "os:abort"} for c in ("blue", "green", "orange", "black", "red")
    ]
    last = {"tracks": ["gone"], "seats": seats, "laps": 1000}
    folders.settings().write_text(json.dumps({"format": 1, "welcomed": True, "set_up": last}))
    restart(desk)
    for button in ("race", *added("red", "human"), "start"):
        desk.click(button)
    assert (list(desk.state.players), desk.state.settings.laps) == (["red"], 5)


def test_an_unexpected_error_is_logged_and_leaves_the_race_to_be_continued(monkeypatch, capsys):
    seen, frame = [], App.frame

    def broken(scene, seconds):
        scene.viewer.play("red", kart.ChooseCard(5))
        raise ZeroDivisionError("on purpose")

    def watched(app, seconds):
        frame(app, seconds)
        seen.append((list(app.screen.hotspots), " ".join(app.screen.texts)))
        app.quit()

    monkeypatch.setattr(RaceScene, "update", broken)
    monkeypatch.setattr(App, "frame", watched)
    assert main(["play", "--players", "red=human"]) == 0
    [log], [path] = folders.logs().iterdir(), archive.recordings()
    assert "ZeroDivisionError: on purpose" in log.read_text()
    assert str(log) in capsys.readouterr().err
    assert "continue" in seen[0][0]
    assert "Something went wrong" in seen[0][1]
    archive.not_in_use(path)
    assert len(kart.load_recording(path)) == 1


def test_settings_that_cannot_be_saved_hold_with_one_notice(desk):
    folders.settings().mkdir(parents=True)
    desk.click("settings")
    desk.click("gesture:swipe")
    assert desk.sees(phrases.SETTINGS_CANT_SAVED)
    assert PREFERENCES.gesture == "swipe"
    desk.frame(60)
    desk.click("gesture:pull")
    assert not desk.sees(phrases.SETTINGS_CANT_SAVED)


def test_whoever_swipes_is_taught_to_swipe(desk):
    PREFERENCES.change("gesture", Gesture.SWIPE)
    desk.click("suggested")
    assert desk.sees(phrases.THE_FASTER_YOU_SWIPE)
    desk.key(pygame.K_F1)
    assert desk.sees(phrases.A_SWIPE_OFF_CENTRE)
    assert not desk.sees(phrases.PULL_BACK)


def test_the_house_rules_of_a_race_do_not_reach_a_time_trial(desk):
    for button in ("race", *options("hints", "races:0"), "start"):
        desk.click(button)
    assert "hint" in desk.buttons


def test_after_damaged_settings_nobody_is_welcomed_again(desk):
    folders.settings().parent.mkdir(parents=True, exist_ok=True)
    folders.settings().write_text("{")
    restart(desk)
    restart(desk)
    assert not desk.sees(phrases.WELCOME)


def test_escape_does_not_throw_a_pupil_out(desk):
    desk.click("suggested")
    desk.key(pygame.K_ESCAPE)
    assert desk.sees("Lesson 1 of 3")


def test_the_first_tab_in_a_race_is_on_a_card(desk):
    desk.click("quick_race")
    desk.settle()
    desk.key(pygame.K_TAB)
    assert desk.app.screen.focus.name == "card:2"


def test_a_time_trial_starts_again_from_the_menu(desk):
    for button in ("race", *options("races:0"), "start"):
        desk.click(button)
    desk.settle()
    desk.flick("blue", 0.3)
    desk.click("menu")
    desk.click("restart")
    assert (desk.state.flicks, desk.state.settings.time_trial) == (0, True)
    desk.screens.title()
    desk.frame()
    assert desk.sees(f"{phrases.TIME_TRIAL} · Picnic")
