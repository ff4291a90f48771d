"""What a file or a text that is brought to the game holds, other than a track's own file."""

import re
from dataclasses import dataclass
from pathlib import Path

from kart.editor.document.document import Document
from kart.editor.edits.edits import Refused
from kart.editor.imports import point_lists
from kart.editor.imports.drawings import Drawing
from kart.host.recordings import Recording
from kart.host.seats import Plan
from kart.language import _
from kart.match.lines import RecordingError, begins_like_a_recording
from kart.track.file import pictures
from kart.track.file import text as track_text
from kart.track.file.library import readable
from kart.track.model.faults import TrackError

DRAWING_SUFFIXES = (".svg", ".csv", ".tsv", ".txt")
_MOST_MEGABYTES = 20
"""An SVG may hold the photo that it was traced from."""
_GLANCE = 4096


@dataclass(frozen=True)
class BarePicture:
    """One that carries no track."""

    path: Path


Imported = Document | Drawing | BarePicture


def in_a_file(path: Path) -> Imported | None:
    """None for a track's own file, and for a recording that is damaged. Raises Refused.

    A document has no file, so saving it replaces nothing unasked.
    """
    suffix, name = path.suffix.lower(), readable(path.stem)
    try:
        if pictures.is_a_picture(path):
            carried = pictures.carried_text(path)
            return BarePicture(path) if carried is None else Document.of_text(carried, name)
        start = _first_bytes(path, _GLANCE)
        if begins_like_a_recording(start):
            return _copy_of_the_track(Recording(path))
        if suffix in DRAWING_SUFFIXES or _begins_like_points(start):
            content = _first_bytes(path, _MOST_MEGABYTES * 10**6 + 1)
            if len(content) > _MOST_MEGABYTES * 10**6:
                raise ValueError(
                    _("the file is larger than the limit of {size} MB").format(size=_MOST_MEGABYTES)
                )
            return in_a_text(track_text.decode(content), name)
    except TrackError as error:
        raise Refused(str(error.faults[0])) from None
    except RecordingError as error:
        raise Refused(error.plainly) from None
    except OSError as error:
        raise Refused(_("can't be read: {cause}").format(cause=error.strerror)) from None
    except ValueError as error:
        raise Refused(str(error)) from None
    if suffix in (".json", ".jsonl"):
        return None
    raise unknown_kind()


def unknown_kind() -> Refused:
    cause = _(
        "this kind of file can’t be read. These can: a track (.json) or its picture (.png), "
        "a recording (.jsonl), a drawing (.svg), a list of points (.csv, .tsv, .txt) "
        "and a photo (.jpg, .png, .webp, .bmp, .gif)"
    )
    return Refused(cause)


def in_a_text(text: str, name: str) -> Document | Drawing:
    """A track, an SVG, a path's data or a list of points. Raises Refused."""
    from kart.editor.imports import svg

    text = text.replace("\r\n", "\n")
    start = text.lstrip("\ufeff \t\n")
    if not start:
        raise Refused(_("there is no text in it"))
    if start.startswith("<"):
        return svg.drawing_in(start)
    if re.match(r"[Mm]\s*[-+.\d]", start):
        return svg.drawing_of_a_path(start)
    if "{" not in text:
        return point_lists.drawing_in(text)
    document = Document.of_text(text, name)
    if document.now.faults and (len(text) > track_text.MAX_BYTES or "route" not in text.lower()):
        raise Refused(str(document.now.faults[0]))
    return document


def _begins_like_points(start: bytes) -> bool:
    """Brackets and digits read alike in every encoding, once all else is left out."""
    return point_lists.is_a_json_list(start.decode("ascii", "ignore").replace("\0", ""))


def _first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def _copy_of_the_track(recording: Recording) -> Document:
    if not isinstance(plan := recording.plan, Plan):
        raise Refused(_("this is a recording of a game that has no track"))
    document = Document.new(plan.track)
    document.mark_unsaved()
    return document
