import codecs
import json
import re

import pytest

from tests.track.samples import FULL, edited, plain, read, refusal

LONG_COMMENT = "// " + "padding " * 5000 + "\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(encoding, line_end):
    track = read(FULL.replace("\n", line_end).encode(encoding))
    assert track == read(FULL)
    assert track.name == "Café Crème"


@pytest.mark.parametrize("padding", ["", LONG_COMMENT], ids=["short", "long"])
@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ('"laps": 2,', '"laps": 2, // it\'s "short" ['),
        ('"laps": 2,', '"laps": 2, # short'),
        ('"laps": 2,', '/* "laps": 5,\n */ "laps": 2,'),
        ('"rise": 20}]', '"rise": 20,}, /* more to come */ ],'),
        ('"laps": 2', '"laps":\u00a0\u200b2'),
        ('"laps"', '" LAPS "'),
        ('"laps"', '"la\u200bps"'),
        ('"colour"', '"Color"'),
        ('"grey"', '"Gray "'),
        ('"disc"', '"disk"'),
        ('"game_box"', '"Game box"'),
        ('"game_box"', '"game-box"'),
        ('"game_box"', '"GameBox"'),
        ('"ice"', '"\uff49\uff43\uff45"'),
        ("true", "True"),
        ("-15", "−15"),
        ('"format": 1', '"format": 1, "description": NULL'),
    ],
)
def test_ways_of_typing_give_the_same_track(usual, typed, padding):
    assert read(padding + edited(usual, typed)) == read(FULL)


def test_a_short_file_may_have_bare_keys_and_single_quotes():
    assert read(re.sub(r'"(\w+)":', r"\1:", FULL).replace('"', "'")) == read(FULL)


def test_a_long_file_with_bare_keys_is_told_to_quote_them():
    message = refusal(LONG_COMMENT + edited('"laps"', "laps"))
    assert message == 'line 6, column 3: words need "double quotes" round them'


@pytest.mark.parametrize(("before", "after"), [("```json\n", "```\n"), ("\ufeff" * 2, "\x1a")])
def test_what_copying_leaves_round_a_file_is_ignored(before, after):
    assert read(before + FULL + after) == read(FULL)


@pytest.mark.parametrize(
    "words",
    ["  Gray  COLOR ", "http://a/*b*/ #1", "[1,5, 2], ]", "True − \u00a0", 'l\'"île" \\ 🏁'],
)
def test_names_and_descriptions_are_kept_as_typed(words):
    data = plain(name=words, author=words, description=words)
    track = read(json.dumps(data, ensure_ascii=False))
    assert track.name == track.author == track.description == words


def test_text_that_runs_over_lines_keeps_what_looks_like_a_comment():
    words = "Zoë\nsee http://example.org, ]\nit's #1"
    assert read(edited("Zoë", words)).author == words


def test_half_an_emoji_becomes_a_letter_that_can_be_saved():
    assert read(edited("Zoë", r"\ud83c \ud83c\udfc1")).author == "\ufffd 🏁"


def test_one_bad_byte_in_a_file_marked_as_unicode_spoils_one_letter():
    track = read(codecs.BOM_UTF8 + FULL.encode().replace("ë".encode(), b"\xeb"))
    assert (track.name, track.author) == ("Café Crème", "Zo\ufffd")


SLIPS = [
    ('"laps": 2,', '"laps": 2', 6, 3, "a comma, colon or closing bracket is missing"),
    ('"laps": 2,', '"laps": 2,,', 5, 13, "one comma too many"),
    ('"laps": 2', '"laps" = 2', 5, 10, "followed by a colon"),
    ('"laps": 2', '"laps": 02', 5, 12, "can't start with a 0"),
    ('"laps": 2', '"laps": ?', 5, 11, '"?," is not valid JSON here'),
    ('"laps"', "“laps”", 5, 3, "typographic quote"),
    ('"Zoë"', '"Zoë', 4, 13, "no closing quote"),
    ('"Zoë"', '"Z "o" ë"', 4, 17, "one inside text needs a backslash"),
    ('"Zoë"', r'"C:\Games"', 4, 16, "a backslash in text is written twice"),
    ('"Zoë"', "Zoë", 4, 13, 'words need "double quotes"'),
    ("240.5", "240,5", 8, 26, "decimals take a point"),
    ("240.5", "240mm", 8, 25, "numbers take no unit"),
    ("[0, 0]", "(0, 0)", 6, 25, "[square brackets]"),
    ("20}]\n}", "20}]\n}}", 18, 2, "this bracket closes nothing"),
    ("20}]\n}", "20}]", 18, 1, "the file ends too soon"),
]


@pytest.mark.parametrize(("usual", "typed", "line", "column", "cause"), SLIPS)
def test_a_slip_of_syntax_is_told_with_its_line_and_column(usual, typed, line, column, cause):
    message = refusal(edited(usual, typed))
    assert message.startswith(f"line {line}, column {column}: ")
    assert cause in message


@pytest.mark.parametrize(("usual", "typed", "line"), [slip[:3] for slip in SLIPS])
def test_a_forgiven_form_is_not_blamed_for_a_later_slip(usual, typed, line):
    assert refusal(edited(usual, typed).replace('"format"', "format")).startswith(f"line {line},")


def test_commas_missing_from_several_lines_are_listed_at_once_with_the_other_faults():
    text = FULL.replace('"Zoë",', '"Zoë"').replace('"laps": 2,', '"laps": 2')
    message = refusal(text.replace('"width": 240.5', '"widht": 240.5'))
    assert re.findall(r"line (\d+), column", message) == ["5", "6"]
    assert 'did you mean "width"' in message


def test_comments_and_windows_line_ends_do_not_shift_the_place_of_a_slip():
    text = "/* one\ntwo */" + edited('"laps": 2', '/* é */ "laps" 2')
    assert refusal(text.replace("\n", "\r\n")).startswith("line 6, column 18: ")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b" // nothing yet\n", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is not a text file"),
        (rb"{\rtf1\ansi \{\}}", "save the file as plain text"),
        (b'{"name": "cut sh', "no closing quote"),
        (b"[]", "must be keys and values in {curly brackets}, not a list"),
    ],
)
def test_a_file_that_is_no_track_is_called_what_it_is(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("usual", "typed", "place"),
    [
        ('"laps": 2', '"laps": 2, "laps": 2', "laps"),
        ('"laps": 2', '"laps": 2, Laps: 4', "laps"),
        ('"colour": "grey"', '"colour": "grey", "color": "white"', "gates[0].colour"),
    ],
)
def test_a_key_given_twice_is_refused_in_any_spelling(usual, typed, place):
    assert refusal(edited(usual, typed)) == f"{place}: given twice; keep one of them"


@pytest.mark.parametrize(
    ("typed", "meant"), [("[1600,5, 200]", "1600.5"), ("[1600, 200,25]", "200.25")]
)
def test_a_decimal_comma_in_a_route_point_is_not_taken_for_a_width(typed, meant):
    message = refusal(edited("[1600, 200]", typed))
    assert message.startswith("line 9, column 29: ")
    assert f"write {meant}, or put a space" in message


@pytest.mark.parametrize("typed", ["[1800,500,180]", "[1800, 500,180]", "[1800,500, 180]"])
def test_a_width_needs_no_space_where_it_cannot_be_a_decimal(typed):
    assert read(edited("[1800, 500, 180]", typed)) == read(FULL)


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 4000], ids=["decimal", "hex"])
def test_an_endless_number_is_refused_like_any_other(number):
    assert refusal(edited('"laps": 2', f'"laps": {number}')).startswith("laps: must be an ordinary")


@pytest.mark.parametrize("two", ["0x2", "0X02", "+0x2", "+2"])
def test_a_whole_number_may_be_written_as_json5_allows(two):
    assert read(edited('"laps": 2', f'"laps": {two}')) == read(FULL)


def test_a_file_may_have_two_megabytes_and_no_more():
    largest = FULL.encode().ljust(2_000_000)
    assert read(largest) == read(FULL)
    assert refusal(largest + b" ") == "the file is larger than the limit of 2 MB"


def test_brackets_may_nest_32_levels_and_no_deeper():
    def nested(levels):
        return edited('"Zoë"', "[" * (levels - 1) + "]" * (levels - 1))

    assert refusal(nested(32)) == "author: must be text in quotes, not a list"
    assert "limit of 32 levels" in refusal(nested(33))
    assert "limit of 32 levels" in refusal("[" * 100_000)


def test_brackets_in_text_do_not_count_as_nesting():
    assert read(plain(name="[" * 40)).name == "[" * 40
