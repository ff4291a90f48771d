"""How guests get in, and who has which seat. It is kept beside the recording, never in it."""

import json
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from kart.host.archive import guests_beside
from kart.match.codec import Codec
from kart.saving import draft_beside, put_in_place
from kart.track.pieces import Colour
from kart.web.live.links import USUAL_PORT, listening_address, usual_address

_PLAIN = Codec({})
_SECRET_BYTES = 12
_FOR_THE_OWNER = 0o600
_PORTS = range(65536)


@dataclass(frozen=True)
class ServerAddress:
    bind: str = field(default_factory=usual_address)
    port: int = USUAL_PORT
    public_url: str = ""
    secret: str = field(default_factory=lambda: secrets.token_hex(_SECRET_BYTES))


@dataclass(frozen=True)
class Guest:
    colour: Colour
    token: str
    """Their page made it, so a seat is theirs even if the answer never reached them."""
    name: str
    lent: bool = False
    """Whether a bot drives for them."""


@dataclass(frozen=True)
class GuestList:
    address: ServerAddress = field(default_factory=ServerAddress)
    guests: tuple[Guest, ...] = ()

    def keep_beside(self, recording: Path) -> None:
        """Raises OSError."""
        path = guests_beside(recording)
        with draft_beside(path) as draft:
            draft.chmod(_FOR_THE_OWNER)
            draft.write_text(json.dumps(_PLAIN.write(self)), "utf-8")
            put_in_place(draft, path)


def guest_list_beside(recording: Path) -> GuestList | None:
    """None if it is missing or damaged. Guests then need a new link, and nothing else is lost."""
    try:
        kept: GuestList = _PLAIN.read(GuestList, json.loads(guests_beside(recording).read_bytes()))
        listening_address(kept.address.bind)
    except (OSError, ValueError, RecursionError):
        return None
    secret = kept.address.secret
    sound = secret.isascii() and secret.isalnum() and len(secret) >= 2 * _SECRET_BYTES
    return kept if sound and kept.address.port in _PORTS else None
