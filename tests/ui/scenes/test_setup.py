import pygame
import pytest

from kart.career.medals import all_targets
from kart.match.recording import RecordedSeat
from kart.rules.house_rules import RULEBOOK
from kart.rules.kit import ABILITIES
from kart.telling import names
from kart.telling.race.length import Length
from kart.ui.preferences import PREFERENCES, LastSetUp
from kart.ui.scenes.setup.remembered import recalled
from tests import phrases
from tests.ui.set_up import added, driver, on_track, options, without

TWO = without("red")
FIVE = (*added("orange", "human"), *added("black", "ace"))


def clicks(desk, *buttons):
    for button in buttons:
        desk.click(button)


def use(desk, name):
    """With Tab and Enter."""
    for _ in desk.buttons:
        if desk.app.screen.focus.name != name:
            desk.key(pygame.K_TAB)
    assert desk.app.screen.focus.name == name
    desk.frame(1)
    desk.key(pygame.K_RETURN)


@pytest.mark.parametrize("kind", ["races:1", "races:3", "races:0"])
@pytest.mark.parametrize(("drivers", "count"), [(TWO, 2), (FIVE, 5)], ids=["two", "five"])
def test_set_up_opens_with_at_most_16_controls(desk, drivers, count, kind):
    clicks(desk, "race", *drivers, *options(kind), "back", "race")
    assert len(desk.screens._draft.seats) == count
    controls = [name for name, spot in desk.buttons.items() if spot.box.width]
    assert "start" in controls
    assert len(controls) <= 16, controls


@pytest.mark.parametrize("press", [clicks, use], ids=["mouse", "keys"])
def test_set_up_chooses_the_track_the_laps_the_drivers_and_the_order_of_age(desk, press):
    red = ("seat:red", "driver:red:human", "younger", "done")
    drivers = (*without("green"), *red, *added("black", "human"))
    for button in ("race", *on_track("toys"), "laps:more", *drivers, "start"):
        press(desk, button)
    assert desk.state.course.track.name == "Toy Box"
    assert desk.state.settings.laps == 4
    assert list(desk.state.players) == ["red", "blue", "black"]
    assert desk.scene.viewer.humans == ["red", "blue", "black"]


def test_the_neighbours_and_the_wheel_go_round_the_tracks(desk):
    clicks(desk, "race", "previous_track")
    draft = desk.screens._draft
    assert draft.tracks[0].name == "Ice Rink"
    desk.click("next_track")
    desk.wheel(-2)
    assert draft.tracks[0].name == "Toy Box"


def test_taking_anothers_colour_swaps_the_karts_and_nothing_else(desk):
    clicks(desk, "race", "seat:blue", "colour:red", "done", "start")
    seats = [(seat.colour, seat.driver) for seat in desk.scene.host.plan.seats]
    assert seats == [("red", "human"), ("green", "duck"), ("blue", "teddy")]


def test_a_double_click_on_a_driver_does_not_reach_their_dialog(desk):
    clicks(desk, "race", "seat:blue")
    one_more = desk.app.screen.pixels(desk.buttons["extra:1"].box).center
    desk.click("done")
    desk.move(one_more)
    for _ in range(2):
        desk.press()
        desk.release()
    assert ("extra:1" in desk.buttons, desk.screens._draft.house) == (True, RULEBOOK)


def test_the_keyboard_goes_back_to_what_opened_a_dialog(desk):
    for name in ("race", "options", "hints"):
        use(desk, name)
    desk.key(pygame.K_ESCAPE)
    assert ("start" in desk.buttons, desk.app.screen.focus.name) == (True, "options")


def test_a_name_is_shown_as_it_was_typed(desk):
    clicks(desk, "race", "seat:blue", "name:blue")
    desk.type("Zoé <b>{x}%s")
    desk.key(pygame.K_RETURN)
    clicks(desk, "done", *without("green", "red"), "start", "card:3")
    desk.settle()
    assert desk.sees(phrases.YOUR_MOVE.format("Zoé <b>{x}%s"))
    assert desk.reads_in_the_log(phrases.PLAYS_A.format("Zoé <b>{x}%s", 3))


def test_a_race_with_nobody_in_it_does_not_start_and_says_why(desk):
    clicks(desk, "race", *without("blue", "green", "red"), "start")
    assert desk.sees(phrases.GIVE_LEAST_ONE_KART)


def test_a_broken_track_is_listed_with_its_fault(desk, home):
    (home / "tracks").mkdir(parents=True)
    (home / "tracks" / "mine.json").write_text("{")
    clicks(desk, "race", "all_tracks")
    assert desk.sees(f"mine.json {phrases.CANT_BE_RACED}")
    assert desk.sees(phrases.CLOSING_BRACKET)


def test_house_rules_reach_the_race_and_chosen_laps_outlast_a_change_of_track(desk):
    clicks(desk, "race", "laps:less", "next_track")
    clicks(desk, *options("ending:all", "collision_penalty", "open_hands"))
    assert desk.sees(phrases.HOUSE_RULES_ARE_ON.format(3))
    desk.click("start")
    settings = desk.state.settings
    assert (settings.laps, settings.ending, settings.collision_penalty) == (3, "all", True)
    assert desk.scene.host.plan.open_hands


def test_a_name_is_kept_after_tab_and_after_a_click_elsewhere(desk):
    clicks(desk, "race", "seat:blue", "name:blue")
    desk.type("Ada")
    desk.key(pygame.K_TAB)
    clicks(desk, "done", "seat:green", "name:green")
    desk.type("Bo")
    clicks(desk, "done", "start")
    assert [seat.name for seat in desk.scene.host.plan.seats] == ["Ada", "Bo", ""]


def test_a_normal_race_takes_about_ten_minutes_whoever_plays_unless_its_laps_are_chosen(desk):
    desk.click("race")
    draft = desk.screens._draft
    assert (draft.laps, desk.sees(phrases.ABOUT_MINUTES.format(10))) == (4, True)
    clicks(desk, *driver("red", "human"))
    assert (draft.laps, desk.sees(phrases.ABOUT_MINUTES.format(9))) == (2, True)
    clicks(desk, "laps:more", *driver("red", "rookie"), "start")
    assert (desk.state.settings.laps, recalled().laps) == (3, 3)


def test_laps_that_are_put_back_to_the_usual_follow_the_drivers_again(desk):
    desk.click("race")
    assert desk.sees(phrases.LAPS.format(4))
    desk.click("laps:more")
    assert desk.sees(phrases.LAPS.format(5))
    assert desk.sees(phrases.ABOUT_MINUTES.format(13))
    clicks(desk, "laps:less", *driver("red", "human"))
    assert desk.sees(phrases.LAPS.format(2))


def test_a_long_race_that_a_release_remembered_keeps_its_laps_and_its_drivers(desk):
    drivers = {"blue": "human", "green": "empty", "red": "rookie", "black": "human"}
    seats = tuple(RecordedSeat(colour, who) for colour, who in drivers.items())
    PREFERENCES.change("set_up", LastSetUp(("picnic",), seats, length=Length.LONG))
    clicks(desk, "race", "start")
    assert (desk.state.settings.laps, list(desk.state.players)) == (5, ["blue", "red", "black"])


def test_the_laps_of_a_race_are_not_those_of_a_time_trial(desk):
    PREFERENCES.change("set_up", LastSetUp(("picnic",), length=Length.LONG))
    clicks(desk, "race", *options("races:0"), "start")
    assert desk.state.settings.laps == desk.state.course.track.laps


def test_a_time_trial_always_has_a_driver(desk):
    clicks(desk, "race", *without("blue", "green", "red"), *options("races:0"))
    clicks(desk, "seat:blue", "colour:red", "done", "start")
    assert desk.scene.viewer.humans == ["red"]


def test_a_drivers_dialog_shows_each_colours_abilities(desk):
    clicks(desk, "race", "seat:blue")
    for colour, abilities in ABILITIES.items():
        desk.click(f"colour:{colour}")
        assert all(desk.sees(names.ability_name(ability)) for ability in abilities)
        assert all(desk.sees(names.ability_effect(ability, RULEBOOK)) for ability in abilities)


def test_a_time_trial_shows_its_medals_only_over_their_laps(desk):
    picnic = next(each for each in all_targets() if each.key == "picnic")
    clicks(desk, "race", *options("races:0"))
    medals = f"{picnic.gold} {picnic.silver} {picnic.bronze}"
    assert desk.sees(medals)
    desk.click("laps:more")
    assert not desk.sees(medals)
