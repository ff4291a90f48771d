"""Choosing things: one to put down, or a set to line the road with."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kart import theme
from kart.editor.document import own_palette
from kart.editor.edits import roads
from kart.editor.edits.edits import telling_why_not
from kart.language import _
from kart.telling import names
from kart.track.model.catalogue import THING_SETS, ThingSet
from kart.track.model.prop_kind import PropKind
from kart.ui.app import Scene
from kart.ui.editor.panes.live_road import is_among_things
from kart.ui.editor.photo.thing_dialog import ThingDialog
from kart.ui.editor.state import OWN_THINGS, EditorState
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.choices import switch
from kart.ui.widgets.controls import Command, button, dialog
from kart.ui.widgets.fitted import draw_fitted
from kart.ui.widgets.pages import Pages
from kart.ui.widgets.screen import Screen

_COLUMNS, _OWN_ROWS = 4, 4
_TABS_ABREAST = 3
_TILES_ABREAST, _TILE = 4, (200.0, 112.0)
_SAMPLES = 3

T = TypeVar("T")


def _in_rows(items: Sequence[T], abreast: int) -> list[Sequence[T]]:
    return [items[first : first + abreast] for first in range(0, len(items), abreast)]


def _tab(state: EditorState, things: ThingSet) -> Command:
    choose = partial(state.choose_thing_set, things)
    return Command(f"set:{things.title}", _(things.title), choose, lit=things is state.thing_set)


class Palette:
    def __init__(self, state: EditorState) -> None:
        self._state, self._pages = state, Pages(_COLUMNS * _OWN_ROWS)

    def draw(self, screen: Screen, box: Box) -> None:
        state, shows_own = self._state, self._state.thing_set.title == OWN_THINGS
        tabs = [_tab(state, each) for each in THING_SETS]
        tabs.append(Command("set:own", _(OWN_THINGS), state.show_own_things, lit=shows_own))
        for some in _in_rows(tabs, _TABS_ABREAST):
            row, box = box.cut_top(theme.SIDE_BUTTON, theme.TIGHT)
            draw_fitted(screen, row, some)
        box, kinds = box.cut_top(theme.GAP)[1], state.thing_set.kinds
        if state.tool == "row":
            row, box = box.cut_top(theme.SIDE_BUTTON, theme.GAP)
            mix = partial(setattr, state, "mixes")
            switch(screen, "mixes", row, _("Mixed heavy things"), state.mixes, mix)
        if shows_own:
            row, box = box.cut_top(theme.CONTROL, theme.GAP)
            draw_fitted(screen, row, self._own_commands())
            kinds = tuple(self._pages.shown(kinds))
            if self._pages.count > 1:
                row, box = box.cut_top(theme.SIDE_BUTTON, theme.GAP)
                self._pages.draw(screen, row)
        lit = state.row_kinds if state.tool == "row" else [state.prop_kind]
        draw_kinds(screen, box, kinds, lit, state.choose_kind)

    def _own_commands(self) -> list[Command]:
        state = self._state
        new = Command("own:new", _("New thing"), lambda: state.ask(ThingDialog(state)))
        tip = _("Take it out of your things. Tracks that use it keep it.")
        forget = Command("own:forget", _("Forget it"), self._forget, tip=tip)
        return [new, *[forget] * (state.prop_kind in state.kept_kinds)]

    def _forget(self) -> None:
        with telling_why_not(self._state.tell):
            own_palette.forget(self._state.prop_kind)
            self._state.show_own_things()


def hotspot_of(kind: PropKind) -> str:
    """Two of the user's kinds may have one name."""
    return f"kind:{kind.key}" + f":{kind.picture}:{kind.mass}:{kind.material}" * bool(kind.own)


def draw_kinds(
    screen: Screen,
    box: Box,
    kinds: Sequence[PropKind],
    lit: Sequence[PropKind],
    choose: Callable[[PropKind], object],
) -> None:
    side = box.columns(_COLUMNS, theme.TIGHT)[0].width
    rows = box.rows(len(kinds), theme.TIGHT, side)
    cells = (cell for row in rows for cell in row.columns(_COLUMNS, theme.TIGHT))
    for kind, cell in zip(kinds, cells, strict=False):
        button(screen, hotspot_of(kind), cell, "", partial(choose, kind), lit=kind in lit)
        face = cell.cut_bottom(theme.THICKNESS)[1]
        if kind in lit:
            screen.panel(
                face.inset(theme.TIGHT), theme.BUTTON_HOVER, theme.PANEL_CORNER - theme.TIGHT
            )
        screen.art(kind.picture, face.inset(theme.GAP))
        screen.explain(hotspot_of(kind), f"{names.thing_title(kind)}, {kind.mass:g} g")


class LiningDialog(Scene):
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def draw(self, screen: Screen) -> None:
        rows = _in_rows(THING_SETS, _TILES_ABREAST)
        width = max(theme.DIALOG_WIDTH, span(len(rows[0]), _TILE[0], theme.GAP))
        height = span(len(rows), _TILE[1], theme.GAP) + theme.PAD + theme.BIG_BUTTON
        box = dialog(screen, _("Line the road with…"), width, height)
        for sets, row in zip(rows, box.rows(len(rows), theme.GAP, _TILE[1]), strict=True):
            cells = row.centred(span(len(sets), _TILE[0], theme.GAP)).columns(len(sets), theme.GAP)
            for each, cell in zip(sets, cells, strict=True):
                self._draw_tile(screen, cell, each)
        cancel = box.cut_bottom(theme.BIG_BUTTON)[0].centred(theme.MENU_WIDTH)
        unpainted = is_among_things(self._state.document.track)
        leave = _("I’ll lay them myself") if unpainted else _("Cancel")
        button(screen, "cancel", cancel, leave, self._state.dismiss, shortcuts=["escape"])

    def _draw_tile(self, screen: Screen, box: Box, things: ThingSet) -> None:
        button(screen, f"line:{things.title}", box, "", partial(self._line, things))
        words, samples = box.inset(theme.PAD).cut_bottom(theme.STRONG.line, theme.TIGHT)
        screen.text(_(things.title), words, theme.STRONG, "centre")
        for kind, place in zip(things.heavy, samples.columns(_SAMPLES, theme.GAP), strict=False):
            screen.art(kind.picture, place)

    def _line(self, chosen: ThingSet) -> None:
        self._state.dismiss()
        self._state.choose_thing_set(chosen)
        self._state.slowly(self._lay)

    def _lay(self) -> None:
        state = self._state
        before = state.document.track
        if state.do(lambda track: roads.line_with(track, state.thing_set.heavy)):
            chalk = _("White chalk closes the gaps. A kart that crosses it is off the track.")
            filled = _("The gaps are filled. To change the set, delete the things first.")
            state.tell(filled if before.props and is_among_things(before) else chalk)
