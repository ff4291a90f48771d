"""Answers to the questions that hold a race up."""

from kart.bots.bot import Skill, player_of
from kart.bots.cards.action_cards import can_finish
from kart.bots.cards.attacks import STRONG_CARD, attack, puncture
from kart.bots.cards.traps import trap
from kart.rules import actions
from kart.rules.actions import Action
from kart.rules.kit import Bonus
from kart.rules.state import State
from kart.rules.view import View
from kart.track.model.pieces import Colour

_LEAST_WANTED = (Bonus.OIL, Bonus.DYNAMITE, Bonus.MISSILE, Bonus.GUIDED_MISSILE)


def answer(view: View, skill: Skill) -> Action:
    options, player = view.options, view.players[player_of(view)]
    if actions.DiscardCard in options:
        return actions.DiscardCard(min(player.cards))
    if actions.DiscardBonus in options:
        spare = next(card for card in _LEAST_WANTED if card in player.bonus)
        return attack(view, skill) or trap(view) or actions.DiscardBonus(spare)
    for immunity in (actions.Traction, actions.MineClearance):
        if immunity in options:
            return immunity()
    if actions.Speed in options:
        is_last = view.state.order[-1] == player.colour and (player.played or 0) >= STRONG_CARD - 1
        if _must_go_first(view.state, player.colour, skill) if skill.cunning else is_last:
            return actions.Speed()
    return puncture(view, skill) or actions.Decline()


def _must_go_first(state: State, colour: Colour, skill: Skill) -> bool:
    """Whether it can finish in this round, and so can someone who plays before it."""
    earlier = state.order[: state.order.index(colour)]
    near = {c for c in state.order if can_finish(state, c, state.points_of_card(c), skill)}
    return colour in near and not near.isdisjoint(earlier)
