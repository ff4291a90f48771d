"""Giving a track to someone else."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kart import folders
from kart.editor.edits.folding import unfolded
from kart.language import _
from kart.saving import file_name
from kart.track.file.library import readable
from kart.track.file.writing import text_of
from kart.ui.app import Scene
from kart.ui.editor.state import EditorState
from kart.ui.export.job import ExportError, export_track
from kart.ui.widgets.controls import Command
from kart.ui.widgets.desktop import copy_text, show_folder
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.screen import Screen


class ShareMenu(Scene):
    def __init__(self, state: EditorState, objection: str, drive: Callable[[], object]) -> None:
        """`objection` is to racing the track."""
        self._state, self._objection, self._drive = state, objection, drive
        self._saved: Path | None = None

    def draw(self, screen: Screen) -> None:
        state = self._state
        if self._saved:
            text = _(
                "Send it as a file, since messengers strip photos of their data. "
                "Dropped on the game’s window, it opens the track."
            )
            show = partial(show_folder, self._saved.parent, state.tell)
            items = [
                Command("folder", _("Show the folder"), show),
                Command("close", _("Close"), state.dismiss),
            ]
            draw_menu(screen, _("Picture saved"), text, items, -1)
            return
        items = [
            Command(
                "challenge",
                _("Challenge a friend"),
                self._challenge,
                note=_("Drive a lap for them to beat"),
                objection=self._objection,
            ),
            Command(
                "picture",
                _("Save a picture"),
                self._save,
                note=_("The track is inside it"),
                objection=self._objection,
            ),
            Command("copy", _("Copy as text"), self._copy),
            Command("cancel", _("Cancel"), state.dismiss),
        ]
        draw_menu(screen, _("Share"), "", items, -1)

    def _challenge(self) -> None:
        self._state.dismiss()
        self._drive()

    def _save(self) -> None:
        track = self._state.document.track
        try:
            out = folders.user_exports() / f"{file_name(track.name)}.png"
            self._saved = export_track(track, out)
            self._state.tell(_("Saved as {file}.").format(file=readable(str(self._saved))))
        except ExportError as error:
            self._state.tell(str(error))

    def _copy(self) -> None:
        now = self._state.document.now
        done = _("The track is copied as text. Paste it into a message.")
        self._state.tell(copy_text(unfolded(now.text) if now.faults else text_of(now.track), done))
        self._state.dismiss()
