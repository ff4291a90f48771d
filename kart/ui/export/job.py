"""Making a file of a recording, a step at a time, or of a track."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from kart.host.recordings import Recording
from kart.language import _
from kart.review.findings import objection_to
from kart.saving import draft_beside, move_to_a_free_name, put_in_place, write_under_a_free_name
from kart.track.model.track import Track
from kart.ui.export.frames import UPRIGHT, Film, frame_size, frames
from kart.ui.export.gif import gif
from kart.ui.export.images import image_of
from kart.ui.export.looks import write_page
from kart.ui.export.mp4 import mp4
from kart.ui.export.track_picture import png_of
from kart.ui.frontends import FRONTENDS
from kart.ui.sound.soundtrack import Soundtrack

FILMS = (".mp4", ".gif")
WIDTHS = range(160, 3841)
_GIF_WIDTH, _MP4_WIDTH, PNG_WIDTH = 720, 1280, 1600
"""The usual widths. For an upright film they are its height."""


class ExportError(Exception):
    """The file couldn't be made. Whatever was there before is untouched."""


def kinds_for(recording: Recording) -> list[str]:
    return list(FILMS if objection_to(recording) else SUFFIXES)


def export(
    film: Film,
    out: Path,
    width: int | None = None,
    *,
    replacing: bool = False,
    make_the_folder: bool = False,
) -> Generator[float, None, Path]:
    """Yields the share that is done, and returns the file. Closing it early leaves nothing behind.

    Unless it is `replacing`, it takes the next free name if that one is taken.
    """
    with _writing(out, make_the_folder), draft_beside(out) as draft:
        yield from _WRITERS[out.suffix.lower()](film, draft, width)
        return put_in_place(draft, out) if replacing else move_to_a_free_name(draft, out)


def export_track(track: Track, out: Path) -> Path:
    return export_bytes(png_of(track, PNG_WIDTH), out)


def export_bytes(content: bytes, out: Path) -> Path:
    """Returns the file, which replaces no other."""
    with _writing(out, make_the_folder=True):
        return write_under_a_free_name(out, content)


@contextmanager
def _writing(out: Path, make_the_folder: bool) -> Iterator[None]:
    try:
        if make_the_folder:
            out.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ExportError(
            _("{file}: can't be written: {cause}").format(file=out, cause=error.strerror or error)
        ) from None


def _write_gif(film: Film, path: Path, width: int | None) -> Iterator[float]:
    film = film._replace(framing=replace(film.framing, plain=True))
    with gif(path) as add:
        for surface, done in frames(film, width or _usual_width(film, _GIF_WIDTH)):
            add(surface)
            yield done


def _write_mp4(film: Film, path: Path, width: int | None) -> Iterator[float]:
    # H.264 needs even sizes.
    width, soundtrack = (width or _usual_width(film, _MP4_WIDTH)) // 2 * 2, Soundtrack()
    with mp4(path, frame_size(film, width), soundtrack) as add:
        for surface, done in frames(film, width, soundtrack.play_between):
            add(surface)
            yield done


def _usual_width(film: Film, if_wide: int) -> int:
    return round(if_wide / UPRIGHT) if film.framing.upright else if_wide


def _write_chart(film: Film, path: Path, width: int | None) -> Iterator[float]:
    chart, [(first, last)] = FRONTENDS[film.recording.header.game].chart, film.clips
    assert chart
    # Given a file, pygame would print each write that fails, and carry on.
    image_of(chart(film.recording, first, last, width or PNG_WIDTH)).save(path, "png")
    yield 1


_WRITERS = {".html": write_page, ".mp4": _write_mp4, ".gif": _write_gif, ".png": _write_chart}
SUFFIXES = tuple(_WRITERS)
