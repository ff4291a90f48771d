"""A route, a photo or another track that is dropped on the editor."""

from collections.abc import Callable
from pathlib import Path

from kart.editor.edits.edits import Refused
from kart.editor.imports import imports
from kart.editor.imports.drawings import Drawing
from kart.editor.imports.imports import BarePicture, Imported
from kart.editor.imports.pictures import photo_in
from kart.track.file.library import readable
from kart.ui.editor.dialogs.route_dialog import RouteDialog
from kart.ui.editor.state import EditorState


class Importing:
    def __init__(self, state: EditorState, open_instead: Callable[[Imported], object]) -> None:
        """`open_instead` leaves this track, once its work has been saved or let go."""
        self._state, self._open_instead = state, open_instead

    def takes(self, path: Path) -> bool:
        """False if it is to be opened in place of this track."""
        try:
            imported = imports.in_a_file(path)
            if isinstance(imported, BarePicture):
                # Nobody is asked to leave their track for a picture that can't be read.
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
