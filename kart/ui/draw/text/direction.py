"""Which way text reads: the Unicode bidirectional algorithm, for text that users may have named."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

LEFT_TO_RIGHT_MARK = "\u200e"
RIGHT_TO_LEFT_MARK = "\u200f"

_RIGHT_TO_LEFT = ("R", "AL")
_OVERRIDES = re.compile("[\u202a-\u202e]")
"""Left open in a name, one of these would turn the rest of its sentence round."""
_SEPARATORS = re.compile("(?=[,:·] )")


def starts_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)), "L") != "L"


def is_right_to_left(text: str) -> bool:
    """Not so an English sentence that starts with a Hebrew name, nor a place in the standings."""
    if text.startswith(RIGHT_TO_LEFT_MARK):
        return True
    if text[:1].isdigit() or not starts_right_to_left(text):
        return False
    return "L" not in map(unicodedata.bidirectional, text)


def marked(text: str, right_to_left: bool) -> str:
    """Such that it is drawn in that direction."""
    if is_right_to_left(text) == right_to_left:
        return text
    return (RIGHT_TO_LEFT_MARK if right_to_left else LEFT_TO_RIGHT_MARK) + text


def as_typed(text: str) -> str:
    """Text that is all a user's own reads the way that it starts, whatever it quotes."""
    return marked(text, starts_right_to_left(text))


def with_names_apart(sentence: str) -> str:
    """Otherwise two Hebrew names with a comma between them would change places."""
    kinds = () if sentence.isascii() else map(unicodedata.bidirectional, sentence)
    if any(kind in _RIGHT_TO_LEFT for kind in kinds):
        return _SEPARATORS.sub(LEFT_TO_RIGHT_MARK, sentence)
    return sentence


def levels_of(letters: Sequence[str], right_to_left: bool) -> list[int]:
    """How deep each letter is nested in changes of direction. Odd levels read right to left."""
    import bidi

    text = _OVERRIDES.sub("\u200b", "".join(letter[0] for letter in letters))
    # The library gives its levels only in this report, one for each byte of UTF-8.
    report = str(bidi.get_display(text, base_dir="R" if right_to_left else "L", debug=True))
    levels = re.findall(r"Level\(\s*(\d+)", report.rpartition("levels:")[2])
    starts = itertools.accumulate((len(character.encode()) for character in text), initial=0)
    return [int(levels[start]) for start in itertools.islice(starts, len(text))]


def from_the_left(levels: Sequence[int]) -> list[int]:
    """The indices of things with those levels, in the order in which they are seen."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        stretches = itertools.groupby(order, [own >= level for own in levels].__getitem__)
        order = [
            index for turned, some in stretches for index in list(some)[:: -1 if turned else 1]
        ]
    return order
