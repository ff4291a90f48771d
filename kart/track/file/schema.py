"""The track file format: its keys, defaults and limits. Once released, a default never changes."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from kart.language import _
from kart.track.file import fields
from kart.track.file.fields import MAX_OUTLINE_POINTS, MAX_TABLE, Entry, one_of
from kart.track.file.thing_entries import (
    KINDS,
    KindEntry,
    PictureData,
    PictureName,
    PropEntry,
    context_of,
)
from kart.track.model.picture import Picture
from kart.track.model.track import (
    MAX_LAPS,
    Branch,
    Edges,
    Gate,
    GateColour,
    Outline,
    Patch,
    Ramp,
    Route,
    Surface,
    Table,
    Track,
    Wall,
    WallKind,
    extent_of,
)

FORMAT = 3
SCHEMA_FILE = "track.schema.json"
MAX_PROPS = 500
MAX_SMOOTH_POINTS = 200
"""Each becomes up to a dozen straight pieces."""
MAX_KINDS = 200
_MOST_MEGAPIXELS = 24
"""Of all its pictures together."""

_SurfaceName = Annotated[Surface, one_of(Surface)]


class TableEntry(Entry):
    outline: fields.Ring
    holes: list[fields.Ring] = []
    surface: _SurfaceName = Surface.WOOD
    picture: PictureName | None = None

    @field_validator("outline")
    @classmethod
    def _within_the_limit(cls, outline: Outline) -> Outline:
        if (extent := extent_of(outline)) > MAX_TABLE:
            cause = _("the table is {metres:g} m across; the limit is 10 m")
            raise ValueError(cause.format(metres=extent / 1000))
        return outline


class BranchEntry(Entry):
    width: fields.RoadWidth | None = None
    points: Annotated[
        fields.RoutePoints, AfterValidator(lambda points: fields.without_repeats(points, False))
    ]


class RouteEntry(Entry):
    width: fields.RoadWidth = 220.0
    edges: Annotated[Edges, one_of(Edges)] = Edges.PAINTED
    closed: fields.Flag = True
    points: fields.RoutePoints
    branches: Annotated[list[BranchEntry], Field(max_length=8)] = []
    chalk: list[fields.Line] = []

    @field_validator("points")
    @classmethod
    def _distinct(cls, points: list[list[float]], so_far: ValidationInfo) -> list[list[float]]:
        return fields.without_repeats(points, so_far.data.get("closed", True))

    def route(self) -> Route:
        branches = tuple(
            Branch(each.width or self.width, tuple(map(fields.route_point, each.points)))
            for each in self.branches
        )
        points = tuple(map(fields.route_point, self.points))
        return Route(
            self.width, points, self.closed, branches, self.edges, tuple(map(tuple, self.chalk))
        )


class GateEntry(Entry):
    colour: Annotated[GateColour, one_of(GateColour)]
    blocks: fields.Pair


class WallEntry(Entry):
    points: fields.Line
    thickness: Annotated[fields.Length, Field(ge=2)] = 8.0
    height: fields.Length = 30.0
    kind: Annotated[WallKind, one_of(WallKind)] = WallKind.WALL
    smooth: fields.Flag = False

    def wall(self) -> Wall:
        return Wall(tuple(self.points), self.thickness, self.height, self.kind, self.smooth)


class PatchEntry(Entry):
    surface: _SurfaceName
    outline: fields.Ring


class RampEntry(Entry):
    at: fields.Place
    angle: fields.Angle = 0.0
    size: fields.Size = (88.0, 63.0)
    rise: fields.Length = 24.0


class TrackEntry(Entry):
    json_schema: str = Field("", alias="$schema")
    format: Annotated[fields.Whole, Field(ge=1, le=FORMAT)] = 1
    name: str = ""
    author: str = ""
    description: str = ""
    laps: Annotated[fields.Whole, Field(ge=1, le=MAX_LAPS)] = 3
    table: TableEntry
    route: RouteEntry
    gates: Annotated[list[GateEntry], Field(max_length=len(GateColour))] = []
    walls: list[WallEntry] = []
    kinds: Annotated[dict[str, KindEntry], Field(max_length=MAX_KINDS)] = {}
    props: Annotated[list[PropEntry], Field(max_length=MAX_PROPS)] = []
    patches: list[PatchEntry] = []
    ramps: Annotated[list[RampEntry], Field(max_length=100)] = []
    pictures: Annotated[dict[str, PictureData], Field(max_length=MAX_KINDS + 1)] = {}

    @model_validator(mode="before")
    @classmethod
    def _note_the_names(cls, data: object, info: ValidationInfo) -> object:
        for key in ("kinds", "pictures"):
            if isinstance(data, dict) and isinstance(data.get(key), dict):
                setattr(context_of(info), key, list(data[key])[: MAX_KINDS + 1])
        return data

    @field_validator("pictures")
    @classmethod
    def _not_too_many_pixels(cls, pictures: dict[str, Picture]) -> dict[str, Picture]:
        if sum(each.pixels for each in pictures.values()) > _MOST_MEGAPIXELS * 1e6:
            cause = _("together they have more than the limit of {limit} megapixels")
            raise ValueError(cause.format(limit=_MOST_MEGAPIXELS))
        return pictures

    @model_validator(mode="before")
    @classmethod
    def _not_too_many_points(cls, data: object) -> object:
        """Counted first, so that a huge file is refused before its points are read."""
        if isinstance(data, dict):
            chalk = data["route"].get("chalk") if isinstance(data.get("route"), dict) else None
            count = _count_points([*map(data.get, ("table", "walls", "patches", "kinds")), chalk])
            if count > MAX_OUTLINE_POINTS:
                raise ValueError(
                    _("walls and outlines have {count} points; the limit is {limit}").format(
                        count=count, limit=MAX_OUTLINE_POINTS
                    )
                )
        return data

    @field_validator("walls")
    @classmethod
    def _not_too_many_curves(cls, walls: list[WallEntry]) -> list[WallEntry]:
        count = sum(len(wall.points) for wall in walls if wall.smooth)
        if count > MAX_SMOOTH_POINTS:
            cause = _("smooth walls have {count} points; the limit is {limit}")
            raise ValueError(cause.format(count=count, limit=MAX_SMOOTH_POINTS))
        return walls

    @field_validator("gates")
    @classmethod
    def _one_gate_of_a_colour(cls, gates: list[GateEntry]) -> list[GateEntry]:
        colours = [gate.colour for gate in gates]
        for colour in colours:
            if colours.count(colour) > 1:
                raise ValueError(
                    _("two gates are {colour}; each needs a colour of its own").format(
                        colour=colour
                    )
                )
        return gates

    def track(self, default_name: str) -> Track:
        pictures = {name: replace(each, name=name) for name, each in self.pictures.items()}
        kinds = {key: entry.kind(key, pictures) for key, entry in self.kinds.items()}
        used = {entry.kind for entry in self.props}
        shown = {self.table.picture, *(entry.picture for entry in self.kinds.values())}
        table = self.table
        return Track(
            name=self.name if self.name.strip() else default_name,
            author=self.author,
            description=self.description,
            laps=self.laps,
            table=Table(
                table.outline, tuple(table.holes), table.surface, pictures.get(table.picture or "")
            ),
            route=self.route.route(),
            gates=tuple(Gate(gate.colour, (gate.blocks[0], gate.blocks[1])) for gate in self.gates),
            walls=tuple(entry.wall() for entry in self.walls),
            props=tuple(entry.prop(kinds) for entry in self.props),
            patches=tuple(Patch(patch.surface, patch.outline) for patch in self.patches),
            ramps=tuple(Ramp(ramp.at, ramp.angle, ramp.size, ramp.rise) for ramp in self.ramps),
            spare_kinds=tuple(kind for key, kind in kinds.items() if key not in used),
            spare_pictures=tuple(each for name, each in pictures.items() if name not in shown),
        )


ENTRIES: dict[str, type[Entry]] = {
    "": TrackEntry,
    "table": TableEntry,
    "route": RouteEntry,
    "gates": GateEntry,
    "walls": WallEntry,
    "kinds": KindEntry,
    "props": PropEntry,
    "patches": PatchEntry,
    "ramps": RampEntry,
}
"""Which keys belong under each top-level key."""


_HELP = {
    "format": "The version of the file format.",
    "laps": "Laps in a race, unless its set-up says otherwise.",
    "outline": "Its corners in order, each [x, y] in mm. x runs right and y down.",
    "holes": "Outlines that are cut out of the table.",
    "route": "The middle of the road: a smooth curve, which starts at its first point.",
    "edges": "What bounds the road: paint, or the things on the table and chalk between them.",
    "closed": "False makes a stage, which is driven once, from the first point to the last.",
    "branches": "Other ways. Each leaves the route, and joins it later in the same lap.",
    "smooth": "Whether it curves through its points.",
    "points": "Each is [x, y] in mm. A point of the route may add the road's width there.",
    "width": "The road's width in mm, at points that give none.",
    "gates": "A kart that passes between a gate's two blocks draws a Bonus card.",
    "patches": "Parts of the table with another surface. A later one covers an earlier one.",
    "at": "Its centre, [x, y] in mm.",
    "angle": "Degrees clockwise from +x. For a ramp, the direction of the jump.",
    "size": "[length, width] in mm.",
    "radius": "In mm, for a round kind.",
    "mass": "In grams. By default the kind's, scaled by area.",
    "height": "In mm. A kart in the air clears what is lower than it is.",
    "fixed": "Whether it can't be pushed.",
    "kinds": "The track's own kinds of thing, by name. A prop's kind may be one of them.",
    "chalk": "Lines that bound a road among things, as a wall would, but stop nothing.",
    "material": "It sets the bounce and the sound.",
    "picture": "A name from pictures. It spans the outline's bounding box.",
    "pictures": "By name, data: URIs of WebP, JPEG or PNG.",
    "look": "Which of its kind's drawings, from 0.",
    "group": "In the editor, the things of one group are selected together.",
    "locked": "In the editor, whether it is kept from being moved or deleted.",
    "rise": "The height of its lip, in mm.",
}


def json_schema() -> dict[str, Any]:
    """For text editors. It describes a clean file; the reader forgives more."""
    schema = TrackEntry.model_json_schema()
    for entry in (schema, *schema["$defs"].values()):
        entry.pop("title", None)
        for key, value in entry.get("properties", {}).items():
            value.pop("title", None)
            value.update({"description": _HELP[key]} if key in _HELP else {})
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Kart sur Glace track"}
    only_ours = {"items": {"properties": {"kind": {"enum": sorted(KINDS)}}}}
    schema |= {"if": {"required": ["kinds"]}, "else": {"properties": {"props": only_ours}}}
    return head | dict(_in_draft_7(schema))


def _in_draft_7(node: Any) -> Any:
    """The draft that text editors know. pydantic has its own words for some limits."""
    words = {
        "prefixItems": "items",
        "ge": "minimum",
        "le": "maximum",
        "gt": "exclusiveMinimum",
    }
    if isinstance(node, dict):
        return {words.get(key, key): _in_draft_7(value) for key, value in node.items()}
    return [_in_draft_7(item) for item in node] if isinstance(node, list) else node


def _count_points(node: object) -> int:
    """The innermost lists under a node."""
    if isinstance(node, dict):
        return sum(map(_count_points, node.values()))
    if isinstance(node, list) and node:
        return sum(map(_count_points, node)) if isinstance(node[0], list | dict | None) else 1
    return 0
