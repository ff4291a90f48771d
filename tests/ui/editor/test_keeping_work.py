"""Nothing that was made or typed is lost unannounced."""

import errno
import json
import os

import pygame
import pytest

from kart import folders, load_track
from kart.editor.document.document import Document
from kart.track.file.library import SHIPPED, known_tracks
from tests import phrases
from tests.editor.small import SMALL


def backups(path):
    return {each.name: each.read_text("utf-8") for each in path.parent.glob("*.bak")}


def named_backups(desk, path):
    """The texts of those that the screen names."""
    return [text for name, text in backups(path).items() if desk.sees(name)]


def own_tracks():
    return [name for name in known_tracks() if name not in SHIPPED]


def change(path, old, new):
    text = path.read_text("utf-8").replace(old, new)
    path.write_text(text, "utf-8")
    return text


@pytest.fixture
def conflict(editor, path):
    """The user's text, and another program's."""
    editor.fill("value:laps", "2")
    theirs = change(path, '"laps": 5', '"laps": 6')
    editor.rest()
    return editor.document.now.text, theirs


def test_a_stand_in_is_never_undone_into_or_saved(editor, desk, path):
    path.write_text(SMALL[:-1], "utf-8")
    editor.open(path)
    editor.type_at_the_end("x")
    editor.crash_and_recover()
    editor.ctrl("z")
    editor.ctrl("s")
    assert path.read_text("utf-8") == SMALL[:-1] + "x"
    assert desk.sees(phrases.NOT_TRACK)


def test_a_recovered_track_without_a_name_still_goes_by_its_files(editor, path):
    path.write_text(SMALL.replace('"name": "Small", ', ""), "utf-8")
    editor.open(path)
    editor.type_at_the_end(" ")
    editor.crash_and_recover()
    assert editor.track.name == "piste é"


def test_work_is_copied_aside_while_the_typing_goes_on(editor, desk):
    editor.type_at_the_end("")
    for letter in "// without a pause":
        desk.type(letter)
        desk.frame(0.1)
    [copy] = folders.unsaved_tracks().glob("*.json")
    assert "// without a" in copy.read_text("utf-8")


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_ESCAPE])
def test_enter_keeps_my_version_and_the_other_is_backed_up(editor, desk, path, conflict, key):
    mine, theirs = conflict
    desk.key(key)
    assert editor.document.now.text == mine
    assert named_backups(desk, path) == [theirs]
    editor.ctrl("s")
    assert (load_track(path).laps, list(backups(path).values())) == (2, [theirs])


def test_loading_the_file_backs_up_my_version(editor, desk, path, conflict):
    mine, theirs = conflict
    desk.click("reload")
    assert editor.document.now.text == theirs
    assert named_backups(desk, path) == [mine]


def test_the_file_is_not_loaded_if_my_version_cant_be_backed_up(
    editor, desk, conflict, monkeypatch
):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    desk.click("reload")
    assert editor.document.now.text == conflict[0]
    assert desk.sees("No space left")


def test_saving_under_its_own_name_asks_about_a_change_from_outside(editor, desk):
    editor.save_as("Mine")
    desk.click("save_as")
    theirs = change(editor.document.file.path, '"laps": 5', '"laps": 6')
    desk.key(pygame.K_RETURN)
    desk.click("keep")
    assert named_backups(desk, editor.document.file.path) == [theirs]


def test_a_change_from_outside_leaves_what_could_be_redone_in_reach(editor, path):
    editor.fill("value:laps", "2")
    editor.ctrl("z")
    change(path, '"laps": 5', '"laps": 6')
    editor.rest()
    laps = []
    for _ in range(3):
        laps.append(editor.track.laps)
        editor.ctrl("z")
    assert laps == [6, 5, 2]


@pytest.mark.parametrize("crash", [False, True])
def test_a_comment_that_an_edit_on_the_table_dropped_is_backed_up(editor, desk, path, crash):
    editor.type_at_the_end("// my note")
    editor.drag((1020, 378), (1000, 400))
    editor.type_at_the_end(" ")
    if crash:
        editor.crash_and_recover()
    editor.ctrl("s")
    assert any("// my note" in text for text in named_backups(desk, path))


def test_a_dropped_comment_counts_as_unsaved_and_its_backup_is_named_before_quitting(
    editor, desk, path
):
    editor.type_at_the_end("// my note")
    editor.drag((1020, 378))
    desk.key(pygame.K_LEFT)
    desk.key(pygame.K_RIGHT)
    assert editor.document.now.text == path.read_text("utf-8")
    desk.post(pygame.QUIT)
    assert desk.app.running
    desk.click("save")
    [text] = named_backups(desk, path)
    assert ("// my note" in text, desk.app.running) == (True, True)
    desk.key(pygame.K_RETURN)
    assert not desk.app.running


@pytest.mark.parametrize("noticed", [False, True])
@pytest.mark.parametrize("content", [None, b""])
def test_a_file_that_is_deleted_or_emptied_counts_as_unsaved(editor, desk, path, content, noticed):
    path.unlink() if content is None else path.write_bytes(content)
    if noticed:
        editor.rest()
    desk.post(pygame.QUIT)
    assert desk.app.running
    assert desk.sees(phrases.MAY_ONLY_COPY)
    desk.click("save")
    assert (desk.app.running, load_track(path)) == (False, load_track("oval"))


def test_a_description_that_is_still_being_typed_survives_a_crash_and_esc_drops_it(editor, desk):
    before = editor.track.description
    for ending, left in (("escape", before), ("crash", "Half a tho")):
        desk.click("value:description")
        desk.type("Half a tho")
        editor.rest()
        desk.key(pygame.K_ESCAPE) if ending == "escape" else editor.crash_and_recover()
        assert editor.track.description == left


def test_a_file_that_comes_back_counts_as_saved_again(editor, path):
    away = path.rename(path.with_name("away"))
    editor.rest()
    assert editor.document.unsaved
    away.rename(path)
    editor.rest()
    assert not editor.document.unsaved


@pytest.mark.parametrize("content", [b"a picture\0", b" " * 2_100_000], ids=["binary", "huge"])
def test_a_file_that_is_overwritten_by_no_text_counts_as_unsaved(editor, path, content):
    path.write_bytes(content)
    editor.rest()
    assert editor.document.unsaved
    editor.ctrl("s")
    assert [each.read_bytes() == content for each in path.parent.glob("*.bak")] == [True]


def test_saving_with_a_fault_says_what_follows_and_enter_saves_the_last_good(editor, desk, path):
    editor.fill("value:laps", "2")
    editor.type_at_the_end("oops")
    editor.ctrl("s")
    assert desk.sees(phrases.CANT_BE_RACED)
    desk.key(pygame.K_RETURN)
    assert load_track(path).laps == 2
    assert [text[-4:] for text in named_backups(desk, path)] == ["oops"]


def test_text_that_is_saved_with_a_fault_opens_with_an_offer_of_the_last_good(editor, desk, path):
    editor.fill("value:laps", "2")
    editor.type_at_the_end("oops")
    editor.ctrl("s")
    desk.click("as_typed")
    assert desk.sees(phrases.LEFT_OUT_SET_UP)
    editor.open(path)
    desk.click("last_good")
    assert (editor.track.laps, editor.document.now.faults) == (2, ())
    editor.ctrl("s")
    assert load_track(path).laps == 2
    assert [text[-4:] for text in named_backups(desk, path)] == ["oops"]


def test_the_newest_backup_that_can_be_read_is_offered_and_enter_declines(editor, desk, path):
    for number, text in ((2, SMALL), (10, SMALL.replace("Small", "Later")), (11, "{")):
        path.with_name(f"{path.name}.{number}.bak").write_text(text, "utf-8")
    path.write_text(SMALL[:-1], "utf-8")
    editor.open(path)
    assert desk.sees("piste é.json.10.bak")
    desk.key(pygame.K_RETURN)
    assert (editor.document.now.text, editor.document.unsaved) == (SMALL[:-1], False)


def test_saving_a_draft_with_an_error_says_that_it_cant_be_raced(editor, desk):
    editor.take("wall")
    editor.drag((620, 20), (620, 310))
    editor.ctrl("s")
    assert desk.sees(phrases.LEFT_OUT_SET_UP)


@pytest.mark.parametrize(
    ("name", "stem"), [("nul", "nul_"), ("Con.json", "Con_"), ("track.SCHEMA.", "track")]
)
def test_a_name_that_is_reserved_gets_an_ordinary_file(editor, name, stem):
    editor.save_as(name)
    assert own_tracks() == [stem]
    assert load_track(stem).name == name


def test_saving_under_its_own_name_in_another_case_renames_the_file(editor):
    editor.save_as("loop")
    editor.save_as("Loop")
    assert own_tracks() == ["Loop"]
    assert (load_track("Loop").name, editor.document.unsaved) == ("Loop", False)


def test_another_tracks_name_is_taken_in_any_case_and_replacing_it_backs_it_up(editor, desk):
    folders.user_tracks().mkdir(parents=True)
    other = folders.user_tracks() / "loop.json"
    other.write_text(SMALL, "utf-8")
    editor.save_as("LOOP")
    assert desk.sees(phrases.THAT_NAME_IS_TAKEN)
    desk.click("replace")
    assert own_tracks() == ["LOOP"]
    assert named_backups(desk, other) == [SMALL]


def rewrite_props(path, rewrite):
    data = json.loads(path.read_bytes())
    data["props"] = rewrite(data["props"])
    path.write_text(json.dumps(data), "utf-8")
    return Document.open(path).track.props


@pytest.fixture
def in_a_field(editor, desk):
    """The book's x is being typed."""
    editor.drag((410, 368))
    desk.click("value:props.at.0")
    desk.type("444")


@pytest.mark.usefixtures("in_a_field")
@pytest.mark.parametrize(
    "rewrite",
    [
        lambda props: props[1:],
        lambda props: [props[3], *props[:3], *props[4:]],
        lambda props: [*props[:2], props[3] | {"at": [410, 380]}, *props[4:]],
    ],
    ids=["earlier one removed", "reordered", "shifted and moved"],
)
def test_an_open_field_follows_its_thing(editor, desk, path, rewrite):
    props = rewrite_props(path, rewrite)
    editor.rest()
    desk.key(pygame.K_TAB)
    desk.type("333")
    desk.key(pygame.K_RETURN)
    wanted = [(444, 333) if prop.kind.key == "book" else prop.at for prop in props]
    assert [prop.at for prop in editor.track.props] == wanted


@pytest.mark.usefixtures("in_a_field")
@pytest.mark.parametrize(
    "rewrite", [lambda props: props[:3] + props[4:], lambda props: []], ids=["it", "all"]
)
def test_an_open_field_is_dropped_with_a_message_when_its_thing_goes(editor, desk, path, rewrite):
    props = rewrite_props(path, rewrite)
    editor.rest()
    desk.key(pygame.K_RETURN)
    assert editor.track.props == props
    assert desk.sees(phrases.VALUE_NOT_SET)


def test_an_open_field_is_not_taken_by_what_a_tool_shows_under_the_pointer(editor, desk):
    editor.take("ramp")
    editor.drag((600, 160))
    desk.click("value:ramps.rise")
    desk.type("30")
    desk.move(desk.scene.state.view.camera.to_screen((700, 600)))
    desk.key(pygame.K_RETURN)
    assert [ramp.rise for ramp in editor.track.ramps] == [30]


def test_an_open_field_counts_among_my_changes_and_leaves_enter_to_the_question(editor, desk, path):
    editor.fill("value:laps", "2")
    desk.click("value:author")
    desk.type("Zoé")
    change(path, '"laps": 5', '"laps": 6')
    editor.rest()
    desk.key(pygame.K_RETURN)
    assert (editor.track.author, editor.track.laps) == ("Zoé", 2)
    assert not desk.sees(phrases.THE_FILE_HAS_CHANGED)


def test_the_selection_follows_its_thing_through_typing(editor, desk):
    editor.drag((410, 368))
    lines = editor.document.now.text.splitlines(keepends=True)
    editor.document.type("".join(line for line in lines if '"plate"' not in line))
    desk.frame()
    kinds = [prop.kind.key for prop in editor.track.props]
    editor.rest()
    desk.key(pygame.K_DELETE)
    assert [prop.kind.key for prop in editor.track.props] == [k for k in kinds if k != "book"]
