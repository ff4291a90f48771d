"""The one reader of track files."""

import json
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from kart.language import _, later
from kart.match.lines import begins_like_a_recording
from kart.track.checks.errors import endless_route, errors_of, faults_of
from kart.track.file import library, pictures, text
from kart.track.file.schema import ENTRIES, FORMAT, BranchEntry, TrackEntry
from kart.track.file.thing_entries import FileContext
from kart.track.file.writing import data_of
from kart.track.model.faults import Fault, TrackError, place_of, shown, suggest
from kart.track.model.picture import Picture
from kart.track.model.track import Track

_CAUSES = {
    "missing": later("is required, but missing"),
    "finite_number": later("must be an ordinary number, not {value}"),
    "float_parsing": later("must be a number, not {value}"),
    "float_type": later("must be a number, not {value}"),
    "int_parsing": later("must be a whole number, not {value}"),
    "int_type": later("must be a whole number, not {value}"),
    "int_from_float": later("must be a whole number, not {value}"),
    "bool_parsing": later("must be true or false, not {value}"),
    "bool_type": later("must be true or false, not {value}"),
    "string_type": later("must be text in quotes, not {value}"),
    "list_type": later("must be a list in [square brackets], not {value}"),
    "tuple_type": later("must be a list in [square brackets], not {value}"),
    "dict_type": later("must be keys and values in {{curly brackets}}, not {value}"),
    "model_type": later("must be keys and values in {{curly brackets}}, not {value}"),
    "greater_than": later("must be more than {gt:g}, not {value}"),
    "greater_than_equal": later("must be at least {ge:g}, not {value}"),
    "less_than_equal": later("must be at most {le:.0f}, not {value}"),
    "too_long": later("has more than the limit of {max_length} entries"),
    "too_short": later("needs {min_length} entries"),
    "value_error": "{error}",
}


def load_track(name_or_path: str | os.PathLike[str]) -> Track:
    """Read a track by its name (see `kart tracks`), from its file or from its picture.

    Raises TrackError if it can't be found, read or raced.
    """
    path = library.find(name_or_path)
    if not pictures.is_a_picture(path):
        return _raceable(content_of(path), path)
    if (carried := pictures.carried_text(path)) is None:
        raise pictures.holds_no_track(path)
    return _raceable(carried.encode(errors="replace"), path)


def listed_track(path: Path) -> Track:
    """For a list of many. Ours are known to be raceable, and working that out takes a while."""
    is_ours = path.stem in library.SHIPPED and path == library.shipped_path(path.stem)
    return _unchecked(content_of(path), path) if is_ours else load_track(path)


def content_of(path: Path) -> bytes:
    """Of a file past the limit, just enough to tell. Raises TrackError."""
    try:
        with path.open("rb") as file:
            content = file.read(text.MAX_BYTES + 1)
    except OSError as error:
        raise TrackError(
            str(path), [Fault("", _("can't be read: {cause}").format(cause=error.strerror))]
        ) from None
    if begins_like_a_recording(content):
        cause = _("this is a recording, not a track; to watch it, use `kart replay`")
        raise TrackError(str(path), [Fault("", cause)])
    return content


@lru_cache(maxsize=32)
def _raceable(content: bytes, path: Path) -> Track:
    return read_track(content, path, errors_of)


def read_draft(content: bytes, path: Path, unfolded: Mapping[str, Picture] = {}) -> Track:
    """It is within the format's limits, but perhaps can't be raced."""
    return read_track(content, path, endless_route, unfolded)


_unchecked = lru_cache(maxsize=32)(read_draft)


def as_read_back(track: Track) -> Track:
    """As it will be once it is saved and opened. Raises TrackError if it is past a limit."""
    return read_draft(json.dumps(data_of(track)).encode(), Path("track"))


def read_track(
    content: bytes,
    path: Path,
    check: Callable[[Track], Iterable[Fault]] = faults_of,
    unfolded: Mapping[str, Picture] = {},
) -> Track:
    """The track that a file with this content and path describes. Raises TrackError.

    `unfolded` has the pictures that the text gives in short.
    """
    source = str(path)
    data, faults, comma_points = text.parse(content, source)
    if newer := _newer_format(data):
        raise TrackError(source, [newer])
    try:
        entry = TrackEntry.model_validate(data, context=FileContext(unfolded))
    except ValidationError as error:
        raise TrackError(source, [*faults, *_explain(error)]) from None
    # Only now is every list of three numbers known to be a route point.
    if comma_points:
        raise TrackError(source, [*faults, *comma_points])
    track = entry.track(default_name=library.readable(path.stem))
    try:
        faults += check(track)
    except Exception as error:
        # Whatever one file's numbers do to the geometry, a list of tracks must go on.
        cause = _("can't be worked out ({cause}); check its sizes and outlines")
        raise TrackError(source, [Fault("", cause.format(cause=shown(repr(error))))]) from error
    if faults:
        raise TrackError(source, faults)
    return track


def _newer_format(data: object) -> Fault | None:
    """Told alone, since the rest of a newer file would only be called misspelt."""
    written = str(data.get("format", "")).strip() if isinstance(data, dict) else ""
    try:
        if not FORMAT < float(written) < math.inf:
            return None
    except ValueError:
        return None
    cause = _(
        "format {format} needs a newer version of Kart sur Glace; this one reads format {own}"
    )
    return Fault("", cause.format(format=shown(written), own=FORMAT))


def _explain(error: ValidationError) -> Iterator[Fault]:
    for details in error.errors(include_url=False):
        yield Fault(place_of(details["loc"]), _cause(details))


def _cause(details: ErrorDetails) -> str:
    if details["type"] == "extra_forbidden":
        *parents, key = details["loc"]
        return _("unknown key; {advice}").format(advice=_advice_on(str(key), parents))
    if details["type"] not in _CAUSES:
        return details["msg"]
    return _(_CAUSES[details["type"]]).format(
        value=_quote(details["input"]), **details.get("ctx", {})
    )


def _advice_on(key: str, parents: list[str | int]) -> str:
    """A key that has just one home was put in the wrong place; any other is misspelt."""
    if "branches" in parents:
        return suggest(key, BranchEntry.model_fields)
    parent = str(parents[0]) if parents else ""
    homes = [home for home in ENTRIES if key in _keys_under(home)]
    if homes == [""]:
        return _("it belongs at the top level, so check the brackets before it")
    if len(homes) == 1 and not parent:
        return _('it belongs inside "{key}"').format(key=homes[0])
    return suggest(key, _keys_under(parent))


@cache
def _keys_under(parent: str) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in ENTRIES[parent].model_fields.items())


def _quote(value: object) -> str:
    if isinstance(value, list | dict):
        return _("a list") if isinstance(value, list) else _("keys and values")
    return shown(json.dumps(value, ensure_ascii=False))
