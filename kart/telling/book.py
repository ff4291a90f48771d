"""Pages of pictures and words."""

from collections.abc import Sequence
from typing import NamedTuple


class Section(NamedTuple):
    art: str
    heading: str
    text: str


class Page(NamedTuple):
    title: str
    passages: Sequence[Section]
