"""Puzzles, medals, cups and records, on the screen."""

from datetime import date, timedelta

from kart import folders
from kart.career import wins
from kart.career.cups import CUPS
from kart.career.medals import all_targets
from kart.career.wins import Contest, Metal, Win
from kart.host import starting
from kart.rules.actions import Action
from kart.rules.game import KART
from tests import phrases
from tests.career.test_goals import GOLD_RUNS, YOU
from tests.ui.desk import Desk


def clicks(desk, *buttons):
    for button in buttons:
        desk.click(button)


def flick(desk, power):
    desk.settle()
    desk.pull("blue", power)
    desk.release()


def test_a_puzzle_starts_again_after_a_miss_and_is_ticked_once_it_is_solved(desk):
    clicks(desk, "challenges", "goals:puzzles", "challenge:park")
    flick(desk, 0.2)
    desk.wait_until(lambda: desk.sees(f"{phrases.TOO_SHORT} Try again!"))
    flick(desk, 0.45)
    desk.wait_until(lambda: "next" in desk.buttons)
    desk.click("back")
    assert desk.sees("✓ Parking")


def test_a_solution_that_is_shown_solves_nothing(desk):
    clicks(desk, "challenges", "goals:puzzles", "challenge:no-mugs")
    for _ in range(3):
        assert "show_how" not in desk.buttons
        desk.frame(1)
        desk.click("again")
    desk.frame(1)
    desk.click("show_how")
    shown = desk.scene
    desk.wait_until(lambda: desk.sees(phrases.NOW_YOU_TRY))
    assert (shown.viewer.state.finishers, wins.won()) == (("blue",), {})


def test_a_medal_is_won_and_its_record_opens_its_replay(desk):
    clicks(desk, "challenges", "goals:medals", "trial:banquet")
    for action in GOLD_RUNS["banquet"]:
        desk.settle()
        desk.scene.viewer.play("blue", KART.codec.read(Action, action))
    desk.frame()
    assert wins.metal_of(wins.won(), Contest.MEDAL, "banquet") is Metal.GOLD
    desk.settle()
    desk.frame(5)
    clicks(desk, "challenges", "goals:medals")
    assert phrases.GOLD in desk.app.screen.texts
    desk.click("way:reverse")
    assert phrases.GOLD not in desk.app.screen.texts
    desk.click("goals:records")
    desk.frame()
    assert desk.sees(phrases.THE_LONG_TABLE)
    desk.click("record:0")
    assert desk.scene.replay.recording.path.parent == folders.best_runs()


def test_every_medal_can_be_tried_for_and_shows_its_targets_when_pointed_at(desk):
    clicks(desk, "challenges", "goals:medals")
    found = set()
    for button in ("way:forwards", "page:more", "way:reverse", "page:less"):
        desk.click(button)
        for targets in (each for each in all_targets() if f"trial:{each.key}" in desk.buttons):
            desk.hover(f"trial:{targets.key}")
            assert desk.sees(f"{targets.gold} {targets.silver} {targets.bronze}")
            found.add(targets)
    assert found == set(all_targets())


def test_a_cup_cant_be_cut_short_is_continued_with_its_rivals_and_leaves_the_set_up_alone(desk):
    clicks(desk, "challenges", "goals:cups", "cup:egg")
    desk.settle()
    desk.click("menu")
    assert "end" not in desk.buttons
    clicks(desk, "title", "continue")
    assert [seat.driver for seat in desk.scene.host.plan.seats] == [
        "human",
        "snail",
        "duck",
        "teddy",
    ]
    assert desk.learns_from(f"face:{desk.scene.host.plan.seats[1].colour}", phrases.DAWDLE)
    assert [seat.driver for seat in desk.screens._draft.seats] == ["human", "rookie", "rookie"]


def test_a_cup_that_was_left_offers_to_go_on_under_its_own_name(desk):
    first = starting.start(CUPS[0].plan(YOU))
    first.stop()
    first.close()
    desk.screens.title()
    desk.frame()
    assert desk.sees(f"{CUPS[0].title}, race 2 of 3")
    clicks(desk, "challenges", "goals:medals", "trial:banquet", "menu", "title")
    clicks(desk, "challenges", "goals:cups", "cup:egg", "continue", "next")
    assert desk.scene.host.plan.championship.results == (first.match.state.standings,)
    desk.screens.challenges()
    desk.frame()
    clicks(desk, "cup:egg", "again")
    assert desk.scene.host.plan.championship.results == ()


def test_a_file_of_wins_that_cant_be_read_is_told_of_at_the_start():
    folders.progress().mkdir(parents=True)
    (folders.progress() / "mine.json").write_text("{")
    desk = Desk()
    told = desk.sees("mine.json")
    desk.close()
    assert told


def test_the_calendar_counts_the_days_in_a_row(desk):
    days = (date.today() - timedelta(back) for back in (1, 2, 4))
    wins.add(*(Win(Contest.DAILY, str(day), score=20) for day in days))
    clicks(desk, "challenges", "goals:daily")
    assert desk.sees("2 days in a row")
