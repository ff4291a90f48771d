"""The reasons for which an action is refused."""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

from immutabledict import immutabledict

from kart.match.refusal import Refusal


class Why(StrEnum):
    """Each name, in small letters, is a stable code. The messages are for programs."""

    message: str

    def __new__(cls, code: str, message: str = "") -> "Why":
        why = str.__new__(cls, code)
        why._value_, why.message = code, message
        return why

    NOT_AN_ACTION = auto(), "{value!r} is not an action, such as kart.Flick(0.5)"
    NOT_A_PLAYER = auto(), "{value!r} is not in this race; the players are {players}"
    NOT_A_NUMBER = auto(), "{field} must be a finite number, not {value!r}"
    OUT_OF_RANGE = auto(), "{field} must be from {least:g} to {most:g}, not {value!r}"
    NOT_A_CHOICE = auto(), "{field} must be one of {choices}, not {value!r}"
    RACE_OVER = auto(), "the race is over"
    FINISHED = auto(), "{colour} has finished the race"
    CARDS_FIRST = auto(), "nobody's turn has begun: the Action cards are still being chosen"
    NOT_CHOOSING = auto(), "Action cards are chosen at the start of a round"
    ALREADY_CHOSEN = auto(), "{colour} has already chosen a card for this round"
    NO_CARDS = auto(), "{colour} has no Action card, and passes this round"
    NOT_YOUR_TURN = auto(), "it is {colour}'s turn"
    PROMPT_FIRST = auto(), "{colour} must first answer the prompt ({prompt})"
    NOT_ASKED = auto(), "this answers a prompt that {colour} doesn't have"
    NO_POINTS = auto(), "this costs {cost} in action points, and {colour} has {points}"
    NO_ROOM = auto(), "there is no room for the kart to face that way"
    TURN_STOPPED = auto(), "{colour}'s turn was stopped ({mishap})"
    UPSIDE_DOWN = auto(), "{colour} is upside down, and needs FourWheels first"
    NOT_UPSIDE_DOWN = auto(), "{colour} is not upside down"
    PUNCTURED = auto(), "{colour} has a puncture, and can't flick in this round"
    NO_SUCH_CARD = auto(), "{colour} has no {card} card"
    NO_TOKEN = auto(), "no {card} token is left in the box"
    NO_SPOT = auto(), "there is no free spot for the token"
    BAD_SPOT = auto(), "a token can't lie at ({x:g}, {y:g}); see the option's area"
    NO_LEADER = auto(), "nobody leads until a kart has moved"
    IS_LEADER = auto(), "{colour} is the leader"
    NO_TARGET = auto(), "there is no other kart to aim at"
    NOT_YOUR_ABILITY = auto(), "{ability} is not on {colour}'s Fou du Volant card"
    HOUSE_RULE = auto(), "the house rules leave {ability} out of this race"
    FOU_USED = auto(), "{colour} has used the Fou du Volant card in this cycle"
    NOBODY_AHEAD = auto(), "no kart is just in front of {colour}"
    HAS_PLAYED = auto(), "{colour} has no turn to come in this round"
    NOT_AFTER_FLICK = auto(), "this must come right after the player's own flick"
    NOBODY_PASSED = auto(), "the flick passed nobody who holds a Bonus card"
    ALREADY_FIRST = auto(), "{colour} plays first already, or has no card down"
    TIME_TRIAL = auto(), "a time trial has no turns to end"


def because(why: Why, **arguments: object) -> Refusal:
    """Most kinds of action are refused at most moments. Only a `value` comes from a player."""
    return (_refusal if "value" in arguments else _usual_refusal)(why, **arguments)


def _refusal(why: Why, **arguments: Any) -> Refusal:
    return Refusal(why, why.message.format(**arguments), immutabledict(arguments))


_usual_refusal: Callable[..., Refusal] = lru_cache(maxsize=1024, typed=True)(_refusal)
