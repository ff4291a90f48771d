"""Which tool makes which kind of action. The other kinds need only a button."""

from kart.rules import actions
from kart.rules.actions import Action
from kart.ui.race.tools.flicking import FlickTool
from kart.ui.race.tools.laying import TokenTool
from kart.ui.race.tools.steering import SteerTool
from kart.ui.race.tools.targeting import MissileTool, TargetTool
from kart.ui.race.tools.tool import Tool

TOOLS: dict[type[Action], type[Tool]] = {
    actions.Flick: FlickTool,
    actions.Reverse: FlickTool,
    actions.DoubleBoost: FlickTool,
    actions.Steer: SteerTool,
    actions.Piloting: SteerTool,
    actions.FourWheels: SteerTool,
    actions.PlayOil: TokenTool,
    actions.PlayDynamite: TokenTool,
    actions.PlayMissile: MissileTool,
    actions.CenteredShot: MissileTool,
    actions.PlayGuidedMissile: TargetTool,
    actions.MegaMissile: TargetTool,
    actions.Pickpocket: TargetTool,
    actions.Puncturing: TargetTool,
}
