"""The values of a track and of its parts that can be set one by one, and what they are called."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kart.editor.edits.own_things import BOUNCES, WEIGHTS
from kart.editor.edits.parts import BODIES, ROADS, KeyPath, Part, Ref, Selection, is_locked
from kart.language import _
from kart.telling import names
from kart.telling.race.table.pieces import looks_of
from kart.track.model.prop_kind import PropKind
from kart.track.model.track import Edges, GateColour, Surface, Track, WallKind


class Property(NamedTuple):
    label: str
    paths: tuple[KeyPath, ...]
    """One for each part that has it."""
    choices: Mapping[str, str]
    is_a_question: bool = False
    """If so, its choices are words that need a whole row."""

    @property
    def name(self) -> str:
        """Its path without the part's number, which may change while a value is being typed."""
        *steps, last = self.paths[0]
        return ".".join([*(step for step in steps if isinstance(step, str)), str(last)])

    @property
    def is_prose(self) -> bool:
        return self.name in ("name", "author", "description")


def properties_of(track: Track, selection: Selection) -> list[Property]:
    """Those that all the selected parts have; with none, the track's own."""
    refs = sorted(selection, key=lambda ref: (*ref[:2], ref.corner or 0))
    first, *others = [{p.label: p for p in _of_a_part(track, ref)} for ref in refs] or [
        {each.label: each for each in _of_the_track()}
    ]
    # No two things can stand in one place, and no two gates have one colour.
    unshared = {"x", "y", _("Colour")} if others else set()
    return [
        each._replace(paths=each.paths + tuple(other[label].paths[0] for other in others))
        for label, each in first.items()
        if label not in unshared and all(label in other for other in others)
    ]


def title_of(track: Track, ref: Ref | None) -> str:
    if ref is None:
        return _("The track")
    if ref.part is Part.PROP:
        return names.thing_title(track.props[ref.number].kind)
    if ref.part is Part.GATE and ref.corner is None:
        return names.gate_name(track.gates[ref.number].colour).capitalize()
    is_a_rail = ref.part is Part.WALL and track.walls[ref.number].kind is WallKind.RAIL
    titles = {
        Part.TABLE: (_("Table"), _("Corner of the table")),
        Part.ROUTE: (_("Road"), _("Road point") if ref.corner else _("Start line")),
        Part.BRANCH: (_("Shortcut"), _("Point of a shortcut")),
        Part.CHALK: (_("Chalk"), _("Point of a chalk line")),
        Part.HOLE: (_("Hole"), _("Corner of a hole")),
        Part.PATCH: (_("Patch"), _("Corner of a patch")),
        Part.WALL: (_("Rail") if is_a_rail else _("Wall"), _("Point of a wall")),
        Part.GATE: (_("Gate"), _("Block of a gate")),
        Part.RAMP: (_("Ramp"), ""),
    }
    return titles[ref.part][ref.corner is not None]


def _one(label: str, *path: str | int, choices: Mapping[str, str] | None = None) -> Property:
    return Property(label, (path,), choices or {})


def _surfaces() -> dict[str, str]:
    return {surface.value: names.surface_name(surface) for surface in Surface}


def _of_the_track() -> Iterator[Property]:
    yield _one(_("Name"), "name")
    yield _one(_("Author"), "author")
    yield _one(_("Description"), "description")
    yield _one(_("Laps"), "laps")
    yield _one(_("Road width"), "route", "width")
    edges = {Edges.PAINTED.value: _("Paint"), Edges.THINGS.value: _("Things")}
    yield _one(_("Edges"), "route", "edges", choices=edges)
    yield _one(_("Surface"), "table", "surface", choices=_surfaces())


def _of_a_part(track: Track, ref: Ref) -> Iterator[Property]:
    whole = ref.whole.path
    if is_locked(track, ref):
        return
    if ref.corner is not None or ref.part in BODIES:
        at = ref.path if ref.corner is not None else (*whole, "at")
        yield from (_one("x", *at, 0), _one("y", *at, 1))
    if ref.part in BODIES:
        yield from _of_a_body(track, ref)
    elif ref.part in ROADS:
        yield _one(_("Road width"), *ref.path, "width" if ref.corner is None else 2)
        if ref.part is Part.ROUTE:
            yield _one(_("A loop, not a stage"), *whole, "closed")
    elif ref.part is Part.WALL:
        kinds = {WallKind.WALL.value: _("Wall"), WallKind.RAIL.value: _("Rail")}
        yield _one(_("Kind"), *whole, "kind", choices=kinds)
        yield _one(_("Thickness"), *whole, "thickness")
        yield _one(_("Height"), *whole, "height")
        yield _one(_("Curved"), *whole, "smooth")
    elif ref.part is Part.GATE:
        colours = {colour.value: names.gate_colour_name(colour) for colour in GateColour}
        yield _one(_("Colour"), *whole, "colour", choices=colours)
    elif ref.part in (Part.TABLE, Part.PATCH):
        yield _one(_("Surface"), *whole, "surface", choices=_surfaces())


def _of_a_body(track: Track, ref: Ref) -> Iterator[Property]:
    path = ref.path
    yield _one(_("Angle"), *path, "angle")
    if ref.part is Part.PROP and track.props[ref.number].kind.round:
        yield _one(_("Radius"), *path, "radius")
    else:
        yield from (_one(_("Length"), *path, "size", 0), _one(_("Width"), *path, "size", 1))
    if ref.part is Part.RAMP:
        yield _one(_("Rise"), *path, "rise")
    else:
        yield _one(_("Height"), *path, "height")
        yield _one(_("Mass (g)"), *path, "mass")
        yield _one(_("Can’t be pushed"), *path, "fixed")
        yield from _of_a_kind(track.props[ref.number].kind, path)


def _of_a_kind(kind: PropKind, path: KeyPath) -> Iterator[Property]:
    if kind.own:
        weights = {str(mass): _(words) for mass, words in WEIGHTS.items()}
        bounces = {material.value: _(words) for material, words in BOUNCES.items()}
        yield Property(_("How heavy?"), ((*path, "mass"),), weights, is_a_question=True)
        yield Property(_("How bouncy?"), (("kinds", kind.key, "material"),), bounces, True)
    elif (count := len(looks_of(kind))) > 1:
        yield _one(_("Look"), *path, "look", choices={str(n): str(n + 1) for n in range(count)})
