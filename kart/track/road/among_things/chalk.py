"""The edges of a road among things, as they are drawn and as they are judged."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from kart.track.model.pieces import IMMOVABLE, KART_WIDTH
from kart.track.road.among_things.gaps import polygons_of

CHALK = 6.0
"""mm across a line of chalk: more than a kart goes between two looks at it."""
_OUT_OF_REACH = KART_WIDTH / 2 - 4
"""mm from a thing within which no kart's centre comes, until that thing is moved."""


class Thing(NamedTuple):
    name: str
    area: BaseGeometry
    mass: float
    """Infinite for what is fixed."""


class Markings:
    def __init__(
        self,
        table: BaseGeometry,
        things: Sequence[Thing],
        unshaded: BaseGeometry,
        cuts: BaseGeometry,
        drawn: BaseGeometry,
    ) -> None:
        """`cuts` lie between one stretch and another. The track's own chalk is `drawn`."""
        self._drawn = drawn.intersection(table)
        self._table, self.things, self.unshaded = table, things, unshaded
        fixed = shapely.union_all([thing.area for thing in things if thing.mass == math.inf])
        self._cuts = cuts.difference(fixed.buffer(_OUT_OF_REACH, 2))
        lines = self._cuts.union(drawn) if drawn else self._cuts
        self.road = polygons_of(unshaded.difference(lines.buffer(CHALK / 2, 2)))
        """Where a kart's centre may be: neither in the shade nor on chalk."""

    @cached_property
    def chalk(self) -> BaseGeometry:
        """The middles of its lines: just behind each gap, between two stretches, and as drawn."""
        covered = shapely.union_all([self._table.boundary, *(thing.area for thing in self.things)])
        behind = self.unshaded.buffer(CHALK / 2, 1).boundary.intersection(self._table)
        in_gaps = behind.difference(covered.buffer(CHALK / 2 + 0.5, 2))
        between = self._cuts.intersection(self.unshaded.buffer(-CHALK / 4, 1))
        found = [in_gaps, between]
        if self._drawn:
            found = [*shapely.difference(found, self._drawn.buffer(2 * CHALK, 2)), self._drawn]
        lines = [line for line in shapely.get_parts(found) if line.length > 0.1]
        return shapely.line_merge(shapely.MultiLineString(lines))

    @cached_property
    def out_of_reach(self) -> BaseGeometry:
        """What no kart's centre gets to, while the heavy things stay where they are."""
        heavy = [thing.area for thing in self.things if thing.mass > IMMOVABLE]
        return shapely.union_all(shapely.buffer(heavy, _OUT_OF_REACH, quad_segs=2))

    def is_an_edge(self, thing: Thing) -> bool:
        """Whether there is shade behind it, or chalk under it or up to it."""
        return bool(self._inner_edges.dwithin(thing.area, 1))

    @cached_property
    def _inner_edges(self) -> BaseGeometry:
        edges = shapely.difference(self.road.boundary, self._table.boundary.buffer(1, 1))
        shapely.prepare(edges)
        return edges or shapely.LineString()
