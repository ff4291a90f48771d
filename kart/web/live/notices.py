"""What a page is told about the party: who is awaited, and what the guest can do about it."""

import math
from typing import Any, NamedTuple

from kart.language import _
from kart.telling import names
from kart.telling.race.words import time_is_short
from kart.track.model.pieces import Colour
from kart.web.live import messages
from kart.web.live.attendance import LONGEST_WAIT, Attendance
from kart.web.live.seating import Seating

_WORTH_SAYING = 20.0
"""s for which a guest may think about a move before the others are shown the wait."""


class Standpoint(NamedTuple):
    """All that makes one page's room differ from another's."""

    own: Colour | None
    allowed: frozenset[Colour]
    """The seats that it may take, once they are on offer."""
    displaced: bool
    """Whether someone else has the seat that it had in this race."""


def notice_for(
    seating: Seating, attendance: Attendance, page: Standpoint, paused: bool
) -> dict[str, Any]:
    """A few lines, and at most one button."""
    own, status, button = page.own, "", None
    wait = _("The host has paused the race.") if paused else wait_in_words(seating, attendance, own)
    if seating.host and not paused:
        wait = time_is_short(seating.host.seconds_left, seating.plan.seats, own) or wait
    if own is None and seating.host:
        next_seat = _next_on_offer(attendance, page)
        status = _for_an_onlooker(seating, attendance, page, next_seat)
        # One countdown for a guest is enough.
        wait = "" if [next_seat] == [*attendance.waited] else wait
    elif own and seating.guests[own].lent:
        status = _("A bot is driving for you.")
        button = {"label": _("Drive again"), "message": {"type": messages.DriveAgain.tag}}
    elif own in attendance.waited and seating.host and not seating.racing:
        wait = _("Another race? Press “Race again”.")
    elif own and (overdue := attendance.replaceable_by(own)):
        label = _("Let a bot drive for {names}").format(names=_listed(seating, overdue))
        button = {"label": label, "message": {"type": messages.HandOver.tag, "colours": overdue}}
    return {"notice": "\n".join(filter(None, (status, wait))), "button": button}


def wait_in_words(seating: Seating, attendance: Attendance, own: Colour | None) -> str:
    racing, present = seating.racing, attendance.present
    thinking = racing and own in attendance.waited
    shown = {
        colour: seconds
        for colour, seconds in attendance.waited.items()
        if colour != own
        and (colour not in present or not racing or (seconds >= _WORTH_SAYING and not thinking))
    }
    if countdown := attendance.until_a_bot_drives:
        text = _("Waiting for {names} to come back. A bot takes over in {time}.")
        soonest = math.ceil(max(0, min(countdown.values())))
        return text.format(names=_listed(seating, [*countdown]), time=_on_a_clock(soonest))
    if shown:
        all_away = shown.keys() <= attendance.away.keys()
        text = (
            _("Waiting for {names} to come back ({time}).")
            if all_away
            else _("Waiting for {names} ({time}).")
        )
        return text.format(names=_listed(seating, [*shown]), time=_on_a_clock(max(shown.values())))
    late = own is not None and attendance.waited.get(own, 0) >= _WORTH_SAYING
    waiting = present.intersection(seating.driven).difference(attendance.waited)
    return _("The others are waiting for you.") if late and waiting else ""


def _next_on_offer(attendance: Attendance, page: Standpoint) -> Colour | None:
    """The seat that the page could take soonest, if it can take none now."""
    if page.allowed.intersection(attendance.on_offer):
        return None
    away = attendance.away
    return max((each for each in away if each in page.allowed), key=away.__getitem__, default=None)


def _for_an_onlooker(
    seating: Seating, attendance: Attendance, page: Standpoint, next_seat: Colour | None
) -> str:
    if next_seat:
        text = _("You are watching. {name} is away, and that seat can be taken in {time}.")
        seconds = math.ceil(LONGEST_WAIT - attendance.away[next_seat])
        return text.format(name=_listed(seating, [next_seat]), time=_on_a_clock(seconds))
    if page.displaced:
        return _("Someone else has your seat now. You are watching.")
    return _("You are watching.")


def _listed(seating: Seating, colours: list[Colour]) -> str:
    return ", ".join(names.name_among(seating.plan.seats, colour) for colour in colours)


def _on_a_clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"
