"""Building with things, by mouse."""

import contextlib
import math
import shutil

import pygame
import pytest

from kart import Flick, folders, load_track
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ROOKIE
from kart.editor.edits.parts import Part, Ref
from kart.host.playtest import Tryout
from kart.track.file.library import find
from kart.track.model.pieces import area_under
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.editor.panes import playtesting
from kart.ui.editor.tools.tools import tools
from tests import phrases
from tests.ui.editor.editor import Editor
from tests.ui.set_up import driver, options, without


@pytest.mark.long
def test_from_an_empty_table_to_a_raced_track_of_things_with_a_shortcut(desk, monkeypatch):
    editor, presses, press = Editor(desk), [], desk.press
    monkeypatch.setattr(desk, "press", lambda: presses.append(press()))
    for button in ("editor", "new:sketch"):
        desk.click(button)
    editor.draw_a_loop()
    for button in ("line", "line:Kitchen", "tool:shortcut"):
        desk.click(button)
    editor.drag((1150, 690), (1140, 450), (1150, 210))
    editor.rest()
    assert desk.sees(phrases.READY_TO_RACE)
    for button in ("save", "save", "title", "race", "start"):
        desk.click(button)
    route, viewer = desk.state.course.track.route, desk.scene.viewer
    assert (route.edges, len(route.branches), len(presses)) == ("things", 1, 12)
    desk.settle()
    viewer.play("blue", Driver(ROOKIE).choose(viewer.mover))
    desk.settle()
    desk.flick("blue", 0.2)
    assert any(isinstance(step.action, Flick) for step in desk.scene.host.match.steps)


def test_a_newcomer_sees_few_tools_and_no_button_that_needs_a_selection(desk):
    for button in ("editor", "new:sketch"):
        desk.click(button)
    tools = [name.removeprefix("tool:") for name in desk.buttons if name.startswith("tool:")]
    assert tools == ["select", "sketch", "prop", "row", "more"]
    assert not {"delete", "turn:left", "line"} & set(desk.buttons)


@pytest.fixture
def picnic(desk):
    editor = Editor(desk)
    editor.open(find("picnic"))
    return editor


def brightness(desk, point):
    x, y = desk.scene.state.view.camera.to_screen(point)
    return sum(pygame.transform.average_color(desk.surface, (x - 4, y - 4, 8, 8))[:3])


@pytest.mark.parametrize("apart", [False, True], ids=["at once", "in another process"])
def test_the_shade_follows_a_thing_while_it_is_still_held(picnic, desk, apart):
    """The baguette across a corner is drawn aside, which opens that corner."""
    baguette = min(
        (p for p in picnic.track.props if p.kind.key == "baguette"), key=lambda p: sum(p.at)
    )
    corner, camera = (130, 70), desk.scene.state.view.camera
    shaded, road = brightness(desk, corner), desk.scene.table_pane.canvas.road
    with PICTURE_THREAD.open() if apart else contextlib.nullcontext():
        desk.move(camera.to_screen(baguette.at))
        desk.press()
        desk.move(camera.to_screen((330, 650)))
        desk.wait_until(lambda: road.track == desk.scene.state.shown[0] != picnic.track)
        assert brightness(desk, corner) > 1.3 * shaded
        desk.release()
        desk.wait_until(lambda: desk.scene._findings._checking.task[0] == picnic.track)


def test_a_thing_that_is_dragged_or_duplicated_overlaps_nothing(editor):
    editor.drag((845, 345), (1000, 378))
    editor.ctrl("d")
    plate, mug, *_, copy = map(area_under, editor.track.props)
    assert 0 < plate.distance(mug) < 2
    assert min(copy.distance(plate), copy.distance(mug)) > 0


def test_a_row_of_one_kind_is_one_step_to_undo(editor, desk):
    before = editor.track
    for button in ("tool:row", "set:Toys", "kind:cube"):
        desk.click(button)
    editor.drag((300, 20), (500, 22), (720, 20))
    assert [(p.kind.key, p.at[1]) for p in editor.track.props[len(before.props) :]] == [
        ("cube", 20)
    ] * 6
    editor.ctrl("z")
    assert editor.track == before


def test_a_rail_is_a_smooth_wall_of_few_points_along_the_stroke(editor):
    editor.take("rail")
    editor.drag(*((1000 + 380 * math.sin(t / 10), 378 + 360 * math.cos(t / 10)) for t in range(31)))
    rail = editor.track.walls[-1]
    assert (rail.kind, rail.smooth, 3 < len(rail.points) < 10) == ("rail", True, True)
    assert all(340 < math.dist(at, (1000, 378)) < 385 for at in rail.points)


def test_several_things_are_edited_at_once(editor, desk):
    editor.document.select(frozenset([Ref(Part.PROP, 0), Ref(Part.PROP, 3)]))
    editor.rest()
    desk.move((0, 0))
    assert desk.sees(phrases.MIXED)
    assert not desk.sees(phrases.RADIUS)
    editor.fill("value:props.mass", "77")
    desk.click("value:props.fixed")
    assert [n for n, p in enumerate(editor.track.props) if (p.mass, p.fixed) == (77, True)] == [
        0,
        3,
    ]
    editor.ctrl("z")
    assert not any(editor.track.props[n].fixed for n in (0, 3))


def test_a_selected_ramp_shows_where_karts_land(editor, desk):
    editor.open(find("jump"))
    assert not desk.sees(phrases.FULL_FLICK)
    editor.drag(editor.track.ramps[0].at)
    assert desk.sees(phrases.FULL_FLICK)


def test_a_drive_starts_where_the_road_is_clicked(editor, desk):
    desk.click("tool:drive")
    editor.drag((700, 150))
    assert desk.state.poses["blue"].at == pytest.approx((700, 150), abs=2)
    desk.key(pygame.K_F5)
    assert not editor.document.unsaved
    assert not folders.user_recordings().exists()


def falls_in_one_place(task):
    return Tryout(True, 2, 9, 50, ((1200, 600), (1220, 600)), ())


def test_a_click_on_a_hot_spot_goes_to_it(editor, desk, monkeypatch):
    monkeypatch.setattr(playtesting, "try_out", falls_in_one_place)
    view = desk.scene.state.view
    scale = view.camera.scale
    desk.click("playtest")
    desk.wait_until(lambda: desk.sees(phrases.OF.format(10, 10)))
    desk.click(next(name for name in desk.buttons if name.startswith("heat:")))
    assert (view.camera.centre, view.camera.scale > scale) == ((1210, 600), True)


def test_each_player_lays_two_things_and_the_track_can_be_kept(desk):
    for button in (
        "race",
        *without("red"),
        *driver("green", "human"),
        *options("lays_the_table"),
        "start",
    ):
        desk.click(button)
    picnic, scene = load_track("picnic"), desk.scene

    def put(at):
        desk.move(scene.camera.to_screen(at))
        desk.press()
        desk.release()

    put(picnic.gates[0].blocks[0])
    assert desk.sees(phrases.KEEP_START_GATES_JUMPS)
    for name, at in zip(
        ["Blue", "Green"] * 2, [(1150, 650), (1150, 250), (480, 700), (330, 330)], strict=True
    ):
        assert desk.sees(f"{name}, {phrases.PUT_A_THING}")
        put(at)
    assert desk.sees(phrases.THE_TABLE_IS_LAID)
    desk.click("start")
    raced = desk.state.course.track
    assert (raced.props[:-4], raced.name) == (picnic.props, "Picnic, our way")
    desk.settle()
    for button in ("menu", "end", "yes"):
        desk.click(button)
    desk.frame(5)
    desk.click("keep")
    desk.frame(5)
    desk.click("keep")
    assert [load_track(path) for path in folders.user_tracks().glob("Picnic*")] == [raced]
    desk.click("watch")
    assert "keep" not in desk.buttons


def test_a_generated_track_is_kept_from_the_viewer(desk):
    for button in ("race", "all_tracks", "generate", "start"):
        desk.click(button)
    raced, path = desk.state.course.track, desk.scene.host.recorder.path
    desk.screens.watch(path)
    desk.frame(1)
    desk.click("menu")
    desk.click("keep")
    assert load_track(raced.name) == raced


def test_saving_again_and_again_changes_one_track_of_a_championship(desk):
    for button in ("race", *options("races:3")):
        desk.click(button)
    draft = desk.screens._draft
    _first, *others = draft.tracks
    editor = Editor(desk)
    folders.user_tracks().mkdir(parents=True, exist_ok=True)
    editor.open(shutil.copy(find("oval"), folders.user_tracks() / "mine.json"))
    for _ in range(3):
        editor.ctrl("a")
        desk.key(pygame.K_RIGHT)
        editor.ctrl("s")
    assert draft.tracks == [editor.track, *others]


def test_edges_of_things_on_a_bare_table_offer_the_things_and_explain_the_chalk(desk):
    for button in ("editor", "new:o", "value:route.edges:things"):
        desk.click(button)
    assert (desk.sees(phrases.LAY_THEM_MYSELF), desk.sees(phrases.CANCEL)) == (True, False)
    desk.click("line:Kitchen")
    assert desk.scene.state.document.track.props
    assert desk.sees(phrases.WHITE_CHALK_CLOSES_GAPS)


@pytest.mark.parametrize("tool", [name for name in tools() if name != "drive"])
def test_a_click_on_the_road_with_any_tool_can_be_undone(editor, desk, tool):
    before = editor.track
    desk.key(ord(tools()[tool].key))
    editor.drag((before.route.points[2].x, before.route.points[2].y))
    editor.ctrl("z")
    assert editor.track == before
