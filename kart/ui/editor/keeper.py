"""Keeping the work safe: saving it, the questions before it could be lost, and others' changes."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kart.editor.files import TrackFile
from kart.editor.rescue import Rescue
from kart.language import _
from kart.track.faults import TrackError
from kart.track.library import SHIPPED, readable
from kart.track.model import Track
from kart.track.reading import load_track
from kart.ui import names, theme
from kart.ui.editor.bench import Bench
from kart.ui.widgets.controls import button, dialog
from kart.ui.widgets.form import Form
from kart.ui.widgets.menu import Item, draw_menu
from kart.ui.widgets.screen import Screen

Then = Callable[[], object]

_LOOK_EVERY = 0.5
_LONGEST_NAME = 60


def _nothing() -> None:
    return


class Keeper:
    def __init__(
        self, bench: Bench, form: Form, rescue: Rescue | None, on_saved: Callable[[Track], object]
    ) -> None:
        self._on_saved = on_saved
        self._bench, self._document, self._form = bench, bench.document, form
        self._rescue = rescue or Rescue()
        self._since_looking = 0.0
        self.question: Callable[[Screen], None] | None = None

    def update(self, seconds: float) -> bool:
        self._since_looking += seconds
        if self._since_looking < _LOOK_EVERY:
            return False
        self._since_looking, file = 0.0, self._document.file
        self.keep_a_copy()
        if self.question or file is None or not file.has_changed:
            return False
        if self._document.unsaved:
            self._ask_about_the_file(_nothing)
        else:
            self._reload()
        return True

    def keep_a_copy(self) -> None:
        self._rescue.keep(self._document)

    def abandon(self) -> None:
        """The work is offered back when the editor next opens."""
        self.keep_a_copy()
        self._rescue.release()

    def save(self, then: Then = _nothing) -> None:
        self.question, file = None, self._document.file
        if file is None:
            self.save_as(then)
        elif file.has_changed:
            self._ask_about_the_file(partial(self.save, then))
        else:
            self._write(file, then)

    def save_as(self, then: Then = _nothing) -> None:
        self.question = partial(self._draw_naming, then)
        track = self._document.track
        copy = _("{name}, my version").format(name=names.track_name(track))
        self._name = (copy if track.name in SHIPPED.values() else track.name)[:_LONGEST_NAME]
        self._form.focus("file_name")

    def before_leaving(self, leave: Then) -> None:
        def go() -> None:
            self.question = None
            self._rescue.discard()
            leave()

        if not self._document.unsaved:
            go()
            return
        items = [
            Item("save", _("Save it"), partial(self.save, go)),
            Item("discard", _("Throw the changes away"), go),
            Item("stay", _("Go on editing"), self._dismiss),
        ]
        self._ask(_("Save your track?"), _("It has changes that are not saved."), items)

    def _ask(self, title: str, text: str, items: list[Item]) -> None:
        self.question = lambda screen: draw_menu(screen, title, text, items, way_out=-1)

    def _dismiss(self) -> None:
        self._form.stop(keep=False)
        self.question = None

    def _ask_about_the_file(self, then: Then) -> None:
        def keep_mine() -> None:
            self._document.ignore_the_file()
            self.question = None
            then()

        items = [
            Item("reload", _("Load the file"), self._reload, _("Undo brings your version back")),
            Item("keep", _("Keep my version"), keep_mine),
        ]
        self._ask(
            _("The file has changed"),
            _("Another program changed it while you were editing."),
            items,
        )

    def _reload(self) -> None:
        self.question = None
        try:
            self._document.reload()
            self._bench.tell(
                _("The file was changed by another program, and has been loaded again.")
            )
        except TrackError as error:
            self._bench.tell(str(error))

    def _draw_naming(self, then: Then, screen: Screen) -> None:
        height = theme.CONTROL + theme.BIG_BUTTON + theme.MARGIN
        box = dialog(screen, _("Name your track"), theme.DIALOG_WIDTH, height)
        go, rename = partial(self._named, then), partial(setattr, self, "_name")
        field = box.cut_top(theme.CONTROL)[0]
        self._form.field(screen, "file_name", field, self._name, rename, _LONGEST_NAME, on_enter=go)
        cancel, save = box.cut_bottom(theme.BIG_BUTTON)[0].columns(2, theme.GAP)
        button(screen, "cancel", cancel, _("Cancel"), self._dismiss, shortcuts=["escape"])
        button(screen, "save", save, _("Save"), go, lit=True, shortcuts=["enter"])

    def _named(self, then: Then) -> None:
        name = self._name.strip() or self._document.track.name
        file, own = TrackFile.named(name), self._document.file

        def write() -> None:
            if not self._document.now.faults:
                self._bench.do(lambda track: replace(track, name=name))
            self._write(file, then)

        if os.path.lexists(file.path) and not (own and own.path == file.path):
            items = [
                Item("rename", _("Choose another name"), partial(self.save_as, then)),
                Item("replace", _("Replace it"), write),
                Item("cancel", _("Cancel"), self._dismiss),
            ]
            self._ask(_("That name is taken"), readable(file.path.name), items)
        else:
            write()

    def _write(self, file: TrackFile, then: Then) -> None:
        try:
            backups = self._document.save(file)
        except (OSError, UnicodeError) as error:
            text = _("{file} can’t be written: {cause}. Your work is still here.")
            text = text.format(
                file=readable(str(file.path)), cause=getattr(error, "strerror", error)
            )
            items = [
                Item("elsewhere", _("Save it among my tracks"), partial(self.save_as, then)),
                Item("stay", _("Go on editing"), self._dismiss),
            ]
            self._ask(_("Not saved"), text, items)
            return
        self.question, notice = None, _("Saved as {file}.").format(file=readable(str(file.path)))
        if backups:
            kept = ", ".join(readable(backup.name) for backup in backups)
            notice += " " + _(
                "What it held before, comments included, is kept in {backup}."
            ).format(backup=kept)
        self._bench.tell(notice)
        self.keep_a_copy()
        with contextlib.suppress(TrackError):
            self._on_saved(load_track(file.path))
        then()
