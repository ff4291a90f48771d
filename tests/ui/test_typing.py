"""Editing text, in a field and in the JSON pane."""

from functools import partial

import pygame
import pytest

from kart import theme
from kart.ui.app import Scene
from kart.ui.widgets.form import Form
from tests.ui.keyboard import CTRL, SHIFT, confirmed_name, edit_the_json, edit_the_name, hold

FAMILY = "👨\u200d👩\u200d👧"
ODD_TEXTS = [
    "\u200e",
    "\u200b",
    "\u00ad",
    "\ufe0f",
    "\u0301",
    "\u202eab",
    "a\u00a0b",
    FAMILY,
    "שלום",
]


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    return held


def json_of(desk):
    return desk.scene.document.now.text


def in_the_field(desk, box, start):
    """The pixel just after that start of the text."""
    return box.x + theme.GAP + desk.app.screen.width_of(start, theme.BODY), box.centre[1]


@pytest.mark.parametrize("text", ODD_TEXTS, ids=ascii)
def test_any_text_can_be_typed_and_pasted_and_edited_again(desk, clipboard, text):
    edit_the_name(desk, text)
    clipboard.append(text)
    desk.key(pygame.K_v, mod=CTRL)
    assert confirmed_name(desk) == 2 * text
    desk.click("name:blue")
    desk.key(pygame.K_END)
    desk.type("!")
    assert confirmed_name(desk) == 2 * text + "!"


def test_the_json_pane_takes_any_text(desk, clipboard):
    text = "\n".join([*ODD_TEXTS, "\0\t", "مرحبا " * 200, "中" * 500])
    edit_the_json(desk, text)
    for key in [pygame.K_UP, pygame.K_END, pygame.K_HOME] * 11:
        desk.key(key, mod=SHIFT)
    desk.key(pygame.K_c, mod=CTRL)
    assert json_of(desk) == clipboard[-1] == text


def test_pasted_lines_become_one_and_stop_at_the_limit_between_letters(desk, clipboard):
    edit_the_name(desk)
    clipboard.append("Ada\r\nLovelace\tof Ockham" + FAMILY)
    desk.key(pygame.K_v, mod=CTRL)
    desk.type("123")
    assert confirmed_name(desk) == "Ada Lovelace of Ockham12"


@pytest.mark.parametrize("letter", [FAMILY, "e\u0301", "🇫🇷", "👍🏽"], ids=ascii)
def test_a_letter_of_several_characters_is_passed_and_erased_whole(desk, letter):
    edit_the_name(desk, f"a{letter}b{letter}")
    for key in (pygame.K_BACKSPACE, pygame.K_LEFT, pygame.K_LEFT):
        desk.key(key)
    desk.type("-")
    assert confirmed_name(desk) == f"a-{letter}b"


def test_words_are_selected_cut_and_pasted_with_the_keys(desk, clipboard):
    edit_the_name(desk, "one two three")
    desk.key(pygame.K_LEFT, mod=CTRL | SHIFT)
    desk.key(pygame.K_x, mod=CTRL)
    desk.key(pygame.K_HOME)
    desk.key(pygame.K_v, mod=CTRL)
    desk.type(" ")
    desk.key(pygame.K_DELETE, mod=CTRL)
    desk.type("1")
    assert confirmed_name(desk) == "three 1 two"


def test_the_mouse_selects_by_dragging_and_by_a_double_click(desk, monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    desk.click("race")
    desk.click("seat:blue")
    box = desk.buttons["name:blue"].box
    edit_the_name(desk, "one two six")
    desk.key(pygame.K_HOME)  # In a narrow field, the start has scrolled out of sight.
    desk.move(in_the_field(desk, box, "on"))
    desk.press()
    desk.move(in_the_field(desk, box, "one t"))
    desk.release()
    desk.type("-")
    desk.move(in_the_field(desk, box, "on-wo s"))
    for _ in range(2):
        desk.press()
        desk.release()
    desk.type("ten")
    assert confirmed_name(desk) == "on-wo ten"


@pytest.mark.parametrize("letter", ["W", "ש", "中"], ids=ascii)
def test_a_long_text_scrolls_to_keep_the_caret_in_its_field(desk, letter):
    desk.click("race")
    desk.click("seat:blue")
    box = desk.buttons["name:blue"].box
    edit_the_name(desk, "<" + letter * 22 + ">")
    assert (desk.sees(letter + ">"), desk.sees("<" + letter)) == (True, False)
    for key in [pygame.K_LEFT] * 24 + [pygame.K_END, pygame.K_HOME]:
        desk.key(key)
        assert box.holds(desk.app.screen.caret.centre)
    assert desk.sees("<" + letter)


def test_hebrew_starts_at_the_right_and_the_arrows_go_the_way_that_they_point(desk):
    edit_the_name(desk, "אבג")
    end = desk.app.screen.caret.x
    desk.key(pygame.K_RIGHT)
    assert desk.app.screen.caret.x > end
    desk.type("ד")
    assert confirmed_name(desk) == "אבדג"


def test_an_input_method_shows_its_work_and_has_the_keys_until_it_is_done(desk):
    edit_the_name(desk, "A")
    desk.post(pygame.TEXTEDITING, text="wang", start=4, length=0)
    assert desk.sees("Awang")
    desk.key(pygame.K_BACKSPACE)
    desk.key(pygame.K_RETURN)
    desk.type("王")
    assert confirmed_name(desk) == "A王"


def test_an_input_method_changes_the_json_only_when_it_is_done(desk):
    edit_the_json(desk, "A")
    desk.post(pygame.TEXTEDITING, text="wang", start=4, length=0)
    assert (desk.sees("Awang"), json_of(desk)) == (True, "A")
    desk.type("王")
    assert json_of(desk) == "A王"


def test_alt_gr_which_windows_sends_as_ctrl_and_alt_types_its_letter(desk):
    edit_the_name(desk, "M")
    desk.key(pygame.K_a, mod=CTRL | pygame.KMOD_RALT, text="ą")
    desk.type("ą")
    assert confirmed_name(desk) == "Mą"


def test_held_keys_go_on_erasing_text(desk):
    edit_the_name(desk, "one two three")
    hold(desk, pygame.K_BACKSPACE, 2, CTRL)
    hold(desk, pygame.K_BACKSPACE, 2)
    assert confirmed_name(desk) == "one t"


def test_tab_indents_the_selected_lines_and_shift_tab_outdents_them(desk):
    edit_the_json(desk, "a\nbb\n\n cc\nd")
    desk.key(pygame.K_HOME)
    for _ in range(3):
        desk.key(pygame.K_UP, mod=SHIFT)
    desk.key(pygame.K_TAB)
    desk.key(pygame.K_TAB)
    assert json_of(desk) == "a\n    bb\n\n     cc\nd"
    for _ in range(4):
        desk.key(pygame.K_TAB, mod=SHIFT)
    assert json_of(desk) == "a\nbb\n\ncc\nd"
    desk.type("-")
    assert json_of(desk) == "a\n-d"


def test_tab_goes_from_field_to_field_and_stops_after_the_last(desk):
    form, texts = Form(), dict.fromkeys("abc", "")

    class Fields(Scene):
        def handle(self, event):
            return form.handle(event)

        def draw(self, screen):
            for name, row in zip(texts, screen.box.rows(3, 0, 40), strict=True):
                form.field(screen, name, row, texts[name], partial(texts.__setitem__, name))

    desk.app.show(Fields())
    desk.frame(1)
    desk.click("b")
    for text in "123":
        desk.type(text)
        desk.key(pygame.K_TAB)
    assert texts == {"a": "", "b": "1", "c": "2"}


def test_escape_lets_tab_out_of_the_json_pane(desk):
    edit_the_json(desk, "a")
    desk.key(pygame.K_TAB)
    desk.key(pygame.K_ESCAPE)
    desk.key(pygame.K_TAB)
    assert json_of(desk) == "a  "
    assert desk.app.screen.focus.name


@pytest.mark.parametrize("leave", ["enter", "the screen"])
def test_leaving_a_field_restores_the_pointer(desk, monkeypatch, leave):
    shapes = []
    monkeypatch.setattr(pygame.mouse, "set_cursor", lambda shape: shapes.append(shape))
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: desk.pointer)
    edit_the_name(desk, "Ada")
    desk.frame(0.1)
    assert pygame.Cursor(shapes[-1]) == pygame.Cursor(pygame.SYSTEM_CURSOR_IBEAM)
    desk.key(pygame.K_RETURN) if leave == "enter" else desk.screens.title()
    desk.frame(0.1)
    assert pygame.Cursor(shapes[-1]) == pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)


def test_leaving_a_field_leaves_the_key_repeat_as_it_was(desk):
    before = pygame.key.get_repeat()
    edit_the_name(desk, "Ada")
    desk.key(pygame.K_RETURN)
    assert pygame.key.get_repeat() == before
