"""Text as pictures. Text is only ever drawn, never read as markup."""

import bisect
import re
from functools import lru_cache

import pygame

from kart.ui.draw.text.direction import is_right_to_left, marked, with_names_apart
from kart.ui.draw.text.letters import cut_to, edges, on_one_line
from kart.ui.draw.text.line import TextLine, laid_out

_LONGEST_LINE = 400
"""Characters. No box is wide enough for more, and SDL refuses very wide surfaces."""
_LONGEST_PARAGRAPH = 600
"""Characters. As a tip, more might not fit on the screen."""
_SPACES = re.compile(r"[^\S\u00a0\u2007\u202f]+")
"""All but those that forbid a break."""
_WORD = re.compile(r" ?[^ ](?:[^ \u3041-\u3098\u30a1-\u30fa\u3400-\u9fff])*")
"""With the space before it. Chinese and Japanese may be broken before any letter."""


@lru_cache(maxsize=1024)
def width_of(text: str, weight: str, size: int) -> int:
    return _line(text, weight, size).width


@lru_cache(maxsize=512)
def picture(text: str, weight: str, size: int, colour: str, room: int) -> pygame.Surface:
    """One line, cut short with an ellipsis if it is wider than `room`."""
    if width_of(text, weight, size) > room:
        start = start_that_fits(text, weight, size, room, ending="…")
        text = marked(start.rstrip() + "…", is_right_to_left(text))
    return _line(text, weight, size).picture(colour)


@lru_cache(maxsize=256)
def wrapped(text: str, weight: str, size: int, room: int) -> tuple[str, ...]:
    """A word that is too long for a line, such as a path, is broken anywhere."""
    lines: list[str] = []
    if len(text) > _LONGEST_PARAGRAPH:
        text = cut_to(text, _LONGEST_PARAGRAPH) + "…"
    for word in _WORD.findall(_SPACES.sub(" ", on_one_line(text))):
        if lines and width_of(lines[-1] + word, weight, size) <= room:
            lines[-1] += word
            continue
        word = word.lstrip(" ")
        while word:
            fits = width_of(word, weight, size) <= room
            start = word if fits else start_that_fits(word, weight, size, room)
            lines.append(start or word[: edges(word)[1]])
            word = word[len(lines[-1]) :]
    return tuple(marked(line, is_right_to_left(text)) for line in lines)


def _line(text: str, weight: str, size: int) -> TextLine:
    text = text[:_LONGEST_LINE]
    if is_right_to_left(text):
        return laid_out(text, weight, size, right_to_left=True)
    return laid_out(with_names_apart(text), weight, size, right_to_left=False)


def start_that_fits(text: str, weight: str, size: int, room: int, ending: str = "") -> str:
    cuts = edges(text[: _LONGEST_LINE - len(ending)])
    count = bisect.bisect(cuts, room, key=lambda cut: width_of(text[:cut] + ending, weight, size))
    return text[: cuts[max(0, count - 1)]]
