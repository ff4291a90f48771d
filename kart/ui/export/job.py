"""Making a file of a recording, a step at a time, or of a track."""

import io
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from kart.editor.pictures import carrying
from kart.host.recordings import Recording
from kart.language import _
from kart.saving import draft_beside, move_to_a_free_name, put_in_place
from kart.track.model import Track
from kart.ui.export import films
from kart.ui.export.frames import frame_size, frames
from kart.ui.export.track_picture import picture_of
from kart.ui.frontends import FRONTENDS

USUAL_WIDTHS = {".gif": 720, ".mp4": 1280, ".png": 1600}
WIDTHS = range(160, 3841)


class ExportError(Exception):
    """The file couldn't be made. Whatever was there before is untouched."""


def kinds_for(recording: Recording) -> list[str]:
    return [".gif", ".mp4", *[".png"] * bool(FRONTENDS[recording.header.game].chart)]


def export(
    recording: Recording,
    out: Path,
    first: int,
    last: int,
    width: int | None = None,
    *,
    beside_others: bool = False,
) -> Generator[float, None, Path]:
    """Yields the share that is done, and returns the file. Closing it early leaves nothing behind.

    With `beside_others`, the folder is made if need be, and no file is replaced.
    """
    suffix = out.suffix.lower()
    with _draft_of(out, beside_others) as draft:
        yield from _write(recording, draft, suffix, first, last, width or USUAL_WIDTHS[suffix])
        return move_to_a_free_name(draft, out) if beside_others else put_in_place(draft, out)


def export_track(
    track: Track, out: Path, width: int | None = None, *, beside_others: bool = False
) -> Path:
    """A picture that carries it. Returns the file."""
    with _draft_of(out, beside_others) as draft:
        draft.write_bytes(carrying(picture_of(track, width or USUAL_WIDTHS[".png"]), track))
        return move_to_a_free_name(draft, out) if beside_others else put_in_place(draft, out)


@contextmanager
def _draft_of(out: Path, make_the_folder: bool) -> Iterator[Path]:
    try:
        if make_the_folder:
            out.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(out) as draft:
            yield draft
    except OSError as error:
        raise ExportError(
            _("{file}: can't be written: {cause}").format(file=out, cause=error.strerror or error)
        ) from None
    except ImportError:
        raise ExportError(
            _("MP4 needs the package av. Export a GIF, or run: {command}").format(
                command=f"{sys.executable} -m pip install av"
            )
        ) from None


def _write(
    recording: Recording, path: Path, suffix: str, first: int, last: int, width: int
) -> Iterator[float]:
    if suffix == ".png" and (chart := FRONTENDS[recording.header.game].chart):
        # Given a file, pygame would print each write that fails, and carry on.
        encoded = io.BytesIO()
        pygame.image.save(chart(recording, first, last, width), encoded, "png")
        path.write_bytes(encoded.getvalue())
        return
    # H.264 needs even sizes.
    encoder, width = (films.gif, width) if suffix == ".gif" else (films.mp4, width // 2 * 2)
    with encoder(path, frame_size(recording, width)) as add:
        for surface, done in frames(recording, first, last, width):
            add(surface)
            yield done
