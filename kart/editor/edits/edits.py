"""The edits. Each takes a track and gives another, with what is then selected if that changes."""

import cmath
import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import shapely

from kart.editor.edits import parts
from kart.editor.edits.parts import ROADS, SINGLE, Part, Ref, Selection
from kart.language import _
from kart.track.geometry.pose import Point, normal_heading
from kart.track.model.faults import TrackError
from kart.track.model.track import Branch, Gate, GateColour, Prop, Ramp, Route, RoutePoint, Track

_SMALLEST_SIDE = 4.0

Edited = tuple[Track, Selection]


class Refused(ValueError):
    """An edit that can't be made. The message says why, for the screen."""


@contextmanager
def telling_why_not(tell: Callable[[str], object]) -> Iterator[None]:
    """A refusal ends the block, and its reason is told."""
    try:
        yield
    except Refused as refusal:
        tell(str(refusal))
    except TrackError as error:
        tell(_("Not changed: {cause}").format(cause=error.faults[0].cause))


def move(track: Track, selection: Selection, by: Point) -> Track:
    return mapped(track, selection, lambda point: point + complex(*by))


def rotate(track: Track, selection: Selection, about: Point, degrees: float) -> Track:
    centre, turn = complex(*about), cmath.rect(1, math.radians(degrees))
    track = mapped(track, selection, lambda point: centre + (point - centre) * turn)
    for ref in _bodies(selection):
        body = parts.thing(track, ref)
        angle = normal_heading(round(body.angle + degrees, 1))
        track = parts.with_thing(track, ref, replace(body, angle=angle))
    return track


def scale(track: Track, selection: Selection, about: Point, factor: float) -> Track:
    centre = complex(*about)
    track = mapped(track, selection, lambda point: centre + (point - centre) * factor)
    for ref in _bodies(selection):
        length, width = parts.thing(track, ref).size
        track = resize(track, ref, (length * factor, width * factor))
    return track


def resize(track: Track, ref: Ref, size: tuple[float, float]) -> Track:
    """A prop or a ramp. A prop that had its usual mass still has."""
    refuse_the_locked(track, frozenset([ref]))
    body: Prop | Ramp = parts.thing(track, ref)
    length, width = (max(_SMALLEST_SIDE, float(round(side))) for side in size)
    if isinstance(body, Ramp):
        return parts.with_thing(track, ref, replace(body, size=(length, width)))
    size = (max(length, width),) * 2 if body.kind.round else (length, width)
    usual = body.mass == body.kind.mass_at(body.size)
    mass = body.kind.mass_at(size) if usual else body.mass
    return parts.with_thing(track, ref, replace(body, size=size, mass=mass))


def extent(track: Track, ref: Ref) -> tuple[float, float, float, float]:
    """The left, the top, and how far it reaches across and down."""
    left, top, right, bottom = shapely.MultiPoint(parts.points_at(track, ref)).bounds
    return left, top, right - left, bottom - top


def stretch(track: Track, ref: Ref, left: float, top: float, across: float, down: float) -> Track:
    """To that extent."""
    if not all(map(math.isfinite, (left, top, across, down))) or min(across, down) < 0:
        raise Refused(_("That is not a size that it can have."))
    x, y, width, height = extent(track, ref)
    wider, taller = across / (width or 1), down / (height or 1)
    return mapped(
        track,
        frozenset([ref]),
        lambda point: complex(left + (point.real - x) * wider, top + (point.imag - y) * taller),
    )


def add(track: Track, part: Part, new: Any) -> Edited:
    """A gate takes the first colour that is free. A table or a route takes the old one's place."""
    others = () if part in SINGLE else parts.things(track, part)
    if isinstance(new, Gate):
        free = [c for c in (new.colour, *GateColour) if all(g.colour != c for g in track.gates)]
        if not free:
            raise Refused(_("A track has at most four gates."))
        new = replace(new, colour=free[0])
    return parts.with_things(track, part, (*others, new)), frozenset([Ref(part, len(others))])


def insert_corner(track: Track, after: Ref, at: Point) -> Edited:
    value, index = parts.thing(track, after), (after.corner or 0) + 1
    if isinstance(value, Route | Branch):
        sides = (value.points[index - 1].width, value.points[index % len(value.points)].width)
        width = sum(side or value.width for side in sides) / 2 if any(sides) else None
        value = replace(
            value, points=(*value.points[:index], RoutePoint(*at, width), *value.points[index:])
        )
    else:
        points = parts.points_of(value)
        value = parts.with_points(value, (*points[:index], at, *points[index:]))
    return parts.with_thing(track, after, value), frozenset([after._replace(corner=index)])


def delete(track: Track, selection: Selection) -> Edited:
    """A thing that would be left with too few points goes altogether."""
    refuse_the_locked(track, selection)
    for whole in sorted({ref.whole for ref in selection}, key=lambda ref: -ref.number):
        value = parts.thing(track, whole)
        points = value.points if whole.part in ROADS else parts.points_of(value)
        left: Any = tuple(
            p for i, p in enumerate(points) if whole._replace(corner=i) not in selection
        )
        if whole not in selection and len(left) >= (3 if parts.is_closed(track, whole) else 2):
            kept = (
                replace(value, points=left)
                if whole.part in ROADS
                else parts.with_points(value, left)
            )
            track = parts.with_thing(track, whole, kept)
        elif whole.part not in SINGLE:
            others = parts.things(track, whole.part)
            track = parts.with_things(
                track, whole.part, others[: whole.number] + others[whole.number + 1 :]
            )
        elif all(ref.part in SINGLE for ref in selection):
            raise Refused(_("The road and the table each need at least three points."))
    return track, frozenset()


def paste(track: Track, source: Track, copied: Selection, by: Point) -> Edited:
    """Copies of whole things, from this track or another."""
    wanted = sorted({ref.whole for ref in copied if ref.part not in SINGLE}, key=lambda r: r[:2])
    if not wanted:
        raise Refused(_("A track has only one road and one table, so they can’t be copied."))
    taken = {prop.group for prop in track.props}
    groups = {prop.group: free_group(taken, prop.group) for prop in source.props if prop.group}
    copies = (replace(p, group=groups.get(p.group, ""), locked=False) for p in source.props)
    source = replace(source, props=tuple(copies))
    source, pasted = move(source, frozenset(wanted), by), frozenset[Ref]()
    for ref in wanted:
        track, new = add(track, ref.part, parts.thing(source, ref))
        pasted |= new
    return track, pasted


def refuse_the_locked(track: Track, selection: Selection) -> None:
    if any(parts.is_locked(track, ref) for ref in selection):
        raise Refused(_("That is locked. Unlock it first."))


def free_group(taken: set[str], wish: str) -> str:
    """A name for a group. It is added to those that are taken."""
    stem = wish.rstrip("0123456789 ")
    tries = itertools.chain([wish], (f"{stem} {number}".strip() for number in itertools.count(2)))
    taken.add(name := next(each for each in tries if each not in taken))
    return name


def _bodies(selection: Selection) -> list[Ref]:
    return [ref for ref in selection if ref.part in parts.BODIES]


def mapped(track: Track, selection: Selection, change: Callable[[complex], complex]) -> Track:
    """The whole route takes its branches with it."""
    refuse_the_locked(track, selection)
    if Ref(Part.ROUTE) in selection:
        selection |= {Ref(Part.BRANCH, number) for number in range(len(track.route.branches))}
    for whole in {ref.whole for ref in selection}:
        value = parts.thing(track, whole)
        points = list(parts.points_of(value))
        for index, point in enumerate(points):
            if whole in selection or whole._replace(corner=index) in selection:
                moved = change(complex(*point))
                points[index] = (round(moved.real, 1) + 0.0, round(moved.imag, 1) + 0.0)
        track = parts.with_thing(track, whole, parts.with_points(value, tuple(points)))
    return track
