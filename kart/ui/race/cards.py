"""Action cards."""

from dataclasses import replace

from kart.match.secret import Secret
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.language import _
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.screen import Screen

_CORNER = 0.14
_DIGIT = 0.56
"""Shares of a card's width and height."""


def draw_card(screen: Screen, box: Box, colour: Colour, card: int | Secret | None) -> None:
    """Face up, face down, or the empty place for one."""
    corner = box.width * _CORNER
    if card is None:
        screen.panel(box, None, corner, theme.mixed(theme.KART_ON_DARK[colour], theme.ROW, 0.35))
        return
    small = box.width <= theme.SMALL_CARD[0]
    if small:
        screen.panel(box, theme.KART[colour], corner, theme.faded(theme.WHITE, 0.55), 1)
    else:
        screen.panel(box, theme.PAPER, corner)
        box = box.inset(theme.TIGHT - 1)
        screen.panel(box, theme.KART[colour], corner - 2)
    if isinstance(card, Secret):
        screen.panel(box.inset(theme.TIGHT), None, corner / 2, theme.faded(theme.WHITE, 0.4), 1)
        screen.dot(box.centre, box.width * _CORNER, theme.faded(theme.WHITE, 0.5))
        return
    digit = replace(theme.TITLE, size=box.height * _DIGIT, colour=theme.WHITE)
    if not small:
        pips, box = box.inset(0, theme.TIGHT).cut_bottom(box.height * _CORNER * 1.4)
        size = box.width * _CORNER * 0.8
        for pip in pips.centred(span(card, size, size / 2)).columns(card, size / 2, size):
            screen.dot(pip.centre, size / 2, theme.WHITE)
    screen.text(str(card), box, digit, "centre")


def draw_reveal(screen: Screen, table: Box, cards: list[tuple[Colour, str, int | Secret]]) -> Box:
    """The round's cards side by side, in the order of play. Returns the panel."""
    width, height = theme.REVEALED_CARD
    cell = width + theme.MARGIN
    room = max(theme.MENU_WIDTH, span(len(cards), cell, 0))
    inner = table.centred(room, theme.HEADING.line + height + theme.STRONG.line + 2 * theme.PAD)
    panel = inner.inset(-theme.PAD - theme.GAP)
    screen.panel(panel, theme.LABEL, theme.PANEL_CORNER)
    heading, rest = inner.cut_top(theme.HEADING.line, theme.PAD)
    screen.text(_("Order of play"), heading, theme.HEADING, "centre")
    cells = rest.centred(span(len(cards), cell, 0)).columns(len(cards), 0)
    for (colour, name, card), box in zip(cards, cells, strict=True):
        face, words = box.cut_top(height, theme.GAP)
        draw_card(screen, face.centred(width), colour, card)
        screen.text(name, words.inset(theme.TIGHT, 0), theme.STRONG, "centre")
    return panel
