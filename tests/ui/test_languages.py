import re
import string
from functools import cache

import polib
import pytest

from kart import folders
from kart.language import LANGUAGES, decimal, speaking
from kart.telling.names import speed
from kart.track.file.library import SHIPPED
from kart.track.file.reading import load_track
from kart.ui.preferences import PREFERENCES, system_language
from tests import phrases
from tests.ui.contrast import hard_to_read
from tests.ui.tour import tour
from tools import translations

texts = cache(lambda: list(translations.texts()))


def holes(text):
    return {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES.keys() - {"en"})
def test_every_text_is_translated_with_the_same_holes(language):
    source = (folders.ASSETS / "locale" / f"{language}.po").read_text("utf-8")
    done = {entry.msgid: entry for entry in polib.pofile(source).translated_entries()}
    wanted = {text for text, *_ in texts()}
    assert len(wanted) > 700
    assert wanted ^ done.keys() == set(), "run tools/translations.py, and fill in what is empty"
    for text, entry in done.items():
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert holes(translation) == holes(text), text


def test_every_phrase_that_a_test_looks_for_is_one_that_the_game_can_say():
    """Or a test that it is not on the screen could never fail."""
    said = [re.sub(r"{[^}]*}", "{}", form) for forms in texts() for form in forms]
    said += [text[:1].upper() + text[1:] for text in said]
    wanted = {name: phrase for name, phrase in vars(phrases).items() if name.isupper()}
    assert [name for name, each in wanted.items() if not any(each in text for text in said)] == []


def test_a_language_has_the_decimal_sign_of_its_own_catalogue(monkeypatch, tmp_path):
    with speaking("fr"):
        assert [decimal(-1.5), speed(0.25), speed(10)] == ["-1,5", "0,25×", "10×"]
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "ja.po").write_text('msgid "Go on"\nmsgstr "OK"\n')
    monkeypatch.setattr(folders, "ASSETS", tmp_path)
    with speaking("ja"):
        assert decimal(-1.5) == "-1.5"


def test_the_shipped_tracks_have_the_titles_that_are_translated():
    assert {name: load_track(name).name for name in SHIPPED} == SHIPPED


@pytest.mark.parametrize(
    ("wanted", "spoken"), [("fr_CA.UTF-8", "fr"), ("xx:fr:en", "fr"), ("xx_XX", "en"), ("C", "en")]
)
def test_the_language_follows_the_system(monkeypatch, wanted, spoken):
    monkeypatch.setenv("LANGUAGE", wanted)
    assert system_language() == spoken


@pytest.mark.long
@pytest.mark.parametrize("language", LANGUAGES)
def test_text_fits_its_box_and_can_be_read_on_every_screen(desk, monkeypatch, language):
    PREFERENCES.change("language", language)
    desk.resize((1024, 640))
    # A field shows the start of a description, and a line the start of a folder's path.
    free_form = (load_track("ledge").description, str(folders.user_recordings()))
    cut, faint = {}, {}
    for stop in tour(desk):
        cut |= {text: stop for text in desk.app.screen.cut_short if not text.endswith(free_form)}
        if language == "en" and (found := hard_to_read(desk, monkeypatch)):
            faint[stop] = found
    assert (cut, faint) == ({}, {})
