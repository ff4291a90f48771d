"""The tool for a Steer, Piloting and 4 Wheels."""

import math
from dataclasses import replace

from kart.language import _
from kart.rules.actions import Action, FourWheels, Steer
from kart.rules.placing import room_to_turn
from kart.telling import names
from kart.telling.race.table import aim, marks
from kart.telling.race.table.pieces import figures_of
from kart.telling.race.table.shapes import Mark
from kart.track.geometry.pose import Pose, bearing, turn_between
from kart.ui.race.tools.tool import Tool

_GHOST = 0.85


class SteerTool(Tool):
    @property
    def instruction(self) -> str:
        if self.kind is FourWheels:
            cost = names.points(self.view.options[FourWheels].cost)
            return _("to right your kart for {cost}, click where it should face.").format(cost=cost)
        return _("point where the kart should face, and click.")

    def outcome(self) -> Action | str:
        heading = round(bearing(self.kart.at, self.point), 3) % 360
        on_the_kart = self.pressed_at and math.dist(self.pressed_at, self.kart.at) < marks.RING
        pulled_back = on_the_kart and abs(turn_between(self.kart.heading, heading)) > 90
        if pulled_back or not issubclass(self.kind, Steer):
            return _("This is not a flick: click where the kart should face.")
        return self.kind(heading)

    def marks_below(self) -> list[Mark]:
        cone = aim.cone(self.colour, pose, strong=True) if (pose := self._turned()) else []
        return self._own_stretch() + cone + marks.glow(self.kart.at, lit=True)

    def marks_above(self) -> list[Mark]:
        shown = marks.ring(self.colour, self.kart.at)
        if pose := self._turned():
            ghost = figures_of(self.view.state.course, {self.colour: pose})[self.colour]
            shown.append(replace(ghost, opacity=_GHOST))
        return shown + super().marks_above()

    def _turned(self) -> Pose | None:
        spot = room_to_turn(self.view.state, self.colour, bearing(self.kart.at, self.point))
        return spot.pose if spot else None
