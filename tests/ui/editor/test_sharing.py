"""Tracks that come and go: one's own, pictures, text, photos and drawings."""

import math
import shutil
from dataclasses import replace

import pygame
import pytest
import shapely

from kart import folders, load_track, theme
from kart.editor.document.document import Document
from kart.editor.edits import drafts
from kart.track.file.library import known_tracks
from kart.track.road.course import lap_of
from tests import phrases
from tests.recorded import KEPT
from tests.ui.editor.editor import Editor

CIRCLE = '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="5" cy="5" r="4"/></svg>'


def clicks(desk, *buttons):
    for button in buttons:
        desk.click(button)


def drop(desk, path):
    desk.post(pygame.DROPFILE, file=str(path))


def click_at(desk, pixel):
    desk.move(pixel)
    desk.press()
    desk.release()


@pytest.fixture
def mine(desk, path):
    """The start screen, with one track of the user's own."""
    folders.user_tracks().mkdir(parents=True)
    own = shutil.copy(path, folders.user_tracks() / "mine.json")
    desk.click("editor")
    desk.frame()
    return own


def own_names():
    return {
        name: load_track(p).name
        for name, p in known_tracks().items()
        if p.parent == folders.user_tracks()
    }


def test_ones_own_track_is_duplicated_renamed_and_deleted_with_nothing_lost(desk, mine):
    content = mine.read_bytes()
    assert "menu:picnic" not in desk.buttons
    clicks(desk, "menu:mine", "duplicate", "menu:Breakfast Table, copy", "rename")
    desk.type("MINE")
    desk.key(pygame.K_RETURN)
    assert desk.sees(phrases.THAT_NAME_IS_TAKEN)
    Editor(desk).fill("file_name", "Zoé")
    assert own_names() == {"mine": "Breakfast Table", "Zoé": "Zoé"}
    clicks(desk, "menu:mine", "delete", "yes")
    assert own_names() == {"Zoé": "Zoé"}
    assert mine.with_suffix(".json.1.bak").read_bytes() == content


def test_the_folder_is_shown(desk, launched):
    clicks(desk, "editor", "folder")
    assert launched == [str(folders.user_tracks())]


def test_a_track_is_copied_as_text_and_pasted_as_a_new_one(editor, desk):
    track = editor.track
    clicks(desk, "share", "copy", "open", "paste")
    assert (editor.track, editor.document.file, editor.document.unsaved) == (track, None, True)


def test_pasting_what_is_no_track_says_why(desk):
    pygame.scrap.put_text("1,2\n3,four")
    clicks(desk, "editor", "paste")
    assert desk.sees(f"“four” {phrases.IS_NOT_A_NUMBER}")


def test_a_picture_that_is_dropped_sets_up_its_track_and_replaces_no_namesake(editor, desk):
    editor.save_as("Kitchen")
    editor.fill("value:laps", "9")
    sent = editor.track
    clicks(desk, "share", "picture", "close", "title", "discard")
    [picture] = folders.user_exports().iterdir()
    drop(desk, picture)
    desk.click("start")
    assert desk.state.course.track == sent
    desk.screens.editor()
    drop(desk, picture)
    editor.ctrl("s")
    desk.key(pygame.K_RETURN)
    assert "replace" in desk.buttons
    assert load_track("Kitchen").laps == 5


def make_the_table_round(editor):
    outline = tuple(shapely.Point(800, 450).buffer(900).exterior.coords)
    editor.document.edit(replace(editor.track, table=replace(editor.track.table, outline=outline)))


def test_a_route_is_chosen_and_imported_at_an_exact_length_as_a_new_track(editor, desk, path):
    path.with_name("ring.svg").write_text(CIRCLE)
    content, first = path.read_bytes(), editor.document
    clicks(desk, "open", "import")
    editor.fill("path", f'"{path.parent}"')
    desk.click("file:ring.svg")
    editor.fill("lap", "4,2")
    desk.click("import")
    editor.rest()
    assert (lap_of(editor.track), len(editor.track.gates)) == (pytest.approx(4200, rel=0.005), 3)
    assert desk.sees(phrases.READY_TO_RACE)
    assert (editor.document.file, first.unsaved, path.read_bytes()) == (None, False, content)


def test_another_line_of_a_drawing_is_taken_by_a_click_or_from_the_button(desk, tmp_path):
    rings = '<circle cx="450" cy="450" r="400"/><circle cx="1800" cy="450" r="300"/>'
    (path := tmp_path / "two.svg").write_text(f"<svg>{rings}</svg>")

    def lap_after(choose):
        desk.screens.title()
        drop(desk, path)
        choose()
        desk.click("import")
        return lap_of(Editor(desk).track) / math.tau

    def click_the_right_edge():
        box = desk.app.screen.pixels(desk.app.screen.hotspots["lines"].box)
        click_at(desk, (box.right - theme.MARGIN, box.centery))

    assert lap_after(lambda: None) == pytest.approx(400, rel=0.01)
    assert lap_after(click_the_right_edge) == pytest.approx(300, rel=0.01)
    assert lap_after(lambda: desk.click("next_line")) == pytest.approx(300, rel=0.01)


def test_a_route_begins_a_new_track_and_leaves_a_round_table_alone(desk, tmp_path):
    desk.screens.editor(document := Document.new(drafts.empty_track("Round")))
    make_the_table_round(editor := Editor(desk))
    before = editor.track
    (path := tmp_path / "ring.svg").write_text(CIRCLE)
    drop(desk, path)
    desk.click("import")
    assert document.track == before
    desk.click("discard")
    assert (drafts.has_road(editor.track), editor.document.unsaved) == (True, True)


def test_the_dialog_warns_of_a_size_that_spoils_the_road(desk, tmp_path):
    (path := tmp_path / "slot.svg").write_text('<svg><rect width="20" height="2"/></svg>')
    drop(desk, path)
    assert not desk.sees(phrases.HAS_FAULTS)
    Editor(desk).fill("lap", "1.69")
    assert desk.sees(phrases.HAS_FAULTS)


def test_an_unknown_file_gets_the_list_of_what_can_be_read(desk, tmp_path):
    (path := tmp_path / "monza.geojson").write_text('{"type": "FeatureCollection"}')
    drop(desk, path)
    assert all(map(desk.sees, (".json", ".jsonl", ".svg", ".csv", ".png")))


def test_a_bad_drop_leaves_unsaved_work_unasked_and_a_good_one_asks(editor, desk, path):
    editor.fill("value:laps", "2")
    (bad := path.with_name("bad.svg")).write_text("<svg")
    drop(desk, bad)
    assert desk.sees(f"bad.svg: {phrases.THE_SVG_IS_BROKEN}")
    assert "discard" not in desk.buttons
    drop(desk, KEPT)
    desk.click("stay")
    assert editor.track.laps == 2


def test_a_double_click_deletes_nothing(desk, mine):
    clicks(desk, "menu:mine", "delete")
    desk.press()
    desk.release()
    assert mine.exists()


def test_a_track_that_cant_be_raced_is_not_shared_as_a_picture(desk):
    desk.screens.editor(Document.new(drafts.empty_track("Bare")))
    desk.frame()
    clicks(desk, "share", "picture")
    assert phrases.FIRST_DRAW_YOUR_ROAD in desk.app.screen.tip[2]
    assert not list(folders.user_exports().glob("*.png"))
