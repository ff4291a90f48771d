"""The flags that `play` and `simulate` share."""

from dataclasses import dataclass
from typing import Literal

from cyclopts import Parameter


@Parameter(name="*")
@dataclass(frozen=True)
class RaceFlags:
    players: str | None = None
    """Who races, youngest first, as in blue=human,red=rookie. The colours are blue, green,
    orange, black and red."""

    laps: int | None = None
    """1 to 99. By default, the track's own."""

    seed: int | None = None
    """Fixes all chance, so that a race repeats. By default random, or 0 in a simulation."""

    ending: Literal["first", "round", "all"] = "first"
    """Stop when the first kart finishes, at the end of that round, or when all have finished."""

    collision_penalty: bool = False
    """Lose an action point for each thing that your kart hits."""
