"""Whose profile the window is playing for."""

from dataclasses import replace
from typing import Any

from kart.career import profiles
from kart.host.seats import Aim, Seat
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


def seat_for_a_trial() -> Seat:
    """No run counts with the predicted path, so that is not shown."""
    own = profiles.seat_of(current_profile())
    return replace(own, aim=Aim.ARROW) if own.aim is Aim.PATH else own
