"""Colours, type and sizes. Sizes are in units: pixels of a 1280 × 720 window."""

from dataclasses import dataclass
from typing import NamedTuple

from kart.track.model.pieces import Colour
from kart.track.model.track import Surface

BACKGROUND = "#dcb27c"
"""The wood behind every screen."""
JOINT = "#c79a60"
PANEL = "#fbefd5"
ROW = "#f3e1bb"
FIELD = "#fffdf7"
BUTTON = "#fffaee"
BUTTON_HOVER = "#ffe9ae"
BUTTON_OFF = "#ead9b7"
LIP = "#b98d52"
"""The thickness of paper, and a line round it."""
ACCENT = "#1b7d41"
"""Of what is chosen, and of the way on. White text can be read on it."""

# Text in any of these has a contrast of 4.5 on paper, and on the wood too but for the faint one.
TEXT = "#3a2516"
TEXT_SOFT = "#5a3e24"
TEXT_FAINT = "#6c563a"
INFO = "#17457f"
GOOD = "#0f5226"
WARNING = "#733000"
DANGER = "#8e130c"
CODE_KEY, CODE_TEXT, CODE_NUMBER, CODE_WORD = INFO, "#1c6b2f", "#94480a", "#7130a0"

INK = "#191c24"
PAPER = "#f6f0e2"
CARD_BACK = "#27365a"
WHITE = "#ffffff"
BLACK = "#000000"
GOLD = "#f3c541"
ICE = "#9fd6f5"
LAWN = "#6fd694"
MEDALS = (GOLD, "#c9d1de", "#dba06c")
PICTURE_GROUND = "#c9a273"
SELECTED = "#17c3ff"
FOCUS = "#1257c9"
FALL = "#ff2a1c"
STUCK = "#8b3dff"
SCRIM = "#8a7c74"
"""Whatever is behind a dialog is multiplied by this."""

FLOOR, FLOOR_TILE = "#2c4a61", "#325570"
FLOOR_SQUARE = 150.0
"""mm."""
ROAD = "#fff6e6"
SHADE = "#1a1226a8"
"""Over the table beyond the road."""
CHARCOAL = "#3b4252"
WALL = "#4a2c14"
WALL_TOP = "#96602f"
RAIL = "#1f252e"
RAIL_TOP = "#8793a4"
TABLE_EDGE = "#5d3c1e"
TABLE_SIDE = "#7a4c22"


class SurfaceLook(NamedTuple):
    plain: str
    """One colour that stands for it."""
    darkest: str
    lightest: str
    rim: str
    """Round a patch of it."""
    skid: str
    line: str = ROAD
    """Of paint and chalk on it."""
    worn: str = "#fff8e61c"
    """One of the layers of the line that karts have worn along the road."""


_BLUE_LINE, _ON_ICE, _ON_WHITE = "#2a6fb8", "#2f7fc412", "#6b4f2a11"
SURFACE = {
    Surface.WOOD: SurfaceLook("#d0a26c", "#966537", "#dcad72", TABLE_EDGE, "#ab8252"),
    Surface.ICE: SurfaceLook(
        "#c4e3f4", "#9ccde7", "#ecf9ff", "#f2fbff", "#f7fdff", _BLUE_LINE, _ON_ICE
    ),
    Surface.FELT: SurfaceLook(
        "#317a4e", "#1e5c3a", "#449662", "#1d5236", "#3d7a55", ROAD, "#e8ffd812"
    ),
    Surface.CLOTH: SurfaceLook(
        "#b4cd98", "#84ab6e", "#d9e3b6", "#4d7540", "#86ad6c", WHITE, "#fffbe826"
    ),
    Surface.TILES: SurfaceLook(
        "#e3d9c6", "#b3aa98", "#f4eddf", "#8c8472", "#c2b8a4", CHARCOAL, _ON_WHITE
    ),
    Surface.SLATE: SurfaceLook(
        "#66768b", "#526073", "#8a9cb3", "#2f3842", "#8393a6", ROAD, "#f2f6ff16"
    ),
    Surface.WATER: SurfaceLook(
        "#86cbe8", "#4fa6d4", "#dcf6ff", "#f2fbff", "#eafaff", _BLUE_LINE, _ON_ICE
    ),
    Surface.FLOUR: SurfaceLook(
        "#f1e9da", "#cfc0a4", "#fffdf8", "#fffaf0", "#c4b294", CHARCOAL, _ON_WHITE
    ),
}
SPRAY = ("#ffffff", "#7fb9e0")
SMOKE = "#dfe2e8"
FIRE = ("#ffd23f", "#ff7a1a", "#3a3340")

KART = {
    Colour.BLUE: "#2f7de1",
    Colour.GREEN: "#2fa85a",
    Colour.ORANGE: "#f59420",
    Colour.BLACK: "#2b2e36",
    Colour.RED: "#e0372f",
}
KART_DEEP = {
    Colour.BLUE: "#1f66c4",
    Colour.GREEN: "#1b7d41",
    Colour.ORANGE: "#b35300",
    Colour.BLACK: "#2b2e36",
    Colour.RED: "#cc2820",
}
"""White text can be read on these."""
GATE = {
    "yellow": "#ffe14a",
    "white": "#ffffff",
    "grey": "#737984",
    "purple": "#9b5fe0",
    "gold": "#e9b730",
}


@dataclass(frozen=True)
class Type:
    weight: str
    size: float
    colour: str = TEXT
    leading: float = 1.26

    @property
    def line(self) -> float:
        return round(self.size * self.leading)


LOGO = Type("Bold", 70)
TITLE = Type("Bold", 31)
HEADING = Type("Bold", 21.5)
LARGE = Type("Bold", 18.5)
STRONG = Type("Bold", 16)
BODY = Type("Medium", 16)
COACH = Type("Medium", 19)
SOFT = Type("Medium", 16, TEXT_SOFT)
SMALL = Type("Medium", 14, TEXT_SOFT)
SMALL_STRONG = Type("Bold", 14)
CODE = Type("Mono", 12, leading=1.4)
TINY = Type("Medium", 12, TEXT_SOFT)
CAPTION = Type("Bold", 13, TEXT_SOFT, 1.15)

CRAYONS = ("#e0483c", "#f29b2e", "#f3d23b", "#4caf50", "#3f8fe0", "#9b62d6", "#f4f1ea")
"""For the things that users draw."""

DESIGN_SIZE = (1280, 720)
SMALLEST_WINDOW = (800, 500)
USUAL_WINDOW = (1600, 900)

HAIR = 1.5
TIGHT = 4.0
GAP = 8.0
PAD = 14.0
MARGIN = 28.0
CORNER = 10.0
PANEL_CORNER = 18.0
THICKNESS = 4.0
BOARD = 122.0
DOT = 5.0
ICON = 28.0
CLICK_SLOP = 6.0
"""How far the pointer may stray in a click, or between the two of a double click."""

CONTROL = 34.0
SIDE_BUTTON = 28.0
BIG_BUTTON = 48.0
MENU_WIDTH = 320.0
DIALOG_WIDTH = 440.0
WIDE_DIALOG_WIDTH = 640.0
LIST_ROW = 52.0

STRIP = (700.0, 64.0)
FACE = 21.0
"""The radius of one on the strip."""
PLAQUE = (330.0, 84.0)
HUD_BUTTON = (124.0, 54.0)
SMALL_MAP = (190.0, 116.0)
HAND_CARD = (96.0, 132.0)
CARD_SHOWN, CARD_TUCKED = 120.0, 46.0
"""How much of a card shows above the window's foot, when it can be played and when it can't."""
BUBBLE_WIDTH = PLAQUE[0]

BAR = 106.0
PIP = 11.0
CARD = (60.0, 84.0)
FOU_CARD = 186.0
SMALL_BUTTON = 22.0
SMALL_CARD = (26.0, 36.0)
REVEALED_CARD = (56.0, 74.0)

SETUP_WIDTH = 1240.0
SEGMENT = 92.0
TIP_WIDTH = 300.0

INSPECTOR = 300.0
JSON_PANE = 480.0
HANDLE = 6.0
TILE = 170.0

BOOK = (1060.0, 570.0)


def mixed(colour: str, other: str, share: float) -> str:
    """`share` of the way from one colour to the other."""
    channels = zip(bytes.fromhex(colour[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def faded(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(255 * max(0, min(1, opacity))):02x}"


def is_faded(colour: str) -> bool:
    return len(colour) > len("#rrggbb")
