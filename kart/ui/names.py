"""What things are called on the screen."""

from kart.runner.seats import HUMAN, Seat
from kart.track.pieces import Colour
from kart.ui.language import _


def colour_name(colour: Colour) -> str:
    return {
        Colour.BLUE: _("Blue"),
        Colour.GREEN: _("Green"),
        Colour.ORANGE: _("Orange"),
        Colour.BLACK: _("Black"),
        Colour.RED: _("Red"),
    }[colour]


def player_name(seat: Seat) -> str:
    return seat.name or colour_name(seat.colour)


def driver_name(driver: str) -> str:
    return {HUMAN: _("Human"), "rookie": _("Rookie bot")}[driver]


def seat_name(seat: Seat) -> str:
    """The player's name, and whether it is a bot."""
    if seat.is_human:
        return player_name(seat)
    return f"{player_name(seat)} · {driver_name(seat.driver).lower()}"


def prop_kind_name(kind: str) -> str:
    return {
        "box": _("a box"),
        "disc": _("a disc"),
        "apple": _("an apple"),
        "biscuit": _("a biscuit"),
        "book": _("a book"),
        "coin": _("a coin"),
        "domino": _("a domino"),
        "eraser": _("an eraser"),
        "fork": _("a fork"),
        "game_box": _("the game box"),
        "mug": _("a mug"),
        "pencil": _("a pencil"),
        "phone": _("a phone"),
        "plate": _("a plate"),
        "ruler": _("a ruler"),
        "spoon": _("a spoon"),
        "toast": _("the toast"),
    }[kind]


def distance(millimetres: float) -> str:
    if abs(millimetres) < 995:
        return _("{number} cm").format(number=round(millimetres / 10))
    return _("{number} m").format(number=f"{millimetres / 1000:.1f}")
