"""Drawing a card of Race."""

from dataclasses import replace

from kart import theme
from kart.sidegames.race_cards.cards import LIFTS, REMEDY_FOR, Card
from kart.sidegames.race_cards.state import Held
from kart.telling.sidegames.card_words import card_name
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

SHAPE = 0.86
"""Its width, as a share of its height."""
_SMALLEST_NAMED = 62
_ADVANCE, _BLOCK, _REMEDY, _IMMUNITY = "#8a6400", "#b8430a", theme.ACCENT, "#1f66c4"
"""White text can be read on these."""


def _ink(card: Card) -> str:
    if card.km:
        return _ADVANCE
    if card in REMEDY_FOR:
        return _BLOCK
    return _REMEDY if card in LIFTS else _IMMUNITY


def draw_card(screen: Screen, box: Box, card: Held, dim: bool = False) -> None:
    """A dim card is grey and its picture is pale, but its words stay clear."""
    corner = box.width / 10
    if not isinstance(card, Card):
        screen.panel(box, theme.CARD_BACK, corner, theme.PAPER)
        screen.art("race_cards/back", box.inset(box.width / 6))
        return
    screen.panel(box, theme.TEXT_FAINT if dim else _ink(card), corner, theme.FIELD)
    picture = box.inset(box.width / 16)
    if box.height >= _SMALLEST_NAMED:
        picture = _draw_name(screen, picture, card_name(card))
    screen.panel(picture, theme.BUTTON_OFF if dim else theme.FIELD, corner / 2)
    picture = picture.inset(box.width / 20)
    screen.art(
        f"race_cards/{'milestone' if card.km else card}", picture, opacity=0.45 if dim else 1
    )
    if card.km:
        side = min(picture.width, picture.height)
        style = replace(theme.TITLE, size=side * 0.36, colour=theme.INK)
        screen.text(str(card.km), picture.moved(0, side * 0.17), style, "centre")


def _draw_name(screen: Screen, box: Box, name: str) -> Box:
    """At the foot of the box. Returns the room that is left above."""
    style = replace(theme.SMALL_STRONG, size=box.width * 0.16, leading=1.1)
    lines = screen.lines_of(name, box.width, style)
    foot, rest = box.cut_bottom(len(lines) * style.line, 2)
    screen.paragraph(name, foot, style, "centre", theme.WHITE)
    return rest
