"""Remake tracks/track.schema.json and the table in docs/things.md, from the code."""

import json

from kart import folders
from kart.track.file.schema import SCHEMA_FILE, json_schema
from kart.track.file.thing_entries import KINDS

THINGS_PAGE = folders.ASSETS.parent / "docs" / "things.md"
_HEADINGS = "| Kind | Size (mm) | Mass (g) | Height (mm) | Material |"


def rows_of_things() -> list[str]:
    rows = []
    for key, kind in sorted(KINDS.items()):
        length, width = kind.size
        size = f"radius {length / 2:g}" if kind.round else f"{length:g} × {width:g}"
        rows.append(f"| `{key}` | {size} | {kind.mass:g} | {kind.height:g} | {kind.material} |")
    return rows


def things_page() -> str:
    words = THINGS_PAGE.read_text("utf-8").partition(_HEADINGS)[0]
    return words + "\n".join([_HEADINGS, "|---|---|---|---|---|", *rows_of_things(), ""])


if __name__ == "__main__":
    (folders.SHIPPED_TRACKS / SCHEMA_FILE).write_text(json.dumps(json_schema(), indent=2) + "\n")
    THINGS_PAGE.write_text(things_page(), "utf-8")
