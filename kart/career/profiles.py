"""The people who play at this computer. Players read "driver"; the code says profile.

Each has a small file, which is read again before every change, since another window may have
changed it. What they have won lies in their own folder.
"""

import contextlib
import secrets
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path
from typing import Any

from kart import folders, saving
from kart.career import files
from kart.folders import FIRST_PROFILE
from kart.host.outfits import FACES, Outfit, known_outfit
from kart.host.seats import HUMAN, LONGEST_NAME, Aim, Seat
from kart.language import _
from kart.match.codec import PLAIN
from kart.track.file.library import readable
from kart.track.model.pieces import Colour

FORMAT = 1
MOST_PROFILES = 8
_RELEASES_SETTINGS = 1
"""The format of the settings file that a release wrote."""
_FIRST_OUTFIT = Outfit(FACES[0])


@dataclass(frozen=True)
class Profile:
    name: str = ""
    colour: Colour = Colour.BLUE
    aim: Aim = Aim.ARROW
    outfit: Outfit = _FIRST_OUTFIT
    number: int = 0
    """They are listed in this order."""
    taught: tuple[str, ...] = ()
    """The tips that they have been given."""
    paces: tuple[float, ...] = ()
    """How fast they were in their last races, the latest last."""
    quick_races: int = 0
    """How many they have started."""
    deleted: bool = False
    """Their files stay, so that a slip of the hand loses nothing."""


def everyone() -> dict[str, Profile]:
    """By id. There is always one."""
    found = {each: profile(each) for each in dict.fromkeys([FIRST_PROFILE, *_ids()])}
    here = sorted((p.number, each) for each, p in found.items() if not p.deleted)
    return {each: found[each] for _number, each in here or [(0, FIRST_PROFILE)]}


def profile(profile_id: str) -> Profile:
    """With the defaults if its file is missing or damaged. What it won is not affected."""
    try:
        return _read(profile_id)
    except files.READ_ERRORS:
        return _from_the_last_set_up() if profile_id == FIRST_PROFILE else Profile()


def is_saved(profile_id: str) -> bool:
    return profile_id in _ids()


def owner_of(seat: Seat) -> str:
    """Whose cups and medals it races for. A seat from a release, or elsewhere, is the first's."""
    return seat.profile if is_saved(seat.profile) else FIRST_PROFILE


def seat_of(profile_id: str) -> Seat:
    own = profile(profile_id)
    return Seat(own.colour, HUMAN, own.name, own.aim, own.outfit, profile_id)


def add() -> str:
    """With a face and a colour that nobody has, while there are any. Raises OSError."""
    change(FIRST_PROFILE)
    others = everyone().values()
    face = min(FACES, key=[each.outfit.face for each in others].count)
    colour = min(Colour, key=[each.colour for each in others].count)
    number, profile_id = max(each.number for each in others) + 1, secrets.token_hex(8)
    _write(profile_id, Profile(colour=colour, outfit=Outfit(face), number=number))
    return profile_id


def change(profile_id: str, **changes: Any) -> None:
    """A file that can't be read is first set aside. Raises OSError."""
    before = profile(profile_id)
    if (after := replace(before, **changes)) != before or not is_saved(profile_id):
        if _fault_in(profile_id):
            saving.move_to_a_free_name(_path(profile_id), _path(profile_id).with_suffix(".bak"))
        _write(profile_id, after)


def notice_of_damage() -> str:
    """About the first file that can't be read; empty if there is none."""
    words = _("A driver’s name and looks can’t be read from {file} ({cause}). Their wins are safe.")
    faults = ((_path(each), fault) for each in _ids() if (fault := _fault_in(each)))
    return next((words.format(file=readable(str(path)), cause=why) for path, why in faults), "")


def _from_the_last_set_up() -> Profile:
    """A release kept a player's name, colour and aid only there."""
    with contextlib.suppress(*files.READ_ERRORS, LookupError, TypeError):
        for seat in files.read(folders.settings(), _RELEASES_SETTINGS)["set_up"]["seats"]:
            if seat["driver"] == HUMAN:
                kept = {key: seat[key] for key in ("name", "colour", "aim") if key in seat}
                first: Profile = PLAIN.read(Profile, kept)
                return first
    return Profile()


def _ids() -> list[str]:
    with contextlib.suppress(OSError):
        return sorted(
            path.stem for path in folders.profiles().glob("*.json") if path.stem.isalnum()
        )
    return []


def _path(profile_id: str) -> Path:
    return folders.profiles() / f"{profile_id if profile_id.isalnum() else FIRST_PROFILE}.json"


def _fault_in(profile_id: str) -> str:
    try:
        _read(profile_id)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except files.READ_ERRORS as error:
        return getattr(error, "strerror", None) or str(error)
    return ""


def _read(profile_id: str) -> Profile:
    data = files.read(_path(profile_id), FORMAT)
    known = {field.name: data[field.name] for field in fields(Profile) if field.name in data}
    read: Profile = PLAIN.read(Profile, known)
    outfit = known_outfit(*astuple(read.outfit))
    return replace(
        read,
        name=read.name[:LONGEST_NAME],
        outfit=outfit if outfit.face in FACES else replace(outfit, face=FACES[0]),
        paces=tuple(pace for pace in read.paces if pace > 0),
    )


def _write(profile_id: str, written: Profile) -> None:
    files.write(_path(profile_id), FORMAT, PLAIN.write(written), indent=2)
