"""Sending runs and puzzles from one home folder to another."""

from dataclasses import replace
from datetime import date, timedelta

import pygame
import pytest

from kart import folders, load_track
from kart.career import daily, own_puzzles, profiles
from kart.career.medals import shipped_targets
from kart.career.runs import cards
from kart.career.runs.run import RunChallenge
from kart.career.runs.scores import Whose
from kart.editor.document.document import Document
from kart.host.best_runs import best_run, geometry_of
from kart.track.file.library import find
from kart.ui.career.send_scene import message_of
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.drivers import current_profile
from tests.career.sending import PUTT, SENT, a_putt, challenge_of, picture_of, run_by


def drive(desk, moves):
    desk.settle()
    for move in moves:
        desk.scene.viewer.play("blue", move)
        desk.scene.viewer.skipping = True
        desk.frame(5)
    for _ in range(3):
        desk.frame(5)


def drop(desk, path):
    desk.post(pygame.DROPFILE, file=str(path))
    desk.settle()


def sent_picture():
    [path] = folders.user_exports().glob("*.png")
    return path


def test_a_test_drive_is_sent_beaten_and_answered_with_both_runs(desk, monkeypatch, tmp_path):
    slow, quick = run_by("rookie"), run_by("ace")
    desk.screens.editor(Document.open(find("oval")))
    desk.frame(1)
    desk.click("test_drive")
    drive(desk, slow.moves)
    desk.click("send")
    challenge = sent_picture()

    monkeypatch.setenv("KART_HOME", str(tmp_path / "friend"))
    desk.screens.title()
    drop(desk, challenge)
    assert (desk.scene.ghost.whose, desk.scene.ghost.run.moves) == (Whose.FRIEND, slow.moves)
    assert best_run(load_track("oval"), 1) is None
    drive(desk, quick.moves)
    desk.click("send")
    reply = cards.challenge_in_picture(sent_picture())
    assert [run.score for run in reply.runs] == [quick.score, slow.score]


def test_a_name_that_is_typed_goes_with_the_run_and_stays_the_drivers(desk):
    desk.screens.send(challenge_of(run_by("ace", "")))
    desk.frame(1)
    desk.click("name")
    desk.type("Zoé")
    desk.key(pygame.K_RETURN)
    assert [run.name for run in cards.challenge_in_picture(sent_picture()).runs] == ["Zoé"]
    assert profiles.profile(current_profile()).name == "Zoé"


def test_a_friends_challenge_waits_among_the_records(desk):
    oval, run = load_track("oval"), run_by("ace", "Ben")
    desk.screens.accept(RunChallenge(track := replace(oval, props=oval.props[1:]), 1, (run,)))
    desk.screens.challenges()
    desk.frame(1)
    desk.click("goals:records")
    desk.wait_until(lambda: desk.sees("Ben"))
    desk.click("record:0")
    assert geometry_of(desk.scene.host.plan.track) == geometry_of(track)
    assert desk.scene.ghost.run == run


def test_a_score_that_is_clicked_at_the_result_is_raced_at_once(desk):
    desk.screens.take_on(shipped_targets(load_track("oval")))
    desk.settle()
    drive(desk, next(each for each in desk.scene.scores if each.whose is Whose.GOLD).run.moves)
    desk.click("ghost:gold")
    assert (desk.scene.ghost.whose, desk.scene.viewer.over) == (Whose.GOLD, False)


def test_the_editors_share_leads_to_a_run_that_counts(desk):
    desk.screens.editor(Document.open(find("oval")))
    desk.frame(1)
    for button in ("share", "challenge"):
        desk.click(button)
    drive(desk, run_by("ace").moves)
    assert "send" in desk.buttons


@pytest.mark.parametrize("name", ["Zoé\0", "Zoé\nsecond line", "\x1b[32mZoé", "Zoé\ud800"])
def test_a_friends_name_may_hold_anything(desk, name):
    desk.screens.accept(challenge_of(replace(run_by("ace"), name=name)))
    desk.settle()
    assert desk.surface
    assert desk.sees("Zoé")
    desk.screens.send(a_putt().model_copy(update={"author": name, "title": name}))
    assert sent_picture().stat().st_size


def test_a_run_that_doesnt_beat_the_friend_is_no_reply(desk, tmp_path):
    drop(desk, picture_of(challenge_of(run_by("ace")), tmp_path / "a.png"))
    drive(desk, run_by("rookie").moves)
    desk.click("send")
    [run] = cards.challenge_in_picture(sent_picture()).runs
    assert run.moves == run_by("rookie").moves


def test_a_challenge_is_driven_on_its_own_copy_of_a_track_that_one_has_changed(
    desk, home, tmp_path
):
    (home / "tracks").mkdir(parents=True, exist_ok=True)
    changed = find("picnic").read_bytes()
    (own := home / "tracks" / "oval.json").write_bytes(changed)
    drop(desk, picture_of(challenge_of(run_by("ace")), tmp_path / "a.png"))
    assert geometry_of(desk.state.course.track) == geometry_of(load_track(SENT / "challenge-1.png"))
    assert own.read_bytes() == changed


@pytest.mark.parametrize(("length", "opens"), [(None, True), (150, False)])
def test_a_text_is_pasted_on_the_title_screen(desk, monkeypatch, length, opens):
    message = message_of(challenge_of(run_by("ace", "<b>")))
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: message[:length])
    desk.key(pygame.K_v, mod=pygame.KMOD_CTRL)
    desk.frame(5)
    assert desk.sees("<b>") is opens
    assert ("quit" in desk.buttons) is not opens


def test_one_key_starts_again_against_the_ghost_that_was_chosen(desk):
    desk.screens.take_on(targets := shipped_targets(load_track("oval")))
    desk.settle()
    desk.click("best")
    desk.click("ghost:gold")
    desk.flick("blue", 0.2)
    desk.key(pygame.K_r, text="r")
    desk.frame()
    assert not desk.scene.host.match.steps
    assert desk.scene.ghost.whose is Whose.GOLD
    drive(desk, desk.scene.ghost.run.moves)
    desk.click("next_track")
    assert shipped_targets(desk.scene.host.plan.track).name not in (targets.name, "")


def test_the_records_send_a_best_run(desk):
    desk.screens.accept(challenge_of(run_by("ace")))
    drive(desk, run_by("rookie").moves)
    desk.click("challenges")
    desk.click("goals:records")
    desk.wait_until(lambda: "send:1" in desk.buttons)
    desk.click("send:1")
    assert cards.challenge_in_picture(sent_picture()).runs == (replace(run_by("rookie"), name=""),)


@pytest.mark.long
def test_medals_come_while_ones_own_track_is_driven(desk, monkeypatch):
    # A copy of the warm process would have the home folder of an earlier test.
    monkeypatch.setattr("kart.processes._STARTED_BY", "spawn")
    oval = load_track("oval")
    # As with `kart play PICTURE`, the screen is made before the window's loop runs.
    desk.screens.accept(RunChallenge(replace(oval, props=oval.props[1:]), 1, (run_by("ace"),)))
    with PICTURE_THREAD.open():
        desk.settle()
        assert desk.scene.targets is None
        desk.flick("blue", 0.2)
        desk.wait_until(lambda: desk.scene.targets)
    assert Whose.GOLD in {each.whose for each in desk.scene.scores}


def test_the_calendar_leads_to_an_earlier_days_track(desk):
    day = date.today().replace(day=1) - timedelta(1)
    for button in ("challenges", "goals:daily", "month:less", f"day:{day}"):
        desk.click(button)
    desk.wait_until(lambda: hasattr(desk.scene, "host"))
    assert daily.day_of(desk.scene.host.plan.track) == day


def test_a_puzzle_is_kept_only_once_solved_and_a_friend_solves_it(desk, monkeypatch, tmp_path):
    desk.screens.editor(Document.open(find("oval")))
    desk.frame(1)
    desk.click("test_drive")
    desk.settle()
    for button in ("puzzle", "points:1"):
        desk.click(button)
    desk.move(desk.scene.camera.to_screen(a_putt().goal.ring[:2]))
    desk.press()
    desk.release()
    desk.click("prove")
    drive(desk, [replace(PUTT, power=0.05)])
    assert not own_puzzles.kept_paths()
    drive(desk, [PUTT])
    assert len(own_puzzles.kept_paths()) == 1
    desk.click("next")
    picture = sent_picture()

    monkeypatch.setenv("KART_HOME", str(tmp_path / "friend"))
    drop(desk, picture)
    drive(desk, [PUTT])
    assert desk.scene.passed
    assert len(own_puzzles.kept_paths()) == 1
