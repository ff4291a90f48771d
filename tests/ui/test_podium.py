"""The results of races, time trials and cups."""

import pygame
import pytest

from kart import Flick, load_track
from kart.career.cups import CUPS
from kart.career.medals import all_targets
from kart.host.championship import Championship
from kart.host.seats import HUMAN, Plan, Seat
from kart.host.time_trial import TrialResult
from kart.track.model.pieces import Colour
from kart.ui.play.podium import ranked_steps
from kart.ui.play.results import CELEBRATION
from kart.ui.preferences import PREFERENCES
from kart.ui.race.trial.results import draw_trial_results
from kart.ui.widgets.controls import Command
from kart.ui.widgets.screen import Screen
from tests import phrases
from tests.scenes import change, give, in_turn, on_a_straight
from tests.ui.contrast import hard_to_read

YOU = Seat(Colour.BLUE, HUMAN)
OTHERS = ("blue", "green", "orange", "black")


def win(desk, *others, flicking=False):
    """Red crosses the line, ahead of bots of those colours. The celebration has not begun."""
    places = {colour: -900 - 80 * number for number, colour in enumerate(others)}
    race = on_a_straight(red=-560, **places, lap=1, laps=1)
    for colour in race.state.players:
        give(race, colour, laps=0)
    for colour in others * flicking:
        in_turn(race, colour, 3)
        race.play(colour, Flick(0.02))
    in_turn(race, "red", 3)
    change(race, round=9)
    desk.sit_at(race, bots=others)
    desk.pull("red", 0.3)
    desk.release()
    while not desk.scene.viewer.over:
        desk.scene.viewer.skip_all()
        desk.frame()
    desk.frame()


def cup_after(desk, races):
    plan = CUPS[0].plan(YOU)
    ranking = tuple(seat.colour for seat in plan.seats)
    desk.screens.championship(plan, Championship(CUPS[0].tracks, (ranking,) * races))
    desk.frame()


def end_early(desk, plan):
    desk.screens.race(plan)
    desk.frame(1)
    desk.scene.host.stop()
    desk.settle()


def picture_after(desk, seconds):
    desk.start_painting()
    desk.frame(seconds)
    desk.paint()
    return pygame.image.tobytes(desk.surface, "RGB")


@pytest.fixture
def drawings(monkeypatch):
    """The names of those that have been drawn."""
    names = []
    monkeypatch.setattr(Screen, "art", lambda _screen, name, *_rest, **_more: names.append(name))
    return names


@pytest.mark.parametrize("reach", [lambda desk: win(desk, "blue"), lambda desk: cup_after(desk, 3)])
def test_a_win_is_celebrated_and_then_the_window_rests(desk, reach):
    reach(desk)
    assert desk.sees(phrases.SOMEONE_WINS.format(""))
    assert picture_after(desk, 1) != picture_after(desk, 1)
    at_the_end = picture_after(desk, CELEBRATION - 2)
    desk.frame(5)
    assert not desk.scene.update(1)
    assert picture_after(desk, 1) == at_the_end


def test_reduce_motion_shows_the_end_of_the_celebration_from_the_start(desk):
    win(desk, "blue")
    PREFERENCES.change("reduce_motion", True)
    first, second = picture_after(desk, 0), picture_after(desk, 1)
    PREFERENCES.change("reduce_motion", False)
    assert first == second == picture_after(desk, CELEBRATION)


def test_a_race_that_is_ended_early_has_no_trophy(desk, drawings):
    end_early(desk, Plan(load_track("oval"), (YOU, Seat(Colour.RED, "fox"))))
    assert desk.sees(phrases.RACE_ENDED_EARLY)
    assert "rivals/fox" in drawings
    assert "trophy" not in drawings


def test_those_who_tie_share_the_first_place():
    steps = ranked_steps([Seat(colour, HUMAN) for colour in Colour][:3], winners=2)
    assert [(step.figure, step.prize) for step in steps] == [*[("1", "trophy")] * 2, ("3", "")]


def test_enter_waits_a_moment_before_it_leaves_the_podium(desk):
    win(desk, "blue")
    podium = desk.scene
    desk.frame(1)
    desk.key(pygame.K_RETURN)
    assert desk.scene is podium
    desk.frame(2)
    desk.key(pygame.K_RETURN)
    assert desk.scene is not podium


@pytest.mark.parametrize("language", ["en", "fr"])
def test_five_players_fit_the_smallest_window_with_every_button_in_reach(desk, language):
    PREFERENCES.change("language", language)
    desk.resize((800, 500))
    win(desk, *OTHERS, flicking=True)
    screen = desk.app.screen
    wanted = ["again", "set_up", "title", "keep", *(f"best:{colour}" for colour in Colour)]
    for name in wanted:
        pixels = screen.pixels(desk.buttons[name].box).inflate(-2, -2)
        assert screen.surface.get_rect().contains(pixels)
        assert screen.hotspot_at(pixels.topleft) == screen.hotspot_at(pixels.bottomright) == name
    assert screen.cut_short == []


@pytest.mark.parametrize(
    ("over_gold", "aided", "is_a_new_best", "prize"),
    [
        (0, False, False, "medals/gold"),
        (99, False, True, "icons/star"),
        (99, False, False, None),
        (0, True, False, None),
    ],
)
def test_a_medal_or_a_new_best_is_held_up(desk, drawings, over_gold, aided, is_a_new_best, prize):
    targets = all_targets()[0]
    end_early(desk, Plan(targets.track, (YOU,), laps=targets.laps, time_trial=True))
    result = TrialResult(targets.gold + over_gold, 1, True, aided, is_a_new_best, "")
    drawings.clear()
    items = [Command("again", "", print)]
    draw_trial_results(desk.app.screen, desk.scene.viewer, result, targets, None, items, 0)
    held = drawings[drawings.index("podium/arms") - 1] if "podium/arms" in drawings else None
    assert held == prize


def test_a_cups_table_leads_to_its_next_race(desk):
    cup_after(desk, 1)
    assert not desk.scene.update(1)
    desk.click("next")
    assert desk.state.course.track.name == CUPS[0].tracks[1].name


def test_the_winner_of_a_cup_is_offered_the_next(desk, monkeypatch):
    cup_after(desk, 3)
    desk.frame(CELEBRATION)
    assert hard_to_read(desk, monkeypatch) == {}
    assert "back" in desk.buttons
    desk.click("next")
    assert desk.scene.host.plan.championship.tracks == CUPS[1].tracks


def test_whoever_made_no_flick_has_no_best_one(desk):
    win(desk, "blue")
    assert {name for name in desk.buttons if name.startswith("best:")} == {"best:red"}


def test_escape_during_a_best_flick_goes_back_to_the_podium(desk):
    win(desk, "blue")
    desk.frame(1)
    desk.click("best:red")
    assert "again" not in desk.buttons
    desk.key(pygame.K_ESCAPE)
    assert "again" in desk.buttons
