"""The panel of exact values, or the choices of the tool in hand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from kart import theme
from kart.editor.edits import arranging, drafts, edits, parts, roads
from kart.editor.edits.parts import Part, Ref, Selection
from kart.editor.edits.properties import Property, properties_of, title_of
from kart.editor.edits.values import number_in, set_values, value_at
from kart.language import _, ngettext, spoken
from kart.telling import names
from kart.track.building.tables import TableShape
from kart.track.model.track import Surface, Track
from kart.ui.editor.panes.live_road import is_among_things
from kart.ui.editor.panes.palette import LiningDialog, Palette
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import choices, switch
from kart.ui.widgets.controls import Command, button, draw_commands, labelled
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

TOOLS_WITH_CHOICES = ("prop", "row", "patch", "table")
_CHOICES_ABREAST = 4
_MOST_ROWS = 20
_LONGEST_TEXT = 2000


class Inspector:
    def __init__(self, state: EditorState, form: Form) -> None:
        self._state, self._form = state, form
        self._palette = Palette(state)
        self._commits: dict[str, Callable[[str], object]] = {}
        """What each field that was last drawn does with its text, by the field's name."""
        self._shown = state.shown

    def draw(self, screen: Screen, box: Box) -> None:
        opened = next(filter(self._form.is_editing, self._commits), None)
        self._commits = {}
        # What a tool would make under the pointer must not take an open field for its own.
        document = self._state.document
        still = opened or len(self._state.shown[1]) > 1
        self._shown = (document.track, document.selection) if still else self._state.shown
        self._draw_panel(screen, box)
        if opened and opened not in self._commits:
            self._form.stop(keep=False)
            self._state.tell(
                _("What you were editing is no longer in the file, so the value was not set.")
            )

    def _draw_panel(self, screen: Screen, box: Box) -> None:
        state, (track, selection) = self._state, self._shown
        heading, box = box.cut_top(theme.HEADING.line, theme.GAP)
        rows = iter(box.rows(_MOST_ROWS, theme.TIGHT, theme.SIDE_BUTTON))
        if state.tool in ("prop", "row"):
            title = names.thing_title(state.prop_kind) if state.tool == "prop" else _("Row")
            self._palette.draw(screen, box)
        elif state.tool == "patch":
            title, choose = _("Surface"), partial(setattr, state, "patch_surface")
            _draw_surfaces(screen, "surface", rows, state.patch_surface, choose)
        elif state.tool == "table":
            title = _("Table")
            self._draw_shapes(screen, rows)
        else:
            count, ref = len(selection), min(selection, key=lambda ref: ref[:2], default=None)
            several = ngettext("{n} thing", "{n} things", count).format(n=count)
            title = several if count > 1 else title_of(track, ref)
            if any(parts.is_locked(track, each) for each in selection):
                screen.paragraph(_("Locked, so that it stays where it is."), box, theme.SOFT)
            if ref and count == 1 and ref.corner is None and ref.part in parts.HAVE_CORNERS:
                self._draw_extent(screen, rows, ref)
            for each, now in _values(track, selection, spoken()):
                self._draw_value(screen, rows, each, now)
            if selection == {Ref(Part.TABLE)}:
                self._draw_shapes(screen, rows)
            for command in self._commands(ref) if count < 2 else ():
                draw_commands(screen, next(rows).moved(0, theme.GAP), [command])
        screen.text(title, heading, theme.HEADING)

    def _draw_shapes(self, screen: Screen, rows: Iterator[Box]) -> None:
        """A round table has another size than the rest, which would stretch a photo."""
        has_a_photo = self._state.document.track.table.picture is not None
        shapes = [
            Command(f"shape:{shape}", names.table_shape_name(shape), partial(self._reshape, shape))
            for shape in TableShape
            if not (has_a_photo and shape is TableShape.ROUND)
        ]
        for pair in (shapes[:2], shapes[2:]):
            draw_commands(screen, next(rows).moved(0, theme.GAP), pair)

    def _reshape(self, shape: TableShape) -> None:
        if self._state.do(lambda track: arranging.reshape_the_table(track, shape)):
            self._state.view.show_all(self._state.document.track)

    def _commands(self, ref: Ref | None) -> Iterator[Command]:
        state, document = self._state, self._state.document
        if drafts.has_road(document.track) and (ref is None or ref.part is Part.ROUTE):
            line = partial(state.ask, LiningDialog(state))
            tip = _("Things take the place of the paint, as the road’s edges.")
            yield Command(
                "line", _("Line this road with things"), line, tip=tip, lit=not document.track.props
            )
            yield Command(
                "reverse", _("Race the other way round"), partial(state.do, roads.reverse)
            )
        if drafts.has_road(document.track) and ref and ref.part in (Part.ROUTE, Part.GATE):
            yield Command(
                "gates", _("Space the gates evenly"), partial(state.do, roads.place_gates)
            )
        if ref is None:
            yield Command(
                "mirror:all", _("Mirror the track"), partial(state.do, arranging.mirror_all)
            )
        elif ref.part is Part.PROP and (prop := self._shown[0].props[ref.number]).kind.own:
            keep = partial(state.keep_as_own, replace(prop.kind, mass=prop.mass))
            yield Command("own:keep", _("Keep among my things"), keep)
        if document.track.table.picture and (ref is None or ref.part is Part.TABLE):
            bare = partial(state.do, lambda t: replace(t, table=replace(t.table, picture=None)))
            yield Command("untrace", _("Take the photo away"), bare)

    def _draw_extent(self, screen: Screen, rows: Iterator[Box], ref: Ref) -> None:
        bounds = edits.extent(self._shown[0], ref)
        for index, label in enumerate((_("Left"), _("Top"), _("Across"), _("Down"))):
            cell, text = labelled(screen, next(rows), label), f"{round(bounds[index], 1):g}"
            place = partial(self._place, ref, index)
            self._draw_field(screen, f"extent:{ref.part}:{index}", cell, text, place)

    def _draw_value(
        self, screen: Screen, rows: Iterator[Box], value: Property, now: set[object]
    ) -> None:
        """`now` has more than one value where the selected things differ."""
        name, change, row = f"value:{value.name}", partial(self._set, value), next(rows)
        shared = next(iter(now)) if len(now) == 1 else None
        if all(isinstance(each, bool) for each in now):
            switch(screen, name, row, value.label, all(now), change)
        elif value.paths[0][-1] == "surface":
            screen.text(value.label, row, theme.SMALL_STRONG)
            _draw_surfaces(screen, name, rows, shared, change)
        elif value.is_a_question:
            screen.text(value.label, row, theme.SMALL)
            choices(screen, name, next(rows), value.choices, str(shared), change)
        elif value.choices:
            has_room = len(value.choices) < _CHOICES_ABREAST or value.paths[0][-1] == "look"
            cell = labelled(screen, row, value.label) if has_room else row
            choices(screen, name, cell, value.choices, str(shared), change)
        else:
            text = f"{shared:g}" if isinstance(shared, int | float) else str(shared or "")
            when_empty = _("(mixed)") if len(now) > 1 else ""
            cell = labelled(screen, row, value.label)
            self._draw_field(screen, name, cell, text, change, when_empty, value.is_prose)

    def _draw_field(
        self,
        screen: Screen,
        name: str,
        box: Box,
        text: str,
        commit: Callable[[str], object],
        when_empty: str = "",
        is_prose: bool = False,
    ) -> None:
        """While it is open it stays with the selected thing, whatever its number becomes."""

        def latest(typed: str) -> None:
            self._commits[name](typed)

        self._commits[name], longest = commit, max(len(text), _LONGEST_TEXT)
        self._form.field(
            screen, name, box, text, latest, longest, when_empty=when_empty, is_prose=is_prose
        )

    def _set(self, value: Property, new: object) -> None:
        """An empty number takes its default. In a field of its own, a decimal comma is clear."""
        if isinstance(new, str) and not value.is_prose:
            new = new.strip().replace(",", ".") or None
        run = value.name if value.is_prose else None
        self._state.do(lambda track: set_values(track, value.paths, new), run)
        track = self._state.document.track
        if value.name == "route.edges" and is_among_things(track) and not track.props:
            self._state.ask(LiningDialog(self._state))

    def _place(self, ref: Ref, index: int, text: str) -> None:
        def edit(track: Track) -> Track:
            extent = list(edits.extent(track, ref))
            extent[index] = number_in(text)
            return edits.stretch(track, ref, *extent)

        self._state.do(edit)


@lru_cache(maxsize=1)
def _values(
    track: Track, selection: Selection, _language: str
) -> list[tuple[Property, set[object]]]:
    """With hundreds of things selected, this would take most of a frame."""
    return [
        (each, {value_at(track, path) for path in each.paths})
        for each in properties_of(track, selection)
    ]


def _draw_surfaces(
    screen: Screen,
    name: str,
    rows: Iterator[Box],
    chosen: object,
    choose: Callable[[Surface], object],
) -> None:
    """By their grip, which is all that tells them apart to a kart."""
    grips = {Surface.ICE: _("Slippery"), Surface.WOOD: _("Usual"), Surface.FELT: _("Rough")}
    for grip, words in grips.items():
        alike = [each for each in Surface if each.slides_like is grip]
        for first in range(0, len(alike), 2):
            cells = labelled(screen, next(rows), "" if first else words).columns(2, theme.TIGHT)
            for each, cell in zip(alike[first:], cells, strict=False):
                label, press = names.surface_name(each), partial(choose, each)
                button(screen, f"{name}:{each}", cell, label, press, lit=each == chosen)
