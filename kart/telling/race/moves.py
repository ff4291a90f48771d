"""The moves of a turn, as the window and a guest's page both list them."""

from kart.language import _
from kart.rules.actions import Action, EndTurn, Flick, FourWheels, Steer
from kart.rules.state import State


def moves_of_a_turn(state: State) -> dict[type[Action], str]:
    """With their labels. A time trial has no turn to end."""
    moves: dict[type[Action], str] = {
        Flick: _("Flick"),
        Steer: _("Steer"),
        FourWheels: _("4 Wheels"),
    }
    return moves if state.settings.time_trial else moves | {EndTurn: _("End turn")}


def about_ending_a_turn() -> str:
    return _("Points that are left over are lost.")
