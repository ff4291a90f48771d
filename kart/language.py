"""All text that the window may show goes through here. It is English until `speak` is called."""

import gettext
import io
from functools import cache

from kart import folders

LANGUAGES = {"en": "English", "fr": "Français"}
"""Each by its own name. All but English have a catalogue in `assets/locale`."""

_spoken = "en"


def speak(language: str) -> None:
    global _spoken
    _spoken = language


def spoken() -> str:
    return _spoken


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    import polib

    source = polib.pofile((folders.ASSETS / "locale" / f"{language}.po").read_text("utf-8"))
    return gettext.GNUTranslations(io.BytesIO(source.to_binary()))


def _(text: str) -> str:
    return _catalogue(_spoken).gettext(text) if text else ""


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_spoken).ngettext(one, many, count)


def later(text: str) -> str:
    """Marks text for the catalogue, where it is translated only when it is used."""
    return text


def decimal(number: float, places: int = 1) -> str:
    text = f"{number:.{places}f}"
    return text if _spoken == "en" else text.replace(".", ",")
