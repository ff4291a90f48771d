"""The JSON pane: its type, colours, finding, completion, and the link to the table."""

import pygame
import pytest

from kart import theme
from kart.editor.document.completion import offers_at
from kart.editor.edits.parts import Part, Ref
from kart.ui.editor.panes.json_pane import inks_of


@pytest.fixture
def buffer(editor, desk):
    editor.type_at_the_end("")
    return desk.scene._json.box.buffer


def go_after(buffer, text):
    buffer.go(buffer.text.index(text) + len(text))


def test_all_letters_are_as_wide(desk):
    assert len({desk.app.screen.width_of(c * 20, theme.CODE) for c in "iW.é "}) == 1


def test_keys_text_numbers_words_and_comments_have_their_own_colours():
    line = '{"kind": "a: 1", "at": [-2.5], "fixed": true} // "no"'
    assert [(line[start:end], ink) for start, end, ink in inks_of(line)] == [
        ('"kind"', theme.CODE_KEY),
        ('"a: 1"', theme.CODE_TEXT),
        ('"at"', theme.CODE_KEY),
        ("-2.5", theme.CODE_NUMBER),
        ('"fixed"', theme.CODE_KEY),
        ("true", theme.CODE_WORD),
        ('// "no"', theme.TEXT_FAINT),
    ]


def test_finding_steps_round_and_replacing_all_is_one_step_to_undo(editor, desk, buffer):
    before = editor.track
    editor.ctrl("f")
    desk.type('"KIND"')
    count = len(before.props)
    for number in [*range(1, count + 1), 1]:
        desk.key(pygame.K_RETURN)
        assert desk.sees(f"{number} / {count}")
        assert buffer.selected == '"kind"'
    editor.fill("find:new", '"fixed": true, "kind"')
    desk.click("find:replace")
    assert [prop.fixed for prop in editor.track.props[:2]] == [True, False]
    editor.ctrl("z")
    desk.click("find:all")
    assert all(prop.fixed for prop in editor.track.props)
    editor.ctrl("z")
    assert editor.track == before


def test_what_is_sought_and_what_replaces_it_are_plain_text(editor, desk, buffer):
    editor.ctrl("h")
    desk.type("[1020, 378]")
    editor.fill("find:new", "[1020, 378] /* \\1 $& */")
    desk.click("find:all")
    assert "[1020, 378] /* \\1 $& */" in editor.document.now.text


def test_format_lays_the_text_out_and_can_be_undone(editor, desk, buffer):
    crammed = editor.document.now.text.replace("\n", "")
    editor.document.type(crammed)
    desk.click("json:format")
    assert '\n    {"kind": "plate"' in buffer.text
    editor.ctrl("z")
    assert buffer.text == crammed


def test_enter_between_brackets_opens_an_indented_line(desk, buffer):
    desk.type("  []")
    desk.key(pygame.K_LEFT)
    desk.key(pygame.K_RETURN)
    assert (buffer.text[: buffer.cursor][-8:], buffer.text[buffer.cursor :]) == (
        "  [\n    ",
        "\n  ]",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"route": {"width": 9, |}}', ["points", "edges", "closed", "branches", "chalk"]),
        ('{"props": [{"kind": "mug"}, {"kind": "ba|', ["baguette", "ball", "basket"]),
        ('{"walls": [{"smooth": |', ["true", "false"]),
        ('{"route": {"branches": [{"p|": []}]}}', ["points"]),
        ('{"name": "the w|"}', []),
        ('{"nonsense": {"|', []),
    ],
)
def test_the_schema_says_what_may_come_next(text, words):
    offers = offers_at(text.replace("|", ""), text.index("|"))
    assert sorted(offer.word for offer in offers) == sorted(words)


def test_a_key_and_its_word_are_completed_as_they_are_typed(editor, desk, buffer):
    go_after(buffer, '"route": {')
    desk.key(pygame.K_RETURN)
    for letter in '"ed':
        desk.type(letter)
    for key in (pygame.K_TAB, pygame.K_DOWN, pygame.K_RETURN):
        desk.key(key)
    desk.type(",")
    assert editor.track.route.edges == "things"


def test_the_cursor_selects_the_thing_whose_line_it_is_on(editor, desk, buffer):
    go_after(buffer, '"plate"')
    for key, number in (
        (pygame.K_DOWN, 1),
        (pygame.K_END, 1),
        (pygame.K_HOME, 1),
        (pygame.K_DOWN, 2),
    ):
        desk.key(key)
        assert editor.document.selection == {Ref(Part.PROP, number)}
    assert not editor.document.unsaved
