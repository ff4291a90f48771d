"""Keeping the work safe: when to save, copy or back it up, and when to ask the user first."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kart.editor.document import backups, questions
from kart.editor.document.document import Document
from kart.editor.document.files import TrackFile
from kart.editor.document.questions import NameWanted, Question, Then
from kart.editor.document.recovery import RecoveryCopy
from kart.editor.edits.edits import Refused
from kart.language import _
from kart.track.file.library import readable
from kart.track.file.reading import load_track
from kart.track.model.faults import TrackError
from kart.track.model.track import Track


class SaveManager:
    """`leave`, where a method takes it, is called once the work has been saved or let go."""

    def __init__(
        self,
        document: Document,
        recovery: RecoveryCopy | None,
        tell: Callable[[str], object],
        on_saved: Callable[[Track], object],
    ) -> None:
        self._document, self._recovery = document, recovery or RecoveryCopy()
        self._tell, self._on_saved = tell, on_saved
        self.question: Question | NameWanted | None = None
        self._offer_the_last_good()

    def keep_a_copy(self) -> None:
        self._recovery.keep(self._document)

    def abandon(self) -> None:
        """The work is offered back when the editor next opens."""
        self._look_for_the_file()
        self.keep_a_copy()
        self._recovery.release()

    def watch_the_file(self) -> bool:
        """Call it often. True if another program has done something to it."""
        file = self._document.file
        if file and file.has_changed and not self.question:
            if self._document.unsaved:
                self._ask_whose_version(file, self._dismiss)
            else:
                self._tell(self._load(file))
            return True
        return self._look_for_the_file()

    def before_leaving(self, leave: Then) -> None:
        def go() -> None:
            self.question = None
            self._recovery.discard()
            leave()

        self._look_for_the_file()
        if self._document.unsaved:
            gone = self._document.file is not None and self._document.file.is_gone
            self.question = questions.save_first(partial(self.save, go), go, self._dismiss, gone)
        else:
            go()

    def save(self, leave: Then | None = None) -> None:
        if file := self._document.file:
            self._save_in(file, leave)
        else:
            self.save_as(leave)

    def save_as(self, leave: Then | None = None) -> None:
        self.question = NameWanted(partial(self._save_under, leave), self._dismiss)

    def _dismiss(self) -> None:
        self.question = None

    def _offer_the_last_good(self) -> None:
        document = self._document
        if document.now.stands_in and document.file:
            backup = backups.last_good(document.file.path)
            if backup:
                go_back = partial(self._go_back_to, backup.text, self._dismiss)
                self.question = questions.open_with_a_fault(backup.path, self._dismiss, go_back)

    def _go_back_to(self, text: str, then: Then) -> None:
        self._document.go_back_to(text)
        then()

    def _look_for_the_file(self) -> bool:
        """True if it has gone, or has come back."""
        if (file := self._document.file) is None:
            return False
        was_gone = file.is_gone
        file.look_for_it()
        if file.is_gone and not was_gone:
            self._tell(_("The file has been deleted or moved. Save your track to keep it."))
        return file.is_gone != was_gone

    def _ask_whose_version(self, file: TrackFile, then: Then) -> None:
        self._document.mark_unsaved()
        keep, load = partial(self._keep_mine, file, then), partial(self._take_theirs, file)
        self.question = questions.whose_version(keep, load)

    def _keep_mine(self, file: TrackFile, then: Then) -> None:
        try:
            theirs = file.whole_content()
            file.remember(theirs)
            if theirs:
                notice = _("The other program’s version is kept in {backup}.")
                self._tell(notice.format(backup=_listed([backups.keep(file.path, theirs)])))
        except OSError as error:
            # Their version is still in the file, and no save replaces it without a backup.
            self._tell(_no_backup(error))
        then()

    def _take_theirs(self, file: TrackFile) -> None:
        self.question, now = None, self._document.now
        try:
            kept = backups.keep_texts(file.path, [*now.set_aside, now.text])
        except OSError as error:
            self._tell(_no_backup(error))
            return
        notice = self._load(file)
        if kept:
            notice += " " + _("Your version is kept in {backup}.").format(backup=_listed(kept))
        self._tell(notice)

    def _load(self, file: TrackFile) -> str:
        """Returns what to tell."""
        try:
            self._document.load(file.read())
        except TrackError as error:
            self._document.mark_unsaved()
            return f"{readable(file.path.name)}: {error.faults[0]}."
        return _("The file was changed by another program, and has been loaded again.")

    def _save_under(self, leave: Then | None, name: str) -> None:
        document = self._document
        name = name.strip() or document.track.name
        wanted, own = TrackFile.named(name), document.file
        taken = wanted.namesake()
        if own and own.is_same_as(taken or wanted):
            self._save_in(own, leave, name)
        elif taken:
            rename = partial(self.save_as, leave)
            overwrite = partial(self._save_in, taken, leave, name)
            self.question = questions.name_taken(taken.path, rename, overwrite, self._dismiss)
        else:
            self._save_in(wanted, leave, name)

    def _save_in(self, file: TrackFile, leave: Then | None, title: str = "") -> None:
        """Once any change from outside, and any fault in the text, has been asked about."""
        write = partial(self._write, file, leave, title)
        if file is self._document.file and file.has_changed:
            self._ask_whose_version(file, partial(self._ask_about_faults, write))
        else:
            self._ask_about_faults(write)

    def _ask_about_faults(self, write: Then) -> None:
        now = self._document.now
        if now.faults and not now.stands_in:
            go_back = partial(self._go_back_to, now.last_good, write)
            self.question = questions.save_with_a_fault(go_back, write, self._dismiss)
        else:
            write()

    def _write(self, file: TrackFile, leave: Then | None, title: str) -> None:
        """A title is the file's own name, though perhaps in another case."""
        self.question, document = None, self._document
        if title:
            # A text with faults is saved as typed, under its old title.
            with contextlib.suppress(Refused):
                document.edit(replace(document.track, name=title))
        try:
            kept = document.save(file)
        except (OSError, UnicodeError) as error:
            elsewhere = partial(self.save_as, leave)
            self.question = questions.not_saved(file.path, error, elsewhere, self._dismiss)
            return
        if title:
            # The work is safe under either spelling, and the notice gives the one that it has.
            with contextlib.suppress(OSError):
                file.rename(TrackFile.named(title).path.name)
        self.keep_a_copy()
        self._report(file.path, kept, leave)

    def _report(self, path: Path, kept: list[Path], leave: Then | None) -> None:
        news = []
        try:
            self._on_saved(load_track(path))
        except TrackError:
            news.append(questions.cannot_be_raced())
        if kept:
            text = _("Earlier text that it lacks, such as comments, is kept in {backup}.")
            news.append(text.format(backup=_listed(kept)))
        if leave and news:
            # A notice would close with the window.
            self.question = questions.saved(
                " ".join(news), partial(self.before_leaving, leave), self._dismiss
            )
            return
        self._tell(" ".join([_("Saved as {file}.").format(file=readable(str(path))), *news]))
        if leave:
            leave()


def _listed(paths: Iterable[Path]) -> str:
    return ", ".join(readable(path.name) for path in dict.fromkeys(paths))


def _no_backup(error: OSError) -> str:
    return _("No backup can be made, so nothing has been replaced: {cause}").format(
        cause=error.strerror
    )
