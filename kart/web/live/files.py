"""All that can be fetched: the page's own files, and the pictures and sounds of one table."""

import gzip
import hashlib
import html
import json
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import resources
from string import Template
from typing import NamedTuple

from kart.bots.drivers.levels import RIVALS
from kart.host.outfits import FACES
from kart.host.roster import LEVELS
from kart.host.seats import LONGEST_NAME
from kart.language import LANGUAGES
from kart.rules.house_rules import HouseRules
from kart.rules.kit import Ability, Bonus
from kart.telling.names import portrait_of
from kart.telling.race.rules import rules_pages
from kart.telling.race.table.pieces import figures_of
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import Course, course_of
from kart.web.live.words import SPINS, browser_advice, words_in
from kart.web.looks import Looks, marks_as_data, theme_sheet

_SOURCE = resources.files("kart.web") / "page"
_KINDS = {"js": "text/javascript", "css": "text/css"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_ALL_PAGES = HouseRules(soft_hits=True)
_IN_ANY_RACE = [
    *(f"karts/{colour}{side}" for colour in Colour for side in ("", "_upside_down")),
    *(f"patterns/{colour}" for colour in Colour),
    *map(portrait_of, (*LEVELS, *RIVALS)),
    *(f"faces/{face}" for face in FACES),
    *(f"cards/{card}" for card in Bonus),
    *(f"abilities/{ability}" for ability in Ability),
    *("tokens/oil", "tokens/dynamite", "missile", "blast", "splash"),
]


class PageFile(NamedTuple):
    kind: str
    content: bytes


class TableFile(NamedTuple):
    name: str
    """It changes with the content, so a phone may keep the file."""
    packed: bytes
    """JSON, in gzip."""


@lru_cache(maxsize=1)
def table_file(track: Track, looks_of: Callable[[Course], Looks]) -> TableFile:
    course = course_of(track)
    looks, pieces = looks_of(course), figures_of(course, course.layout).values()
    pictured = (section.art for page in rules_pages(_ALL_PAGES) for section in page.passages)
    data = looks.as_data([*_IN_ANY_RACE, *pictured, *(each.art for each in pieces)], looks.sounds)
    data["laid"] = marks_as_data(pieces)
    content = json.dumps(data, separators=(",", ":")).encode()
    return TableFile(f"{hashlib.sha256(content).hexdigest()[:16]}.json", gzip.compress(content, 6))


@cache
def scripts_and_styles() -> dict[str, PageFile]:
    """By their paths from the link."""
    # Imports are made relative, since iOS has import maps only from 16.4.
    files = {
        prefix + each.name: PageFile(kind, each.read_bytes().replace(b'from "kart/', imports))
        for prefix, folder, imports in (
            ("", _SOURCE, b'from "./'),
            ("live/", _SOURCE / "live", b'from "../'),
            ("photo/", _SOURCE / "photo", b'from "../'),
        )
        for each in folder.iterdir()
        if (kind := _KINDS.get(each.name.rpartition(".")[2]))
    }
    return files | {"theme.css": PageFile("text/css", theme_sheet().encode())}


def filled_in(name: str, **fields: object) -> PageFile:
    """A page, from its template. The fields must be fit to stand in HTML."""
    page = Template((_SOURCE / name).read_text("utf-8")).substitute(fields)
    return PageFile("text/html", page.encode())


@cache
def seat_page() -> PageFile:
    return filled_in(
        "live/seat.html",
        needs=html.escape(browser_advice()),
        words=json.dumps({each: words_in(each) for each in LANGUAGES}).replace("<", "\\u003c"),
        longest_name=LONGEST_NAME,
        most_spin=SPINS[-1],
    )
