"""The editor, by mouse and keys."""

import shutil
from dataclasses import replace

import pygame
import pytest

from kart import folders, load_track
from kart.editor.document.document import Document
from kart.editor.edits.parts import Part, Ref
from kart.host.playtest import try_out
from tests import phrases
from tests.ui.editor.editor import Editor


def test_a_track_is_drawn_furnished_and_saved_and_bots_finish_on_it(desk):
    editor = Editor(desk)
    desk.click("editor")
    desk.click("new:sketch")
    editor.draw_a_loop()
    strokes = {
        "prop": [(800, 450)],
        "wall": [(500, 450), (600, 450)],
        "patch": [(700, 60), (900, 200)],
        "hole": [(1000, 400), (1100, 500)],
        "ramp": [(500, 190)],
        "gate": [(1150, 700)],
        "start": [(700, 750)],
    }
    for tool, stroke in strokes.items():
        before = editor.track
        editor.take(tool)
        editor.drag(*stroke)
        assert editor.track != before, tool
    editor.rest()
    assert desk.sees(phrases.READY_TO_RACE)
    desk.click("save")
    desk.type("Zoé <b>")
    desk.click("save")
    track = load_track("Zoé b")
    assert (track, track.name) == (editor.track, "Zoé <b>")
    assert try_out((track, 0)).finished
    for button in ("title", "race"):
        desk.click(button)
    assert desk.sees("Zoé <b>")


def test_a_drag_snaps_and_is_one_step_to_undo_on_any_keyboard(editor, desk):
    first = editor.track
    editor.drag((1262, 378), (1280, 400), (1290, 420), (1301, 338))
    assert (editor.track.route.points[5].x, editor.track.route.points[5].y) == (1300, 340)
    # On AZERTY, Z is where QWERTY has W.
    desk.key(pygame.K_z, scancode=pygame.KSCAN_W, mod=pygame.KMOD_CTRL)
    assert editor.track == first
    assert not editor.document.unsaved
    editor.ctrl("y")
    assert editor.track != first


def test_a_prop_is_dragged_from_the_palette_onto_the_table(editor, desk):
    count = len(editor.track.props)
    desk.click("tool:prop")
    desk.hover("kind:mug")
    desk.press()
    desk.move(desk.scene.state.view.camera.to_screen((600, 150)))
    desk.release()
    [mug] = editor.track.props[count:]
    assert (mug.kind.key, mug.at) == ("mug", (600, 150))


def test_escape_drops_a_drag(editor, desk):
    first, camera = editor.track, desk.scene.state.view.camera
    desk.move(camera.to_screen((1020, 378)))
    desk.press()
    desk.move(camera.to_screen((900, 300)))
    desk.key(pygame.K_ESCAPE)
    desk.release()
    assert desk.scene.state.shown[0] == first


def test_things_are_selected_by_click_shift_and_box_and_then_copied_and_deleted(editor, desk):
    editor.drag((1020, 378))
    pygame.key.set_mods(pygame.KMOD_SHIFT)
    editor.drag((845, 345))
    pygame.key.set_mods(0)
    assert editor.document.selection == {Ref(Part.PROP, 0), Ref(Part.PROP, 1)}
    editor.drag((720, 290), (370, 440))
    assert editor.document.selection == {Ref(Part.PROP, 3), Ref(Part.PROP, 4)}
    editor.ctrl("c")
    desk.key(pygame.K_DELETE)
    assert "toast" not in [prop.kind.key for prop in editor.track.props]
    editor.ctrl("v")
    editor.ctrl("d")
    assert [prop.kind.key for prop in editor.track.props[-4:]] == ["book", "toast"] * 2


def test_handles_turn_and_resize_a_thing_and_keys_nudge_it(editor, desk):
    editor.drag((410, 368))
    editor.drag(editor.handle("turn"), (410, 600))
    editor.drag(editor.handle("size"), (410 - 66, 368 + 116))
    for _ in range(3):
        desk.key(pygame.K_LEFT)
    desk.key(pygame.K_UP, mod=pygame.KMOD_SHIFT)
    book = editor.track.props[3]
    assert (book.angle, book.size, book.at) == (90, (200, 100), (407, 358))


def test_a_route_point_is_widened_and_another_inserted(editor):
    editor.drag((1262, 378))
    editor.drag(editor.handle("width"), (1182, 378))
    assert editor.track.route.points[5].width == 160
    editor.drag(editor.handle("insert"))
    assert len(editor.track.route.points) == 21


def test_exact_values_are_typed_and_a_bad_one_is_explained(editor, desk):
    editor.drag((410, 368))
    editor.fill("value:props.at.0", "412,5")
    editor.fill("value:props.size.1", "100")
    desk.click("value:props.fixed")
    book = editor.track.props[3]
    assert (book.at, book.size, book.fixed) == ((412.5, 368), (190, 100), True)
    editor.fill("value:props.mass", "heavy")
    assert desk.sees(phrases.MUST_BE_A_NUMBER)
    assert editor.track.props[3] == book


def test_every_tool_has_a_tip_with_its_key(editor, desk):
    tools = {
        name.replace("key:", "tool:"): spot.shortcuts
        for name, spot in desk.buttons.items()
        if name.startswith("key:") and name not in ("key:mute", "key:full_screen")
    }
    assert len({key for [key] in tools.values()}) == len(tools) == 17
    for name, [key] in tools.items():
        desk.key(ord(key))
        desk.hover(name)
        assert f"tool:{desk.scene.state.tool}" == name
        assert desk.app.screen.tip[1].endswith(key.upper())


def test_the_json_and_the_table_follow_each_other_and_an_error_shows_its_line(editor, desk):
    desk.click("json")
    editor.drag((1020, 378), (1000, 400))
    assert desk.sees('"plate", "at": [1000, 400]')
    desk.move((1100, 300))
    desk.press()
    desk.release()
    desk.key(pygame.K_HOME, mod=pygame.KMOD_CTRL)
    for key in [pygame.K_DOWN] * 5 + [pygame.K_END, pygame.K_LEFT, pygame.K_BACKSPACE]:
        desk.key(key)
    desk.type("12")
    assert editor.track.laps == 12
    desk.type("3")
    assert desk.sees(f"line 6: laps: {phrases.MUST_BE_AT_MOST} 99")
    assert editor.track.laps == 12
    editor.ctrl("z")
    assert (editor.track.laps, editor.track.props[0].at) == (5, (1000, 400))


def test_an_error_is_told_and_blocks_a_test_drive_but_not_saving(editor, desk, path):
    editor.take("wall")
    editor.drag((620, 20), (620, 310))
    editor.rest()
    assert desk.sees(f"Wall: {phrases.WALL_CLOSES_ROAD}")
    scene = desk.scene
    desk.key(pygame.K_F5)
    assert desk.scene is scene
    editor.ctrl("s")
    assert Document.open(path).track == editor.track


def test_a_test_drive_comes_back_to_the_same_state_and_leaves_no_recording(editor, desk):
    editor.drag((1020, 378), (1000, 400))
    now = editor.document.now
    desk.key(pygame.K_F5)
    assert desk.state.course.track == replace(now.track, gates=())
    assert desk.state.settings.time_trial
    desk.key(pygame.K_F5)
    assert editor.document.now == now
    assert editor.document.can_undo
    assert not folders.user_recordings().exists()


def test_a_playtest_runs_in_the_background_and_can_be_cancelled(editor, desk):
    desk.click("playtest")
    desk.wait_until(lambda: desk.sees(phrases.OF_RACES_FINISHED.format(1, 1)))
    assert desk.sees(phrases.ROUNDS_A_LAP)
    desk.click("playtest:stop")
    assert not desk.sees(phrases.BOTS_ARE_IN_RACE)


def test_a_file_that_another_program_changes_is_reloaded_but_not_over_unsaved_work(
    editor, desk, path
):
    def change(old, new):
        path.write_text(
            path.read_text("utf-8").replace(f'"laps": {old}', f'"laps": {new}'), "utf-8"
        )
        editor.rest()

    change(5, 6)
    assert (editor.track.laps, editor.document.unsaved) == (6, False)
    editor.fill("value:laps", "2")
    change(6, 7)
    desk.click("keep")
    editor.rest()
    assert editor.track.laps == 2
    change(7, 8)
    desk.click("reload")
    assert editor.track.laps == 8


def test_saving_to_a_folder_that_has_gone_says_so_and_offers_another_place(editor, desk, path):
    editor.fill("value:laps", "2")
    shutil.rmtree(path.parent)
    editor.ctrl("s")
    assert desk.sees(phrases.NOT_SAVED)
    desk.click("elsewhere")
    desk.key(pygame.K_RETURN)
    assert load_track("Breakfast Table, my version").laps == 2


def test_saving_over_comments_names_the_backup(editor, desk, path):
    path.write_text(path.read_text("utf-8") + "// mine", "utf-8")
    editor.rest()
    editor.ctrl("s")
    assert desk.sees("piste é.json.1.bak")


@pytest.mark.parametrize("driving", [False, True])
def test_closing_the_window_asks_about_unsaved_work(editor, desk, path, driving):
    editor.fill("value:laps", "2")
    if driving:
        desk.key(pygame.K_F5)
    desk.post(pygame.QUIT)
    desk.click("stay")
    assert desk.app.running
    desk.post(pygame.QUIT)
    desk.click("save")
    assert (desk.app.running, load_track(path).laps) == (False, 2)


def test_unsaved_work_is_offered_back_after_a_crash(editor, desk):
    editor.fill("value:laps", "2")
    editor.rest()
    # All that the death of its process would do.
    desk.scene._saves._recovery.release()
    desk.screens.title()
    desk.frame()
    desk.click("editor")
    desk.click("restore")
    assert (editor.track.laps, editor.document.unsaved) == (2, True)


@pytest.mark.parametrize("start", ["new:o", "new:eight", "new:generated", "open:pinball"])
def test_each_start_is_ready_to_race(desk, start):
    desk.click("editor")
    desk.click(start)
    Editor(desk).rest()
    assert desk.sees(phrases.READY_TO_RACE)
