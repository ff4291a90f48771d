"""The one place that knows older formats of recording. All other code reads only the newest."""

from dataclasses import replace
from pathlib import Path

from kart.language import _
from kart.match.codec import quoted
from kart.match.lines import Lines, RecordingError

FORMAT = 3
"""Format 2 numbered the rules. Format 3 only added keys: house rules, looks and profiles."""


def migrated(path: Path, lines: Lines) -> Lines:
    """The same lines in the newest format, under their old numbers. Raises RecordingError."""
    written = lines.header.get("format")
    if type(written) is not int or not 1 <= written <= FORMAT:
        raise RecordingError(path, _unreadable(written).format(format=quoted(written), own=FORMAT))
    (number, header), *others = lines.entries
    if written == 1:
        header = header | {"rules": 1}
    return replace(lines, entries=[(number, header | {"format": FORMAT}), *others])


def _unreadable(written: object) -> str:
    if type(written) is int and written > FORMAT:
        return _(
            "format {format} needs a newer version of Kart sur Glace; this one reads format {own}"
        )
    return _("format {format} is unknown; this one reads format {own}")
