"""Whose profile the window is playing for."""

from dataclasses import replace
from typing import Any

from kart.career import profiles
from kart.folders import FIRST_PROFILE
from kart.host.recordings import seats_of
from kart.host.seats import HUMAN, Seat
from kart.track.model.pieces import Colour
from kart.ui.preferences import PREFERENCES, note_trouble


def current_profile() -> str:
    everyone = profiles.everyone()
    return PREFERENCES.profile if PREFERENCES.profile in everyone else next(iter(everyone))


def change_profile(profile_id: str, **changes: Any) -> None:
    """If it can't be saved, the window says so."""
    try:
        profiles.change(profile_id, **changes)
    except OSError as error:
        note_trouble(error)


def taken_by(profile_id: str, seat: Seat) -> Seat:
    """The kart stays the same."""
    return replace(profiles.seat_of(profile_id), colour=seat.colour)


def take_over_from_the_set_up() -> None:
    """Before there were profiles, a player's name, colour and aid were only in the last set-up."""
    humans = tuple(
        seat
        for seat in PREFERENCES.set_up.seats
        if seat.driver == HUMAN and seat.colour in list(Colour)
    )
    is_from_before = not any(seat.profile for seat in PREFERENCES.set_up.seats)
    if humans and is_from_before and not profiles.is_saved(FIRST_PROFILE):
        first = seats_of(humans)[0]
        change_profile(FIRST_PROFILE, name=first.name, colour=first.colour, aim=first.aim)
