from dataclasses import replace

import pygame
import pytest

import kart
from kart import folders
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE, ROOKIE
from kart.host import archive, starting
from kart.host.best_runs import best_run, score_of
from kart.host.host import Host
from kart.host.recordings import Recording, whole_recording
from kart.host.seats import HUMAN, Aim, Plan, Seat
from kart.match.lines import line_of
from kart.match.recording import aid_line
from kart.telling.race.trial import ghost_at
from kart.track.model.pieces import Colour
from tests import phrases

ALONE = (Seat(Colour.BLUE, HUMAN),)


def plan(**changes):
    return replace(Plan(kart.load_track("oval"), ALONE, laps=1, time_trial=True), **changes)


def drive(run, bot):
    while not (update := run.updates("blue")).view.state.over:
        run.submit("blue", update.step, bot.choose(update.view))
    run.close()
    return run


def was_kept(run):
    return run.updates("blue").trial.result.is_a_new_best


def test_there_are_no_cards_gates_or_turns_and_a_fall_costs_three_more():
    race = plan().start()
    assert set(race.view("blue").options) == {kart.Flick, kart.Steer, kart.Rescue}
    assert "yellow-0" not in race.state.poses
    race.play("blue", kart.Steer(90))
    race.play("blue", kart.Flick(0.5))
    assert score_of(race.state) == 2 + 3
    assert set(race.view("blue").options) == {kart.Flick, kart.Steer, kart.Rescue}
    with pytest.raises(ValueError, match="one player"):
        kart.Race(kart.load_track("oval"), ["red", "blue"], time_trial=True)


def test_the_best_run_is_kept_by_geometry_and_laps():
    slow, fast, slower = (
        drive(Host(plan()), bot) for bot in (Driver(ROOKIE), Driver(ACE), Driver(ROOKIE))
    )
    assert fast.match.state.players["blue"].bonus == ()
    assert [was_kept(run) for run in (slow, fast, slower)] == [True, True, False]
    oval = plan().track
    best = best_run(replace(oval, name="Renamed", gates=(), laps=9), 1)
    assert best.story.state.players == fast.match.state.players
    assert best_run(oval, 2) is best_run(replace(oval, props=oval.props[1:]), 1) is None
    # If this changes, everyone's best runs are lost.
    assert best.path.name == "ef248cb763789c866887-1.jsonl"


@pytest.mark.parametrize("aid", ["hint", "take_back", "path"])
def test_help_voids_a_run_even_after_it_is_resumed(desk, aid):
    desk.screens.race(
        plan(seats=(replace(ALONE[0], aim=Aim.PATH if aid == "path" else Aim.ARROW),))
    )
    desk.settle()
    desk.flick("blue", 0.2)
    if aid != "path":
        assert not desk.sees(phrases.WONT_COUNT)
        desk.click(aid)
    assert desk.sees(phrases.WONT_COUNT)
    desk.screens.title()
    [path] = archive.recordings()
    assert Recording(path).aided
    assert not was_kept(drive(starting.resume(path), Driver(ROOKIE)))


def test_the_ghost_keeps_pace_point_for_point_and_a_new_best_is_told(desk):
    best = drive(starting.start(plan()), Driver(ROOKIE))
    desk.screens.race(plan())
    desk.settle()
    assert desk.sees(f"To beat: {score_of(best.match.state)} points")
    desk.flick("blue", 0.1)
    ghost = ghost_at(desk.scene.ghost.ghost, desk.scene.viewer.moment)
    assert ghost == best.match.states[1].poses["blue"]
    while view := desk.scene.viewer.mover:
        desk.scene.viewer.play("blue", Driver(ACE).choose(view))
        desk.settle()
    assert desk.sees(phrases.A_NEW_BEST)
    assert score_of(best_run(plan().track, 1).story.state) == score_of(desk.state)


def test_a_slower_run_gets_no_trophy_and_its_result_stands(desk):
    drive(starting.start(plan()), Driver(ACE))
    desk.screens.race(plan())
    desk.settle()
    while view := desk.scene.viewer.mover:
        desk.scene.viewer.play("blue", Driver(ROOKIE).choose(view))
        desk.settle()
    finished = desk.state
    assert desk.sees(phrases.YOUR_BEST_IS)
    assert not desk.scene.viewer.latest.trial.result.is_a_new_best
    desk.click("best:blue")
    desk.key(pygame.K_BACKSPACE)
    desk.settle()
    assert desk.state == finished
    desk.frame(5)
    desk.key(pygame.K_RETURN)
    assert desk.state.flicks == 0


def make_the_last_flick(desk, bot, aided=False):
    """The screen is left at the start of the finishing slide. Returns the run's score."""
    run = plan(seed=1).start()
    while run.state.waiting:
        run.play("blue", bot.choose(run.view("blue")))
    last, lines = run.steps[-1].action, whole_recording(plan(), run)[:-1] + [aid_line()] * aided
    path = folders.user_recordings() / "almost.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(map(line_of, lines)))
    desk.screens.resume(path)
    desk.settle()
    desk.scene.viewer.play("blue", last)
    desk.frame(0.01)
    assert not desk.state.over
    return score_of(run.state)


def test_a_best_run_is_kept_though_the_player_leaves_during_its_last_slide(desk):
    score = make_the_last_flick(desk, Driver(ROOKIE))
    desk.click("menu")
    desk.click("title")
    best = best_run(plan().track, 1)
    assert best is not None
    assert score_of(best.story.state) == score


def test_the_flick_that_set_a_best_run_cannot_be_taken_back(desk):
    make_the_last_flick(desk, Driver(ROOKIE))
    desk.key(pygame.K_BACKSPACE)
    desk.settle()
    assert desk.state.finishers


def shown_scores(desk):
    texts = desk.app.screen.texts
    assert {"THIS RUN", "BEST BEFORE IT"} <= set(texts)
    return [texts[texts.index(title) + 1] for title in ("THIS RUN", "BEST BEFORE IT")]


def test_a_first_run_has_a_result_of_its_own(desk):
    score = make_the_last_flick(desk, Driver(ROOKIE))
    desk.settle()
    assert not desk.sees(phrases.WINS)
    assert not desk.sees(phrases.NO_BEST_RUN_YET)
    assert shown_scores(desk) == [str(score), "–"]
    assert desk.sees(phrases.YOUR_FIRST_RUN_HERE)


@pytest.mark.parametrize(
    ("before", "now", "aided", "verdict"),
    [
        (ROOKIE, ACE, False, "A new best, by {gap} point"),
        (ROOKIE, ROOKIE, False, "Level with your best"),
        (ACE, ROOKIE, False, "this run took {gap} point"),
        (ROOKIE, ACE, True, "A run with help doesn’t count"),
    ],
)
def test_a_later_run_is_set_against_the_best(desk, before, now, aided, verdict):
    earlier = drive(starting.start(plan(seed=1)), Driver(before))
    best, score = score_of(earlier.match.state), make_the_last_flick(desk, Driver(now), aided)
    desk.settle()
    assert shown_scores(desk) == [str(score), str(best)]
    assert desk.sees(verdict.format(gap=abs(score - best)))
    kept = score_of(best_run(plan().track, 1).story.state)
    assert kept == (best if aided else min(best, score))


def test_a_run_that_is_ended_early_shows_its_points_and_does_not_count(desk):
    desk.screens.race(plan())
    desk.settle()
    desk.flick("blue", 0.2)
    for button in ("menu", "end", "yes"):
        desk.click(button)
    assert shown_scores(desk) == ["1", "–"]
    assert desk.sees(phrases.ONLY_RUN_FINISH_COUNTS)
    assert best_run(plan().track, 1) is None


def test_a_best_run_that_cannot_be_saved_says_so(desk, home):
    home.mkdir(exist_ok=True)
    folders.best_runs().write_bytes(b"a file, where the folder should be")
    make_the_last_flick(desk, Driver(ROOKIE))
    desk.settle()
    assert desk.sees(phrases.BEST_RUN_COULD_NOT)
