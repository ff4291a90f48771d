"""A track that is being edited: on the table and as text, with undo."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from kart.editor import parts
from kart.editor.edits import Refused
from kart.editor.files import TrackFile
from kart.editor.parts import Selection
from kart.language import _
from kart.track.faults import Fault, TrackError
from kart.track.layouts import o_track
from kart.track.library import readable
from kart.track.model import Track
from kart.track.reading import as_read_back, read_draft
from kart.track.schema import SCHEMA_FILE
from kart.track.text import has_comments
from kart.track.writing import text_of


@dataclass(frozen=True)
class Version:
    track: Track
    """While the text has faults, the last one that could be read."""
    text: str
    faults: tuple[Fault, ...] = ()
    selection: Selection = frozenset()
    stands_in: bool = False
    """Whether no text could be read yet, so that the track is none of the user's."""


class Document:
    def __init__(self, first: Version, file: TrackFile | None) -> None:
        self.file = file
        """None until it has been given a name, as for a copy of a shipped track."""
        self._versions, self._position = [first], 0
        self._saved_text: str | None = first.text
        self._commented = ""
        """The last text with comments since it was saved. An edit on the table drops them."""
        self._run: object = None
        """Edits of one run, such as the letters of a word, are undone together."""

    @classmethod
    def new(cls, track: Track, path: Path | None = None) -> "Document":
        track = as_read_back(track)
        return cls(Version(track, text_of(track)), TrackFile(path) if path else None)

    @classmethod
    def open(cls, path: Path) -> "Document":
        """Text with faults opens too, to be mended. Raises TrackError if it is not even text."""
        file = TrackFile(path)
        stand_in = Version(as_read_back(o_track(readable(path.stem))), "", stands_in=True)
        return cls(_typed(stand_in, file.read(), path), None if file.is_shipped else file)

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
        return self.now.text != self._saved_text

    @property
    def can_undo(self) -> bool:
        return self._position > 0

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._versions) - 1

    def select(self, selection: Selection) -> None:
        self._versions[self._position], self._run = replace(self.now, selection=selection), None

    def edit(self, track: Track, selection: Selection | None = None, run: object = None) -> None:
        """One step to undo. Raises Refused."""
        if self.now.faults:
            raise Refused(_("First mend the JSON, or undo what was typed."))
        try:
            tidy = as_read_back(track)
        except TrackError as error:
            raise Refused(str(error.faults[0])) from None
        selection = parts.carried_over(
            self.selection if selection is None else selection, track, tidy
        )
        if tidy == self.track:
            self.select(selection)
        else:
            self._push(Version(tidy, text_of(tidy, self._schema()), (), selection), run)

    def type(self, text: str, run: object = None) -> None:
        if text != self.now.text:
            self._commented = text if has_comments(text) else ""
            self._push(_typed(self.now, text, self.file.path if self.file else Path("track")), run)

    def undo(self) -> None:
        self._position, self._run = self._position - self.can_undo, None

    def redo(self) -> None:
        self._position, self._run = self._position + self.can_redo, None

    def reload(self) -> None:
        """From its file. That can be undone too. Raises TrackError."""
        if self.file:
            self.type(self.file.read())
            self._saved_text = self.now.text

    def ignore_the_file(self) -> None:
        """Keep this version, though the file has changed."""
        if self.file:
            self.file.notice_changes()
        self.mark_unsaved()

    def mark_unsaved(self) -> None:
        self._saved_text = None

    def save(self, file: TrackFile) -> list[Path]:
        """Tidily; or as it was typed, if it has faults. Returns any backups. Raises OSError."""
        schema = self._schema() or SCHEMA_FILE * file.is_among_the_users
        text = self.now.text if self.now.faults else text_of(self.track, schema)
        backups = file.write(text, typed=self._commented, sound=not self.now.faults)
        self._versions[self._position] = replace(self.now, text=text)
        self.file, self._saved_text, self._run = file, text, None
        self._commented = ""
        return backups

    def _schema(self) -> str:
        named = re.search(r'"\$schema"\s*:\s*"([^"\\]*)"', self.now.text)
        return named[1] if named else ""

    def _push(self, version: Version, run: object) -> None:
        self._position += run is None or run != self._run
        self._versions[self._position :], self._run = [version], run


def _typed(before: Version, text: str, path: Path) -> Version:
    try:
        track = read_draft(text.encode(errors="replace"), path)
    except TrackError as error:
        return replace(before, text=text, faults=error.faults)
    return Version(track, text, (), parts.carried_over(before.selection, before.track, track))
