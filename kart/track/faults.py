"""What is wrong with a track, and how that is told."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_MOST_LISTED = 20
_LONGEST_QUOTE = 40


@dataclass(frozen=True, slots=True)
class Fault:
    place: str
    """A key such as `route.points[2]`, a line and column, or nothing for the whole file."""
    cause: str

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


def place_of(steps: Sequence[str | int]) -> str:
    """("gates", 0, "blocks") is written gates[0].blocks."""
    words = (f"[{step}]" if isinstance(step, int) else f".{shown(step)}" for step in steps)
    return "".join(words).removeprefix(".")


def shown(text: str) -> str:
    """Text from a file, short and free of control characters, to quote in a message."""
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def printable(text: str) -> str:
    """Control characters are spelt out, so that a terminal shows them and doesn't obey them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def suggest(word: str, known: Iterable[str]) -> str:
    """What to write in place of an unknown word."""
    choices = list(known)
    if close := difflib.get_close_matches(word[:_LONGEST_QUOTE], choices, n=1):
        return f'did you mean "{close[0]}"?'
    return "choose from " + ", ".join(choices)
