"""A track as the data and the text of its file."""

import itertools
import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any, TypeVar

from kart.track.file.schema import ENTRIES, FORMAT
from kart.track.model.picture import Picture
from kart.track.model.prop_kind import OWN_HEIGHT, PropKind, usual_mass
from kart.track.model.track import Prop, Track

_ALWAYS_WRITTEN = ("format", "laps", "width")
_ONE_LINE = ("gates", "kinds", "props", "ramps")
"""Each entry under these keys has a line to itself. Elsewhere, each point has."""

T = TypeVar("T")


def data_of(track: Track, folded: bool = False) -> dict[str, Any]:
    """In the latest format, with every default filled in. Pictures are `folded` for the editor."""
    ours = {prop.kind.key for prop in track.props if not prop.kind.own}
    keys = _names_apart(((kind, kind.key) for kind in track.kinds), ours)
    names = _names_apart(((picture, picture.name) for picture in track.pictures), set())
    table = replace(track.table, picture=None)
    plain = asdict(replace(track, table=table, props=(), spare_kinds=(), spare_pictures=()))
    for road in (plain["route"], *plain["route"]["branches"]):
        road["points"] = [[n for n in point.values() if n is not None] for point in road["points"]]
    plain["table"]["picture"] = track.table.picture and names[track.table.picture]
    plain |= {
        "format": FORMAT,
        "kinds": {key: _kind_data(kind, names) for kind, key in keys.items()},
        "props": [_prop_data(prop, keys.get(prop.kind, prop.kind.key)) for prop in track.props],
        "pictures": {name: each.folded if folded else each.uri for each, name in names.items()},
    }
    return dict(_plain({key: plain[key] for key in ENTRIES[""].model_fields if key in plain}))


def brief_data_of(track: Track, folded: bool = False) -> dict[str, Any]:
    """Without what the defaults say anyway."""
    data = data_of(track, folded)
    for key in ENTRIES.keys() - {""}:
        entries = [*data[key].values()] if key == "kinds" else data[key]
        for entry in entries if isinstance(entries, list) else [entries]:
            _drop_defaults(entry, key)
    for entry, prop in zip(data["props"], track.props, strict=True):
        _drop_the_usual(entry, prop)
    for entry in data["kinds"].values():
        if entry["mass"] == usual_mass(entry["outline"], entry.get("height", OWN_HEIGHT)):
            del entry["mass"]
    _drop_defaults(data, "")
    return data


def text_of(track: Track, schema: str = "", folded: bool = False) -> str:
    """Tidy JSON that diffs well."""
    data = ({"$schema": schema} if schema else {}) | brief_data_of(track, folded)
    return _laid_out(data) + "\n"


def _names_apart(wishes: Iterable[tuple[T, str]], taken: set[str]) -> dict[T, str]:
    """Things that come from two tracks may have one name. The later gets a number."""
    names = {}
    for value, wish in wishes:
        tries = itertools.chain([wish], (f"{wish}_{number}" for number in itertools.count(2)))
        names[value] = next(name for name in tries if name not in taken)
        taken.add(names[value])
    return names


def _kind_data(kind: PropKind, names: dict[Picture, str]) -> dict[str, Any]:
    assert kind.own
    return {
        "outline": kind.own.outline,
        "height": kind.height,
        "mass": kind.mass,
        "material": kind.material,
        "colour": kind.own.colour,
        "picture": kind.own.picture and names[kind.own.picture],
    }


def _prop_data(prop: Prop, key: str) -> dict[str, Any]:
    data = {"kind": key, "at": prop.at, "angle": prop.angle, "size": prop.size}
    data |= {"mass": prop.mass, "height": prop.height, "fixed": prop.fixed}
    if prop.kind.round:
        del data["size"]
        data["radius"] = prop.size[0] / 2
    return data | {"look": prop.look, "group": prop.group or None, "locked": prop.locked or None}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _drop_defaults(entry: dict[str, Any], under: str) -> None:
    for key, field in ENTRIES[under].model_fields.items():
        if key in entry and key not in _ALWAYS_WRITTEN and entry[key] == _plain(field.default):
            del entry[key]


def _drop_the_usual(entry: dict[str, Any], prop: Prop) -> None:
    """A prop's other defaults come from its kind."""
    if prop.mass == prop.kind.mass_at(prop.size):
        del entry["mass"]
    if prop.height == prop.kind.height:
        del entry["height"]
    if prop.size == prop.kind.size:
        del entry["radius" if prop.kind.round else "size"]


def _laid_out(value: Any, indent: str = "", under: str = "") -> str:
    def entry(item: Any, key: str = "") -> str:
        return _in_a_line(item) if under in _ONE_LINE else _laid_out(item, indent + "  ", key)

    if isinstance(value, dict):
        lines = [f"{_in_a_line(key)}: {entry(item, key)}" for key, item in value.items()]
        return _block("{", lines, "}", indent)
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return _block("[", [entry(item) for item in value], "]", indent)
    return _in_a_line(value)


def _in_a_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block(opening: str, lines: list[str], closing: str, indent: str) -> str:
    body = ",\n".join(f"{indent}  {line}" for line in lines)
    return f"{opening}\n{body}\n{indent}{closing}"
