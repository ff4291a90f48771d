"""From the bytes of a track file to plain data, forgiving the ways people save and type JSON."""

import contextlib
import itertools
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import json5

from kart.language import _
from kart.track.model.faults import Fault, TrackError, place_of, syntax_cause

MAX_BYTES = 2_000_000
MAX_NESTING = 32
_MOST_COMMA_POINTS = 20
_MAX_JSON5_LENGTH = 30_000
"""Characters. json5 is hundreds of times slower than json, so only short files get that try."""

STRING = r'"(?:[^"\\]++|\\(?s:.))*+"?' + r"|'(?:[^'\\\n]|\\.)*+'?"
_INVISIBLE = r"[\x1a\u200b-\u200f\u2060\ufeff]"
_COMMENT = r"(?://|#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|```\w*"
_STRINGS = re.compile(STRING)
_ESCAPES = re.compile(r"""\\(u[0-9a-fA-F]{4}|["'\\/bfnrt\n])?""")
_IGNORED = re.compile(rf"({STRING})|{_COMMENT}|{_INVISIBLE}|[^\S \t\n]")
_TRAILING_COMMAS = re.compile(rf"({STRING})|,(?=\s*+[\]}}])")
_MISSING_COMMAS = re.compile(rf"({STRING})|(?<=[\w\"\]}}]) *+\n\s*+(?=[\"\[{{])")
_MISTYPED = re.compile(rf"({STRING})|\b(?ai:true|false|null)\b|−")
_ALL_BUT_BRACKETS = re.compile(rf"{STRING}|[^\[\]{{}}\"']+")
_SPLIT_NUMBER = r"-?\d+,\d\d?"
_COMMA_POINTS = re.compile(
    rf"{STRING}|\[\s*(?:({_SPLIT_NUMBER}),\s+-?[\d.]+|-?[\d.]+,\s+({_SPLIT_NUMBER}))\s*\]"
)
"""Three numbers that are spaced like two: [600,5, 610]."""
_SPELLINGS = {"color": "colour", "gray": "grey", "disk": "disc", "gamebox": "game_box"}


class _Pairs(list[tuple[str, object]]):
    """A JSON object as it was written, repeated keys included."""


class Parsed(NamedTuple):
    data: object
    """With its keys in their one spelling."""
    faults: list[Fault]
    """Repeated keys and missing commas."""
    comma_points: list[Fault]
    """Points that have either a decimal comma or a width."""


def fixed_word(word: str) -> str:
    """A key or a fixed word in its one spelling: " Game box" is game_box, "color" is colour."""
    visible = re.sub(_INVISIBLE, "", unicodedata.normalize("NFKC", word))
    plain = "_".join(visible.casefold().replace("-", " ").split())
    return _SPELLINGS.get(plain, plain)


def parse(content: bytes, source: str) -> Parsed:
    if len(content) > MAX_BYTES:
        raise TrackError(source, [Fault("", _("the file is larger than the limit of 2 MB"))])
    faults: list[Fault] = []
    try:
        text = plain(decode(content))
        data = _load_mending_commas(text, faults)
    except json.JSONDecodeError as error:
        raise TrackError(source, [_syntax_fault(error)]) from None
    except ValueError as error:
        raise TrackError(source, [Fault("", str(error))]) from None
    return Parsed(_tidy(data, (), faults), faults, list(_comma_points(text)))


def decode(content: bytes) -> str:
    """Raises ValueError."""
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # With nothing to mark it as Unicode, it is what Windows editors call ANSI.
        text = content.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    if "\0" in text:
        raise ValueError(_("this is not a text file; a track is written in JSON"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """The text nearer to strict JSON, with every line and column still where it was."""
    text = _blank(_TRAILING_COMMAS, _blank(_IGNORED, text))
    return _MISTYPED.sub(lambda match: match[1] or match[0].lower().replace("−", "-"), text)


def has_comments(text: str) -> bool:
    return any(not match[1] and match[0][0] in "/#" for match in _IGNORED.finditer(text))


def _blank(pattern: re.Pattern[str], text: str) -> str:
    """Overwrite matches outside strings with spaces."""
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


def _load_mending_commas(text: str, faults: list[Fault]) -> object:
    """If commas between lines are all that is missing, they are listed with the other faults."""
    try:
        return _load(text)
    except json.JSONDecodeError:
        missing = [match for match in _MISSING_COMMAS.finditer(text) if not match[1]]
        if not 0 < len(missing) <= _MOST_COMMA_POINTS:
            raise
        with contextlib.suppress(ValueError):
            data = _load(_MISSING_COMMAS.sub(lambda match: match[1] or "," + match[0], text))
            faults += (
                _syntax_fault(json.JSONDecodeError("", text, match.end())) for match in missing
            )
            return data
        raise


def _load(text: str) -> object:
    if not text.strip():
        raise ValueError(_("the file is empty"))
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > MAX_NESTING for depth in itertools.accumulate(steps)):
        raise ValueError(
            _("brackets are nested deeper than the limit of {limit} levels").format(
                limit=MAX_NESTING
            )
        )
    try:
        return json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole_number, strict=False)
    except json.JSONDecodeError as error:
        if len(text) > _MAX_JSON5_LENGTH or error.msg.startswith("Unterminated"):
            raise
        return _load_json5(text, error)


def _load_json5(text: str, strict_error: json.JSONDecodeError) -> object:
    try:
        data, failure, position = json5.parse(
            text, object_pairs_hook=_Pairs, parse_int=_whole_number, strict=False
        )
    except (ValueError, RecursionError):
        raise strict_error from None
    # json5 would drop the backslash of "C:\Games" without a word.
    for escape in _ESCAPES.finditer(text, 0, position if failure else len(text)):
        if not escape[1]:
            raise json.JSONDecodeError("", text, escape.start())
    if not failure:
        return data
    # What stopped json may be forgiven, with the real fault some words further on.
    if re.search(r"[\s,:]", text[strict_error.pos + 1 : position]):
        raise json.JSONDecodeError("", text, position)
    raise strict_error


def _whole_number(digits: str) -> float:
    """Python refuses to read very long integers; as floats they are reported like any other."""
    base = 16 if "x" in digits.lower() else 10
    if len(digits) < 16:
        return int(digits, base)
    return float(digits) if base == 10 else math.inf


def _syntax_fault(error: json.JSONDecodeError) -> Fault:
    text, position = error.doc, error.pos
    for string in _STRINGS.finditer(text):
        # Text may run over lines, so a lost quote only shows where the next one is met.
        ran_on = position == string.end() and "\n" in string[0]
        if ran_on or (position == string.start() and error.msg.startswith("Unterminated")):
            return _fault_at(text, string.start(), _("this text has no closing quote"))
    return _fault_at(text, position, syntax_cause(text[:position], text[position:]))


def _comma_points(text: str) -> Iterator[Fault]:
    matches = (match for match in _COMMA_POINTS.finditer(text) if match.lastindex)
    for match in itertools.islice(matches, _MOST_COMMA_POINTS):
        number = match[1] or match[2]
        cause = _(
            "{number} could be one number or two; write {one}, or put a space after the comma"
        )
        yield _fault_at(
            text, match.start(), cause.format(number=number, one=number.replace(",", "."))
        )


def _fault_at(text: str, position: int, cause: str) -> Fault:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return Fault(
        _("line {line}, column {column}").format(line=line, column=column), cause, line=line
    )


def _tidy(node: object, path: tuple[str | int, ...], faults: list[Fault]) -> object:
    if isinstance(node, _Pairs):
        return _tidy_object(node, path, faults)
    if isinstance(node, list):
        return [_tidy(item, (*path, index), faults) for index, item in enumerate(node)]
    return _whole_letters(node) if isinstance(node, str) else node


def _whole_letters(text: str) -> str:
    """An escape can spell half an emoji, which could never be printed or saved."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _tidy_object(
    pairs: Iterable[tuple[str, object]], path: tuple[str | int, ...], faults: list[Fault]
) -> dict[str, object]:
    tidy: dict[str, object] = {}
    for written, value in pairs:
        key = fixed_word(_whole_letters(written))
        if key in tidy:
            faults.append(Fault(place_of((*path, key)), _("given twice; keep one of them")))
        tidy[key] = _tidy(value, (*path, key), faults)
    return {key: value for key, value in tidy.items() if value is not None}
