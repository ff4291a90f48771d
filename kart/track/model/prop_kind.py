"""All that there is to know about one kind of thing, such as a mug."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import shapely

from kart.language import _
from kart.track.geometry.convex_parts import convex_parts
from kart.track.geometry.footprint import Footprint, disc, rectangle
from kart.track.geometry.pose import Point
from kart.track.model.picture import Picture

LIGHTEST = 1.0
"""g. Lighter props are squeezed through walls by the solver."""
HEAVIEST = 1_000_000.0
OWN_HEIGHT, OWN_COLOUR = 30.0, "#9a9a9a"
MOST_CORNERS = 64
"""Of the outline of a track's own kind."""
_OWN_DENSITY = 0.0004
"""g a mm³."""


class Material(StrEnum):
    WOOD = "wood"
    PLASTIC = "plastic"
    PAPER = "paper"
    CHINA = "china"
    METAL = "metal"
    RUBBER = "rubber"
    FOOD = "food"
    RAIL = "rail"
    GLASS = "glass"
    CLOTH = "cloth"
    SQUEAKY = "squeaky"


@dataclass(frozen=True)
class OwnLook:
    """How a track's own kind is drawn."""

    outline: tuple[Point, ...]
    colour: str = OWN_COLOUR
    picture: Picture | None = None
    """It spans the outline's bounding box."""


class OwnDrawing(str):
    """The name of a drawing that no file holds, so it carries its look with it.

    The name is a digest of the look, so two tracks can't be given each other's.
    """

    look: OwnLook


@dataclass(frozen=True)
class PropKind:
    """A household thing at its usual size, in mm and g."""

    key: str
    """As track files write it."""
    name: str
    """For the middle of a sentence, and not yet translated: "a mug"."""
    size: tuple[float, float]
    footprint: Footprint = field(hash=False, repr=False)
    mass: float
    height: float
    material: Material
    round: bool = False
    """Whether a track file resizes it by `radius` rather than by `size`."""
    upright: bool = True
    """Whether its sides go straight up, as a book's do and an apple's don't."""
    own: OwnLook | None = field(default=None, hash=False)
    """None for a kind from the catalogue."""

    @property
    def called(self) -> str:
        """For the middle of a sentence."""
        return _("“{name}”").format(name=self.name) if self.own else _(self.name)

    @cached_property
    def picture(self) -> str:
        """The name of its drawing."""
        if self.own is None:
            return f"props/{self.key}"
        drawing = OwnDrawing(f"own/{hashlib.sha256(repr(self.own).encode()).hexdigest()[:16]}")
        drawing.look = self.own
        return drawing

    def mass_at(self, size: tuple[float, float]) -> float:
        """Scaled by area."""
        mass = self.mass * size[0] * size[1] / (self.size[0] * self.size[1])
        return max(LIGHTEST, min(HEAVIEST, round(mass, 1)))


def own_kind(
    key: str,
    look: OwnLook,
    height: float = OWN_HEIGHT,
    material: Material = Material.PLASTIC,
    mass: float | None = None,
) -> PropKind:
    """Its outline must not cross itself."""
    left, top, right, bottom = shapely.Polygon(look.outline).bounds
    size = (round(right - left, 3), round(bottom - top, 3))
    mass = mass or usual_mass(look.outline, height)
    footprint = convex_parts(look.outline)
    return PropKind(key, key.replace("_", " "), size, footprint, mass, height, material, own=look)


def usual_mass(outline: tuple[Point, ...], height: float) -> float:
    mass = round(shapely.Polygon(outline).area * height * _OWN_DENSITY, 1)
    return max(LIGHTEST, min(HEAVIEST, mass))


def round_kind(
    key: str, name: str, radius: float, mass: float, height: float, material: Material
) -> PropKind:
    size = (2 * radius, 2 * radius)
    return PropKind(key, name, size, (disc(radius),), mass, height, material, round=True)


def oblong_kind(
    key: str,
    name: str,
    size: tuple[float, float],
    mass: float,
    height: float,
    material: Material,
    corner: float = 1,
) -> PropKind:
    return PropKind(key, name, size, (rectangle(*size, corner),), mass, height, material)
