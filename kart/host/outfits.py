"""How a seat looks and sounds. The rules and the physics know nothing of it."""

from dataclasses import dataclass

from kart.bots.drivers.levels import RIVALS

FACES = ("cap", "bunches", "curls", "glasses", "bow", "quiff", "beard", "bun")
PAINTS = ("spots", "flames", "stars", "checks", "gold")
TRAILS = ("bubbles", "sparkles", "hearts", "flowers")
HORNS = ("toot", "bell", "whistle", "fanfare")


@dataclass(frozen=True, slots=True)
class Outfit:
    """Each names a drawing, and is empty for none. A bot may have a rival's face."""

    face: str = ""
    paint: str = ""
    trail: str = ""
    horn: str = ""


NO_OUTFIT = Outfit()


def known_outfit(face: str, paint: str, trail: str, horn: str) -> Outfit:
    """From a file. What this version can't draw is left off."""
    return Outfit(
        face * (face in FACES or face in RIVALS),
        paint * (paint in PAINTS),
        trail * (trail in TRAILS),
        horn * (horn in HORNS),
    )
