"""A track that is being edited: on the table and as text, with undo."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kart.editor.document import backups
from kart.editor.document.files import TrackFile
from kart.editor.document.reselecting import followed
from kart.editor.document.versions import Version
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.edits.folding import folded, text_of, unfolded
from kart.editor.edits.own_things import MOST_PICTURE_BYTES, picture_bytes
from kart.editor.edits.parts import Selection
from kart.language import _
from kart.track.file.schema import SCHEMA_FILE
from kart.track.file.text import has_comments
from kart.track.model.faults import TrackError
from kart.track.model.track import Track

_NO_PATH = Path("track")


class Document:
    def __init__(self, history: Sequence[Version], file: TrackFile | None) -> None:
        self.file = file
        """None until it has been given a name, as for a copy of a shipped track."""
        self._versions, self._position = list(history), len(history) - 1
        self._saved_text: str | None = self.now.text
        self._run: object = None
        """Edits of one run, such as the letters of a word, are undone together."""

    @classmethod
    def new(cls, track: Track, path: Path | None = None) -> "Document":
        track = drafts.tidied(track)
        text = text_of(track)
        return cls([Version(text, track, text)], TrackFile(path) if path else None)

    @classmethod
    def open(cls, path: Path) -> "Document":
        """Text with faults opens too, to be mended. Raises TrackError if it is not even text."""
        file = TrackFile(path)
        return cls([Version.of(file.read(), path)], None if file.is_shipped else file)

    @classmethod
    def of_text(cls, text: str, name: str) -> "Document":
        """With no file yet. The name is for a track that has none."""
        document = cls([Version.of(text, Path(name))], None)
        document.mark_unsaved()
        return document

    @classmethod
    def recovered(
        cls, text: str, last_good: str, set_aside: Sequence[str], file: TrackFile | None
    ) -> "Document":
        """Unsaved work. Undo leads to the last good text, and to those that were set aside."""
        path = file.path if file else _NO_PATH
        latest = [last_good, text] if last_good not in ("", text) else [text]
        version, history = Version.of("", path), []
        for step, each in enumerate([*set_aside, *latest]):
            version = replace(
                version.retyped(each, path), set_aside=tuple(map(folded, set_aside[:step]))
            )
            history.append(version)
        document = cls(history, file)
        document.mark_unsaved()
        return document

    @property
    def now(self) -> Version:
        return self._versions[self._position]

    @property
    def track(self) -> Track:
        return self.now.track

    @property
    def selection(self) -> Selection:
        return self.now.selection

    @property
    def unsaved(self) -> bool:
        gone = self.file is not None and self.file.is_gone
        return self.now.text != self._saved_text or bool(self.now.set_aside) or gone

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._versions) - 1

    def select(self, selection: Selection) -> None:
        self._amend(replace(self.now, selection=selection))

    def edit(self, track: Track, selection: Selection | None = None, run: object = None) -> None:
        """One step to undo. Raises Refused."""
        edited = self._edited(track, self.selection if selection is None else selection)
        if edited.track == self.track:
            self.select(edited.selection)
        else:
            self._push(edited, run)

    def tidy(self) -> None:
        """Lay the text out as a save would. Raises Refused."""
        if (tidy := self._edited(self.track, self.selection)).text != self.now.text:
            self._push(tidy, None)

    def type(self, text: str, run: object = None) -> None:
        if text != self.now.text:
            self._push(self._retyped(text), run)

    def go_back_to(self, text: str) -> None:
        """An earlier text, in place of one with faults. That one is set aside."""
        set_aside = (*self.now.set_aside, self.now.text)
        self._push(replace(self._retyped(text), set_aside=set_aside), None)

    def undo(self) -> None:
        self._position, self._run = self._position - self.can_undo, None

    def redo(self) -> None:
        self._position, self._run = self._position + self.can_redo, None

    def load(self, text: str) -> None:
        """What its file now holds. Anything unsaved must have been backed up."""
        loaded = replace(self._retyped(text), set_aside=())
        if loaded.text == self.now.text:
            self._amend(loaded)
        else:
            # The user has not edited over what could be redone, so it stays in the history.
            self._versions += [self.now, loaded] if self.can_redo else [loaded]
            self._position, self._run = len(self._versions) - 1, None
        self._saved_text = loaded.text

    def mark_unsaved(self) -> None:
        self._saved_text = None

    def save(self, file: TrackFile) -> list[Path]:
        """Tidily; or as it was typed, if it has faults. Returns any backups. Raises OSError."""
        now, schema = self.now, self._schema() or SCHEMA_FILE * file.is_among_the_users
        text = now.text if now.faults else text_of(now.track, schema)
        file.prepare_folder()
        kept = self._back_up_for(text, file)
        file.write(unfolded(text))
        last_good = now.last_good if now.faults else text
        self._amend(replace(now, text=text, last_good=last_good, set_aside=()))
        self.file, self._saved_text = file, text
        return kept

    def _edited(self, track: Track, selection: Selection) -> Version:
        if self.now.faults:
            raise Refused(_("First mend the JSON, or undo what was typed."))
        try:
            tidy = drafts.tidied(track)
        except TrackError as error:
            raise Refused(str(error.faults[0])) from None
        if picture_bytes(tidy) > max(MOST_PICTURE_BYTES, picture_bytes(self.track)):
            raise Refused(
                _("A track has room for 1 MB of pictures. First delete a photographed thing.")
            )
        # Reading a track back may turn an outline round, or drop a repeated point.
        text, selection = text_of(tidy, self._schema()), followed(selection, track, tidy)
        return Version(text, tidy, text, (), selection, self._lost_by_tidying())

    def _back_up_for(self, text: str, file: TrackFile) -> list[Path]:
        """All that would be lost if the file held only this text."""
        now, kept = self.now, []
        content = file.whole_content()
        old = backups.text_in(content)
        old = old and folded(old)
        led_here = any(old == each.text for each in self._versions[: self._position + 1])
        if content and old != text and (now.faults or not led_here or has_comments(old or "")):
            kept.append(backups.keep(file.path, content))
        lost = now.set_aside if now.faults else self._lost_by_tidying()
        kept += backups.keep_texts(file.path, [each for each in lost if each != text])
        if now.faults and not now.stands_in:
            kept.append(backups.keep_as_last_good(file.path, now.last_good))
        return list(dict.fromkeys(kept))

    def _lost_by_tidying(self) -> tuple[str, ...]:
        now = self.now
        return (*now.set_aside, now.text) if has_comments(now.text) else now.set_aside

    def _retyped(self, text: str) -> Version:
        return self.now.retyped(text, self.file.path if self.file else _NO_PATH)

    def _schema(self) -> str:
        named = re.search(r'"\$schema"\s*:\s*"([^"\\]*)"', self.now.text)
        return named[1] if named else ""

    def _amend(self, version: Version) -> None:
        self._versions[self._position], self._run = version, None

    def _push(self, version: Version, run: object) -> None:
        self._position += run is None or run != self._run
        self._versions[self._position :], self._run = [version], run
