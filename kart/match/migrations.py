"""The one place that knows older formats of recording. All other code reads only the newest."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from kart.language import _
from kart.match.codec import quoted
from kart.match.lines import Lines, RecordingError

Entry = dict[str, Any]


def _from_format_1(entry: Entry) -> Entry:
    """Format 2 numbers the rules. Whatever came before it was played under the first."""
    return entry | {"rules": 1} if entry.get("type") == "header" else entry


def _from_format_2(entry: Entry) -> Entry:
    """Format 3 only adds keys: house rules, and each seat's looks and profile."""
    return entry


_MIGRATIONS: tuple[Callable[[Entry], Entry], ...] = (_from_format_1, _from_format_2)
"""Each takes a line from one format to the next."""

FORMAT = len(_MIGRATIONS) + 1


def migrated(path: Path, lines: Lines) -> Lines:
    """The same lines in the newest format, under their old numbers. Raises RecordingError."""
    written = lines.header.get("format")
    if type(written) is not int or not 1 <= written <= FORMAT:
        raise RecordingError(path, _unreadable(written).format(format=quoted(written), own=FORMAT))
    entries = lines.entries
    for migration in _MIGRATIONS[written - 1 :]:
        entries = [(number, migration(entry)) for number, entry in entries]
    (number, header), *others = entries
    return replace(lines, entries=[(number, header | {"format": FORMAT}), *others])


def _unreadable(written: object) -> str:
    if type(written) is int and written > FORMAT:
        return _(
            "format {format} needs a newer version of Kart sur Glace; this one reads format {own}"
        )
    return _("format {format} is unknown; this one reads format {own}")
