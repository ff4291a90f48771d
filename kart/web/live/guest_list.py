"""How guests get in, and who has which seat. It is kept in the user's folder, apart from the
recording, which may be passed on.
"""

import json
import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from kart.host.archive import guests_file
from kart.host.recordings import Recording
from kart.host.roster import STAND_IN
from kart.host.seats import GUEST, Seat
from kart.match.codec import PLAIN
from kart.saving import draft_beside, put_in_place
from kart.track.model.pieces import Colour
from kart.web.live.links import USUAL_PORT, address_to_resume_at, usual_address

_SECRET_BYTES = 12
_FOR_THE_OWNER = 0o600
_PORTS = range(65536)


@dataclass(frozen=True)
class ServerAddress:
    bind: str = field(default_factory=usual_address)
    """If it is empty, the game listens on loopback and at `home`."""
    port: int = USUAL_PORT
    public_url: str = ""
    secret: str = field(default_factory=lambda: secrets.token_hex(_SECRET_BYTES))
    home: str = ""
    """The address on the home network that the link shows."""


@dataclass(frozen=True)
class Guest:
    colour: Colour
    token: str
    """Their page made it, so a seat is theirs even if the answer never reached them."""
    name: str
    lent: bool = False
    """Whether a bot drives for them."""
    idle: bool = False
    """Whether their page was open when the bot took over. If so, they must ask to drive again."""


@dataclass(frozen=True)
class HandShown:
    """A page has been shown the hand of that seat, in this race."""

    colour: Colour
    token: str
    device: str


@dataclass(frozen=True)
class GuestList:
    address: ServerAddress = field(default_factory=ServerAddress)
    guests: tuple[Guest, ...] = ()
    hands_shown: tuple[HandShown, ...] = ()

    def keep_for(self, recording: Path) -> None:
        """Raises OSError."""
        path = guests_file(recording)
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(path) as draft:
            draft.chmod(_FOR_THE_OWNER)
            draft.write_text(json.dumps(PLAIN.write(self)), "utf-8")
            put_in_place(draft, path)


def seats_to_resume(recording: Recording, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """A recording doesn't say who came or went after the finish, but its guest list does.

    A seat that has been given another driver than the recording's keeps that one.
    """
    kept = guest_list_of(recording.path) if recording.over else None
    guests = {guest.colour: guest for guest in kept.guests} if kept else {}
    return tuple(
        replace(seat, driver=STAND_IN if guests[seat.colour].lent else GUEST)
        if seat.colour in guests and seat in recording.plan.seats
        else seat
        for seat in seats
    )


def guest_list_of(recording: Path) -> GuestList | None:
    """None if it is missing or damaged. Guests then need a new link, and nothing else is lost."""
    try:
        kept: GuestList = PLAIN.read(GuestList, json.loads(guests_file(recording).read_bytes()))
        address = replace(kept.address, bind=address_to_resume_at(kept.address.bind))
    except (OSError, ValueError, RecursionError):
        return None
    secret = address.secret
    sound = secret.isascii() and secret.isalnum() and len(secret) >= 2 * _SECRET_BYTES
    return replace(kept, address=address) if sound and address.port in _PORTS else None
