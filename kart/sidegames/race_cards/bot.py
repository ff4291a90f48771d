"""A sensible player of Race."""

from kart.sidegames.common import View
from kart.sidegames.race_cards.cards import LIFTS, PROTECTS_FROM, REMEDY_FOR, Card
from kart.sidegames.race_cards.rules import MOST_UNDER_A_LIMIT
from kart.sidegames.race_cards.state import Action, Discard, Player, State

_WIN, _SET_FREE, _STOP_A_RIVAL, _SLOW_A_RIVAL, _LIFT_A_LIMIT = 1000, 300, 170, 110, 120
"""What a move is worth, in km."""
_KEEP = {Card.GREEN_LIGHT: 70, Card.PAID_TICKET: 45, Card.END_OF_LIMIT: 55}


class Racer:
    def choose(self, view: View[State, Action]) -> Action:
        if view.colour is None:
            raise ValueError("an onlooker has nothing to choose")
        state, own = view.state, view.state.players[view.colour]
        return max(view.options, key=lambda action: _worth(state, own, action))


def _worth(state: State, own: Player, action: Action) -> float:
    card = action.card
    if isinstance(action, Discard):
        return -_worth_keeping(own, card)
    if card.km:
        return _WIN if own.km + card.km >= state.goal else card.km
    if action.target:
        # Of several rivals, the furthest on. A block also leaves room for a better card.
        rival = state.players[action.target]
        slowed = _SLOW_A_RIVAL / (2 if rival.stopped_by else 1)
        return (slowed if card is Card.SPEED_LIMIT else _STOP_A_RIVAL) * (
            0.7 + rival.km / state.goal
        )
    lifted = set(own.blocks) & set(PROTECTS_FROM.get(card) or (LIFTS[card],))
    if own.stopped_by in lifted or (card is Card.GREEN_LIGHT and not own.started):
        return _SET_FREE + (card in PROTECTS_FROM and card is not Card.CAREFUL_DRIVER)
    if lifted:
        return _LIFT_A_LIMIT
    # An immunity lifts its block too, so it can wait for a turn with nothing better to do.
    return -1 if card is Card.CAREFUL_DRIVER else 30


def _worth_keeping(own: Player, card: Card) -> float:
    if card in own.immunities or (card is Card.KM_200 and Card.CAREFUL_DRIVER in own.immunities):
        return 0
    if card in LIFTS:
        needless = own.is_immune_to(LIFTS[card]) and (own.started or card is not Card.GREEN_LIGHT)
        return 0 if needless else _KEEP.get(card, 75) / own.hand.count(card) ** 2
    if card.km:
        return card.km * (0.9 if card.km > MOST_UNDER_A_LIMIT else 1.1)
    return (40 if card is Card.POLICEMAN else 150) if card in REMEDY_FOR else 200
