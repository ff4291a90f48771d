"""Naming the parts of a track, so that they can be selected and edited alike."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from kart.track.geometry.pose import Point
from kart.track.model.faults import place_of
from kart.track.model.track import Branch, Gate, Patch, Prop, Ramp, Route, Track, Wall


class Part(StrEnum):
    """In the order of drawing, lowest first."""

    TABLE = "table"
    PATCH = "patches"
    HOLE = "holes"
    ROUTE = "route"
    BRANCH = "branches"
    CHALK = "chalk"
    WALL = "walls"
    RAMP = "ramps"
    PROP = "props"
    GATE = "gates"


SINGLE = (Part.TABLE, Part.ROUTE)
CLOSED = (Part.TABLE, Part.PATCH, Part.HOLE, Part.ROUTE)
ROADS = (Part.ROUTE, Part.BRANCH)
HAVE_CORNERS = (*CLOSED, Part.BRANCH, Part.CHALK, Part.WALL)
BODIES = (Part.PROP, Part.RAMP)
_UNDER = {Part.HOLE: ("table",), Part.BRANCH: ("route",), Part.CHALK: ("route",)}
_CORNERS_UNDER = {
    Part.TABLE: ("outline",),
    Part.PATCH: ("outline",),
    Part.HOLE: (),
    Part.CHALK: (),
    Part.GATE: ("blocks",),
}

KeyPath = tuple[str | int, ...]


class Ref(NamedTuple):
    part: Part
    number: int = 0
    corner: int | None = None
    """One of its points, or a gate's block; None for all of it."""

    @property
    def whole(self) -> "Ref":
        return Ref(self.part, self.number)

    @property
    def path(self) -> KeyPath:
        """To it in the file."""
        number = () if self.part in SINGLE else (self.number,)
        whole = (*_UNDER.get(self.part, ()), self.part.value, *number)
        if self.corner is None:
            return whole
        return (*whole, *_CORNERS_UNDER.get(self.part, ("points",)), self.corner)


Selection = frozenset[Ref]


def things(track: Track, part: Part) -> tuple[Any, ...]:
    """The table, a hole and a line of chalk are bare points."""
    if part is Part.ROUTE:
        return (track.route,) if track.route.points else ()
    if part is Part.TABLE:
        return (track.table.outline,)
    owner = getattr(track, _UNDER[part][0]) if part in _UNDER else track
    return tuple(getattr(owner, part.value))


def with_things(track: Track, part: Part, changed: tuple[Any, ...]) -> Track:
    if part is Part.TABLE:
        return replace(track, table=replace(track.table, outline=changed[0]))
    changes: dict[str, Any] = {part.value: changed[0] if part is Part.ROUTE else changed}
    if part in _UNDER:
        [owner] = _UNDER[part]
        changes = {owner: replace(getattr(track, owner), **changes)}
    return replace(track, **changes)


def thing(track: Track, ref: Ref) -> Any:
    return things(track, ref.part)[ref.number]


def is_closed(track: Track, ref: Ref) -> bool:
    return track.route.closed if ref.part is Part.ROUTE else ref.part in CLOSED


def with_thing(track: Track, ref: Ref, changed: Any) -> Track:
    all_of_them = things(track, ref.part)
    return with_things(
        track, ref.part, (*all_of_them[: ref.number], changed, *all_of_them[ref.number + 1 :])
    )


def wholes(track: Track) -> Iterator[Ref]:
    return (Ref(part, number) for part in Part for number in range(len(things(track, part))))


def owner_of(track: Track, place: str) -> Ref | None:
    """The smallest part that holds a place in the file, such as `props[2].at`.

    An outline's corners don't count, since the reader may put them in another order.
    """
    holders = [ref for ref in wholes(track) if place.startswith(place_of(ref.path))]
    whole = max(holders, key=lambda ref: len(ref.path), default=None)
    if whole is None or whole.part not in (*ROADS, Part.WALL):
        return whole
    corners = (whole._replace(corner=n) for n in range(len(points_at(track, whole))))
    return next((ref for ref in corners if place.startswith(place_of(ref.path))), whole)


def points_of(value: Any) -> tuple[Point, ...]:
    match value:
        case Route() | Branch():
            return tuple((point.x, point.y) for point in value.points)
        case Prop() | Ramp():
            return (value.at,)
        case Gate():
            return value.blocks
        case Wall():
            return value.points
        case Patch():
            return value.outline
    return tuple(value)


def with_points(value: Any, points: tuple[Point, ...]) -> Any:
    """A route must keep its number of points, which have widths."""
    match value:
        case Route() | Branch():
            moved = zip(value.points, points, strict=True)
            return replace(value, points=tuple(replace(old, x=x, y=y) for old, (x, y) in moved))
        case Prop() | Ramp():
            return replace(value, at=points[0])
        case Gate():
            return replace(value, blocks=(points[0], points[1]))
        case Wall():
            return replace(value, points=points)
        case Patch():
            return replace(value, outline=points)
    return points


def points_at(track: Track, ref: Ref) -> tuple[Point, ...]:
    points = points_of(thing(track, ref))
    return points if ref.corner is None else (points[ref.corner],)


def is_locked(track: Track, ref: Ref) -> bool:
    return ref.part is Part.PROP and track.props[ref.number].locked


def with_their_groups(track: Track, selection: Selection) -> Selection:
    groups = {track.props[ref.number].group for ref in selection if ref.part is Part.PROP} - {""}
    return selection | {Ref(Part.PROP, n) for n, p in enumerate(track.props) if p.group in groups}
