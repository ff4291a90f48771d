"""The kinds of prop. These figures are defaults of the file format, so they never change."""

from dataclasses import dataclass
from enum import StrEnum

from kart.track.footprint import Footprint, disc, rectangle


class Material(StrEnum):
    WOOD = "wood"
    PLASTIC = "plastic"
    PAPER = "paper"
    CHINA = "china"
    METAL = "metal"
    RUBBER = "rubber"
    FOOD = "food"
    RAIL = "rail"


@dataclass(frozen=True)
class PropKind:
    """A household thing at its usual size. Its picture is `assets/art/props/<kind>.svg`."""

    size: tuple[float, float]
    footprint: Footprint
    mass: float
    height: float
    material: Material
    round: bool = False
    """Whether a track file resizes it by `radius` rather than by `size`."""


def _round(radius: float, mass: float, height: float, material: Material) -> PropKind:
    return PropKind((2 * radius, 2 * radius), (disc(radius),), mass, height, material, round=True)


def _oblong(
    size: tuple[float, float], mass: float, height: float, material: Material, corner: float = 1
) -> PropKind:
    return PropKind(size, (rectangle(*size, corner),), mass, height, material)


CATALOGUE: dict[str, PropKind] = {
    "box": _oblong((60, 40), 30, 30, Material.PAPER),
    "disc": _round(20, 12, 15, Material.WOOD),
    "apple": _round(38, 160, 70, Material.FOOD),
    "biscuit": _round(28, 10, 7, Material.FOOD),
    "book": _oblong((190, 125), 280, 22, Material.PAPER, corner=2),
    "coin": _round(12, 7, 2, Material.METAL),
    "domino": _oblong((44, 22), 10, 8, Material.PLASTIC, corner=2),
    "eraser": _oblong((50, 22), 18, 11, Material.RUBBER, corner=3),
    "fork": PropKind(
        (180, 24),
        (rectangle(124, 11, 4, x=-28), rectangle(60, 24, 4, x=60)),
        35,
        12,
        Material.METAL,
    ),
    "game_box": _oblong((220, 160), 450, 50, Material.PAPER, corner=2),
    "mug": PropKind(
        (82, 82), (disc(41), rectangle(28, 14, 5, x=52)), 320, 95, Material.CHINA, round=True
    ),
    "pencil": _oblong((175, 8), 5, 8, Material.WOOD, corner=3),
    "phone": _oblong((146, 70), 170, 8, Material.PLASTIC, corner=9),
    "plate": _round(95, 380, 20, Material.CHINA),
    "ruler": _oblong((210, 30), 14, 3, Material.PLASTIC),
    "spoon": PropKind(
        (140, 32),
        (rectangle(96, 10, 4, x=-22), rectangle(48, 32, 15, x=46)),
        25,
        12,
        Material.METAL,
    ),
    "toast": _oblong((100, 94), 30, 12, Material.FOOD, corner=14),
}
