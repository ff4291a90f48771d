"""How the game looks and sounds, which a page must be told."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any
from urllib.parse import quote

from kart import folders, theme
from kart.telling.race.table import aim, marks
from kart.telling.race.table.pieces import Figure
from kart.telling.race.table.shapes import Mark, PathMark
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Colour

_STYLE = {
    **{
        name.lower().replace("_", "-"): value
        for name, value in vars(theme).items()
        if isinstance(value, str) and value.startswith("#")
    },
    **{f"kart-{colour}": ink for colour, ink in theme.KART.items()},
    **{f"deep-{colour}": ink for colour, ink in theme.KART_DEEP.items()},
    **{f"medal-{place}": ink for place, ink in enumerate(theme.MEDALS, 1)},
    "foreseen": marks.FORESEEN,
    "corner": f"{theme.CORNER:g}px",
    "panel-corner": f"{theme.PANEL_CORNER:g}px",
    "thickness": f"{theme.THICKNESS:g}px",
}
_ICONS = ("flag", "hint", "map", "menu", "pause", "play", "review", "steer", "undo")
_PICTURES = (*(f"icons/{name}" for name in _ICONS), "trophy")
_FONTS = {"500": "Fredoka-Medium.ttf", "700": "Fredoka-SemiBold.ttf"}
"""By their weights in CSS."""
_FAR = 1000.0


@cache
def theme_sheet() -> str:
    """The theme and the icons, as variables of CSS. A colour's class gives that player's inks."""
    variables = dict(_STYLE)
    for name in _PICTURES:
        svg = (folders.ASSETS / "art" / f"{name}.svg").read_text("utf-8")
        variables[name.replace("/", "-")] = f'url("data:image/svg+xml,{quote(svg, " /=:,")}")'
    inks = (f".{c}{{--kart:var(--kart-{c});--deep:var(--deep-{c})}}" for c in Colour)
    return f":root{{{''.join(f'--{n}:{value};' for n, value in variables.items())}}}{''.join(inks)}"


@dataclass(frozen=True)
class Looks:
    """What only the window can make."""

    picture: bytes
    """WebP, of the bare table and the floor round it."""
    extent: tuple[float, float, float, float]
    """The table's left, top, right and bottom, in mm."""
    pictured: tuple[float, float, float, float]
    """The picture's."""
    fixed: Sequence[Figure]
    svg_of: Callable[[str], str]
    sounds: Sequence[str]
    """The names of all that there are."""
    mp3_of: Callable[[str], bytes]

    def as_data(self, drawings: Iterable[str], sounds: Iterable[str]) -> dict[str, Any]:
        """With only those that are needed."""
        drawings = {*drawings, *(figure.art for figure in self.fixed)}
        fonts = folders.ASSETS / "fonts"
        return {
            "style": _STYLE,
            "fonts": {w: b64encode((fonts / f).read_bytes()).decode() for w, f in _FONTS.items()},
            "fontLicence": (fonts / "OFL.txt").read_text("utf-8"),
            "floorSquare": theme.FLOOR_SQUARE,
            "stencils": _stencils(),
            "picture": b64encode(self.picture).decode(),
            "extent": self.extent,
            "pictured": self.pictured,
            "fixed": marks_as_data(self.fixed),
            "drawings": {name: self.svg_of(name) for name in sorted(drawings)},
            "sounds": {name: b64encode(self.mp3_of(name)).decode() for name in sorted(sounds)},
        }


def marks_as_data(shown: Iterable[Mark]) -> list[dict[str, Any]]:
    return [_mark_as_data(mark) for mark in shown]


def _mark_as_data(mark: Mark) -> dict[str, Any]:
    data = {field.name: getattr(mark, field.name) for field in fields(mark)}
    if isinstance(mark, Figure):
        data |= asdict(data.pop("pose"))
    elif isinstance(mark, PathMark):
        data["paths"] = [[(round(x, 1), round(y, 1)) for x, y in path] for path in mark.paths]
    return data


def _stencils() -> dict[str, object]:
    """The marks that follow a finger or a moving piece, and so can't wait for the host.

    Each lies at the origin and points along +x. One that stretches is given at two amounts, and
    the page goes in a straight line between them. A band's amount is its power.
    """
    origin, mm = Pose(0, 0), (_FAR / 2, _FAR)
    stencils: dict[str, list[tuple[float, list[Mark]]]] = {
        "exit": [(0, marks.exit_cross(origin.at))],
        "pointer": [(0, marks.pointer(origin))],
        "dots": [(0, aim.fading_dots((aim.DOT_SPACING, 0)))],
        "bump": [(0, aim.bump((aim.SLACK / 2, 0)))],
        "last pull": [(0, aim.last_pull(origin.at))],
    }
    for gate in theme.GATE:
        stencils[f"gate {gate}"] = [(x, marks.gate(gate, origin.at, (x, 0))) for x in mm]
    for kart in Colour:
        stencils[f"trail {kart}"] = [(0, marks.trail(kart, []))]
        stencils[f"ring {kart}"] = [(0, marks.ring(kart, origin.at))]
        stencils[f"band {kart}"] = [(p, aim.band(kart, origin, origin.at, p)) for p in (0, 1)]
    return {
        name: [(amount, marks_as_data(shown)) for amount, shown in stencil]
        for name, stencil in stencils.items()
    }
