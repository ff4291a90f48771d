"""Making a file of a recording, a step at a time."""

import sys
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path

import pygame

from kart.language import _
from kart.runner.recordings import Recording
from kart.saving import move_to_a_free_name
from kart.ui.export import films
from kart.ui.export.frames import frame_size, frames
from kart.ui.faces import FACES

USUAL_WIDTHS = {".gif": 720, ".mp4": 1280, ".png": 1600}
WIDTHS = range(160, 3841)


class ExportError(Exception):
    """The file couldn't be made. Whatever was there before is untouched."""


def kinds_for(recording: Recording) -> list[str]:
    return [".gif", ".mp4", *[".png"] * bool(FACES[recording.header.game].chart)]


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
    try:
        if beside_others:
            out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=out.parent) as folder:
            draft = Path(folder, "draft" + suffix)
            yield from _write(recording, draft, first, last, width or USUAL_WIDTHS[suffix])
            return move_to_a_free_name(draft, out) if beside_others else draft.replace(out)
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


def _write(recording: Recording, path: Path, first: int, last: int, width: int) -> Iterator[float]:
    if path.suffix == ".png" and (chart := FACES[recording.header.game].chart):
        with path.open("wb") as file:
            pygame.image.save(chart(recording, first, last, width), file, "png")
        return
    # H.264 needs even sizes.
    encoder, width = (films.gif, width) if path.suffix == ".gif" else (films.mp4, width // 2 * 2)
    with encoder(path, frame_size(recording, width)) as add:
        for surface, done in frames(recording, first, last, width):
            add(surface)
            yield done
