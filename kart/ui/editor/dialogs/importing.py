"""Bringing a route or another track into the editor."""

from collections.abc import Callable
from pathlib import Path

import pygame

from kart.editor.edits.edits import Refused
from kart.editor.imports import imports
from kart.editor.imports.drawings import Drawing
from kart.editor.imports.imports import BarePicture, Imported
from kart.editor.imports.pictures import photo_in
from kart.language import _
from kart.track.file import pictures
from kart.track.file.library import readable
from kart.ui.editor.dialogs.file_chooser import FileChooser
from kart.ui.editor.dialogs.route_dialog import RouteDialog
from kart.ui.editor.state import EditorState
from kart.ui.widgets.controls import Command

_Then = Callable[[], object]


def import_chooser(choose: Callable[[Path], object], cancel: _Then) -> FileChooser:
    suffixes = (*imports.DRAWING_SUFFIXES, ".json", ".jsonl", *pictures.SUFFIXES)
    return FileChooser(_("Choose a track, an SVG or a list of points"), suffixes, choose, cancel)


def pasted() -> Imported:
    """Raises Refused."""
    try:
        return imports.in_a_text(pygame.scrap.get_text(), _("Pasted track"))
    except (Refused, pygame.error, UnicodeError) as cause:
        raise Refused(_("What was copied is no track: {cause}.").format(cause=cause)) from None


class Importing:
    def __init__(
        self,
        state: EditorState,
        open_instead: Callable[[Imported], object],
        open_file: Callable[[Path], object],
    ) -> None:
        """Both of those leave this track, once its work has been saved or let go."""
        self._state, self._open_instead, self._open_file = state, open_instead, open_file

    def command(self) -> Command:
        def ask() -> None:
            self._state.ask(import_chooser(self._choose, self._state.dismiss))

        tip = _("A route from an SVG or a list of points, or another track.")
        return Command("tool:import", _("Import"), ask, tip=tip)

    def takes(self, path: Path) -> bool:
        """False if it is to be opened in place of this track."""
        try:
            imported = imports.in_a_file(path)
        except Refused as cause:
            self._state.tell(f"{readable(path.name)}: {cause}")
            return True
        if isinstance(imported, BarePicture):
            # Nobody is asked to leave their track for a picture that can't be read.
            try:
                photo_in(path)
            except Refused as cause:
                self._state.tell(f"{readable(path.name)}: {cause}")
                return True
        if imported:
            self.receive(imported)
        return imported is not None

    def receive(self, imported: Imported) -> None:
        state = self._state
        if isinstance(imported, Drawing):
            state.ask(RouteDialog(state, imported, self._open_instead))
        else:
            state.dismiss()
            self._open_instead(imported)

    def _choose(self, path: Path) -> None:
        if not self.takes(path):
            self._state.dismiss()
            self._open_file(path)
