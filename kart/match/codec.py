"""Immutable values to plain JSON data and back, led by their type hints.

A dataclass is an object with its fields as keys, and its `tag`, if it has one, as `type`. A tuple
is a list. Reading builds only the types that the hints name, so a file can't run code.
"""

import dataclasses
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from immutabledict import immutabledict

from kart.match.secret import Secret
from kart.match.tagged import Tagged

_LARGEST = 1e9
_LONGEST_QUOTE = 40

Reader = Callable[[Any], Any]

SELDOM = {"seldom": True}
"""The metadata of a field that is left out of files while it is false or empty, its default."""


class Malformed(ValueError):
    """Data that is not what it should be."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause, place)
        self.cause, self.place = cause, place

    def within(self, key: str | int) -> "Malformed":
        step = f"[{key}]" if isinstance(key, int) else f".{quoted(key)[1:-1]}"
        return Malformed(self.cause, step + self.place)

    def __str__(self) -> str:
        return f"{self.place.removeprefix('.')}: {self.cause}" if self.place else self.cause


class FileForm(NamedTuple):
    """Another value that stands for one of some type in files."""

    kind: Any
    write: Callable[[Any], Any]
    read: Reader


def quoted(value: object) -> str:
    """Short, and safe to print."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…" + text[-1]


class Codec:
    def __init__(self, forms: Mapping[type, FileForm]) -> None:
        self._forms = forms
        self._reader = cache(self._make_reader)

    def write(self, value: Any) -> Any:
        if form := self._forms.get(type(value)):
            return self.write(form.write(value))
        if isinstance(value, tuple | list):
            return [self.write(item) for item in value]
        if isinstance(value, Mapping):
            return {str(key): self.write(item) for key, item in value.items()}
        if dataclasses.is_dataclass(value):
            tag = {"type": value.tag} if hasattr(value, "tag") else {}
            return tag | {
                field.name: self.write(item)
                for field in dataclasses.fields(value)
                if (item := getattr(value, field.name)) or field.metadata != SELDOM
            }
        return value.value if isinstance(value, Enum) else value

    def read(self, kind: Any, data: Any) -> Any:
        """Raises Malformed."""
        return self._reader(kind)(data)

    def _make_reader(self, kind: Any) -> Reader:
        origin, arguments = get_origin(kind), get_args(kind)
        if form := self._forms.get(kind):
            read = self._reader(form.kind)
            return lambda data: form.read(read(data))
        if origin in (Union, UnionType):
            return self._union_reader([member for member in arguments if member is not Secret])
        if origin is tuple:
            return _tuple_reader(
                [self._reader(item) for item in arguments if item is not ...], ... in arguments
            )
        if origin is immutabledict:
            read = self._reader(arguments[1])
            return lambda data: immutabledict(
                {key: _at(key, read, item) for key, item in _of_type(dict, data).items()}
            )
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            return self._dataclass_reader(kind)
        if issubclass(kind, Tagged):
            return self._union_reader(kind.__subclasses__())
        return _plain_reader(kind)

    def _union_reader(self, members: list[Any]) -> Reader:
        if NoneType in members:
            present = self._union_reader([member for member in members if member is not NoneType])
            return lambda data: None if data is None else present(data)
        if len(members) == 1:
            return self._reader(members[0])
        by_tag = {member.tag: self._reader(member) for member in members}

        def read(data: Any) -> Any:
            tag = _of_type(dict, data).get("type")
            if not isinstance(tag, str) or tag not in by_tag:
                raise Malformed(f"unknown type {quoted(tag)}")
            return by_tag[tag](data)

        return read

    def _dataclass_reader(self, kind: Any) -> Reader:
        hints, fields = get_type_hints(kind), dataclasses.fields(kind)
        readers = {field.name: self._reader(hints[field.name]) for field in fields}
        required = {field.name for field in fields if field.default is dataclasses.MISSING}

        def read(data: Any) -> Any:
            keys = _of_type(dict, data).keys() - {"type"}
            if unknown := keys - readers.keys():
                raise Malformed(f"unknown key {quoted(min(unknown))}")
            if missing := required - keys:
                raise Malformed(f"the key {quoted(min(missing))} is missing")
            return kind(**{key: _at(key, readers[key], data[key]) for key in data if key in keys})

        return read


PLAIN = Codec({})
"""For values that hold nothing with a form of its own."""


def _tuple_reader(readers: list[Reader], any_length: bool) -> Reader:
    def read(data: Any) -> tuple[Any, ...]:
        each = readers * len(_of_type(list, data)) if any_length else readers
        if len(_of_type(list, data)) != len(each):
            raise Malformed(f"must have {len(each)} entries, not {len(data)}")
        return tuple(map(_at, range(len(each)), each, data))

    return read


def _plain_reader(kind: Any) -> Reader:
    if kind is float:
        return _number
    if not issubclass(kind, Enum):
        return lambda data: _of_type(kind, data)

    def read(data: Any) -> Any:
        try:
            return kind(_of_type(str, data))
        except ValueError:
            raise Malformed(f"{quoted(data)} is not a known {kind.__name__.lower()}") from None

    return read


def _number(data: Any) -> float:
    if type(data) not in (int, float) or not -_LARGEST < data < _LARGEST:
        raise Malformed(f"must be an ordinary number, not {quoted(data)}")
    return float(data)


def _of_type(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        words = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
        raise Malformed(f"must be {words.get(kind, 'true or false')}, not {quoted(data)}")
    return data


def _at(key: str | int, read: Reader, data: Any) -> Any:
    try:
        return read(data)
    except Malformed as error:
        raise error.within(key) from None
