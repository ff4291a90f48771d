"""Renaming, duplicating or deleting one of the user's own tracks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from kart.editor.document import own_tracks
from kart.editor.document.questions import NameWanted
from kart.editor.edits.edits import telling_why_not
from kart.language import _
from kart.track.file.library import readable
from kart.ui.app import Scene
from kart.ui.editor.dialogs.questions import Dialogs
from kart.ui.widgets.controls import Command
from kart.ui.widgets.form import Form
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.screen import Screen


class OwnTrackMenu(Scene):
    def __init__(
        self, path: Path, name: str, tell: Callable[[str], object], done: Callable[[], object]
    ) -> None:
        self._path, self._name, self._tell, self._done = path, name, tell, done
        self._form = Form()
        self._dialogs = Dialogs(self._form)
        self._naming: NameWanted | None = None
        self._deleting = False

    def handle(self, event: pygame.Event) -> bool:
        return self._form.handle(event)

    def update(self, seconds: float) -> bool:
        return self._form.update(seconds)

    def draw(self, screen: Screen) -> None:
        cancel = Command("cancel", _("Cancel"), self._done)
        if self._naming:
            self._dialogs.draw(screen, self._naming, self._name)
        elif self._deleting:
            text = _("“{name}” will leave your tracks.").format(name=self._name)
            delete = Command("yes", _("Delete"), self._delete)
            # In this order, the second half of a double click meets Cancel.
            draw_menu(screen, _("Delete it?"), text, [delete, cancel], -1)
        else:
            items = [
                Command("rename", _("Rename"), self._ask_for_a_name),
                Command("duplicate", _("Duplicate"), self._duplicate),
                Command("delete", _("Delete"), partial(setattr, self, "_deleting", True)),
            ]
            draw_menu(screen, self._name, readable(self._path.name), [*items, cancel], -1)

    def _ask_for_a_name(self) -> None:
        self._naming = NameWanted(self._rename, self._done)

    def _rename(self, name: str) -> None:
        with telling_why_not(self._tell):
            kept = own_tracks.rename(self._path, name.strip() or self._name)
            text = _("Earlier text that it lacks, such as comments, is kept in {backup}.")
            self._tell(text.format(backup=readable(kept[0].name)) if kept else "")
            self._done()

    def _duplicate(self) -> None:
        with telling_why_not(self._tell):
            copy = readable(own_tracks.duplicate(self._path).name)
            self._tell(_("Saved as {file}.").format(file=copy))
            self._done()

    def _delete(self) -> None:
        with telling_why_not(self._tell):
            backup = readable(own_tracks.delete(self._path).name)
            self._tell(_("Deleted. In its folder, {backup} still holds it.").format(backup=backup))
            self._done()
