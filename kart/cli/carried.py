"""A track from any file that holds one: its own, a recording, or a picture that carries it."""

import os
from pathlib import Path

from kart.cli.errors import CommandError
from kart.editor.document.document import Document
from kart.editor.edits.edits import Refused
from kart.editor.edits.folding import unfolded
from kart.match.lines import is_a_recording
from kart.track.building.layouts import o_track
from kart.track.checks.errors import errors_of
from kart.track.file import pictures
from kart.track.file.library import find, readable
from kart.track.file.reading import load_track, read_track
from kart.track.model.track import Track


def copy_in(path: Path) -> Document | None:
    """Unsaved. None for a track's own file."""
    if not (pictures.is_a_picture(path) or is_a_recording(path)):
        return None
    from kart.editor.imports import imports

    try:
        imported = imports.in_a_file(path)
    except Refused as cause:
        raise CommandError(f"{path}: {cause}") from None
    if not isinstance(imported, Document):
        raise pictures.holds_no_track(path)
    return imported


def track_in(name: str) -> tuple[Path, Track]:
    """One that can be raced."""
    path = find(name)
    if path.suffix.lower() in (".svg", ".csv", ".tsv"):
        raise CommandError(f"{path}: this is a drawing; make a track of it with `kart import`")
    if copy := copy_in(path):
        return path, raceable(copy, path)
    return path, load_track(path)


def raceable(copy: Document, path: Path) -> Track:
    return read_track(unfolded(copy.now.text).encode(errors="replace"), path, errors_of)


def to_edit(name: str) -> Document:
    if name.lower().endswith(".json") and not os.path.lexists(name):
        return Document.new(o_track(readable(Path(name).stem)), Path(name))
    return copy_in(path := find(name)) or Document.open(path)
