"""Choosing the scale of a route that was drawn elsewhere."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from kart.editor import drafts, drawings
from kart.editor.document import Document
from kart.editor.drawings import Drawing
from kart.editor.edits import Refused
from kart.editor.own_tracks import new_name
from kart.editor.values import number_in
from kart.language import _
from kart.telling import names
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.draw.sketch import Sketch
from kart.ui.editor.state import EditorState
from kart.ui.editor.wide_dialog import draw_wide_dialog
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, button, checkbox, labelled
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_MM_A_METRE = 1000
_MOST_DRAWN = 2000
_LEAST = 1e-9


class RouteDialog(Scene):
    """The route goes on this table only if it has no road. Otherwise it begins a new track."""

    def __init__(
        self, state: EditorState, drawing: Drawing, open_instead: Callable[[Document], object]
    ) -> None:
        self._state, self._drawing, self._open_instead = state, drawing, open_instead
        self._is_new = drafts.has_road(track := state.document.track)
        self._track = drafts.empty_track(new_name()) if self._is_new else track
        self._scale, self._width = drawing.likely_scale(self._track), self._track.route.width
        self._mirrored = False
        self._form = Form()

    def handle(self, event: pygame.Event) -> bool:
        return self._form.handle(event)

    def update(self, seconds: float) -> bool:
        return self._form.update(seconds)

    def draw(self, screen: Screen) -> None:
        drawing, go = self._drawing, Command("import", _("Import"), self._import)
        picture, box = draw_wide_dialog(screen, _("Import a route"), go, self._state.dismiss)
        self._draw_line(screen, picture)
        rows = iter(box.rows(9, theme.GAP, theme.CONTROL))
        fields = (
            ("scale", _("mm per unit"), self._scale, partial(self._set, "_scale", 1)),
            (
                "lap",
                _("Length (m)"),
                round(self._scale * drawing.length) / _MM_A_METRE,
                partial(self._set, "_scale", _MM_A_METRE / drawing.length),
            ),
            ("width", _("Road width"), self._width, partial(self._set, "_width", 1)),
        )
        for name, words, value, commit in fields:
            self._form.field(
                screen, name, labelled(screen, next(rows), words), f"{value:.6g}", commit
            )
        fit = partial(setattr, self, "_scale", drawing.fitting_scale(self._track, self._width))
        button(screen, "fit", next(rows), _("Fit the table"), fit)
        checkbox(
            screen, "loop", next(rows), _("A loop, not a stage"), drawing.closed, self._close_it
        )
        checkbox(
            screen, "mirror", next(rows), _("Turn it upside down"), self._mirrored, self._mirror
        )
        across, down = (names.distance(side * self._scale + self._width) for side in drawing.size)
        about = _(
            "It takes {across} by {down}. The table grows to hold it, and it comes with gates."
        )
        about += " " + _("It becomes a new track.") * self._is_new
        room = replace(next(rows), height=5 * theme.SOFT.line)
        screen.paragraph(about.format(across=across, down=down), room, theme.SOFT)

    def _draw_line(self, screen: Screen, box: Box) -> None:
        line, room = self._drawing.line, screen.pixels(box.inset(theme.MARGIN))
        sides = zip(room.size, self._drawing.size, strict=True)
        pixels_a_unit = min(pixels / (side + self._width / self._scale) for pixels, side in sides)
        middle = complex(line.real.min() + line.real.max(), line.imag.min() + line.imag.max()) / 2
        some = line[:: 1 + len(line) // _MOST_DRAWN].tolist() + line[-1:].tolist()
        places = [(point - middle) * pixels_a_unit + complex(*room.center) for point in some]
        pixels = [(place.real, place.imag) for place in places]
        road = max(1.0, self._width / self._scale * pixels_a_unit)
        sketch = Sketch()
        sketch.line(pixels, theme.SURFACE[self._track.table.surface].plain, road)
        sketch.line(pixels, theme.WHITE, 2)
        sketch.circle(pixels[0], theme.HANDLE * screen.scale, theme.GOLD, theme.INK, 2)
        sketch.draw(screen.surface)

    def _set(self, name: str, factor: float, text: str) -> None:
        with self._state.telling_why_not():
            if not _LEAST < (value := number_in(text) * factor) < 1 / _LEAST:
                raise Refused(_("That is not a size that it can have."))
            setattr(self, name, value)

    def _close_it(self, closed: bool) -> None:
        self._drawing = replace(self._drawing, closed=closed and len(self._drawing.points) > 2)

    def _mirror(self, mirrored: bool) -> None:
        self._drawing, self._mirrored = self._drawing.mirrored(), mirrored

    def _import(self) -> None:
        state = self._state
        document = Document.new(self._track) if self._is_new else state.document
        with state.telling_why_not():
            document.edit(
                *drawings.imported(document.track, self._drawing, self._scale, self._width)
            )
            state.dismiss()
            if self._is_new:
                self._open_instead(document)
            else:
                state.tool = "select"
                state.view.show_all(document.track)
