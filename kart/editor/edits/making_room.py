"""Moving things aside, to let a new shortcut through."""

from dataclasses import replace
from typing import NoReturn

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from kart.editor.edits.edits import Refused
from kart.language import _
from kart.telling import names
from kart.track.building.furnishing import kept_clear
from kart.track.building.layouts import rounded
from kart.track.model.ground import Ground
from kart.track.model.pieces import IMMOVABLE, area_under
from kart.track.model.solids import GAP, solids_of
from kart.track.model.track import Branch, Prop, Track
from kart.track.road.branches import line_of_branch
from kart.track.road.centreline import Centreline

_BRANCH_LANE, _ROUTE_LANE = 0.4, 0.33
"""From the middle of a road to the nearest thing, in road widths."""
_OVERHANG = 20.0
"""mm by which a thing may stick out over the table's edge."""
_DIRECTIONS = np.exp(1j * np.radians(np.arange(0, 360, 3)))
_SHIFTS = np.outer(np.arange(4.0, 1000.0, 4.0), _DIRECTIONS).ravel()
"""mm by which a thing may be moved, shortest first."""


def with_room_for(track: Track, branch: Branch) -> Track:
    """The things in its way that a kart can't push move aside, and may push their neighbours.

    No thing moves twice, or onto a road. Raises Refused if one has nowhere to go.
    """
    lane, props = _lane_of(branch), list(track.props)
    areas = [area_under(prop) for prop in props]
    to_move = {
        number
        for number, prop in enumerate(props)
        if (prop.fixed or prop.mass > IMMOVABLE) and lane.intersects(areas[number])
    }
    room, unmoved = _off_the_roads(track), set(range(len(props))) - to_move
    while to_move:
        # The largest has the fewest places to go, so it chooses first.
        number = max(sorted(to_move), key=lambda each: areas[each].area)
        to_move.remove(number)
        large = [areas[each] for each in unmoved if areas[each].area >= areas[number].area]
        # It pushes a larger thing only if it must, since that would disturb more.
        props[number] = (
            _moved_into(room.difference(_around(large)), props[number])
            or _moved_into(room, props[number])
            or _refuse(props[number])
        )
        taken = _around([area_under(props[number])])
        pushed = {each for each in unmoved if taken.intersects(areas[each])}
        room, to_move, unmoved = room.difference(taken), to_move | pushed, unmoved - pushed
    return replace(track, props=tuple(props))


def _lane_of(branch: Branch) -> BaseGeometry:
    return line_of_branch(branch).path.buffer(_BRANCH_LANE * branch.width)


def _off_the_roads(track: Track) -> BaseGeometry:
    """The table, without its roads, walls, ramps and gates."""
    route = Centreline(track.route).path.buffer(_ROUTE_LANE * track.route.width)
    solids = _around([shape.area for shape in solids_of(replace(track, props=())).shapes])
    taken = [route, *map(_lane_of, track.route.branches), kept_clear(track), solids]
    return Ground(track).table.buffer(_OVERHANG).difference(shapely.union_all(taken))


def _around(areas: list[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(areas).buffer(2 * GAP)


def _moved_into(room: BaseGeometry, prop: Prop) -> Prop | None:
    area, shifts = area_under(prop), _SHIFTS[: 0 if prop.locked else None]
    shapely.prepare(room)
    # Trying its corners first rules out most places quickly.
    for x, y in shapely.get_coordinates(area):
        shifts = shifts[shapely.contains_xy(room, x + shifts.real, y + shifts.imag)]
    for shift in shifts.tolist():
        if room.covers(translate(area, shift.real, shift.imag)):
            at = complex(*prop.at) + shift
            return replace(prop, at=rounded((at.real, at.imag), 0.5))
    return None


def _refuse(prop: Prop) -> NoReturn:
    cause = _("{thing} is in the way, and has nowhere to go. Delete it, or draw round it.")
    raise Refused(cause.format(thing=names.thing_title(prop.kind)))
