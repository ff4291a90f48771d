"""What is wrong with a track, and how that is told."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kart.language import _, later
from kart.track.geometry.pose import Point

_MOST_LISTED = 20
_LONGEST_QUOTE = 40
_LEAST_LIKENESS = 0.7
"""difflib's ratio. One slip in four letters gives 0.75, and "title" for "table" 0.6."""
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""With the marks that would turn the rest of a line round, and halves of letters."""
DECIMAL_COMMA = later("decimals take a point, not a comma")
_SYNTAX_CAUSES = {
    r"@\Z": later("the file ends too soon; is a closing bracket missing?"),
    r"@\\rtf": later("this is rich text; save the file as plain text"),
    r"@\\|\\@": later("a backslash in text is written twice (\\\\)"),
    r"@[“”„«»\u2018’]": later('this is a typographic quote; use the plain one (")'),
    r"@[()]": later("lists and points take [square brackets]"),
    r"@=": later("a key is followed by a colon (:)"),
    r",\s*@,|,,\s*@": later("there is one comma too many here"),
    r"\d,@\d": DECIMAL_COMMA,
    r"\b0@\d": later("a number can't start with a 0"),
    r"\d ?@[^\W\d]|\d@°": later(
        "numbers take no unit: lengths are in mm, masses in g, angles in degrees"
    ),
    r'"@\w': later('a quote is missing before this, or one inside text needs a backslash (\\")'),
    r"""[\w"'\]}]\s*@[\w"'\[{-]""": later(
        "a comma, colon or closing bracket is missing before this"
    ),
    r"@[\]}]": later(
        "this bracket closes nothing, or a value or another bracket is missing before it"
    ),
    r"@[^\W\d]": later('words need "double quotes" round them'),
}
"""By what stands round the place where reading stopped, which @ marks. The first match counts."""


@dataclass(frozen=True, slots=True)
class Fault:
    place: str
    """A key such as `route.points[2]`, a line and column, or nothing for the whole file."""
    cause: str
    at: Point | None = None
    """Where it is on the table."""
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class TrackError(ValueError):
    """A track that can't be found, read or raced. The message names the file, place and cause."""

    def __init__(self, source: str, faults: Iterable[Fault]) -> None:
        self.source = source
        self.faults = tuple(faults)
        super().__init__(source, self.faults)

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return f"{self.source}: {self.faults[0]}"
        lines = [f"{self.source} has {len(self.faults)} faults:"]
        lines += [f"  {fault}" for fault in self.faults[:_MOST_LISTED]]
        if len(self.faults) > _MOST_LISTED:
            lines.append(f"  and {len(self.faults) - _MOST_LISTED} more")
        return "\n".join(lines)


def fault_at(at: Point, place: str, cause: str, **words: object) -> Fault:
    """One that is marked on the table. Its cause calls that point {where}."""
    return Fault(place, cause.format(where=written(at), **words), at)


def place_of(steps: Sequence[str | int]) -> str:
    """("gates", 0, "blocks") is written gates[0].blocks."""
    words = (f"[{step}]" if isinstance(step, int) else f".{shown(step)}" for step in steps)
    return "".join(words).removeprefix(".")


def written(point: Point) -> str:
    return f"[{round(point[0])}, {round(point[1])}]"


def shown(text: str) -> str:
    """Text from a file, short and free of control characters, to quote in a message."""
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def printable(text: str) -> str:
    """Control characters are spelt out, so that a terminal shows them and doesn't obey them."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def syntax_cause(before: str, after: str) -> str:
    """Why JSON can't be read on from one piece of text into the next."""
    last, gap = before.rstrip()[-2:], before[len(before.rstrip()) :]
    coming = after.lstrip()[:_LONGEST_QUOTE]
    near = "@".join(part.replace("@", "?") for part in (last + gap, coming))
    for pattern, cause in _SYNTAX_CAUSES.items():
        if re.search(pattern, near):
            return _(cause)
    return _('"{word}" is not valid JSON here').format(word=shown(coming.split()[0]))


def suggest(word: str, known: Iterable[str]) -> str:
    """What to write in place of an unknown word: the word that was mistyped, or else a list."""
    choices = list(known)
    # The first letter may be dropped but is seldom wrong, so "weight" is no slip for "height".
    alike = [choice for choice in choices if word[:1].lower() in choice[:2].lower()]
    if close := difflib.get_close_matches(word[:_LONGEST_QUOTE], alike, 1, _LEAST_LIKENESS):
        return _('did you mean "{word}"?').format(word=close[0])
    return _("choose from {words}").format(words=", ".join(choices))
