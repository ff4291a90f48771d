"""What may be typed at a place in a track's JSON, from the schema."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from kart.track.file.json_positions import lines_of_places, reading_after
from kart.track.file.schema import json_schema
from kart.track.model.faults import place_of

_WORD_BEFORE = re.compile(r'(?<![^\s{\[,:])"?[\w$]*\Z')
_WORD_AFTER = re.compile(r'[\w$]*"?')
_LONGEST_WORD = 40

_Node = dict[str, Any]


class Completion(NamedTuple):
    word: str
    text: str
    """What takes the place of the span."""
    span: tuple[int, int]


def offers_at(text: str, cursor: int) -> list[Completion]:
    """Those that begin with what is typed there: keys that its object lacks, or fixed words."""
    word = _WORD_BEFORE.search(text, max(0, cursor - _LONGEST_WORD), cursor)
    if word is None:
        return []
    rest = _WORD_AFTER.match(text, cursor)
    start, end = word.start(), rest.end() if rest and word[0] else cursor
    path, expects_key = reading_after(text[:start])
    if expects_key:
        has_colon = text[end:].lstrip(" ").startswith(":")
        present = lines_of_places(
            f'{text[:start]}""{text[end:] if has_colon else ":0," + text[end:]}'
        )
        offers = [
            Completion(key, f'"{key}"' + ": " * (not has_colon), (start, end))
            for each in _nodes_at(path[:-1])
            for key in each.get("properties", {})
            if place_of((*path[:-1], key)) not in present
        ]
    else:
        values = (json.dumps(value) for node in _nodes_at(path) for value in _choices(node))
        offers = [
            Completion(value.strip('"'), value, (start, end)) for value in dict.fromkeys(values)
        ]
    return [offer for offer in offers if offer.word.startswith(word[0].lstrip('"').lower())]


def _choices(node: _Node) -> list[object]:
    return [True, False] if node.get("type") == "boolean" else list(node.get("enum", ()))


def _nodes_at(path: tuple[str | int, ...]) -> list[_Node]:
    nodes = [_schema()]
    for step in path:
        inner = (
            node.get("items")
            if isinstance(step, int)
            else node.get("properties", {}).get(step, node.get("additionalProperties"))
            for node in nodes
        )
        nodes = [each for node in inner if isinstance(node, dict) for each in _alternatives(node)]
    return nodes


def _alternatives(node: _Node) -> Iterator[_Node]:
    yield _schema()["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    for each in node.get("anyOf", ()):
        yield from _alternatives(each)


_schema = cache(json_schema)
