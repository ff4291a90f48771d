"""Where each part of the viewer lies over the table, which fills the window."""

from typing import NamedTuple

from kart import theme
from kart.ui.play.frontend import Places
from kart.ui.play.panels import EDGE
from kart.ui.replay.review_pane import CARD
from kart.ui.widgets.box import Box

_PLAY, _BUTTON, _LAP, _ROUND = 72.0, 142.0, 226.0, 130.0
_MENU, _CHART = 340.0, 104.0


class ViewerLayout(NamedTuple):
    places: Places
    back: Box
    menu_button: Box
    menu: Box
    """The most room that it can have."""
    play: Box
    timeline: Box
    review: Box
    share: Box
    small_map: Box
    chart: Box
    card: Box


def lay_out(
    window: Box, has_a_map: bool, card_height: float, charted: bool, menu: bool
) -> ViewerLayout:
    """A card of no height is a review that is shut."""
    inner, gap = window.inset(EDGE), theme.GAP
    top, rest = inner.cut_top(theme.BIG_BUTTON, gap)
    back, top = top.cut_left(top.height, gap)
    menu_button, top = top.cut_right(top.height, gap)
    lap, strip = top.cut_left(_LAP if has_a_map else _ROUND, gap)
    if has_a_map:
        strip = strip.cut_right(min(_LAP + gap, max(0, strip.width - theme.STRIP[0])))[1]
        strip = Box(strip.x, window.y, strip.width, theme.STRIP[1])

    bar, above = rest.cut_bottom(theme.HUD_BUTTON[1], gap)
    small_map = rest.cut_bottom(theme.SMALL_MAP[1])[0].cut_right(theme.SMALL_MAP[0])[0]
    bar = bar.cut_right(small_map.width, gap)[1] if has_a_map else bar
    share, bar = bar.cut_right(_BUTTON, gap)
    review, bar = bar.cut_right(_BUTTON, gap)
    play, timeline = bar.cut_left(_PLAY, gap)
    chart, free = above.cut_bottom(_CHART, gap)
    free = free if charted else above
    menu_box = rest.cut_bottom(small_map.height, gap)[1] if has_a_map else free
    menu_box = menu_box.cut_right(_MENU)[0]
    card = free.cut_bottom(card_height)[0].cut_left(CARD[0])[0]

    clear = free.cut_left(card.width, gap)[1] if card_height else free
    bubble = clear.cut_right(_MENU if menu else small_map.width, gap)[1]
    clear = bubble if menu and not card_height else clear
    clear = clear.cut_bottom(small_map.height - bar.height)[1] if has_a_map else clear
    places = Places(window, free, clear, lap, strip, bubble)
    chart = chart.cut_left(bar.width)[0]
    return ViewerLayout(
        places, back, menu_button, menu_box, play, timeline, review, share, small_map, chart, card
    )
