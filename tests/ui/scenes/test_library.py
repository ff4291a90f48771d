import os
import shutil

import pygame
import pytest

import kart
from kart import ChooseCard, Steer
from kart.host import archive
from tests import phrases
from tests.recorded import KEPT
from tests.ui.set_up import on_track, options, without


def start_alone(desk, *buttons):
    for button in ("race", *without("green", "red"), *buttons, "start"):
        desk.click(button)
    desk.do("blue", ChooseCard(5))


def leave(desk):
    desk.click("menu")
    desk.click("title")


def open_library(desk):
    desk.screens.library()
    for _ in range(6):
        desk.frame()


@pytest.fixture
def folder(home):
    (home / "recordings").mkdir(parents=True)
    shutil.copy(KEPT, home / "recordings" / "Kept é.jsonl")
    return home / "recordings"


def test_a_race_is_recorded_unasked_and_continues_from_the_title_in_mid_prompt(desk):
    assert "continue" not in desk.buttons
    start_alone(desk, *on_track("oval"))
    desk.do("blue", Steer(90))
    desk.flick("blue", 0.3)
    state = desk.state
    leave(desk)
    desk.click("continue")
    assert desk.state == state
    assert desk.sees(phrases.LOSES_A_CARD.format("Blue"))
    assert desk.reads_in_the_log(phrases.STEERED.format("Blue"))
    desk.click("card:2")
    assert len(kart.load_recording(*archive.recordings())) == 4


def test_a_championship_continues_within_a_race_and_between_two(desk):
    start_alone(desk, *options("races:3"))
    for button in ("menu", "end", "yes", "table", "title", "continue"):
        desk.click(button)
    assert desk.sees(phrases.AFTER_RACE_OF.format(1, 3))
    desk.click("next")
    leave(desk)
    desk.click("continue")
    assert desk.learns_from("lap", "2/3 First Frost")
    assert desk.scene.host.plan.championship.results == (("blue",),)


def test_a_bot_that_is_not_here_is_only_a_label_and_its_seat_is_asked_about(desk):
    start_alone(desk)
    leave(desk)
    [path] = archive.recordings()
    path.write_text(path.read_text().replace('"driver":"human"', '"driver":"os:system"'))
    desk.click("continue")
    assert desk.sees(f"The bot “os:system” {phrases.IS_NOT_HERE}")
    desk.click("start")
    assert desk.scene.viewer.humans == ["blue"]
    assert kart.load_recording(path).plan.seats[0].is_human


def test_in_solo_practice_a_flick_is_seen_again_and_taken_back(desk):
    start_alone(desk)
    before = desk.state
    desk.flick("blue", 0.2)
    after = desk.state
    desk.click("menu")
    desk.click("rerun")
    desk.frame(1)
    assert desk.sees(phrases.SLOW_MOTION)
    assert desk.scene.viewer.moment.time == pytest.approx(0.3)
    desk.settle()
    assert desk.state == after
    desk.click("take_back")
    assert desk.state == before
    assert not desk.reads_in_the_log(phrases.FLICKED.format("Blue"))
    assert len(kart.load_recording(*archive.recordings())) == 1


def test_against_others_nothing_is_taken_back_unless_set_up_allowed_it(desk):
    def can_take_back(*set_up):
        for button in ("race", *set_up, "start", "card:5"):
            desk.click(button)
        desk.settle()
        desk.flick("blue", 0.1)
        return "take_back" in desk.buttons

    assert not can_take_back()
    leave(desk)
    assert can_take_back(*options("take_back"))


def test_where_nothing_can_be_saved_the_race_goes_on_with_a_warning(desk, home):
    home.write_text("a file where the folder should be")
    start_alone(desk)
    desk.flick("blue", 0.2)
    assert desk.state.flicks == 1
    desk.click("menu")
    assert desk.sees(phrases.RACE_NOT_BEING_SAVED)


def test_the_library_shows_a_race_beside_a_bad_file_and_opens_it(desk, folder):
    (folder / "bad.jsonl").write_text("nonsense")
    open_library(desk)
    winner = kart.load_recording(KEPT).story.state.standings[0]
    assert desk.sees(f"{winner.title()} won")
    assert desk.sees(f"{phrases.IT_CANT_BE_OPENED}: {phrases.NOT_RECORDING}")
    desk.click("watch:1")
    desk.click("menu")
    assert desk.sees(phrases.REPLAY_ACTION)


def test_a_recording_is_renamed_and_deleted_only_after_asking(desk, folder):
    open_library(desk)
    desk.click("rename:0")
    desk.type("../Zoé <b>")
    desk.key(pygame.K_RETURN)
    assert [path.name for path in folder.iterdir()] == ["Zoé b.jsonl"]
    for answer, left in (("no", 1), ("yes", 0)):
        desk.click("delete:0")
        desk.click(answer)
        assert len(list(folder.iterdir())) == left


def test_a_dropped_file_that_is_no_recording_is_told_and_changes_nothing(desk, tmp_path):
    (tmp_path / "letter.doc").write_bytes(b"\xff\xd8\xff")
    scene = desk.scene
    desk.post(pygame.DROPFILE, file=str(tmp_path / "letter.doc"))
    assert desk.sees(f"letter.doc: {phrases.KIND_FILE_CANT_READ}")
    assert desk.scene is scene


def test_a_race_with_no_action_can_be_watched(desk):
    for button in ("race", *without("green", "red"), "start"):
        desk.click(button)
    leave(desk)
    open_library(desk)
    desk.click("watch:0")
    desk.click("menu")
    assert desk.sees(phrases.ACTION_OF.format(0, 0))


def test_continue_finds_an_unfinished_race_behind_a_finished_one(desk):
    start_alone(desk)
    desk.do("blue", Steer(90))
    state = desk.state
    leave(desk)
    for button in ("race", "start", "menu", "end", "yes", "title", "continue"):
        desk.click(button)
    assert desk.state == state


def test_a_finished_championship_offers_its_table_and_no_way_to_fork_it(desk):
    start_alone(desk, *options("races:3"))
    for button in ("menu", "end", "yes", "watch", "back", "table", "next"):
        desk.click(button)
    for button in ("menu", "end", "yes", "table", "next", "menu", "end", "yes", "table", "title"):
        desk.click(button)
    assert "continue" not in desk.buttons
    open_library(desk)
    assert not [name for name in desk.buttons if name.startswith("continue")]
    desk.click("table:0")
    assert desk.sees(phrases.IS_THE_GRAND_CHAMPION.format("Blue"))


def test_nor_does_its_first_race_when_that_is_renamed_on_a_page_of_its_own(desk, home):
    start_alone(desk, *options("races:3"))
    for button in [*("menu", "end", "yes", "table", "next") * 3][:-1]:
        desk.click(button)
    shutil.copy(KEPT, home / "recordings" / "a.jsonl")
    os.utime(archive.recordings()[-1], (1e9, 1e9))
    shutil.copy(KEPT, home / "recordings" / "c.jsonl")
    open_library(desk)
    desk.wheel(-1)
    desk.click("rename:0")
    desk.type("The first")
    desk.key(pygame.K_RETURN)
    desk.frame()
    assert (desk.sees(phrases.THE_FIRST), desk.sees("Championship, race 1 of 3")) == (True, True)
    assert not [name for name in desk.buttons if name.startswith("continue")]
    desk.screens.title()
    desk.frame()
    assert "continue" not in desk.buttons


def test_enter_twice_on_the_podium_stops_at_the_championships_table(desk):
    start_alone(desk, *options("races:3"))
    for button in ("menu", "end", "yes"):
        desk.click(button)
    desk.frame(10)
    for _ in range(2):
        desk.key(pygame.K_RETURN)
        desk.frame(0.1)
    assert desk.sees(phrases.AFTER_RACE_OF.format(1, 3))
    desk.frame(0.5)
    desk.key(pygame.K_RETURN)
    assert desk.learns_from("lap", "2/3 First Frost")


def test_a_row_gives_the_track_once_however_its_file_is_named(desk):
    start_alone(desk)
    leave(desk)
    for name in (None, "Sunday"):
        if name:
            archive.rename(archive.recordings()[0], name)
        open_library(desk)
        assert sum("Picnic" in text for text in desk.app.screen.texts) == 1
