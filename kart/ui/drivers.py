"""Whose profile the window is playing for."""

from dataclasses import replace
from typing import Any

from kart.career import profiles
from kart.host.seats import Seat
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
