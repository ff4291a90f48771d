"""The tool that aims at other karts. It shows what will happen, and a click does it."""

from kart.language import _
from kart.rules import actions
from kart.rules.actions import Action
from kart.rules.missiles import line_of_fire
from kart.rules.view import targets_of
from kart.telling.race.seat.pointing import AT_A_KART, nearest_target
from kart.track.geometry.pose import Point, bearing, turn_between
from kart.ui.race.tools.tool import ARROWS, Tool


class TargetTool(Tool):
    """Of several karts, the one nearest to the pointer is chosen."""

    @property
    def instruction(self) -> str:
        instructions: dict[type[Action], str] = {
            actions.PlayMissile: _("click on the table to fire along the line."),
            actions.CenteredShot: _("point the missile, and click to fire."),
            actions.PlayGuidedMissile: _("click on the table to fire at the leader."),
            actions.MegaMissile: _("click the kart to fire at."),
            actions.Pickpocket: _("click the kart to take a Bonus card from."),
            actions.Puncturing: _("click on the table to puncture the kart ahead."),
        }
        return instructions[self.kind]

    @property
    def needs_sight(self) -> list[Point]:
        """Every kart that could be hit, and where a missile ends."""
        state = self.view.state
        if self.kind is actions.PlayMissile:
            shot = line_of_fire(state, self.colour, self.kart.heading)
            return [self.kart.at, shot.end] if shot.hit else []
        everyone = tuple(player.colour for player in state.racing)
        targets = targets_of(self.view, self.kind) if self.kind in AT_A_KART else everyone
        return [self.kart.at, *(state.poses[target].at for target in targets)]

    def push(self, stick: complex) -> None:
        super().push(stick)
        if self.kind in AT_A_KART:
            way = bearing(self.kart.at, self.point)
            karts = (self.view.poses[each].at for each in targets_of(self.view, self.kind))
            self.point = min(
                karts, key=lambda at: abs(turn_between(way, bearing(self.kart.at, at)))
            )

    def key(self, key: str, fine: bool) -> bool:
        if key not in ARROWS or self.kind not in AT_A_KART:
            return super().key(key, fine)
        targets = targets_of(self.view, self.kind)
        chosen = targets.index(nearest_target(self.view, self.kind, self.point))
        following = targets[(chosen + sum(ARROWS[key])) % len(targets)]
        self.point, self.by_keys = self.view.poses[following].at, True
        return True
