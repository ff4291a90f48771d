"""Who is in the race and who is there, for a page."""

from typing import Any

from kart.host.seats import Seat
from kart.language import _
from kart.rules.kit import ABILITIES
from kart.telling import names
from kart.track.pieces import Colour
from kart.web.channels import names_of
from kart.web.live.seating import Seating


def room_of(
    seating: Seating,
    own: Colour | None,
    present: set[Colour],
    paused: bool,
    for_a_rematch: set[Colour] | None,
) -> dict[str, Any]:
    plan = seating.plan
    laps = plan.track.laps_driven(plan.laps)
    return {
        "title": names.track_name(plan.track),
        "length": names.laps(laps) if plan.track.route.closed else _("Stage"),
        "started": seating.host is not None,
        "paused": paused,
        "own": own,
        "names": names_of(plan.seats),
        "seats": [_seat(seating, seat, present) for seat in plan.seats],
        "notice": _notice(seating, own, present, paused),
        "rematch": None if for_a_rematch is None or own is None else own in for_a_rematch,
    }


def whereabouts(seating: Seating, seat: Seat, present: set[Colour]) -> str:
    guest = seating.guests.get(seat.colour)
    if seat.colour in seating.free:
        return _("Free seat")
    if guest is None:
        return _("At the big screen") if seat.is_human else names.driver_name(seat.driver)
    if guest.lent:
        return _("Lent to a bot")
    return _("Here") if seat.colour in present else _("Away")


def missing(seating: Seating, present: set[Colour]) -> Seat | None:
    """A guest for whom the race waits, and who isn't there."""
    waiting = seating.host.match.state.waiting if seating.host else ()
    awaited = (seat for seat in seating.plan.seats if seat.is_guest and seat.colour in waiting)
    return next((seat for seat in awaited if seat.colour not in present), None)


def _seat(seating: Seating, seat: Seat, present: set[Colour]) -> dict[str, Any]:
    return {
        "colour": seat.colour,
        "free": seat.colour in seating.on_offer,
        "whereabouts": whereabouts(seating, seat, present),
        "abilities": " · ".join(map(names.ability_name, ABILITIES[seat.colour])),
    }


def _notice(seating: Seating, own: Colour | None, present: set[Colour], paused: bool) -> str:
    if own and seating.guests[own].lent:
        return _("A bot is driving for you. The host can give you your seat back.")
    if paused:
        return _("The host has paused the race.")
    if seat := missing(seating, present):
        return _("Waiting for {name} to come back.").format(
            name=names.name_among(seating.plan.seats, seat.colour)
        )
    return ""
