"""Drawing text in any script."""

import os
import subprocess
import sys
from functools import cache

import numpy as np
import pygame
import pytest

from kart.ui.draw import fonts

SIZE = 40
NO_LETTER = "\u0378"
FAMILIES = {
    "中": ("wenquanyimicrohei", "notosanscjksc", "microsoftyahei", "hiraginosansgb"),
    "ש": ("dejavusans", "notosanshebrew", "segoeui", "arialhebrew"),
    "ب": ("dejavusans", "notosansarabic", "segoeui", "geezapro"),
    "😀": ("notocoloremoji", "segoeuiemoji", "applecoloremoji"),
}
"""Asked of pygame, so that a fault in our own search can't turn a failure into a skip."""


@cache
def installed():
    return set(pygame.font.get_fonts())


def needs(letter):
    if not installed().intersection(FAMILIES[letter]) and not os.environ.get("CI"):
        pytest.skip(f"no font is installed for {letter!a}")


def picture(text, room=2000):
    return fonts.picture(text, "Medium", SIZE, "#ffffff", room)


def ink(text, room=2000):
    """Columns of alpha, cropped to what is drawn."""
    image = picture(text, room)
    return pygame.surfarray.array_alpha(image.subsurface(image.get_bounding_rect(64))) >= 64


def is_at(side, part, whole):
    """Whether the whole starts or ends with that shape, give or take its smoothing."""
    columns = whole[: len(part)] if side == "left" else whole[-len(part) :]
    columns = columns[:, columns.any(axis=0).argmax() :][:, : part.shape[1]]
    return columns.shape == part.shape and (columns & part).sum() > 0.6 * (columns | part).sum()


@pytest.mark.parametrize(("letter", "other"), ["中文", "שם", "بع", "😀🚗"], ids=ascii)
def test_letters_that_inter_lacks_are_not_boxes(letter, other):
    needs(letter)
    shapes = {ink(text).tobytes() for text in (letter, other, NO_LETTER)}
    assert len(shapes) == 3


def test_an_emoji_has_its_colours_and_the_size_of_the_text():
    needs("😀")
    image = picture("😀")
    red, _green, blue, _alpha = pygame.transform.average_color(image, consider_alpha=True)
    assert red > blue + 50
    assert 0.8 * SIZE < image.get_bounding_rect().height < 1.4 * SIZE


def test_joined_emoji_make_one_picture():
    needs("😀")
    assert picture("👩\u200d🚀").width < 1.3 * picture("👩").width


def test_arabic_letters_join():
    needs("ب")
    assert ink("ببببب").any(axis=1).all()
    assert not ink("ب\u200cب").any(axis=1).all()


def test_hebrew_reads_from_the_right_and_ends_on_the_left():
    needs("ש")
    assert is_at("right", ink("ש"), ink("שלום!"))
    assert is_at("left", ink("!"), ink("שלום!"))


@pytest.mark.parametrize("text", ["שם hits דן", "שם, דן, Red", "שם: 3 points"], ids=ascii)
def test_our_sentences_keep_their_order_around_hebrew_names(text):
    needs("ש")
    assert is_at("left", ink("ם"), ink(text))


def test_a_place_in_the_standings_stays_on_the_left_of_a_hebrew_name():
    needs("ש")
    assert is_at("left", ink("4"), ink("4. שלום"))
    assert is_at("right", ink("ש"), ink("4. שלום"))


def test_hebrew_that_is_cut_short_keeps_its_start():
    needs("ש")
    text = "שלום עולם " * 9
    assert picture(text, 300).width <= 300
    assert is_at("right", ink("ש"), ink(text, 300))
    assert is_at("left", ink("."), ink(text, 300)) or is_at("left", ink("…"), ink(text, 300))


def test_an_override_in_a_name_does_not_turn_the_sentence_round():
    assert np.array_equal(ink("\u202eAda wins"), ink("Ada wins"))


@pytest.mark.parametrize("invisible", "\u200b\u200d\u200e\u00ad\ufe0f", ids=ascii)
def test_an_invisible_character_takes_no_room(invisible):
    assert picture(f"m{invisible}m").width == picture("mm").width
    assert picture(invisible).get_bounding_rect().width == 0


def test_no_line_is_broken_at_a_no_break_space():
    room = fonts.width_of("vers 70", "Medium", SIZE)
    assert fonts.wrapped("vers 70\u00a0%", "Medium", SIZE, room) == ("vers", "70\u00a0%")


def test_chinese_fills_its_lines_and_starts_none_with_a_comma():
    text = "A " + "中文字\uff0c" * 6
    room = fonts.width_of("中文字中文字中", "Medium", SIZE)
    lines = fonts.wrapped(text, "Medium", SIZE, room)
    assert "".join(lines) == text
    assert lines[0].startswith("A 中")
    assert not [line for line in lines if line.startswith("\uff0c")]


def test_no_line_is_broken_within_a_letter():
    assert fonts.wrapped("🇫🇷" * 3, "Medium", SIZE, 1) == ("🇫🇷",) * 3


def run(program, *arguments):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.check_output(command, encoding="utf-8", timeout=120).split()


def test_with_only_damaged_fonts_each_letter_is_a_box(tmp_path):
    (tmp_path / "empty.ttf").touch()
    (tmp_path / "cut.ttc").write_bytes(b"ttcf\0\1\0\0\0\0\0\2" + bytes(40))
    program = """
import pathlib, sys
from kart.ui.draw import fonts
from kart.ui.draw.text import font_files
folder = pathlib.Path(sys.argv[1])
font_files.installed = lambda: {*folder.glob("*.tt?"), folder / "gone.ttf"}
for text in "\\u4e2d\\u05e9\\U0001f600\\u0378":
    print(fonts.picture(text, "Bold", 20, "#ffffff", 99).get_bounding_rect().width)
"""
    widths = [int(word) for word in run(program, tmp_path)]
    assert len(widths) == 4
    assert 0 < max(widths) - 2 <= min(widths)


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_games_own_text_loads_no_library_for_other_scripts(language):
    program = """
import sys
from kart.ui.preferences import PREFERENCES
from tests.ui.desk import Desk
from tests.ui.keyboard import edit_the_name
import polib
from kart import folders
from kart.ui.draw import fonts

desk = Desk()
PREFERENCES.change("language", sys.argv[1])
edit_the_name(desk, "Zo\\xe9")
for entry in polib.pofile((folders.ASSETS / "locale" / "fr.po").read_text("utf-8")):
    fonts.width_of(entry.msgid if sys.argv[1] == "en" else entry.msgstr, "Bold", 15)
print("loaded:", *{"uharfbuzz", "regex", "bidi", "pygame_gui"} & sys.modules.keys())
"""
    assert run(program, language)[-1] == "loaded:"


def test_a_descender_does_not_move_the_line():
    def top_of_the_h(text, size):
        image = fonts.picture(text, "Bold", size, "white", 1000)
        letter = image.subsurface(0, 0, size // 2, image.height)
        return letter.get_bounding_rect().top - image.height // 2

    assert [s for s in range(8, 40) if top_of_the_h("H e", s) != top_of_the_h("H g", s)] == []
