"""A recording's file as lines of JSON. What the lines mean is for `recording.py`."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from kart.language import _, later

MAX_BYTES = 100_000_000
_FIRST_BYTES = 64
_LAST_BYTES = 256
_GLANCE = 8192
_TRACKS_COME_LAST = 3
"""The format from which they do."""
NOT_A_RECORDING = later("this is not a recording of Kart sur Glace")


class RecordingError(ValueError):
    """A recording that can't be used. The message names the file, the line and the cause."""

    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path, self.cause, self.line = path, cause, line

    @property
    def fault(self) -> str:
        return self._at_its_line(self.cause) if self.line else self.cause

    @property
    def plainly(self) -> str:
        """For a player, who has no use for the names of events."""
        return self._at_its_line(_("the line is damaged")) if self.line else self.cause

    def _at_its_line(self, fault: str) -> str:
        return _("line {line}: {fault}").format(line=self.line, fault=fault)

    def __str__(self) -> str:
        return f"{self.path}: {self.fault}"


@dataclass(frozen=True)
class Lines:
    entries: list[tuple[int, dict[str, Any]]]
    """Each with its line number. There is at least one."""
    cut: int | None
    """The number of a last line that was cut short, and dropped."""
    sound_bytes: int
    """How much of the file is whole lines."""

    @property
    def header(self) -> dict[str, Any]:
        return self.entries[0][1]


def read_lines(path: Path) -> Lines:
    content = _content(path)
    texts = [(number, text) for number, text in enumerate(content.split(b"\n"), 1) if text.strip()]
    entries: list[tuple[int, dict[str, Any]]] = []
    for number, text in texts:
        try:
            entry = json.loads(text.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            if number == texts[-1][0] and entries:
                return Lines(entries, number, content.rindex(text))
            entry = None
        if not isinstance(entry, dict):
            if entries or begins_like_a_recording(text):
                raise RecordingError(path, _("the line is damaged"), number)
            raise RecordingError(path, _(NOT_A_RECORDING))
        if not entries and entry.get("type") != "header":
            raise RecordingError(path, _(NOT_A_RECORDING))
        entries.append((number, entry))
    if not entries:
        raise RecordingError(path, _("the file is empty"))
    return Lines(entries, None, len(content))


def is_a_recording(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return begins_like_a_recording(file.read(_FIRST_BYTES))
    except OSError:
        return False


def begins_like_a_recording(content: bytes) -> bool:
    return bool(re.search(rb'"type":\s*"header"', content[:_FIRST_BYTES]))


def glance(path: Path) -> tuple[Any, bytes]:
    """The header as data, up to its tracks, and the end of the last line.

    Raises OSError and ValueError.
    """
    with path.open("rb") as file:
        first = file.readline(_GLANCE)
        header = from_json(first.decode("utf-8-sig", "ignore"), allow_partial=True)
        if not first.endswith(b"\n") and header["format"] < _TRACKS_COME_LAST:
            header = from_json((first + file.readline(MAX_BYTES)).decode("utf-8-sig"))
        file.seek(max(0, file.seek(0, os.SEEK_END) - _LAST_BYTES))
        return header, file.read().rstrip().rpartition(b"\n")[2]


def _content(path: Path) -> bytes:
    # Unlike the methods of Path, these never raise, whatever the name holds.
    if not os.path.isfile(path):  # noqa: PTH113
        folder = os.path.isdir(path)  # noqa: PTH112
        raise RecordingError(
            path, _("this is a folder, not a recording") if folder else _("no such file")
        )
    try:
        if path.stat().st_size > MAX_BYTES:
            raise RecordingError(
                path,
                _("the file is larger than the limit of {limit} MB").format(
                    limit=MAX_BYTES // 10**6
                ),
            )
        content = path.read_bytes()
    except OSError as error:
        raise RecordingError(
            path, _("can't be read: {cause}").format(cause=error.strerror)
        ) from None
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise RecordingError(path, _("the file was saved as UTF-16; save it as UTF-8"))
    return content


def line_of(entry: dict[str, Any]) -> bytes:
    text = json.dumps(entry, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.encode(errors="replace") + b"\n"
