"""Text as pictures. Text is only ever drawn, never read as markup."""

import bisect
from functools import cache, lru_cache

import pygame

from kart import folders

_LONGEST = 400
"""Characters. No box is wide enough for more, and SDL refuses very wide surfaces."""


@cache
def font(weight: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(folders.ASSETS / "fonts" / f"Inter-{weight}.otf", size)


def drawable(text: str) -> str:
    """On one line, and without characters that SDL can't take."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])


@lru_cache(maxsize=1024)
def width_of(text: str, weight: str, size: int) -> int:
    return font(weight, size).size(drawable(text))[0]


@lru_cache(maxsize=512)
def picture(text: str, weight: str, size: int, colour: str, room: int) -> pygame.Surface:
    """One line, cut short with an ellipsis if it is wider than `room`."""
    face, text = font(weight, size), drawable(text)
    if face.size(text)[0] > room:
        while text and face.size(text + "…")[0] > room:
            text = text[:-1]
        text = text.rstrip() + "…"
    # SDL refuses text of no width, such as a lone combining accent.
    return face.render(text if face.size(text)[0] else " ", True, colour)


@lru_cache(maxsize=256)
def wrapped(text: str, weight: str, size: int, room: int) -> tuple[str, ...]:
    """A word that is too long for a line, such as a path, is broken anywhere."""
    lines: list[str] = []
    for word in drawable(text).split():
        if lines and width_of(f"{lines[-1]} {word}", weight, size) <= room:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and width_of(word, weight, size) > room:
            fits = max(
                1,
                bisect.bisect(
                    range(len(word)), room, key=lambda n: width_of(word[:n], weight, size)
                )
                - 1,
            )
            lines.append(word[:fits])
            word = word[fits:]
        lines.append(word)
    return tuple(lines)
