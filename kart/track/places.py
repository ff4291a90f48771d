"""On which line of a file's text each key and each entry of a list stands."""

import re

from kart.track.faults import Fault, place_of
from kart.track.text import STRING, fixed_word, plain

_TOKENS = re.compile(rf"{STRING}|[\[\]{{}},:\n]|[^\s\[\]{{}},:]+")


def lines_of_places(text: str) -> dict[str, int]:
    """By places such as `props[2].at`. Lines count from 1. Broken text gives what it can."""
    lines: dict[str, int] = {}
    path: list[str | int] = []
    line, expects_key = 1, False
    for token in _TOKENS.findall(plain(text)):
        if token in "]}":
            del path[-1:]
            expects_key = False
        elif token == "," and path:
            expects_key = isinstance(path[-1], str)
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else ""
        elif token not in "\n:,":
            if expects_key:
                path[-1] = fixed_word(token.strip("\"'"))
            lines.setdefault(place_of(path), line)
            expects_key = token == "{"
            if token in "{[":
                path.append("" if token == "{" else 0)
        line += token.count("\n")
    return lines


def line_of(fault: Fault, lines: dict[str, int]) -> int:
    """For a key that is missing, the line of what it is missing from."""
    if fault.line:
        return fault.line
    place = fault.place
    while place and place not in lines:
        place = place[: max(0, place.rfind("."), place.rfind("["))]
    return lines.get(place, 1)
