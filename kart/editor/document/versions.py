"""One step in the history of a track that is being edited."""

from dataclasses import dataclass, replace
from pathlib import Path

from kart.editor.document.reselecting import followed
from kart.editor.edits import drafts, folding
from kart.editor.edits.parts import Selection
from kart.track.file.library import readable
from kart.track.model.faults import Fault, TrackError
from kart.track.model.track import Track


@dataclass(frozen=True)
class Version:
    text: str
    """Like every text here, it has its pictures folded."""
    track: Track
    """That of `last_good`; without one, an empty table that is none of the user's."""
    last_good: str
    """The latest text that could be read: this one, unless it has faults. There may be none."""
    faults: tuple[Fault, ...] = ()
    selection: Selection = frozenset()
    set_aside: tuple[str, ...] = ()
    """Texts that the editor wrote over on the way here, though they held more than a track:
    comments, or something half typed. They go into backups at the next save."""

    @classmethod
    def of(cls, text: str, path: Path) -> "Version":
        return cls("", drafts.empty_track(readable(path.stem)), "").retyped(text, path)

    @property
    def stands_in(self) -> bool:
        return not self.last_good

    def retyped(self, text: str, path: Path) -> "Version":
        """The path names a track that has no name."""
        text = folding.folded(text)
        try:
            track = drafts.read(text, path)
        except TrackError as error:
            return replace(self, text=text, faults=error.faults)
        selection = followed(self.selection, self.track, track)
        return replace(self, text=text, track=track, last_good=text, faults=(), selection=selection)
