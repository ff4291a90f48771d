from dataclasses import replace

import pygame
import pytest

import kart
from kart.bots.ace import Ace
from kart.bots.rookie import Rookie
from kart.runner import archive, sitting
from kart.runner.best_runs import best_run, keep_if_best, score_of
from kart.runner.recordings import Recording
from kart.runner.seats import HUMAN, Aim, Plan, Seat
from kart.track.pieces import Colour
from kart.ui.race.outcome import results_of

ALONE = (Seat(Colour.BLUE, HUMAN),)


def plan(**changes):
    return replace(Plan(kart.load_track("oval"), ALONE, laps=1, time_trial=True), **changes)


def drive(run, bot):
    while run.race.waiting:
        run.race.play("blue", bot.choose(run.race.view("blue")))
    run.close()
    return run


def test_there_are_no_cards_gates_or_turns_and_a_fall_costs_three_more():
    race = plan().start()
    assert set(race.view("blue").options) == {kart.Flick, kart.Steer}
    assert "yellow-0" not in race.state.poses
    race.play("blue", kart.Steer(90))
    race.play("blue", kart.Flick(0.5))
    assert score_of(race.state) == 2 + 3
    assert set(race.view("blue").options) == {kart.Flick, kart.Steer}
    with pytest.raises(ValueError, match="one player"):
        kart.Race(kart.load_track("oval"), ["red", "blue"], time_trial=True)


def test_the_best_run_is_kept_by_geometry_and_laps():
    slow, fast = drive(sitting.start(plan()), Rookie()), drive(sitting.start(plan()), Ace())
    assert fast.race.state.players["blue"].bonus == ()
    assert [keep_if_best(run) for run in (slow, fast, slow)] == [True, True, False]
    oval = plan().track
    best = best_run(replace(oval, name="Renamed", gates=(), laps=9), 1)
    assert best.story.state.players == fast.race.state.players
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
        assert not desk.sees("won’t count")
        desk.click(aid)
    assert desk.sees("won’t count")
    desk.screens.title()
    [path] = archive.recordings()
    assert Recording(path).aided
    assert not keep_if_best(drive(sitting.resume(path), Rookie()))


def test_the_ghost_keeps_pace_point_for_point_and_a_new_best_is_told(desk):
    best = drive(sitting.start(plan()), Rookie())
    keep_if_best(best)
    desk.screens.race(plan())
    desk.settle()
    assert desk.sees(f"To beat: {score_of(best.race.state)} points")
    desk.flick("blue", 0.1)
    ghost = desk.scene.trial.ghost_at(desk.scene.session.moment)
    assert ghost == best.race.match.states[1].poses["blue"]
    while view := desk.scene.session.mover:
        desk.scene.session.play("blue", Ace().choose(view))
        desk.settle()
    assert desk.sees("A new best")
    assert score_of(best_run(plan().track, 1).story.state) == score_of(desk.state)


def test_a_slower_run_gets_no_trophy_and_its_result_stands(desk):
    keep_if_best(drive(sitting.start(plan()), Ace()))
    desk.screens.race(plan())
    desk.settle()
    while view := desk.scene.session.mover:
        desk.scene.session.play("blue", Rookie().choose(view))
        desk.settle()
    finished = desk.state
    assert desk.sees("Your best is")
    assert results_of(desk.scene.session, desk.scene.trial).winners == 0
    desk.click("best:blue")
    desk.key(pygame.K_BACKSPACE)
    desk.settle()
    assert desk.state == finished
    desk.frame(5)
    desk.key(pygame.K_RETURN)
    assert desk.state.flicks == 0
