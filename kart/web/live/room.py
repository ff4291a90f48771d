"""Who is in the race and who is there, for a page."""

from typing import Any

from kart.host.seats import Seat
from kart.language import _
from kart.telling import names
from kart.track.model.pieces import Colour
from kart.web.channels import faces_of, names_of
from kart.web.live.attendance import Attendance
from kart.web.live.notices import Standpoint, notice_for
from kart.web.live.seating import Seating


def room_of(
    seating: Seating, attendance: Attendance, page: Standpoint, paused: bool
) -> dict[str, Any]:
    plan, own = seating.plan, page.own
    laps = plan.track.laps_driven(plan.laps)
    length = names.laps(laps) if plan.track.route.closed else _("Stage")
    on_offer = page.allowed.intersection(attendance.on_offer)
    may_ask = attendance.headless and own is not None
    return {
        "title": names.track_name(plan.track),
        "length": " · ".join([length, *names.house_rules_in_short(plan.house)]),
        "started": seating.host is not None,
        "paused": paused,
        "own": own,
        "names": names_of(plan.seats),
        "faces": faces_of(plan.seats),
        "seats": [_seat(seating, seat, attendance.present, on_offer) for seat in plan.seats],
        **notice_for(seating, attendance, page, paused),
        "warning": _warning(seating),
        "rematch": own in attendance.for_a_rematch if may_ask else None,
        "next": "" if may_ask else _who_starts(attendance.headless),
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


def _seat(
    seating: Seating, seat: Seat, present: set[Colour], on_offer: frozenset[Colour]
) -> dict[str, Any]:
    free = seat.colour in on_offer
    return {
        "colour": seat.colour,
        "free": free,
        "whereabouts": _("Free seat") if free else whereabouts(seating, seat, present),
        "abilities": " · ".join(
            map(names.ability_name, seating.plan.house.abilities_of(seat.colour))
        ),
    }


def _warning(seating: Seating) -> str:
    host = seating.host
    if not (host and host.recorder and host.recorder.trouble):
        return ""
    return (
        _("This race is not being saved.")
        if seating.racing
        else _("This race was not saved whole.")
    )


def _who_starts(headless: bool) -> str:
    if headless:
        return _("The next race starts when the players are ready.")
    return _("The host starts the next race.")
