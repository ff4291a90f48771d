"""From the bytes of a track file to plain data, forgiving the ways people save and type JSON."""

import itertools
import json
import re
from collections.abc import Iterable

import json5

from kart.track.faults import Fault, TrackError, place_of

MAX_BYTES = 2_000_000
MAX_NESTING = 32
_MAX_JSON5_LENGTH = 30_000
"""Characters. json5 is hundreds of times slower than json, so only short files get that try."""

_STRING = r'"(?:[^"\\\n]|\\.)*+"?' + r"|'(?:[^'\\\n]|\\.)*+'?"
_COMMENTS = re.compile(rf"({_STRING})|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMAS = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_ALL_BUT_BRACKETS = re.compile(rf"{_STRING}|[^\[\]{{}}\"']+")
_SPELLINGS = {"color": "colour", "gray": "grey", "disk": "disc", "gamebox": "game_box"}


class _Pairs(list[tuple[str, object]]):
    """A JSON object as it was written, repeated keys included."""


def fixed_word(word: str) -> str:
    """A key or a fixed word in its one spelling: " Game box" is game_box, "color" is colour."""
    plain = "_".join(word.casefold().replace("-", " ").split())
    return _SPELLINGS.get(plain, plain)


def parse(content: bytes, source: str) -> tuple[object, list[Fault]]:
    """The file's data with its keys in their one spelling, and any keys that were given twice."""
    if len(content) > MAX_BYTES:
        raise TrackError(source, [Fault("", "the file is larger than the limit of 2 MB")])
    try:
        text = _blank(_TRAILING_COMMAS, _blank(_COMMENTS, _decode(content)))
        data = _load(text)
    except json.JSONDecodeError as error:
        raise TrackError(source, [_syntax_fault(error)]) from None
    except ValueError as error:
        raise TrackError(source, [Fault("", str(error))]) from None
    faults: list[Fault] = []
    return _tidy(data, (), faults), faults


def _decode(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # What Windows editors call ANSI.
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError("this is not a text file; a track is written in JSON")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _blank(pattern: re.Pattern[str], text: str) -> str:
    """Overwrite matches outside strings with spaces, so lines and columns stay where they are."""
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


def _load(text: str) -> object:
    if not text.strip():
        raise ValueError("the file is empty")
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > MAX_NESTING for depth in itertools.accumulate(steps)):
        raise ValueError(f"brackets are nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole_number, strict=False)
    except json.JSONDecodeError as error:
        if len(text) > _MAX_JSON5_LENGTH:
            raise
        try:
            return json5.loads(text, object_pairs_hook=_Pairs)
        except (ValueError, RecursionError):
            raise error from None


def _whole_number(digits: str) -> float:
    """Python refuses to read very long integers; as floats they are reported like any other."""
    return int(digits) if len(digits) < 16 else float(digits)


def _syntax_fault(error: json.JSONDecodeError) -> Fault:
    found = error.doc[error.pos : error.pos + 1]
    if not error.doc[error.pos :].strip():
        cause = "the file ends too soon; is a closing bracket missing?"
    elif found in "“”„«»":
        cause = f'{found} is a typographic quote; use the plain one (")'
    elif "',' delimiter" in error.msg:
        cause = "a comma or a closing bracket is missing before this"
    else:
        cause = f"this is not valid JSON ({error.msg.lower()})"
    return Fault(f"line {error.lineno}, column {error.colno}", cause)


def _tidy(node: object, path: tuple[str | int, ...], faults: list[Fault]) -> object:
    if isinstance(node, _Pairs):
        return _tidy_object(node, path, faults)
    if isinstance(node, list):
        return [_tidy(item, (*path, index), faults) for index, item in enumerate(node)]
    return node


def _tidy_object(
    pairs: Iterable[tuple[str, object]], path: tuple[str | int, ...], faults: list[Fault]
) -> dict[str, object]:
    tidy: dict[str, object] = {}
    for written, value in pairs:
        key = fixed_word(written)
        if key in tidy:
            faults.append(Fault(place_of((*path, key)), "given twice; keep one of them"))
        tidy[key] = _tidy(value, (*path, key), faults)
    return {key: value for key, value in tidy.items() if value is not None}
