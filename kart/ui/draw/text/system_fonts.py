"""Finding a font of the system that has a letter."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import regex
import uharfbuzz

from kart.ui.draw.text import font_files

_EMOJI_FONTS = ("seguiemj", "apple color emoji", "notocoloremoji", "noto-colrv1", "twemoji")
_USUAL_FONTS = (
    # Windows
    *("segoeui", "msyh", "yugothm", "malgun", "msjh", "nirmala", "leelawui", "ebrima", "seguisym"),
    # macOS
    *("sfhebrew", "arialhb", "sfarabic", "geezapro", "pingfang", "hiragino sans gb"),
    *("applesdgothicneo", "kohinoor", "thonburi", "apple symbols", "arial unicode"),
    # Linux
    *("notosans-regular", "notosanshebrew-regular", "notosansarabic-regular"),
    *("notosanscjk-regular", "notosanscjk-vf", "dejavusans", "wqy-microhei"),
)
"""Files' names. They only look better than the others, which are all tried after them."""
_STYLED = regex.compile("bold|italic|oblique|light|thin|black|condensed|mono")
_PLACEHOLDERS = "lastresort"
"""macOS's font with a box for every character."""
_DRAWABLE = {"glyf", "CFF ", "CFF2", "sbix", "CBDT"}
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}[\ufe0f\p{Emoji_Modifier}]")


class Typeface(NamedTuple):
    file: Path
    number: int = 0
    """Which one, in a file that holds several."""


def visible(letter: str) -> str:
    """Without the joiners and marks that need no glyph."""
    return _INVISIBLE.sub("", letter)


def is_emoji(letter: str) -> bool:
    return _EMOJI.match(letter) is not None


@lru_cache(maxsize=4096)
def typeface_for(letter: str) -> Typeface | None:
    """One that has all of the letter, or else its first character."""
    for wanted in (letter, letter[0]):
        for typeface in _typefaces(emoji_first=is_emoji(letter)):
            if has(typeface, wanted):
                return typeface
    return None


def has(typeface: Typeface, letter: str) -> bool:
    font = opened(typeface)
    return all(font.get_nominal_glyph(ord(character)) for character in visible(letter))


@cache
def opened(typeface: Typeface) -> uharfbuzz.Font:
    """The file is mapped into memory, so only the parts that are used are ever read."""
    blob = uharfbuzz.Blob.from_file_path(typeface.file)
    return uharfbuzz.Font(uharfbuzz.Face(blob, typeface.number))


def _typefaces(emoji_first: bool) -> Iterator[Typeface]:
    for file in _files(emoji_first):
        yield from _typefaces_in(file)


@cache
def _files(emoji_first: bool) -> list[Path]:
    liked = _EMOJI_FONTS + _USUAL_FONTS if emoji_first else _USUAL_FONTS + _EMOJI_FONTS

    def rank(file: Path) -> tuple[int, bool, bool, str]:
        name = file.stem.lower()
        place = liked.index(name) if name in liked else len(liked)
        return place, bool(_STYLED.search(name)), "sans" not in name, name

    files = (file for file in font_files.installed() if file.stem.lower() != _PLACEHOLDERS)
    return sorted(files, key=rank)


@cache
def _typefaces_in(file: Path) -> list[Typeface]:
    """None, if it is damaged or of a kind that can't be drawn."""
    try:
        typefaces = [Typeface(file, number) for number in range(opened(Typeface(file)).face.count)]
        return [one for one in typefaces if _DRAWABLE.intersection(opened(one).face.table_tags)]
    except (uharfbuzz.HarfBuzzError, OSError, ValueError):
        return []
