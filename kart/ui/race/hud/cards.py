"""Action cards and Bonus cards."""

from dataclasses import replace

from kart import theme
from kart.match.secret import Secret
from kart.telling.race.seat.controls import Control
from kart.track.model.pieces import Colour
from kart.ui.widgets.box import Box, around, span
from kart.ui.widgets.screen import Screen

_CORNER = 0.14
_DIGIT = 0.5
"""Shares of a card's width and height."""


def draw_card(screen: Screen, box: Box, colour: Colour, card: int | Secret) -> None:
    """Face up, or face down."""
    corner = box.width * _CORNER
    small = box.width <= theme.SMALL_CARD[0]
    if small:
        screen.panel(box, theme.KART_DEEP[colour], corner, theme.WHITE, 1.5)
    else:
        screen.panel(box, theme.BUTTON, corner, theme.LIP, 1)
        box = box.inset(theme.TIGHT + 1)
        screen.panel(box, theme.KART_DEEP[colour], corner - 2)
    if isinstance(card, Secret):
        screen.panel(box.inset(theme.TIGHT), None, corner / 2, theme.faded(theme.WHITE, 0.4), 1)
        screen.dot(box.centre, box.width * _CORNER, theme.faded(theme.WHITE, 0.5))
        return
    digit = replace(theme.TITLE, size=box.height * (0.66 if small else _DIGIT), colour=theme.WHITE)
    if not small:
        pips, box = box.inset(0, theme.GAP).cut_top(box.height * _CORNER)
        size = box.width * _CORNER * 0.8
        for pip in pips.centred(span(card, size, size / 2)).columns(card, size / 2, size):
            screen.dot(pip.centre, size / 2, theme.WHITE)
    box = box if small else box.cut_top(0.8 * box.height)[0]
    screen.text(str(card), box, digit, "centre")


def draw_cross(screen: Screen, card: Box, whole: bool) -> None:
    """Mark a card that would be lost."""
    if whole:
        screen.panel(card, theme.faded(theme.INK, 0.6), card.width * _CORNER)
        at, size = card.centre, card.width * 0.7
    else:
        at, size = (card.right - theme.PAD, card.y + theme.PAD), theme.SMALL_BUTTON
    screen.dot(at, size / 2, theme.BUTTON, theme.DANGER)
    style = replace(theme.TITLE, size=size * 0.9, colour=theme.DANGER)
    screen.text("×", around(at, size, size).moved(0, -size / 16), style, "centre")


def draw_card_back(screen: Screen, box: Box, words: str = "") -> None:
    """Of a Bonus card."""
    screen.panel(box, theme.CARD_BACK, box.width * _CORNER, theme.BUTTON, box.width / 24)
    picture, rest = box.inset(box.width / 7).cut_top(box.width * 5 / 7)
    screen.art("cards/back", picture)
    if words:
        line = rest.cut_top(theme.STRONG.line)[0].centred(box.width - theme.PAD)
        screen.text(words, line, theme.STRONG, "centre", theme.WHITE)


def draw_playable(screen: Screen, box: Box, card: Control, colour: Colour, lit: bool) -> None:
    """A Bonus card; or an ability, in the kart's colour. One that is tucked away shows its name."""
    fill, ink = (theme.BUTTON, theme.TEXT) if card.art else (theme.KART_DEEP[colour], theme.WHITE)
    fill = fill if card.on_offer else theme.BUTTON_OFF
    rim = theme.GOLD if lit else theme.LIP if card.art else theme.BUTTON
    screen.panel(box, fill, box.width * _CORNER, rim, theme.HAIR if rim == theme.LIP else 4)
    lines = screen.lines_of(card.label, box.width - theme.PAD, theme.SMALL_STRONG)
    tall = box.width * 0.62 - (len(lines) - 1) * theme.SMALL.line
    face = box.inset(theme.TIGHT, theme.GAP)
    if card.on_offer:
        picture, words = face.cut_top(tall, theme.TIGHT)
    else:
        words, rest = face.cut_top(len(lines) * theme.SMALL.line)
        picture = rest.cut_top(theme.ICON)[0]
    screen.art(card.art or f"abilities/{card.kind.tag}", picture)
    *rows, cost = words.rows(len(lines) + 1, 0, theme.SMALL.line)
    for line, row in zip(lines, rows, strict=True):
        screen.text(line, row, theme.SMALL_STRONG, "centre", ink)
    if card.on_offer:
        screen.text(card.note, cost, theme.TINY, "centre", ink)
