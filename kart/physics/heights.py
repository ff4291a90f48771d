"""Which things pass over one another. Only a track with a ramp needs this."""

from collections.abc import Mapping

import pymunk

from kart.physics.body import Owner, SlidingBody


class Heights:
    def __init__(self, space: pymunk.Space, owners: Mapping[pymunk.Shape, Owner]) -> None:
        self._owners = owners
        self._over: dict[SlidingBody, list[pymunk.Shape]] = {}
        self._was_over: dict[SlidingBody, list[pymunk.Shape]] = {}
        """What each kart passes over in this step, and passed over in the last."""
        space.on_collision(pre_solve=self._before_contact)

    def next_step(self) -> None:
        self._was_over, self._over = self._over, {}

    def came_down_on(self, kart: SlidingBody) -> str | None:
        """What is under a kart that has just landed, or under the centre of one that is falling."""
        jumper = kart.jumper
        for shape in self._over.get(kart, ()):
            owner = self._owners[shape]
            if jumper is None or owner.slope or jumper.height >= owner.top:
                continue
            if not jumper.aloft or (
                jumper.flying and shape.point_query(kart.position).distance <= 0
            ):
                return owner.name
        return None

    def _before_contact(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        first, second = arbiter.shapes
        if first in self._owners and second in self._owners:
            arbiter.process_collision = not (
                self._passes(first, second) or self._passes(second, first)
            )

    def _passes(self, mover: pymunk.Shape, shape: pymunk.Shape) -> bool:
        kart, other = self._owners[mover].body, self._owners[shape]
        if kart is None or kart.jumper is None:
            return False
        top, passes = other.top, False
        if slope := other.slope:
            at = kart.position
            # At the foot a ramp is as thin as a card. Its sides and its high end are walls.
            top, passes = slope.height_near(at), slope.along(at) <= 0 or slope.holds(at)
        if kart.jumper.aloft:
            passes |= kart.jumper.height >= top or shape in self._was_over.get(kart, ())
        if passes:
            self._over.setdefault(kart, []).append(shape)
        return passes
