"""The panel of exact values, or the choices of the tool in hand."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from kart.editor import drafts, edits, parts
from kart.editor.edits import Refused
from kart.editor.parts import Part, Ref
from kart.language import _, ngettext
from kart.telling import names
from kart.track.catalogue import CATALOGUE
from kart.track.model import Edges, GateColour, Surface, Track
from kart.track.writing import data_of
from kart.ui import theme
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button, checkbox, segments
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_PALETTE_COLUMNS = 5
_CHOICES_ABREAST = 4
_TEXTS = ("name", "author", "description")
_LONGEST_TEXT = 2000

T = TypeVar("T")
_Path = tuple[str | int, ...]


class _Value(NamedTuple):
    label: str
    path: _Path
    choices: Mapping[str, str] = {}


class _Field(NamedTuple):
    name: str
    """To the form."""
    commit: Callable[[str], object]
    is_prose: bool = False


class Inspector:
    def __init__(self, state: EditorState, form: Form) -> None:
        self._state, self._form = state, form
        self._data: tuple[Track, dict[str, Any]] | None = None
        self._fields: dict[tuple[Part | None, str], _Field] = {}
        """Those last drawn, by the kind of thing that they belong to and their labels."""
        self._names: dict[tuple[Part | None, str], str] = {}
        self._was_open = False
        self._shown = state.shown

    def draw(self, screen: Screen, box: Box) -> None:
        """A field that is open stays with the selected thing, whatever its number becomes."""
        before, self._fields = self._fields, {}
        opened = next((key for key, f in before.items() if self._form.is_editing(f.name)), None)
        # The names last one picture longer than the editing, for Tab to find the next field.
        keeps_names, self._was_open = opened or self._was_open, opened is not None
        self._names = {key: field.name for key, field in before.items()} if keeps_names else {}
        # What a tool would make under the pointer must not take an open field for its own.
        document = self._state.document
        self._shown = (document.track, document.selection) if opened else self._state.shown
        self._draw_panel(screen, box)
        if opened and opened not in self._fields:
            self._form.stop(keep=False)
            self._state.tell(
                _("What you were editing is no longer in the file, so the value was not set.")
            )

    def _draw_panel(self, screen: Screen, box: Box) -> None:
        state, (track, selection) = self._state, self._shown
        heading, box = box.cut_top(theme.HEADING.line, theme.GAP)
        if state.tool == "prop":
            title = names.prop_title(state.prop_kind)
            self._draw_palette(screen, box)
        elif state.tool == "patch":
            title, choose = _("Surface"), partial(setattr, state, "patch_surface")
            surfaces = {surface: names.surface_name(surface) for surface in Surface}
            rows = iter(box.rows(12, theme.TIGHT, theme.SIDE_BUTTON))
            _draw_choices(screen, "surface", rows, surfaces, state.patch_surface, choose)
        elif len(selection) > 1:
            title = ngettext("{n} thing", "{n} things", len(selection)).format(n=len(selection))
        else:
            ref = next(iter(selection), None)
            title = title_of(track, ref)
            self._draw_values(screen, box, ref)
        screen.text(title, heading, theme.HEADING)

    def _draw_palette(self, screen: Screen, box: Box) -> None:
        count = math.ceil(len(CATALOGUE) / _PALETTE_COLUMNS)
        rows = box.rows(count, theme.TIGHT, min(theme.CARD[0], box.height / count - theme.TIGHT))
        cells = (cell for row in rows for cell in row.columns(_PALETTE_COLUMNS, theme.TIGHT))
        for kind, cell in zip(CATALOGUE, cells, strict=False):
            choose = partial(setattr, self._state, "prop_kind", kind)
            button(screen, f"kind:{kind}", cell, "", choose, lit=kind == self._state.prop_kind)
            screen.art(f"props/{kind}", cell.inset(theme.TIGHT + 2))
            screen.explain(f"kind:{kind}", f"{names.prop_title(kind)}, {CATALOGUE[kind].mass:g} g")

    def _draw_values(self, screen: Screen, box: Box, ref: Ref | None) -> None:
        state, track = self._state, self._shown[0]
        rows = iter(box.rows(12, theme.TIGHT, theme.SIDE_BUTTON))
        if ref and ref.corner is None and ref.part in parts.HAVE_CORNERS:
            bounds = edits.extent(track, ref)
            for index, label in enumerate((_("Left"), _("Top"), _("Across"), _("Down"))):
                field = _Field(f"extent:{index}", partial(self._place, ref, index))
                text = f"{round(bounds[index], 1):g}"
                self._draw_field(screen, next(rows), ref, label, text, field)
        for value in _values(track, ref):
            self._draw_value(screen, rows, ref, value)
        if drafts.has_road(track) and (ref is None or ref.part is Part.ROUTE):
            row = next(rows).moved(0, theme.GAP)
            button(
                screen,
                "reverse",
                row,
                _("Race the other way round"),
                partial(state.do, edits.reverse),
            )

    def _draw_value(
        self, screen: Screen, rows: Iterator[Box], ref: Ref | None, value: _Value
    ) -> None:
        name, now = "value:" + ".".join(map(str, value.path)), self._read(value.path)
        change, row = partial(self._set, value.path), next(rows)
        if isinstance(now, bool):
            checkbox(screen, name, row, value.label, now, change)
        elif len(value.choices) > _CHOICES_ABREAST:
            _labelled(screen, row, value.label)
            _draw_choices(screen, name, rows, value.choices, now, change)
        elif value.choices:
            cell = (
                _labelled(screen, row, value.label)
                if len(value.choices) < _CHOICES_ABREAST
                else row
            )
            segments(screen, name, cell, value.choices, now, change)
        else:
            text = now if isinstance(now, str) else f"{now:g}"
            field = _Field(name, change, is_prose=value.path[0] in _TEXTS)
            self._draw_field(screen, row, ref, value.label, text, field)

    def _draw_field(
        self, screen: Screen, row: Box, ref: Ref | None, label: str, text: str, field: _Field
    ) -> None:
        def commit(typed: str) -> None:
            self._fields[key].commit(typed)

        key = (ref.part if ref else None, label)
        name = self._names.get(key, field.name)
        self._fields[key] = field._replace(name=name)
        cell = _labelled(screen, row, label)
        self._form.field(
            screen, name, cell, text, commit, max(len(text), _LONGEST_TEXT), is_prose=field.is_prose
        )

    def _read(self, path: _Path) -> Any:
        track = self._shown[0]
        if path[:2] == ("route", "points"):
            # This is read in every frame of a drag, when the whole track's data would be too slow.
            point = track.route.points[int(path[2])]
            return (point.x, point.y, point.width or track.route.width)[int(path[3])]
        if path == ("route", "edges"):
            # The data of a track of format 1 has no such key.
            return track.route.edges
        if self._data is None or self._data[0] is not track:
            self._data = track, data_of(track)
        value: Any = self._data[1]
        for step in path:
            value = value[step]
        return value

    def _set(self, path: _Path, value: object) -> None:
        """An empty number takes its default. In a field of its own, a decimal comma is clear."""
        if isinstance(value, str) and path[0] not in _TEXTS:
            value = value.strip().replace(",", ".") or None
        run = path if path[0] in _TEXTS else None
        self._state.do(lambda track: edits.set_value(track, path, value), run)

    def _place(self, ref: Ref, index: int, text: str) -> None:
        def edit(track: Track) -> Track:
            extent = list(edits.extent(track, ref))
            try:
                extent[index] = float(text.replace(",", "."))
            except ValueError:
                raise Refused(_("“{text}” is not a number.").format(text=text)) from None
            return edits.stretch(track, ref, *extent)

        self._state.do(edit)


def _labelled(screen: Screen, row: Box, text: str) -> Box:
    words, rest = row.cut_left(theme.SEGMENT, theme.TIGHT)
    screen.text(text, words, theme.SMALL)
    return rest


def title_of(track: Track, ref: Ref | None) -> str:
    if ref is None:
        return _("The track")
    if ref.part is Part.PROP:
        return names.prop_title(track.props[ref.number].kind)
    if ref.part is Part.GATE and ref.corner is None:
        return names.gate_name(track.gates[ref.number].colour).capitalize()
    titles = {
        Part.TABLE: (_("Table"), _("Corner of the table")),
        Part.ROUTE: (_("Road"), _("Road point") if ref.corner else _("Start line")),
        Part.HOLE: (_("Hole"), _("Corner of a hole")),
        Part.PATCH: (_("Patch"), _("Corner of a patch")),
        Part.WALL: (_("Wall"), _("Point of a wall")),
        Part.GATE: (_("Gate"), _("Block of a gate")),
        Part.RAMP: (_("Ramp"), ""),
    }
    return titles[ref.part][ref.corner is not None]


def _draw_choices(
    screen: Screen,
    name: str,
    rows: Iterator[Box],
    labels: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object],
) -> None:
    """Too many for one row."""
    entries, abreast = list(labels.items()), _CHOICES_ABREAST - 1
    for first in range(0, len(entries), abreast):
        segments(screen, name, next(rows), dict(entries[first : first + abreast]), chosen, choose)


def _values(track: Track, ref: Ref | None) -> Iterator[_Value]:
    surfaces = {surface.value: names.surface_name(surface) for surface in Surface}
    if ref is None:
        yield _Value(_("Name"), ("name",))
        yield _Value(_("Author"), ("author",))
        yield _Value(_("Description"), ("description",))
        yield _Value(_("Laps"), ("laps",))
        yield _Value(_("Road width"), ("route", "width"))
        edges = {Edges.PAINTED.value: _("Paint"), Edges.THINGS.value: _("Things")}
        yield _Value(_("Edges"), ("route", "edges"), edges)
        yield _Value(_("Table"), ("table", "surface"), surfaces)
        return
    whole = ref.whole.path
    if ref.corner is not None or ref.part in (Part.PROP, Part.RAMP):
        at = ref.path if ref.corner is not None else (*whole, "at")
        yield from (_Value("x", (*at, 0)), _Value("y", (*at, 1)))
    sides = [_Value(_("Length"), (*whole, "size", 0)), _Value(_("Width"), (*whole, "size", 1))]
    angle, height = _Value(_("Angle"), (*whole, "angle")), _Value(_("Height"), (*whole, "height"))
    if ref.part is Part.PROP:
        is_round = CATALOGUE[track.props[ref.number].kind].round
        yield from (
            angle,
            *([_Value(_("Radius"), (*whole, "radius"))] if is_round else sides),
            height,
        )
        yield from (
            _Value(_("Mass (g)"), (*whole, "mass")),
            _Value(_("Can’t be pushed"), (*whole, "fixed")),
        )
    width = (*ref.path, 2) if ref.corner is not None else ("route", "width")
    colours = {colour.value: names.gate_colour_name(colour) for colour in GateColour}
    yield from {
        Part.ROUTE: [_Value(_("Road width"), width)],
        Part.TABLE: [_Value(_("Surface"), (*whole, "surface"), surfaces)],
        Part.PATCH: [_Value(_("Surface"), (*whole, "surface"), surfaces)],
        Part.WALL: [_Value(_("Thickness"), (*whole, "thickness")), height],
        Part.GATE: [_Value(_("Colour"), (*whole, "colour"), colours)],
        Part.RAMP: [angle, *sides, _Value(_("Rise"), (*whole, "rise"))],
    }.get(ref.part, [])
