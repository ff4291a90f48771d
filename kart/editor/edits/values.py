"""Single values of a track, by their paths in its file."""

import contextlib
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kart.editor.edits import drafts, folding
from kart.editor.edits.edits import Refused
from kart.editor.edits.parts import KeyPath
from kart.language import _
from kart.track.file.writing import brief_data_of
from kart.track.model.track import Prop, RoutePoint, Track

MM_A_CM = 10


def number_in(text: str) -> float:
    """In a field of its own, a decimal comma is clear. Raises Refused."""
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text.replace(",", "."))):
            return number
    raise Refused(_("“{text}” is not a number.").format(text=text))


def length_in(text: str) -> float:
    """In mm, from a field for centimetres. Raises Refused."""
    return MM_A_CM * number_in(text.lower().removesuffix("cm"))


def value_at(track: Track, path: KeyPath) -> Any:
    """With any default filled in."""
    if path[0] == "kinds":
        return getattr(next(kind for kind in track.kinds if kind.key == path[1]), str(path[2]))
    value: Any = track
    for depth, step in enumerate(path):
        if isinstance(value, RoutePoint):
            width = value.width or value_at(track, (*path[: depth - 2], "width"))
            value = (value.x, value.y, width)
        if isinstance(value, Prop) and step == "radius":
            return value.size[0] / 2
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def set_values(track: Track, paths: Sequence[KeyPath], value: object) -> Track:
    """As if it had been typed into the file at each; None takes it out. Raises TrackError."""
    folding.remember(track)
    data: Any = brief_data_of(track, folded=True)
    for path in paths:
        if path[2:3] == ("size",):
            data[path[0]][path[1]]["size"] = list(value_at(track, path[:3]))
        node = data
        for step in path[:-1]:
            node = node[step]
        if isinstance(node, list):
            node[int(path[-1]) : int(path[-1]) + 1] = [] if value is None else [value]
        else:
            node[path[-1]] = value
    return drafts.read(json.dumps(data), Path(track.name if ("name",) in paths else "track"))
