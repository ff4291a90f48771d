"""The gamepad, and keys that have been changed."""

import pygame
import pytest

import kart
from kart.ui.preferences import PREFERENCES
from kart.ui.widgets.bindings import KeyCommand, bind
from tests.scenes import hold, on_a_straight
from tests.ui import keyboard
from tests.ui.pad import Pad


@pytest.fixture
def pad(desk):
    yield Pad(desk)
    for number in (0, 1):
        Pad(desk, number).unplug()


@pytest.fixture
def race(desk):
    desk.sit_at(race := on_a_straight(blue=0, red=-300, points=5))
    return race


@pytest.mark.long
def test_a_whole_race_from_the_title_and_back(desk, pad):
    pad.use("quick_race")
    driver = kart.bot("racer")
    desk.settle()
    while view := desk.scene.viewer.mover:
        answers = desk.scene.viewer.answers
        pad.do(view.colour, action := driver.choose(view))
        assert desk.scene.viewer.answers == answers + 1, action
        desk.settle()
    assert desk.state.finishers
    pad.use("title")
    assert "quit" in desk.buttons


@pytest.mark.parametrize(
    "way_in",
    [
        ["settings", "keys"],
        ["add_profile", "delete"],
        ["race", "options"],
        ["race", "seat:green"],
        ["race", "all_tracks"],
        ["challenges", "goals:medals", "goals:puzzles", "goals:records", "goals:cups"],
        ["more"],
        ["editor"],
        ["quick_race", "menu", "rules"],
        ["quick_race", "menu", "end", "yes", "title", "library"],
        ["quick_race", "menu", "end", "yes", "watch"],
    ],
    ids=" ".join,
)
def test_the_cross_reaches_every_control_of_every_menu_and_there_is_a_way_back(desk, pad, way_in):
    for name in way_in:
        pad.use(name)
        assert {name for name, spot in desk.buttons.items() if spot.box.width} <= set(pad.ways())
    for _ in range(6):
        if "quit" not in desk.buttons:
            pad.use("title") if "title" in desk.buttons else pad.press("B")
    assert "quit" in desk.buttons


def test_the_stick_steps_through_a_menu_once_for_each_push(desk, pad):
    visited = []
    for reach in (0.8, 0.9, 1, 0, 1):
        pad.push(90, reach)
        visited.append(desk.app.screen.focus.name)
    assert len(set(visited[:4])) == 1
    assert None not in visited
    assert visited[4] != visited[0]


def test_the_stick_pulls_the_band_and_only_a_button_flicks(desk, pad, race):
    pad.push(180, 1)
    pad.push(0, 0)
    pad.press("A")
    assert race.state.flicks == 0
    pad.push(190, 0.6)
    pad.press("A")
    flick = race.match.steps[-1].action
    assert (flick.power, flick.angle) == pytest.approx((0.5**1.4, 10), abs=0.02)


def test_unplugging_in_mid_pull_flicks_nothing(desk, pad, race):
    pad.push(180, 1)
    assert desk.scene.controls.tool.under_way
    pad.unplug()
    desk.frame(1)
    assert (desk.scene.controls.tool.under_way, race.state.flicks) == (False, 0)


def test_a_stick_that_drifts_does_nothing_even_to_anothers_pull(desk, pad, race):
    pad.push(180, 0.2)
    assert (desk.scene.controls.tool.under_way, desk.app.screen.focus.name) == (False, None)
    pad.push(180, 0.7)
    pull = desk.scene.controls.tool.outcome()
    Pad(desk, 1).push(45, 0.2)
    assert desk.scene.controls.tool.outcome() == pull


@pytest.mark.parametrize("card", ["oil", "dynamite", "missile"])
def test_a_bonus_card_is_played(desk, pad, card):
    race = on_a_straight(blue=0, red=300, points=5)
    hold(race, "blue", card)
    desk.sit_at(race, bots=["red"])
    pad.use("bonus:0")
    pad.push(180, 0.8)
    pad.press("A")
    assert race.state.players["blue"].bonus == ()


def test_two_commands_given_one_key_swap_and_it_is_remembered(desk):
    for button in ("settings", "keys", "key_of:steer"):
        desk.click(button)
    desk.key(pygame.K_F1)
    desk.key(pygame.K_q)
    PREFERENCES.load()
    assert (KeyCommand.STEER.key, KeyCommand.SPIN_LEFT.key) == ("q", "s")
    desk.click("usual_keys")
    assert (KeyCommand.STEER.key, KeyCommand.SPIN_LEFT.key) == ("s", "q")


def test_the_screen_names_the_key_that_works_by_what_is_printed_on_it(desk, race):
    """On AZERTY, A is where QWERTY has Q."""
    bind(KeyCommand.SPIN_LEFT, "a")
    bind(KeyCommand.GO, "j")
    desk.key(pygame.K_UP)
    desk.key(pygame.K_a, scancode=pygame.KSCAN_Q)
    desk.key(pygame.K_q, scancode=pygame.KSCAN_A)
    desk.key(pygame.K_SPACE)
    assert (desk.sees("A and E"), desk.sees("J flicks"), race.state.flicks) == (True, True, 0)
    desk.key(pygame.K_j)
    assert race.match.steps[-1].action.spin == pytest.approx(-0.2)


def test_a_held_key_repeats_by_its_command_and_not_by_its_letter(desk, race):
    bind(KeyCommand.HARDER, "i")
    bind(KeyCommand.GO, "e")
    keyboard.hold(desk, pygame.K_i, 5)
    keyboard.hold(desk, pygame.K_e, 8)
    assert (race.state.flicks, race.match.steps[-1].action.power) == (1, pytest.approx(0.4))
