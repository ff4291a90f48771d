"""Lists of runs, recordings and tracks work out no road."""

import shutil
from dataclasses import replace

import pytest

import kart
from kart import Flick, folders
from kart.cli import main
from kart.host import best_runs
from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
from kart.rules.actions import Rescue
from kart.track.file.thing_entries import KINDS
from kart.track.file.writing import text_of
from kart.track.model.pieces import Colour
from kart.track.model.track import usual_prop
from kart.track.road import course
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.remembered import remember
from kart.ui.scenes.setup.track_list import TrackList
from kart.ui.scenes.summaries import summary_of
from tests.recorded import KEPT
from tests.scenes import track

STAGE = track(route={"points": [[-580, 0], [900, 0]], "closed": False, "edges": "things"})


@pytest.fixture
def run():
    """A best run with a fall and a rescue."""
    plan = Plan(STAGE, (Seat(Colour.BLUE, HUMAN),), seed=1, time_trial=True)
    match = Host(plan).match
    for action in (Flick(1, 30), Rescue()):
        match.play("blue", action)
    while not match.state.over:
        match.play("blue", Flick(0.6))
    best_runs.keep(plan, match)
    assert match.state.players["blue"].falls == 2
    return best_runs.kept_runs()[0]


@pytest.fixture
def roads_built(monkeypatch):
    built, build = [], course.WayAmongThings
    monkeypatch.setattr(course, "WayAmongThings", lambda *what: built.append(what) or build(*what))
    course.course_of.cache_clear()
    return built


def test_a_listed_score_is_that_of_the_replay_and_a_damaged_run_is_left_out(run):
    released = shutil.copy(next((KEPT.parent / "best-runs").iterdir()), run.parent)
    lines = run.read_text("utf-8").splitlines(keepends=True)
    run.with_name("cut-1.jsonl").write_text("".join(lines[:-1]), "utf-8")
    run.with_name("odd-1.jsonl").write_text(lines[0] + '{"events": 5}\n', "utf-8")
    states = [kart.load_recording(path).story.state for path in (run, released)]
    assert set(best_runs.listed_runs()) == {
        (
            best_runs.geometry_of(state.course.track),
            state.course.track.name,
            state.settings.laps,
            best_runs.score_of(state),
        )
        for state in states
    }


def test_kart_tracks_builds_no_road(run, roads_built):
    assert main(["tracks"]) == 0
    assert roads_built == []


def test_a_recording_is_read_and_summed_up_without_its_road(run, roads_built):
    assert summary_of(run).over
    state = best_runs.run_in(run).story.state
    assert roads_built == []
    assert state.course.way is state.course.way
    assert len(roads_built) == 1


def test_set_up_builds_no_road_for_the_tracks_that_it_does_not_show(roads_built):
    folders.user_tracks().mkdir(parents=True)
    own = [replace(STAGE, name=name) for name in "ab"]
    for each in own:
        (folders.user_tracks() / f"{each.name}.json").write_text(text_of(each), "utf-8")
    assert [entry.track for entry in TrackList([]).entries[:2]] == own
    remember(Draft(tracks=own[1:]))
    assert roads_built == []


def test_set_up_checks_a_track_before_it_can_be_chosen():
    folders.user_tracks().mkdir(parents=True)
    off_the_table = replace(STAGE, props=(usual_prop(KINDS["mug"], (0, 5000)),))
    (folders.user_tracks() / "odd.json").write_text(text_of(off_the_table), "utf-8")
    odd = TrackList([]).entries[0]
    assert not odd.show(pytest.fail)
    assert "props[0]" in odd.fault[1]
