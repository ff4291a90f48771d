"""Giving each bot of a race a rival's face and name."""

from collections.abc import Sequence
from dataclasses import replace

from kart.bots.drivers.levels import RIVALS
from kart.host.outfits import Outfit
from kart.host.seats import Seat

RIVALS_OF = {
    "rookie": ("duck", "teddy", "frog", "snail"),
    "racer": ("rabbit", "penguin", "dinosaur"),
    "ace": ("owl", "fox", "robot"),
}
"""By level. The first of each drives most like it."""


def rival_in(seat: Seat) -> str:
    """Whose face it has; empty for a human, and for a bot that has none."""
    if seat.driver in RIVALS:
        return seat.driver
    return seat.outfit.face if seat.outfit.face in RIVALS and not seat.is_human else ""


def level_of(driver: str) -> str:
    """Anyone but a rival is returned unchanged."""
    return next((level for level, rivals in RIVALS_OF.items() if driver in rivals), driver)


def free_rival(level: str, seats: Sequence[Seat]) -> str:
    """One of that level who is not racing yet, while there is one."""
    return min(RIVALS_OF[level], key=[rival_in(seat) for seat in seats].count)


def with_faces(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Each bot of a level gets a rival's face and name. It drives as before, so a seed repeats."""
    faced = list(seats)
    for index, seat in enumerate(seats):
        if seat.driver in RIVALS_OF and not rival_in(seat):
            faced[index] = replace(seat, outfit=Outfit(free_rival(seat.driver, faced)))
    return tuple(faced)
