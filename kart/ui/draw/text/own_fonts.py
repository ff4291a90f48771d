"""The game's own typefaces, which SDL draws: Fredoka, Inter for the letters that it lacks, and one
for code.
"""

import itertools
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

import pygame

from kart import folders

MONO = "Mono"
"""In place of a weight."""
_PROBE_SIZE = 256
"""So large that no letter measures the same as the box that stands for a missing one."""
_NO_LETTER = "\u0378"
_WORD = re.compile(r"\S+|\s+")
_INTER_SIZE = 0.92
"""At which it looks as large as Fredoka."""
_SMALLEST_SPACE = 16
"""Pixels. In smaller text Fredoka's space is so narrow that words run together."""


def file_of(weight: str, rounded: bool = False) -> Path:
    bold = weight == "Bold"
    name = f"Inter-{'Bold' if bold else 'Medium'}.otf"
    if rounded:
        name = f"Fredoka-{'SemiBold' if bold else 'Medium'}.ttf"
    return folders.ASSETS / "fonts" / ("JetBrainsMono-Regular.ttf" if weight == MONO else name)


@cache
def font(weight: str, size: int, rounded: bool = True) -> pygame.Font:
    pygame.font.init()
    shrunk = not rounded and weight != MONO
    return pygame.Font(file_of(weight, rounded), round(size * _INTER_SIZE) if shrunk else size)


def covers(text: str, weight: str, rounded: bool = False) -> bool:
    probed = MONO if weight == MONO else "Medium"
    return text.isascii() or all(_has(character, probed, rounded) for character in set(text))


@lru_cache(maxsize=4096)
def _has(character: str, weight: str, rounded: bool) -> bool:
    probe = font(weight, _PROBE_SIZE, rounded)
    return character.isascii() or probe.metrics(character) != probe.metrics(_NO_LETTER)


def _is_rounded(word: str, weight: str, size: int) -> bool:
    """Marks of direction and joiners draw nothing, so Fredoka needn't have them."""
    if size < _SMALLEST_SPACE and word.isspace():
        return False
    seen = "".join(character for character in word if unicodedata.category(character) != "Cf")
    return covers(seen, weight, rounded=True)


def own_runs(text: str, weight: str, size: int, start: int = 0) -> list[tuple[int, "OwnRun"]]:
    """Each with its index. A word with a letter that Fredoka lacks is all in Inter."""
    runs, is_rounded = [], partial(_is_rounded, weight=weight, size=size)
    for rounded, words in itertools.groupby(_WORD.findall(text) or [""], is_rounded):
        runs.append((start, OwnRun("".join(words), font(weight, size, rounded))))
        start += len(runs[-1][1].text)
    return runs


@dataclass(frozen=True)
class OwnRun:
    """A stretch of a line in one of them, from left to right."""

    text: str
    face: pygame.Font
    right_to_left = False

    @cached_property
    def width(self) -> int:
        return self.face.size(self.text)[0]

    def advance_to(self, index: int) -> float:
        return self.face.size(self.text[:index])[0]

    def picture(self, colour: str) -> pygame.Surface:
        # SDL refuses text of no width, such as a lone joiner.
        if not self.width:
            return pygame.Surface((0, 0), pygame.SRCALPHA)
        image = self.face.render(self.text, True, colour)
        if image.height != self.face.get_height() + 1:
            return image
        # At some sizes a g hangs a pixel below the line. One more above keeps the middle.
        padded = pygame.Surface((image.width, image.height + 1), pygame.SRCALPHA)
        padded.blit(image, (0, 1))
        return padded
