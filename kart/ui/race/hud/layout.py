"""Where each part lies over the table, which fills the window."""

from typing import NamedTuple

from kart import theme
from kart.ui.play.panels import EDGE
from kart.ui.widgets.box import Box


class HudLayout(NamedTuple):
    lap: Box
    strip: Box
    corner: Box
    """For the menu and the aids, at the top right."""
    plaque: Box
    left_button: Box
    hand: Box
    """Down to the window's foot, from the plaque to the map."""
    right_button: Box
    small_map: Box
    bubble: Box
    """The bubble goes in a corner of this."""
    framed: Box
    """The table's own edges come no further in than this."""
    rim: Box
    """What is out of sight is marked just inside this."""
    clear: Box
    """Nothing covers the table here."""


def lay_out_the_hud(window: Box) -> HudLayout:
    inner = window.inset(EDGE)
    top, rest = inner.cut_top(theme.BIG_BUTTON)
    strip = window.cut_top(theme.STRIP[1])[0].centred(theme.STRIP[0])
    beside = strip.x - inner.x - theme.PAD
    plaque, row = inner.cut_bottom(theme.PLAQUE[1])[0].cut_left(theme.PLAQUE[0], theme.GAP)
    small_map = inner.cut_bottom(theme.SMALL_MAP[1])[0].cut_right(theme.SMALL_MAP[0])[0]
    row = row.cut_right(small_map.width, theme.GAP)[1]
    buttons = row.cut_bottom(theme.HUD_BUTTON[1])[0]
    hand = Box(row.x, window.bottom - theme.CARD_SHOWN, row.width, theme.CARD_SHOWN)
    bubble = rest.cut_bottom(plaque.height)[1].inset(0, theme.GAP)
    below_the_strip = window.cut_top(strip.height)[1]
    return HudLayout(
        lap=top.cut_left(beside)[0],
        strip=strip,
        corner=top.cut_right(beside)[0],
        plaque=plaque,
        left_button=buttons.cut_left(theme.HUD_BUTTON[0])[0],
        hand=hand,
        right_button=buttons.cut_right(theme.HUD_BUTTON[0])[0],
        small_map=small_map,
        bubble=bubble,
        framed=below_the_strip.cut_bottom(plaque.height + EDGE)[1].inset(theme.PAD, 0),
        rim=below_the_strip.cut_bottom(theme.CARD_SHOWN)[1].inset(theme.PAD, theme.GAP),
        clear=below_the_strip.cut_bottom(theme.CARD_SHOWN + theme.BIG_BUTTON)[1].inset(EDGE),
    )
