"""The game's own typeface, and the one for code, which SDL draws."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import pygame

from kart import folders

MONO = "Mono"
"""In place of a weight."""
_PROBE_SIZE = 256
"""So large that no letter measures the same as the box that stands for a missing one."""
_NO_LETTER = "\u0378"


def file_of(weight: str) -> Path:
    name = "JetBrainsMono-Regular.ttf" if weight == MONO else f"Inter-{weight}.otf"
    return folders.ASSETS / "fonts" / name


@cache
def font(weight: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file_of(weight), size)


def covers(text: str, weight: str) -> bool:
    probed = MONO if weight == MONO else "Regular"
    return text.isascii() or all(_has(character, probed) for character in set(text))


@lru_cache(maxsize=4096)
def _has(character: str, weight: str) -> bool:
    probe = font(weight, _PROBE_SIZE)
    return character.isascii() or probe.metrics(character) != probe.metrics(_NO_LETTER)


@dataclass(frozen=True)
class InterRun:
    """A stretch of a line in Inter, from left to right."""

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
