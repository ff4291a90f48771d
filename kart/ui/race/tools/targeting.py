"""The tools that aim at other karts. They show what will happen, and a click does it."""

import math

from kart.language import _
from kart.rules import actions
from kart.rules.actions import Action
from kart.rules.events import MissileFired
from kart.rules.missiles import line_of_fire
from kart.rules.view import targets_of
from kart.telling.race.wording import missile_verdict
from kart.track.pieces import Colour
from kart.track.pose import bearing
from kart.ui.draw import marks
from kart.ui.draw.camera import Camera
from kart.ui.race.tools.tool import ARROWS, Tool, label_the_point
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class MissileTool(Tool):
    @property
    def instruction(self) -> str:
        if self.kind is actions.CenteredShot:
            return _("point the missile, and click to fire.")
        return _("click on the table to fire along the line.")

    def outcome(self) -> Action | str:
        if self.kind is actions.CenteredShot:
            return actions.CenteredShot(self._heading())
        return actions.PlayMissile()

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        shot: MissileFired = line_of_fire(self.view.state, self.colour, self._heading())
        marks.draw_line_of_fire(screen.surface, camera, shot.start, shot.end)
        if shot.hit:
            marks.draw_sights(screen.surface, camera, self.view.poses[shot.hit].at, lit=True)
        verdict = missile_verdict(self.view.state, shot.hit, self.name)
        label_the_point(screen, self, camera, verdict, table)

    def _heading(self) -> float:
        free = self.kind is actions.CenteredShot
        return bearing(self.kart.at, self.point) if free else self.kart.heading


class TargetTool(Tool):
    """Of several karts, the one nearest to the pointer is chosen."""

    @property
    def instruction(self) -> str:
        instructions: dict[type[Action], str] = {
            actions.PlayGuidedMissile: _("click on the table to fire at the leader."),
            actions.MegaMissile: _("click the kart to fire at."),
            actions.Pickpocket: _("click the kart to take a Bonus card from."),
            actions.Puncturing: _("click on the table to puncture the kart ahead."),
        }
        return instructions[self.kind]

    def outcome(self) -> Action | str:
        if self.kind is actions.MegaMissile:
            return actions.MegaMissile(self._chosen())
        if self.kind is actions.Pickpocket:
            return actions.Pickpocket(self._chosen())
        return (
            actions.Puncturing() if self.kind is actions.Puncturing else actions.PlayGuidedMissile()
        )

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        chosen = self._chosen()
        marks.draw_line_of_fire(screen.surface, camera, self.kart.at, self.view.poses[chosen].at)
        for target in self._targets():
            marks.draw_sights(screen.surface, camera, self.view.poses[target].at, target == chosen)
        if self.kind in (actions.PlayGuidedMissile, actions.MegaMissile):
            verdict = missile_verdict(self.view.state, chosen, self.name)
            label_the_point(screen, self, camera, verdict, table)

    def key(self, key: str, fine: bool) -> bool:
        if key in ARROWS:
            targets = self._targets()
            following = targets[(targets.index(self._chosen()) + sum(ARROWS[key])) % len(targets)]
            self.point, self.by_keys = self.view.poses[following].at, True
        return key in ARROWS

    def _targets(self) -> tuple[Colour, ...]:
        return targets_of(self.view, self.kind)

    def _chosen(self) -> Colour:
        return min(self._targets(), key=lambda c: math.dist(self.view.poses[c].at, self.point))
