"""The flags that come in groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from cyclopts import CoercionError, Parameter, Token, validators


def _whole_number(_type: object, tokens: Sequence[Token]) -> int:
    """Left to itself, cyclopts would round 1.5 to 2."""
    (token,) = tokens
    try:
        return int(token.value)
    except ValueError:
        raise CoercionError(token=token, target_type=int) from None


def whole(least: int | None = None, most: int | None = None) -> Parameter:
    return Parameter(converter=_whole_number, validator=validators.Number(gte=least, lte=most))


@Parameter(name="*")
@dataclass(frozen=True)
class RaceFlags:
    game: Literal["kart", "race-cards", "emergency"] = "kart"
    """The other two are for two to four players, and have no track, laps or house rules."""

    players: str | None = None
    """Who races, youngest first, as in blue=ace,red=rookie. The colours are blue, green, orange,
    black and red. A driver is rookie, racer, ace, your own bot as my_module:MyBot, in
    `kart play` human, and in `kart host` guest too."""

    laps: Annotated[int | None, whole()] = None
    """1 to 99. By default, the track's own."""

    seed: Annotated[int | None, whole()] = None
    """Fixes all chance, so that a race repeats. By default random, or 0 in a simulation."""

    ending: Literal["first", "round", "all"] = "first"
    """Stop when the first kart finishes, at the end of that round, or when all have finished."""

    collision_penalty: bool = False
    """Lose an action point for each thing that your kart hits."""

    no_abilities: bool = False
    """Nobody has a Fou du Volant card."""

    bonus_cards: str | None = None
    """The kinds in the box, from oil, dynamite, missile and guided_missile, as in oil,missile; or
    none."""

    soft_hits: bool = False
    """Nobody loses an Action card or a whole turn. A hit, a fall or a puncture costs one point."""

    extra_points: str | None = None
    """Seats that get 1 or 2 more points with each Action card, as in blue=1,red=2."""

    reverse: bool = False
    """Race the other way round."""


@Parameter(name="*")
@dataclass(frozen=True)
class HostFlags:
    headless: bool = False
    """Open no window. A new race starts when its seats are full."""

    bind: str | None = None
    """The address at which to listen for guests. By default, loopback and the home network's."""

    port: Annotated[int | None, whole(0, 65535)] = None
    """By default 8642, or any if that is taken. With 0, any."""

    public_url: str | None = None
    """The address of a tunnel to that port, for the link."""


@Parameter(name="*")
@dataclass(frozen=True)
class ExportFlags:
    first: Annotated[int, whole(), Parameter(name="--from")] = 0
    """Start after this many actions."""

    last: Annotated[int | None, whole(), Parameter(name="--to")] = None
    """Stop after this many actions. By default, at the end."""

    width: Annotated[int | None, whole()] = None
    """In pixels. By default 720 for a GIF, 1280 for an MP4 and 1600 for a PNG."""

    highlights: bool = False
    """Film only the best half minute."""

    upright: bool = False
    """Film in the shape of a phone. The usual widths are then the height."""

    follow: str | None = None
    """Film from closer, and follow the kart of this colour."""

    challenge: bool = False
    """Make a .png that carries a time trial's track and run, for a friend to beat."""
