"""The kinds of value in a track file: numbers, points, outlines and fixed words."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from kart.language import _, later, ngettext
from kart.track.file.text import fixed_word
from kart.track.geometry.pose import Point, normal_heading
from kart.track.model.faults import DECIMAL_COMMA, shown, suggest
from kart.track.model.track import Outline, RoutePoint

MAX_TABLE = 10_000
"""mm, each way. No single length in a file may be more."""
MAX_ROUTE_POINTS = 500
MAX_OUTLINE_POINTS = 5_000
SHORTEST_SIDE = 4
_MAX_COORDINATE = 10 * MAX_TABLE
_NARROWEST_ROAD = 10
_SAME_PLACE = 0.01
"""mm. Neighbouring points that are closer than this are one point, repeated."""

_Point = TypeVar("_Point", bound=Sequence[float])


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


def _plain_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(_("must be a number, not true or false"))
    if isinstance(value, str) and "," in value:
        raise ValueError(
            _('"{text}" is not a number: {advice}').format(
                text=shown(value), advice=_(DECIMAL_COMMA)
            )
        )
    return value.replace("−", "-") if isinstance(value, str) else value


def _trimmed(value: object) -> object:
    return value.strip() if isinstance(value, str) else value


def _bracketed(value: object) -> object:
    """A missing level of brackets is one fault, not one for each number."""
    if isinstance(value, list) and value and not any(isinstance(item, list) for item in value):
        raise ValueError(_("must be a list of points, each in its own brackets: [[x, y], [x, y]]"))
    return value


def _numbers(meaning: str, *counts: int) -> Callable[[object], object]:
    def check(value: object) -> object:
        if not isinstance(value, list):
            raise ValueError(_("must be written as {form}").format(form=_(meaning)))
        if len(value) not in counts:
            hint = f"; {_(DECIMAL_COMMA)}" if len(value) > max(counts) else ""
            cause = ngettext(
                "has {n} number, but must be {form}",
                "has {n} numbers, but must be {form}",
                len(value),
            )
            raise ValueError(cause.format(n=len(value), form=_(meaning)) + hint)
        return value

    return check


def one_of(words: Iterable[str]) -> BeforeValidator:
    """Accept these words in any case or spelling, and suggest the nearest for any other."""
    return BeforeValidator(partial(word_among, list(words)))


def word_among(known: list[str], value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError(_("must be one word; choose from {words}").format(words=", ".join(known)))
    word = fixed_word(str(value))
    if word not in known:
        raise ValueError(
            _('"{word}" is unknown; {advice}').format(
                word=shown(str(value)), advice=suggest(word, known)
            )
        )
    return word


def _with_repeats(points: Iterable[_Point], least: int, *, closed: bool) -> list[list[_Point]]:
    """Each point in a list with any repeats that come straight after it."""
    runs: list[list[_Point]] = []
    for point in points:
        if runs and math.dist(point[:2], runs[-1][0][:2]) <= _SAME_PLACE:
            runs[-1].append(point)
        else:
            runs.append([point])
    while closed and len(runs) > 1 and math.dist(runs[-1][0][:2], runs[0][0][:2]) <= _SAME_PLACE:
        runs[0] += runs.pop()
    if len(runs) < least:
        raise ValueError(_("needs at least {least} different points").format(least=least))
    return runs


def _line(points: list[Point]) -> list[Point]:
    return [run[0] for run in _with_repeats(points, 2, closed=False)]


def clockwise(points: Iterable[Point]) -> Outline:
    """Clockwise from its leftmost corner, so that it doesn't matter how it was drawn."""
    corners = [run[0] for run in _with_repeats(points, 3, closed=True)]
    sides = itertools.pairwise([*corners, corners[0]])
    if sum(x * v - u * y for (x, y), (u, v) in sides) < 0:
        corners.reverse()
    first = corners.index(min(corners))
    return (*corners[first:], *corners[:first])


def route_point(numbers: list[float]) -> RoutePoint:
    x, y, *width = numbers
    return RoutePoint(x, y, width[0] if width else None)


def _sound_width(numbers: list[float]) -> list[float]:
    width = route_point(numbers).width
    if width is not None and not _NARROWEST_ROAD <= width <= MAX_TABLE:
        raise ValueError(
            _("the width, {width:g}, must be from {least} to {most}").format(
                width=width, least=_NARROWEST_ROAD, most=MAX_TABLE
            )
        )
    return numbers


def without_repeats(points: list[list[float]], closed: bool) -> list[list[float]]:
    """A repeat that is dropped still gives its width to the point that it repeats."""
    kept = []
    for run in _with_repeats(points, 3 if closed else 2, closed=closed):
        x, y = run[0][:2]
        widths = {width for point in run for width in point[2:]}
        if len(widths) > 1:
            cause = _("[{x:g}, {y:g}] is repeated with another width; keep one of them")
            raise ValueError(cause.format(x=x, y=y))
        kept.append([x, y, *widths])
    return kept


Flag = Annotated[bool, BeforeValidator(_trimmed)]
Whole = Annotated[int, BeforeValidator(_plain_number)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_plain_number)]
Angle = Annotated[Number, AfterValidator(normal_heading)]
Length = Annotated[Number, Field(gt=0, le=MAX_TABLE)]
RoadWidth = Annotated[Number, Field(ge=_NARROWEST_ROAD, le=MAX_TABLE)]
Coordinate = Annotated[Number, Field(ge=-_MAX_COORDINATE, le=_MAX_COORDINATE)]
Side = Annotated[Number, Field(ge=SHORTEST_SIDE, le=MAX_TABLE)]
TWO_SIDES = BeforeValidator(_numbers(later("[length, width]"), 2))
Size = Annotated[tuple[Side, Side], TWO_SIDES]
Place = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_numbers("[x, y]", 2))]
Pair = Annotated[list[Place], Field(min_length=2, max_length=2), BeforeValidator(_bracketed)]
Line = Annotated[list[Place], BeforeValidator(_bracketed), AfterValidator(_line)]
Ring = Annotated[tuple[Place, ...], BeforeValidator(_bracketed), AfterValidator(clockwise)]
_RouteNumbers = Annotated[
    list[Coordinate],
    Field(min_length=2, max_length=3),
    BeforeValidator(_numbers(later("[x, y] or [x, y, width]"), 2, 3)),
    AfterValidator(_sound_width),
]
RoutePoints = Annotated[
    list[_RouteNumbers], Field(max_length=MAX_ROUTE_POINTS), BeforeValidator(_bracketed)
]
