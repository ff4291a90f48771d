"""A track as a value: what its file says, with every default filled in."""

from dataclasses import dataclass
from enum import StrEnum

from kart.track.geometry.pose import Point, normal_heading
from kart.track.model.picture import Picture
from kart.track.model.prop_kind import PropKind

Outline = tuple[Point, ...]

MAX_LAPS = 99


def extent_of(outline: Outline) -> float:
    """mm along the longer side of its bounding box."""
    xs, ys = [x for x, _y in outline], [y for _x, y in outline]
    return max(max(xs) - min(xs), max(ys) - min(ys))


class Surface(StrEnum):
    WOOD = "wood"
    ICE = "ice"
    FELT = "felt"
    CLOTH = "cloth"
    TILES = "tiles"
    SLATE = "slate"
    WATER = "water"
    FLOUR = "flour"

    @property
    def slides_like(self) -> "Surface":
        """There are three grips. The surfaces that came with format 2 are other looks for them."""
        return _SLIDES_LIKE.get(self, self)


_SLIDES_LIKE = {
    Surface.CLOTH: Surface.WOOD,
    Surface.TILES: Surface.WOOD,
    Surface.SLATE: Surface.WOOD,
    Surface.WATER: Surface.ICE,
    Surface.FLOUR: Surface.FELT,
}


class WallKind(StrEnum):
    WALL = "wall"
    RAIL = "rail"


class Edges(StrEnum):
    PAINTED = "painted"
    THINGS = "things"


class GateColour(StrEnum):
    YELLOW = "yellow"
    WHITE = "white"
    GREY = "grey"
    PURPLE = "purple"


@dataclass(frozen=True, slots=True)
class Table:
    outline: Outline
    holes: tuple[Outline, ...]
    surface: Surface
    picture: Picture | None = None
    """It spans the outline's bounding box."""


@dataclass(frozen=True, slots=True)
class RoutePoint:
    x: float
    y: float
    width: float | None
    """None where the route's own width holds."""


@dataclass(frozen=True, slots=True)
class Branch:
    """Another way, which leaves the route at its first point and joins it at its last."""

    width: float
    points: tuple[RoutePoint, ...]


@dataclass(frozen=True, slots=True)
class Route:
    width: float
    points: tuple[RoutePoint, ...]
    closed: bool = True
    """An open route is a stage, which is driven once."""
    branches: tuple[Branch, ...] = ()
    edges: Edges = Edges.PAINTED
    chalk: tuple[tuple[Point, ...], ...] = ()
    """Lines that bound a road among things, as a wall would, but stop nothing."""

    @property
    def chalk_in_force(self) -> tuple[tuple[Point, ...], ...]:
        return self.chalk if self.edges is Edges.THINGS else ()


@dataclass(frozen=True, slots=True)
class Gate:
    colour: GateColour
    blocks: tuple[Point, Point]


@dataclass(frozen=True, slots=True)
class Wall:
    points: tuple[Point, ...]
    thickness: float
    height: float
    kind: WallKind = WallKind.WALL
    smooth: bool = False
    """Whether it curves through its points, as the route does."""


@dataclass(frozen=True, slots=True)
class Prop:
    kind: PropKind
    at: Point
    angle: float
    size: tuple[float, float]
    """Length and width; a round prop has its diameter twice."""
    mass: float
    height: float
    fixed: bool
    look: int | None = None
    """Which of its kind's drawings. Without one, things of a kind take them in turn."""
    group: str = ""
    locked: bool = False

    @property
    def stretch(self) -> tuple[float, float]:
        """Its length and width, as multiples of its kind's."""
        return self.size[0] / self.kind.size[0], self.size[1] / self.kind.size[1]


def usual_prop(kind: PropKind, at: Point, angle: float = 0.0) -> Prop:
    return Prop(kind, at, normal_heading(angle), kind.size, kind.mass, kind.height, fixed=False)


@dataclass(frozen=True, slots=True)
class Patch:
    surface: Surface
    outline: Outline


@dataclass(frozen=True, slots=True)
class Ramp:
    at: Point
    angle: float
    size: tuple[float, float]
    """Along the jump, and across it."""
    rise: float


@dataclass(frozen=True, slots=True)
class Track:
    """A table with a route on it. Get one from `load_track`."""

    name: str
    author: str
    description: str
    laps: int
    table: Table
    route: Route
    gates: tuple[Gate, ...]
    walls: tuple[Wall, ...]
    props: tuple[Prop, ...]
    patches: tuple[Patch, ...]
    ramps: tuple[Ramp, ...]
    spare_kinds: tuple[PropKind, ...] = ()
    spare_pictures: tuple[Picture, ...] = ()
    """The file has these too, though nothing uses them."""

    @property
    def kinds(self) -> list[PropKind]:
        """Its own."""
        used = (prop.kind for prop in self.props if prop.kind.own)
        return list(dict.fromkeys([*used, *self.spare_kinds]))

    @property
    def pictures(self) -> list[Picture]:
        used = [self.table.picture, *(kind.own.picture for kind in self.kinds if kind.own)]
        return [each for each in dict.fromkeys([*used, *self.spare_pictures]) if each]

    def laps_driven(self, asked_for: int | None = None) -> int:
        return (asked_for or self.laps) if self.route.closed else 1
