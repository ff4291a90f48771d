"""A large picture with a few values beside it, in a dialog or on a page of its own."""

from collections.abc import Callable, Sequence

from kart import theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, cancel_command, dialog, draw_choice, draw_commands
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.screen import Screen

_WAY_ON = 230.0


def draw_wide_dialog(
    screen: Screen, title: str, go: Command, cancel: Callable[[], object]
) -> tuple[Box, Box]:
    """Returns the room for the picture, and for the values."""
    side, picture = dialog(screen, title, *theme.BOOK).cut_right(theme.INSPECTOR, theme.PAD)
    screen.panel(picture, theme.FLOOR)
    footer, side = side.cut_bottom(theme.BIG_BUTTON, theme.PAD)
    draw_choice(screen, footer, cancel_command(cancel), go)
    return picture, side


def draw_page(
    screen: Screen, title: str, back: Callable[[], object], ways_on: Sequence[Command]
) -> tuple[Box, Box]:
    """Returns the same two. The last way on is the one that Enter takes."""
    _heading, page, footer = draw_frame(screen, title, back)
    *others, last = ways_on
    row = footer.cut_right(len(ways_on) * _WAY_ON)[0]
    draw_commands(screen, row, [*others, last._replace(keys=["enter"], lit=True)], theme.GAP)
    card, picture = page.cut_right(theme.INSPECTOR, theme.PAD)
    return picture, screen.paper(card).inset(theme.PAD)


def write(screen: Screen, box: Box, text: str, style: theme.Type = theme.BODY) -> Box:
    """At the top of the box. Returns the rest."""
    if not text:
        return box
    room, rest = box.cut_top(min(box.height, screen.height_of(text, box.width, style)), theme.PAD)
    screen.paragraph(text, room, style)
    return rest
