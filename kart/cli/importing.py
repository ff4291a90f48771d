"""The command `import`."""

import contextlib
import re
from pathlib import Path

import shapely

from kart.cli import outputs
from kart.cli.carried import raceable
from kart.cli.errors import CommandError, UsageError
from kart.cli.tracks import length_in_words, warn_of
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.imports import imports, suggested_size
from kart.editor.imports.drawings import Drawing
from kart.editor.imports.drawn_routes import SizedLine, imported
from kart.editor.imports.imports import BarePicture
from kart.editor.imports.pictures import photo_in
from kart.editor.photos import layout
from kart.editor.photos.straightening import Marking, straightened
from kart.track.checks.errors import errors_of
from kart.track.file import pictures
from kart.track.file.library import readable
from kart.track.file.reading import load_track
from kart.track.file.writing import text_of
from kart.track.model.faults import TrackError, printable
from kart.track.model.track import Track

_LARGEST_NUMBER = 1e6


def import_track(
    file: Path, out: Path, length: float | None, size: str | None, corners: str | None, force: bool
) -> None:
    if out.suffix.lower() != ".json":
        raise UsageError(f"{out}: the name must end in .json")
    outputs.refuse_to_replace(out, force)
    try:
        if size is None and corners is None:
            track, notes = _track_of(file, readable(out.stem), length)
        elif length is not None or size is None or not pictures.is_a_picture(file):
            raise UsageError(
                "a photo takes --size, and perhaps --corners; a drawing takes --length"
            )
        else:
            track, notes = _from_a_photo(file, readable(out.stem), size, corners)
    except Refused as cause:
        raise CommandError(f"{file}: {cause}") from None
    out = outputs.save(out, text_of(track).encode(), force)
    warn_of(out, track)
    print(printable(" ".join([f"Saved {out}.", length_in_words(track), *notes])))


def _track_of(file: Path, name: str, length: float | None) -> tuple[Track, list[str]]:
    """With sentences on what was chosen for the user. Raises Refused."""
    imported = imports.in_a_file(file)
    if isinstance(imported, Drawing):
        return _along(imported, name, length)
    if isinstance(imported, BarePicture):
        cause = "this picture holds no track. For a photo of a table, give --size, such as 1200x800"
        raise Refused(f"{cause}. If it was a track, a messenger has stripped its data")
    if length is not None:
        raise UsageError(f"--length is for a drawing, and {file} holds a track")
    return (raceable(imported, file) if imported else load_track(file)), []


def _from_a_photo(file: Path, name: str, size: str, corners: str | None) -> tuple[Track, list[str]]:
    across, down = _numbers_in(
        size, "[x×X*]", 2, "--size must be mm across and down, such as 1200x800"
    )
    photo = photo_in(file)
    marking = Marking.whole(photo)
    if corners is not None:
        form = "--corners must be eight numbers: x,y,x,y,x,y,x,y"
        with pictures.opened(file) as original:
            shrunk = max(photo.size) / max(original.size)
        pixels = [number * shrunk for number in _numbers_in(corners, r"[,;\s]+", 8, form)]
        marking = Marking(tuple(zip(pixels[::2], pixels[1::2], strict=True)))
        if marking.is_sound and not shapely.LinearRing(marking.marks).is_ccw:
            raise UsageError("--corners must go clockwise, from the top left")
    table = straightened(photo, marking, (across, down))
    found = layout.with_a_road(layout.found_on(table), table.outline)
    if found.road is None:
        raise Refused(
            "no road fits between its things. Give a larger --size, or drop some in the editor"
        )
    return layout.track_of(found, table, name), [f"Things found: {len(found.things)}."]


def _numbers_in(text: str, between: str, count: int, form: str) -> list[float]:
    with contextlib.suppress(ValueError):
        numbers = [float(each) for each in re.split(between, text.strip().removesuffix("mm"))]
        if len(numbers) == count and all(abs(number) < _LARGEST_NUMBER for number in numbers):
            return numbers
    raise UsageError(form)


def _along(drawing: Drawing, name: str, length: float | None) -> tuple[Track, list[str]]:
    line = drawing.lines[0]
    if length is None:
        sized = suggested_size.suggested_for(line)
        if suggested_size.findings_of(sized):
            raise Refused(
                "its line runs over itself, or too close, to make a sound road at any size. "
                "To mend it in the editor, choose a size with --length"
            )
    else:
        sized = suggested_size.of_length(SizedLine(line, 1), length)
    try:
        track = drafts.tidied(imported(sized, name)[0])
    except TrackError as error:
        raise Refused(str(error.faults[0])) from None
    if errors := errors_of(track):
        raise Refused(f"at that length it can't be raced ({errors[0].cause})")
    notes = [
        f"The scale is {sized.scale:.3g} mm to a unit.",
        *suggested_size.remarks_on(drawing, sized),
    ]
    if len(drawing.lines) > 1:
        notes.append("The file has other lines, which the editor's Import lets you choose.")
    return track, notes
