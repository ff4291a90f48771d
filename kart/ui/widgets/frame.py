"""What the screens that lie one step from the title have in common."""

from collections.abc import Callable

from kart import theme
from kart.language import _
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

TALL_FOOTER = 72.0
"""For a screen that leads to a race."""
FOOTER_BUTTON = 56.0

_BACK_WIDTH = 160.0
_START_WIDTH = 290.0


def draw_frame(
    screen: Screen, title: str, back: Callable[[], object], footer_height: float = theme.BIG_BUTTON
) -> tuple[Box, Box, Box]:
    """A title and a Back button. Returns the title's row, the room below, and that beside Back."""
    page = screen.box.centred(theme.SETUP_WIDTH, theme.DESIGN_SIZE[1]).inset(0, theme.PAD)
    heading, page = page.cut_top(theme.TITLE.line, theme.GAP)
    screen.text(title, heading, theme.TITLE)
    footer, page = page.cut_bottom(footer_height, theme.PAD)
    corner, footer = footer.cut_left(_BACK_WIDTH, theme.MARGIN)
    corner = corner.centred(height=min(footer_height, FOOTER_BUTTON))
    button(screen, "back", corner, _("Back"), back, shortcuts=["escape"], icon="icons/left")
    return heading, page, footer


def draw_start(screen: Screen, footer: Box, label: str, start: Callable[[], object] | str) -> Box:
    """The big green button of a tall footer, or else why it can't be pressed.

    Returns the rest of the footer.
    """
    box, rest = footer.cut_right(_START_WIDTH, theme.MARGIN)
    if isinstance(start, str):
        button(screen, "start", box, "", lambda: None, dim=True)
        draw_centred(screen, start, box.inset(theme.PAD, 0), theme.STRONG, theme.DANGER)
    else:
        keys, style, flag = ["enter"], theme.TITLE, "icons/flag"
        button(screen, "start", box, label, start, lit=True, shortcuts=keys, icon=flag, style=style)
    return rest.centred(height=FOOTER_BUTTON)
