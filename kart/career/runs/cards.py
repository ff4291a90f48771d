"""What a challenge's picture carries beside its track. docs/formats.md has the format."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kart.career.runs.run import Run, RunChallenge, Unreadable
from kart.language import _
from kart.match.codec import Malformed
from kart.rules.game import KART
from kart.track.file import pictures
from kart.track.file.reading import load_track

KEYWORD = "Kart sur Glace challenge"
"""Of the PNG's text chunk."""
FORMAT = 1
LONGEST_NOTE = 200_000
"""Characters."""


@dataclass(frozen=True)
class _Note:
    laps: int
    runs: tuple[Run, ...]


def note_of(challenge: RunChallenge) -> str:
    """Raises Unreadable."""
    note = _Note(challenge.within_the_limits().laps, challenge.runs)
    return json.dumps({"format": FORMAT, **KART.codec.write(note)})


def challenge_in_picture(path: Path) -> RunChallenge | None:
    """Checked, on the picture's own copy of the track. Raises Unreadable and TrackError."""
    if not pictures.is_a_picture(path) or (text := pictures.carried_text(path, KEYWORD)) is None:
        return None
    try:
        note: _Note = KART.codec.read(_Note, data_in(text, FORMAT))
    except Malformed as error:
        raise Unreadable(_("it is damaged") + f" ({error})") from None
    return RunChallenge(load_track(path), note.laps, note.runs).checked()


def claimed_scores(path: Path) -> list[int]:
    """In a picture that has been opened. Nothing else goes by them."""
    return [run["score"] for run in json.loads(pictures.carried_text(path, KEYWORD) or "")["runs"]]


def data_in(note: str, own_format: int) -> dict[str, Any]:
    """Without its format. Raises Unreadable."""
    if len(note) > LONGEST_NOTE:
        raise Unreadable(
            _("the text is longer than the limit of {limit} characters").format(limit=LONGEST_NOTE)
        )
    try:
        data = json.loads(note)
        if (written := data.pop("format")) == own_format:
            return dict(data)
        is_newer = written > own_format
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        is_newer = False
    raise Unreadable(_("it needs a newer version of the game") if is_newer else _("it is damaged"))
