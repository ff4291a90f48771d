"""The page that each step of the work on a photo has: a large picture, and a card beside it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kart import theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_commands, label, progress_bar
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.screen import Screen

_WAY_ON = 230.0
_USUAL_WAIT = 1.2
"""s."""


class PhotoPage(NamedTuple):
    picture: Box
    card: Box


def draw_page(
    screen: Screen, title: str, back: Callable[[], object], ways_on: Sequence[Command]
) -> PhotoPage:
    """The last way on is the one that Enter takes."""
    _heading, page, footer = draw_frame(screen, title, back)
    *others, last = ways_on
    row = footer.cut_right(len(ways_on) * _WAY_ON)[0]
    draw_commands(screen, row, [*others, last._replace(keys=["enter"], lit=True)], theme.GAP)
    card, picture = page.cut_right(theme.INSPECTOR, theme.PAD)
    return PhotoPage(picture, screen.paper(card).inset(theme.PAD))


def write(screen: Screen, box: Box, text: str, style: theme.Type = theme.BODY) -> Box:
    """At the top of the box. Returns the rest."""
    if not text:
        return box
    room, rest = box.cut_top(screen.height_of(text, box.width, style), theme.PAD)
    screen.paragraph(text, room, style)
    return rest


def draw_progress(screen: Screen, box: Box, doing: str, seconds: float) -> None:
    """Over the foot of the picture. The bar slows as it fills, since no step tells its length."""
    bar = box.inset(theme.MARGIN).cut_bottom(theme.PAD)[0].centred(theme.MENU_WIDTH)
    label(screen, doing, (bar.centre[0], bar.y - theme.MARGIN + theme.TIGHT), box)
    progress_bar(screen, bar, 1 - math.exp(-2 * seconds / _USUAL_WAIT))
