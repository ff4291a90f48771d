"""The bot that takes a seat: what it decides, and in which order."""

from dataclasses import dataclass, replace

from kart.bots.bot import player_of
from kart.bots.cards import attacks, traps
from kart.bots.cards.action_cards import action_card
from kart.bots.cards.prompts import answer
from kart.bots.drivers.levels import Level
from kart.bots.maps.branches import by_one_road
from kart.bots.planning.planner import best_move
from kart.bots.planning.stuck import needs_a_rescue
from kart.rules.actions import Action, ChooseCard, EndTurn, Flick, Rescue
from kart.rules.view import View
from kart.track.model.track import Surface


@dataclass(frozen=True)
class Driver:
    level: Level

    def choose(self, view: View) -> Action:
        action = by_one_road(view, self._choose, self.level.skill)
        if isinstance(action, Flick):
            return replace(action, power=min(1, action.power * self.level.force))
        return action

    def _choose(self, view: View) -> Action:
        level, colour = self.level, player_of(view)
        is_icy = view.state.course.track.table.surface.slides_like is Surface.ICE
        skill = level.on_ice if is_icy and level.on_ice else level.skill
        if ChooseCard in view.options:
            return ChooseCard(action_card(view.state, colour, level.habit, skill))
        if view.state.prompt:
            return answer(view, skill)
        return (
            attacks.attack(view, skill)
            or (Rescue() if needs_a_rescue(view) else None)
            or best_move(view, skill)
            or traps.trap(view)
            or EndTurn()
        )
