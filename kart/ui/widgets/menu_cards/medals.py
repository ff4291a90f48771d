"""Medals, pinned on a card's picture."""

from kart import theme
from kart.career.wins import Metal
from kart.language import _
from kart.ui.widgets.box import Box
from kart.ui.widgets.menu_cards.card import CARD_PAPER
from kart.ui.widgets.screen import Screen

_MEDAL = 64.0


def pin_medal(screen: Screen, picture: Box, metal: Metal) -> None:
    """On the top right corner of a picture, with its name. No medal leaves the picture bare."""
    if not metal:
        return
    badge = picture.inset(theme.TIGHT).cut_right(_MEDAL)[0]
    badge = badge.cut_top(_MEDAL + theme.SMALL_STRONG.line)[0]
    screen.panel(badge, CARD_PAPER, outline=theme.LIP)
    words, medal = badge.inset(2, theme.TIGHT).cut_bottom(theme.SMALL_STRONG.line)
    screen.art(f"medals/{metal.name.lower()}", medal)
    name = {Metal.BRONZE: _("Bronze"), Metal.SILVER: _("Silver"), Metal.GOLD: _("Gold")}[metal]
    screen.text(name, words, theme.SMALL_STRONG, "centre")
