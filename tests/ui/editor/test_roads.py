"""Drawing a road, having none yet, and racing it the other way."""

import json
import math

import pygame
import pytest

from kart import load_track
from kart.track.file.library import SHIPPED, find
from tests import phrases
from tests.generated import is_finished_by_bots
from tests.track.test_format_2 import KEPT
from tests.ui.editor.editor import Editor


def arc(share, radius=350):
    turns = (math.tau * share * step / 20 for step in range(21))
    return [(700 + radius * math.sin(turn), 380 + radius * math.cos(turn)) for turn in turns]


@pytest.mark.parametrize(
    "stroke",
    [
        [(200, 200), (700, 250), (1200, 200)],
        [(200, 200), (1200, 500), (210, 215)],
        [(200, 150), (1200, 150), (1200, 600), (200, 600)],
        arc(0.7),
    ],
    ids=["line", "there and back", "U", "C"],
)
def test_a_stroke_that_is_no_loop_leaves_the_road(editor, desk, stroke):
    before = editor.track
    desk.click("tool:sketch")
    editor.drag(*stroke)
    assert editor.track == before
    assert desk.sees(phrases.ALL_THE_WAY_ROUND)


@pytest.mark.parametrize("share", [0.9, 1.3])
def test_a_loop_may_stop_a_little_short_or_run_on(editor, desk, share):
    desk.click("tool:sketch")
    editor.drag(*arc(share))
    assert all(300 < math.dist((p.x, p.y), (700, 380)) < 360 for p in editor.track.route.points)


@pytest.fixture
def empty(desk):
    """An editor with a mug on its table, and no road."""
    editor = Editor(desk)
    desk.click("editor")
    desk.click("new:sketch")
    desk.click("tool:prop")
    editor.drag((800, 450))
    desk.click("tool:select")
    editor.rest()
    return editor


def has_only_a_mug(editor):
    track = editor.track
    return (track.route.points, track.gates, [p.kind.key for p in track.props]) == ((), (), ["mug"])


def test_things_put_on_an_empty_table_bring_no_road(empty, desk):
    assert has_only_a_mug(empty)
    assert json.loads(empty.document.now.text)["route"]["points"] == []
    scene = desk.scene
    for key in (pygame.K_F5, pygame.K_F6):
        desk.key(key)
    assert (desk.scene, scene.playtesting) == (scene, None)
    assert desk.sees(phrases.FIRST_DRAW_YOUR_ROAD)
    assert not desk.sees(phrases.READY_TO_RACE)


@pytest.mark.parametrize("tool", ["ramp", "start", "gate", "shortcut", "drive"])
def test_tools_that_work_on_the_road_are_hidden_and_by_their_keys_ask_for_one(empty, desk, tool):
    desk.click("tool:more")
    assert f"tool:{tool}" not in desk.buttons
    desk.key(ord(desk.buttons[f"key:{tool}"].shortcuts[0]))
    empty.drag((400, 700))
    assert desk.sees(phrases.FIRST_DRAW_YOUR_ROAD)
    assert has_only_a_mug(empty)


def test_the_first_road_brings_gates_and_undo_takes_both_away(empty, desk):
    desk.click("tool:sketch")
    empty.draw_a_loop()
    empty.rest()
    assert (desk.sees(phrases.READY_TO_RACE), len(empty.track.gates)) == (True, 3)
    empty.ctrl("z")
    empty.rest()
    assert has_only_a_mug(empty)


def test_there_is_still_no_road_after_typing_a_crash_and_saving(empty, desk):
    empty.type_at_the_end(" ")
    assert not empty.document.now.faults
    empty.crash_and_recover()
    assert has_only_a_mug(empty)
    empty.save_as("Bare")
    assert desk.sees(phrases.CANT_BE_RACED)
    desk.click("open")
    empty.rest()
    desk.click("open:Bare")
    empty.rest()
    assert has_only_a_mug(empty)
    assert not empty.document.now.faults


def with_a_jump(path, *, holes=(), walls=()):
    """On the far straight, which runs to the left."""
    points = [[750, 740], [1150, 730], [1340, 450], [1150, 170], [750, 160], [350, 170], [160, 450]]
    track = {
        "table": {
            "outline": [[0, 0], [1500, 0], [1500, 900], [0, 900]],
            "holes": [[[a, 20], [b, 20], [b, 330], [a, 330]] for a, b in holes],
        },
        "route": {"points": [*points, [350, 730]]},
        "walls": [{"points": [[x, 20], [x, 330]], "height": 10} for x in walls],
        "ramps": [{"at": [940, 165], "angle": 180, "size": [88, 200]}],
    }
    path.write_text(json.dumps(track), "utf-8")
    return path


@pytest.mark.parametrize("jumped", [{"holes": [(830, 890)]}, {"walls": [860]}])
def test_reversing_takes_a_ramp_across_its_jump_and_back(editor, desk, path, jumped):
    editor.open(with_a_jump(path, **jumped))
    desk.click("reverse")
    [ramp] = editor.track.ramps
    assert (ramp.at, ramp.angle) == (pytest.approx((780, 165), abs=1), 0)
    assert is_finished_by_bots(editor.track)
    desk.click("reverse")
    assert editor.track.ramps[0].at == pytest.approx((940, 165), abs=2)


def test_a_ramp_that_jumps_nothing_turns_where_it_is(editor, desk, path):
    editor.open(with_a_jump(path))
    desk.click("reverse")
    assert [(ramp.at, ramp.angle) for ramp in editor.track.ramps] == [((940, 165), 0)]


def test_reversing_says_why_not_where_the_ramp_has_no_room(editor, desk, path):
    editor.open(with_a_jump(path, holes=[(830, 890)], walls=[700]))
    before = editor.track
    desk.click("reverse")
    assert editor.track == before
    assert desk.sees(f"{phrases.THE_RAMP_AT} [940, 165]")


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in SHIPPED if load_track(name).ramps])
def test_the_shipped_jumps_can_be_raced_the_other_way(editor, desk, name):
    editor.open(find(name))
    desk.click("reverse")
    editor.rest()
    assert editor.document.unsaved
    assert desk.sees(phrases.READY_TO_RACE)
    assert is_finished_by_bots(editor.track)


def test_a_stage_with_a_branch_and_rails_is_selected_nudged_and_saved_whole(editor, desk, path):
    path.write_bytes(KEPT.read_bytes())
    editor.open(path)
    editor.ctrl("a")
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_LEFT):
        desk.key(key)
    editor.ctrl("s")
    assert path.read_bytes() != KEPT.read_bytes()
    assert load_track(path) == load_track(KEPT)
