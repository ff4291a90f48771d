"""What a reader takes for one letter may be several characters: an accent, a flag, a family."""

import itertools
import re
from collections.abc import Sequence

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_ALWAYS_ALONE = re.compile("[\x00-\u02ff\u2010-\u2027\u202f\u2190-\u22ff\u2713]*")
"""Latin, punctuation, arrows and signs, which never join the character before them."""


def on_one_line(text: str) -> str:
    """Of the same length, and without the characters that SDL can't take."""
    return _SURROGATES.sub("\ufffd", _CONTROLS.sub(" ", text))


def edges(text: str) -> Sequence[int]:
    """The indices at which the text may be cut, from 0 to its length."""
    if _ALWAYS_ALONE.fullmatch(text):
        return range(len(text) + 1)
    import regex

    return [0, *(letter.end() for letter in regex.finditer(r"\X", text))]


def letters_of(text: str) -> list[str]:
    return [text[start:end] for start, end in itertools.pairwise(edges(text))]


def cut_to(text: str, length: int) -> str:
    """At most so many characters, and no half of a letter."""
    if len(text) <= length:
        return text
    return text[: max((edge for edge in edges(text[: length + 1]) if edge <= length), default=0)]
