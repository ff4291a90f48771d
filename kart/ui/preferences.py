"""What is remembered from one run to the next: the settings, and the last set-up."""

import contextlib
import json
import os
from dataclasses import dataclass, fields
from enum import StrEnum

import pygame

from kart import folders, language
from kart.language import LANGUAGES, _
from kart.match.codec import PLAIN, Malformed
from kart.match.recording import RecordedSeat
from kart.rules.house_rules import RULEBOOK, HouseRules
from kart.rules.state import Ending
from kart.saving import move_to_a_free_name, write_atomically
from kart.telling.playback import BRISK
from kart.telling.race.length import Length
from kart.track.file.library import readable

FORMAT = 1
SCALES = (60, 70, 80, 90, 100)
"""Per cent of the largest interface that fits the window."""
VOLUMES = range(11)
_LARGEST_FILE = 100_000
_TROUBLES: dict[str, bool] = {}
"""Each cause for which saving failed, and whether the player has been told."""


class Gesture(StrEnum):
    PULL = "pull"
    SWIPE = "swipe"


class Pace(StrEnum):
    """Of the bots' moves."""

    CALM = "calm"
    BRISK = "brisk"
    FAST = "fast"

    @property
    def factor(self) -> float:
        return {Pace.CALM: 1, Pace.BRISK: BRISK, Pace.FAST: 4}[self]


@dataclass(frozen=True)
class LastSetUp:
    tracks: tuple[str, ...] = ()
    """By name or by path."""
    seats: tuple[RecordedSeat, ...] = ()
    laps: int | None = None
    time_trial: bool = False
    ending: Ending = Ending.FIRST
    collision_penalty: bool = False
    open_hands: bool = False
    take_back: bool | None = None
    hints: bool | None = None
    reverse: bool = False
    lays_the_table: bool = False
    length: Length = Length.NORMAL
    house: HouseRules = RULEBOOK
    turn_limit: int = 0


@dataclass
class Preferences:
    """A new one needs a default, so that older files still open."""

    language: str = ""
    """Empty for the system's."""
    volume: int = 7
    muted: bool = False
    reduce_motion: bool = False
    scale: int = 100
    full_screen: bool = False
    gesture: Gesture = Gesture.PULL
    pace: Pace = Pace.BRISK
    whole_table: bool = False
    """Whether a race shows all of the table, rather than following from close by."""
    welcomed: bool = False
    """Whether the lessons have been offered."""
    set_up: LastSetUp = LastSetUp()
    profile: str = ""
    """Who was last chosen on the title screen."""
    keys: tuple[tuple[str, str], ...] = ()
    """The commands whose keys have been changed, and those keys."""

    def change(self, name: str, value: object) -> None:
        setattr(self, name, value)
        language.speak(self.language or system_language())
        try:
            path = folders.settings()
            path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps({"format": FORMAT, **PLAIN.write(self)}, indent=2)
            write_atomically(path, text.encode())
        except OSError as error:
            note_trouble(error)

    def news(self) -> str:
        """Why the settings could not be saved, once for each cause."""
        cause = next((cause for cause, told in _TROUBLES.items() if not told), None)
        if cause is None:
            return ""
        _TROUBLES[cause] = True
        text = _("Your settings can’t be saved ({cause}). They hold until you quit.")
        return text.format(cause=cause)

    def load(self) -> str:
        """Returns a notice if the file is damaged. It is then set aside, and the defaults hold."""
        path, notice = folders.settings(), None
        _TROUBLES.clear()
        try:
            with path.open("rb") as file:
                loaded = _read(file.read(_LARGEST_FILE))
        except (FileNotFoundError, NotADirectoryError):
            loaded = Preferences()
        except (OSError, ValueError, RecursionError):
            loaded, notice = Preferences(welcomed=True), path
            with contextlib.suppress(OSError):
                notice = move_to_a_free_name(path, path.with_suffix(".bak"))
        for field in fields(self):
            setattr(self, field.name, getattr(loaded, field.name))
        language.speak(self.language or system_language())
        if notice not in (None, path):
            self.change("welcomed", True)
        text = _(
            "Your settings could not be read, so the usual ones are used. The old file is {file}."
        )
        return text.format(file=readable(str(notice))) if notice else ""


def note_trouble(error: OSError) -> None:
    _TROUBLES.setdefault(error.strerror or str(error), False)


def _read(content: bytes) -> Preferences:
    data = json.loads(content)
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise Malformed("another format")
    loaded: Preferences = PLAIN.read(Preferences, data)
    if (
        loaded.language not in ("", *LANGUAGES)
        or loaded.scale not in SCALES
        or loaded.volume not in VOLUMES
    ):
        raise Malformed("a value is out of range")
    return loaded


def system_language() -> str:
    """The first that the system asks for and the game speaks."""
    named = next(
        filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), ""
    )
    wanted = (
        named.split(":")
        if named
        else [each["language"] for each in pygame.system.get_pref_locales()]
    )
    return next((code[:2] for code in wanted if code[:2] in LANGUAGES), "en")


PREFERENCES = Preferences()


def by_gesture(pull: str, swipe: str) -> str:
    """The words for the way in which the player flicks."""
    return swipe if PREFERENCES.gesture is Gesture.SWIPE else pull
