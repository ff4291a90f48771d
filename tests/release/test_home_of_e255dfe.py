"""A home folder that release e255dfe made. None of it may be changed to pass a test."""

import shutil
from pathlib import Path

import pytest

import kart
from kart import folders
from kart.bots.drivers.levels import RACER, RIVALS
from kart.host import archive, best_runs
from kart.ui.preferences import PREFERENCES, Gesture
from tests.ui.desk import Desk

HOME = Path(__file__).parent / "home"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def desk(home):
    shutil.copytree(HOME, home)
    desk = Desk()
    yield desk
    desk.close()


def test_the_settings_and_the_last_set_up_hold(desk):
    chosen = (PREFERENCES.volume, PREFERENCES.scale, PREFERENCES.gesture, PREFERENCES.reduce_motion)
    assert chosen == (3, 80, Gesture.SWIPE, True)
    assert desk.sees("Continuer")
    desk.click("race")
    desk.click("start")
    plan = desk.scene.host.plan
    assert (plan.track.name, plan.laps) == ("Chez Zoé", 1)
    assert [(seat.name, seat.driver) for seat in plan.seats] == [("Zoé", "human"), ("", "rabbit")]
    assert RIVALS["rabbit"] == RACER


def test_a_race_goes_on_from_where_it_was_left(desk):
    desk.screens.resume(next(folders.user_recordings().glob("* (2).jsonl")))
    desk.settle()
    assert desk.state.poses["blue"].at == (1082.68, 718.275)
    desk.do("blue", kart.Steer(20))
    assert desk.state.players["blue"].points == 3


def test_every_recording_can_be_watched_and_looking_changes_nothing(desk, home):
    assert len(archive.recordings()) == 4
    for path in archive.recordings():
        desk.screens.watch(path)
        desk.frame()
        assert "play" in desk.buttons
    assert contents(home) == contents(HOME)


def test_the_best_run_still_counts(desk):
    assert best_runs.best_score(kart.load_track("Chez Zoé"), 1) == 7


def test_unsaved_work_is_offered_back(desk):
    desk.click("editor")
    desk.click("restore")
    document = desk.scene.state.document
    assert (document.track.laps, document.unsaved) == (7, True)
