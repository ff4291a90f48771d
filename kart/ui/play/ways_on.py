"""The buttons below the results: one large way on, and quieter ones beside it."""

from collections.abc import Sequence

from kart import theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.screen import Screen

_ENTER_WAITS = 2.2
"""s. Enter also ends a turn, so one press too many must not sweep the results away."""
_LARGE_WIDTH, _QUIET_HEIGHT = 300.0, 40.0
_ICONS = {
    "review": "icons/review",
    "watch": "icons/undo",
    "again": "icons/flag",
    "set_up": "icons/gear",
    "title": "icons/left",
    "back": "icons/left",
    "challenges": "icons/star",
    "keep": "icons/plus",
    "send": "icons/share",
    "next_track": "icons/right",
    "puzzle": "icons/hint",
}


def draw_ways_on(screen: Screen, row: Box, items: Sequence[Command], seconds: float) -> None:
    """The first item is the way on. The others lose their icons if there is no room for them."""
    first, *others = items
    keys = [*first.keys, "enter"] if seconds >= _ENTER_WAITS else first.keys
    large, row = row.cut_right(_LARGE_WIDTH, theme.PAD)
    draw_command(screen, large, first._replace(keys=keys, lit=True, icon="icons/play"))
    pictured = [item._replace(icon=_ICONS.get(item.name, "")) for item in others]
    if sum(_width_of(screen, item) + theme.GAP for item in pictured) <= row.width:
        others = pictured
    row = row.centred(height=_QUIET_HEIGHT)
    for item in others:
        cell, row = row.cut_left(_width_of(screen, item), theme.GAP)
        draw_command(screen, cell, item)


def _width_of(screen: Screen, item: Command) -> float:
    icon = theme.ICON + theme.GAP if item.icon else 0
    return icon + screen.width_of(item.label, theme.STRONG) + theme.PAD + theme.GAP
