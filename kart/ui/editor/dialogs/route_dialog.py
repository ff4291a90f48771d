"""Choosing the line and the size of a route that was drawn elsewhere. It begins a new track."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from kart import theme
from kart.editor.document.document import Document
from kart.editor.document.own_tracks import new_name
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused, telling_why_not
from kart.editor.edits.roads import centreline_of
from kart.editor.edits.values import number_in
from kart.editor.imports import drawn_routes, suggested_size
from kart.editor.imports.drawings import Drawing
from kart.editor.imports.drawn_routes import SizedLine
from kart.language import _
from kart.telling import names
from kart.track.model.track import Route
from kart.ui.app import Scene
from kart.ui.editor.dialogs.picture_layout import draw_wide_dialog, write
from kart.ui.editor.dialogs.route_preview import RoutePreview
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import switch
from kart.ui.widgets.controls import Command, button, labelled
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_MM_A_METRE = 1000
_LEAST = 1e-9


class RouteDialog(Scene):
    def __init__(
        self, state: EditorState, drawing: Drawing, open_instead: Callable[[Document], object]
    ) -> None:
        self._state, self._drawing, self._open_instead = state, drawing, open_instead
        self._form, self._mirrored = Form(), False
        self._choose(0)

    def handle(self, event: pygame.Event) -> bool:
        return self._form.handle(event)

    def update(self, seconds: float) -> bool:
        return self._form.update(seconds)

    def draw(self, screen: Screen) -> None:
        go = Command("import", _("Import"), self._import)
        picture, box = draw_wide_dialog(screen, _("Import a route"), go, self._state.dismiss)
        self._preview.draw(screen, picture)
        if len(self._drawing.lines) > 1:
            screen.hotspot("lines", picture, lambda: self._choose_at(screen.pointer_pixel))
        box = self._draw_values(screen, box)
        box = write(screen, box, self._warning, replace(theme.SOFT, colour=theme.WARNING))
        write(screen, box, self._about(), theme.SOFT)

    def _draw_values(self, screen: Screen, box: Box) -> Box:
        """Returns the room below them."""
        sized, count = self._sized, len(self._drawing.lines)
        rows = iter(box.rows(6, theme.TIGHT, theme.CONTROL))
        if count > 1:
            words = _("Line {number} of {count}").format(number=self._chosen + 1, count=count)
            onwards = partial(self._choose, (self._chosen + 1) % count)
            button(screen, "next_line", next(rows), f"{words} ›", onwards)
        lap = centreline_of(self._route).finish if self._route else sized.scale * sized.line.length
        for name, words, value in (
            ("lap", _("Length (m)"), f"{lap / _MM_A_METRE:.2f}"),
            ("width", _("Width (mm)"), f"{sized.width:g}"),
        ):
            cell = labelled(screen, next(rows), words)
            self._form.field(screen, name, cell, value, partial(self._set, name))
        loop = _("A loop, not a stage")
        switch(screen, "loop", next(rows), loop, sized.line.closed, self._close_it)
        upside_down = _("Turn it upside down")
        switch(screen, "mirror", next(rows), upside_down, self._mirrored, self._mirror)
        return box.cut_top(next(rows).y - box.y, theme.TIGHT)[1]

    def _about(self) -> str:
        sized = self._sized
        across, down = (names.distance(mm * sized.scale + sized.width) for mm in sized.line.size)
        about = _(
            "It takes {across} by {down}. The table grows to hold it, and it comes with gates."
        )
        sentences = [about.format(across=across, down=down), _("It becomes a new track.")]
        sentences += [_("Click another line to take that one.")] * (len(self._drawing.lines) > 1)
        return " ".join([*sentences, *suggested_size.remarks_on(self._drawing, sized)])

    def _choose(self, number: int) -> None:
        self._chosen = number
        self._resize(suggested_size.suggested_for(self._drawing.lines[number]))

    def _choose_at(self, pixel: tuple[float, float]) -> None:
        line = self._preview.line_at(pixel)
        if line in self._drawing.lines:
            self._choose(self._drawing.lines.index(line))

    def _resize(self, sized: SizedLine) -> None:
        """Work out what it would make, once and not in each frame."""
        self._sized = sized
        self._route: Route | None = None
        try:
            self._route = drawn_routes.route_of(sized)
        except Refused as cause:
            self._warning = str(cause)
        else:
            cramped = _("At this size the road has faults, which the editor will point out.")
            self._warning = cramped if suggested_size.findings_of(sized) else ""
        others = [line for n, line in enumerate(self._drawing.lines) if n != self._chosen]
        self._preview = RoutePreview(sized, self._route, others)

    def _set(self, name: str, text: str) -> None:
        with telling_why_not(self._state.tell):
            if not _LEAST < (value := number_in(text)) < 1 / _LEAST:
                raise Refused(_("That is not a size that it can have."))
            if name == "lap":
                self._resize(suggested_size.of_length(self._sized, value * _MM_A_METRE))
            else:
                self._resize(replace(self._sized, width=value))

    def _close_it(self, closed: bool) -> None:
        line = self._sized.line
        line = replace(line, closed=closed and len(line.points) > 2)
        self._resize(replace(self._sized, line=line))

    def _mirror(self, mirrored: bool) -> None:
        lines = tuple(line.mirrored() for line in self._drawing.lines)
        self._drawing, self._mirrored = replace(self._drawing, lines=lines), mirrored
        self._resize(replace(self._sized, line=self._sized.line.mirrored()))

    def _import(self) -> None:
        document = Document.new(drafts.empty_track(new_name()))
        with telling_why_not(self._state.tell):
            document.edit(*drawn_routes.imported(self._sized, document.track.name))
            self._state.dismiss()
            self._open_instead(document)
