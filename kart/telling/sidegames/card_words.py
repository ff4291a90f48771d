"""The cards' names and effects, and why one can't be played."""

from kart.language import _
from kart.sidegames.race_cards.cards import LIFTS, REMEDY_FOR, Card
from kart.sidegames.race_cards.rules import Why


def kilometres(km: int) -> str:
    return _("{km} km").format(km=km)


def card_name(card: Card) -> str:
    return {
        Card.RED_LIGHT: _("Red light"),
        Card.SPEED_LIMIT: _("Speed limit"),
        Card.ACCIDENT: _("Accident"),
        Card.OUT_OF_GAS: _("Out of gas"),
        Card.FLAT_TIRE: _("Flat tire"),
        Card.POLICEMAN: _("Policeman"),
        Card.GREEN_LIGHT: _("Green light"),
        Card.END_OF_LIMIT: _("End of limit"),
        Card.FIXED_CAR: _("Fixed car"),
        Card.GAS_STATION: _("Gas station"),
        Card.SPARE_TIRE: _("Spare tire"),
        Card.PAID_TICKET: _("Paid ticket"),
        Card.AMBULANCE: _("Ambulance"),
        Card.TANKER: _("Tanker"),
        Card.CAREFUL_DRIVER: _("Careful driver"),
    }.get(card) or kilometres(card.km)


def effect(card: Card) -> str:
    special = {
        Card.GREEN_LIGHT: _("Lets you set off, and lifts a red light."),
        Card.SPEED_LIMIT: _("Holds a car to 25 or 50 km at a time."),
        Card.POLICEMAN: _("Stops a car that has just driven 200 km, until the ticket is paid."),
        Card.AMBULANCE: _("Red lights and speed limits no longer hold you."),
        Card.TANKER: _("You never run out of gas."),
        Card.CAREFUL_DRIVER: _("You have no accidents, but can no longer drive 200 km."),
    }
    if card in special:
        return special[card]
    if card in REMEDY_FOR:
        return _("Stops a car until its driver plays a “{card}” card.").format(
            card=card_name(REMEDY_FOR[card])
        )
    if card in LIFTS:
        return _("Gets rid of a “{card}” card on your car.").format(card=card_name(LIFTS[card]))
    return _("Drive {km} km.").format(km=card.km)


def objection(why: Why, rival: str) -> str:
    return {
        Why.GREEN_FIRST: _("The first card of the game must be a green light."),
        Why.NOT_STARTED: _("You need a green light first."),
        Why.STOPPED: _("You are stopped."),
        Why.LIMITED: _("Under a speed limit, 50 km is the most."),
        Why.CAREFUL: _("A careful driver doesn’t drive 200 km."),
        Why.NOTHING_TO_LIFT: _("You don’t need it now."),
        Why.HAS_IT: _("You have this one already."),
        Why.TARGET_NOT_STARTED: _("{name} has not set off yet."),
        Why.TARGET_BLOCKED: _("{name} is held up already."),
        Why.TARGET_IMMUNE: _("{name} is immune to it."),
        Why.NOT_SPEEDING: _("{name} has no 200 km to be fined for."),
    }[why].format(name=rival)
