"""A list of points: a line for each, as a spreadsheet saves it, or a JSON list of pairs."""

import csv
import math
import re
from collections.abc import Iterator

import numpy as np

from kart.editor.drawings import MAX_POINTS, Drawing
from kart.editor.edits import Refused
from kart.language import _
from kart.track import text as track_text
from kart.track.faults import TrackError, shown

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_PAIRS = re.compile(rf"{_NUMBER},{_NUMBER}(?: +{_NUMBER},{_NUMBER})+")
"""As an SVG polyline lists them."""
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")
_HUNDREDS = re.compile(r"[-+]?\d{3}(,\d+)?")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a")) | {ord("−"): "-"}

_Row = tuple[int, list[str]]
"""A line's number, and its fields."""


def drawing_in(text: str) -> Drawing:
    """A third number is the road's width there. Raises Refused."""
    text = re.sub(r"[^\S\t\n]", " ", text.translate(_INVISIBLE))
    if len(text) > track_text.MAX_BYTES:
        raise Refused(_("the file is larger than the limit of 2 MB"))
    rows = list(_of_json(text) if is_a_json_list(text) else _without_headings(_of_lines(text)))
    if len(rows) > MAX_POINTS:
        raise _too_many()
    _refuse_thousands([(line, field) for line, fields in rows for field in fields])
    numbers = np.array([_numbers(*row) for row in rows]).reshape(-1, 3)
    return Drawing.of(
        np.array([complex(x, y) for x, y, _width in numbers]), numbers[:, 2], curved=True
    )


def is_a_json_list(text: str) -> bool:
    return bool(re.match(r"\s*\[\s*\[", track_text.plain(text[:1000])))


def _refuse_thousands(fields: list[tuple[int, str]]) -> None:
    """1,150 may be over a thousand. So may 1.150, where it stands beside 730."""
    has_hundreds = any(_HUNDREDS.fullmatch(field) for _line, field in fields)
    for mark in ",." if has_hundreds else ",":
        marked = [(line, field) for line, field in fields if mark in field]
        if marked and all(_THOUSANDS.fullmatch(field) for _line, field in marked):
            raise _ambiguous(*marked[0])


def _of_json(text: str) -> Iterator[_Row]:
    try:
        data, faults, comma_points = track_text.parse(text.encode(errors="replace"), "")
    except TrackError as error:
        raise Refused(str(error.faults[0])) from None
    if faults or comma_points:
        raise Refused(str([*faults, *comma_points][0]))
    for number, point in enumerate(data if isinstance(data, list) else (), 1):
        yield number, list(map(str, point if isinstance(point, list) else [point]))


def _of_lines(text: str) -> Iterator[_Row]:
    lines = text.split("\n")
    if len(lines) > 2 * MAX_POINTS + 100:
        raise _too_many()
    for number, whole in enumerate(lines, 1):
        line = re.sub(r"(?<=\d)\s*+(#|//).*|[()\[\]]", "", whole).strip(" \t,;")
        if len(line.split()) == 2 and _PAIRS.fullmatch(line):
            raise _ambiguous(number, line.split()[0])
        if _PAIRS.fullmatch(line):
            yield from ((number, pair.split(",")) for pair in line.split())
        elif line:
            yield number, _fields(line)


def _fields(line: str) -> list[str]:
    if len(line) > 1000:
        return [line]
    if delimiter := next((each for each in ";\t," if each in line), None):
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        return [field.strip(" ,") for field in fields if field.strip() or delimiter != "\t"]
    return line.split()


def _without_headings(rows: Iterator[_Row]) -> Iterator[_Row]:
    """Headings that name x and y say which columns count. Comments are left out."""
    columns: list[int] | None = None
    begun = False
    for line, fields in rows:
        names = [re.split(r"[^a-z]+", field.lower().strip("#/ "))[0] for field in fields]
        if not begun and "x" in names and "y" in names:
            wanted = ("x", "y", "width", "largeur")
            columns = [names.index(name) for name in wanted if name in names]
        elif not fields[0].startswith(("#", "//", "```")) and (begun or not all(names)):
            begun = True
            kept = [fields[n] for n in columns if n < len(fields)] if columns else fields
            yield line, kept


def _numbers(line: int, fields: list[str]) -> list[float]:
    if len(fields) not in (2, 3):
        cause = _("line {line} needs x, y and perhaps a width; decimals take a point")
        raise Refused(cause.format(line=line))
    for field in fields:
        if not re.fullmatch(_NUMBER, field.replace(",", ".")):
            cause = _("line {line}: “{text}” is not a number")
            raise Refused(cause.format(line=line, text=shown(field)))
    return [*(float(field.replace(",", ".")) for field in fields), math.nan][:3]


def _ambiguous(line: int, number: str) -> Refused:
    cause = _(
        "line {line}: {number} can be read in two ways; write decimals with a point, "
        "and no mark between thousands"
    )
    return Refused(cause.format(line=line, number=shown(number)))


def _too_many() -> Refused:
    return Refused(_("it has more than the limit of {limit} points").format(limit=MAX_POINTS))
