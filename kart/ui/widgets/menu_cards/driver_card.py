"""A driver on a card: their face, their kart, their name, and how they play."""

from kart import theme
from kart.host.rivals import rival_in
from kart.host.roster import LEVELS
from kart.host.seats import Seat
from kart.language import _
from kart.telling import names
from kart.telling.race.table.finery import kart_art
from kart.ui.draw.text.direction import as_typed
from kart.ui.widgets.box import Box, around, span
from kart.ui.widgets.menu_cards.card import CARD_PAPER, RIM
from kart.ui.widgets.screen import Screen

DRIVER_CARD = (228.0, 184.0)
KART_ART = "karts/{}"

_GAP = 18.0
_FACE_RADIUS, _PORTRAIT = 44.0, 72.0
_KART, _KART_HEADING = (86.0, 60.0), -18.0
_PATTERN = 26.0
_PALER = 0.35
"""Of white in the colour behind the kart, so that the kart stands out."""


def card_places(row: Box, count: int) -> list[Box]:
    """For so many drivers, side by side in the middle of the row."""
    return row.centred(span(count, DRIVER_CARD[0], _GAP)).columns(count, _GAP)


def draw_driver(screen: Screen, face: Box, seat: Seat, piece: str = KART_ART) -> None:
    """`piece` names the drawing of what they drive, with a hole for its colour."""
    how, rest = face.inset(RIM).cut_bottom(theme.SOFT.line)
    name, picture = rest.cut_bottom(theme.HEADING.line, theme.TIGHT)
    colour = theme.KART[seat.colour]
    screen.panel(picture, theme.mixed(colour, theme.WHITE, _PALER), theme.CORNER)
    portrait, kart = picture.cut_left(picture.height + theme.TIGHT)
    screen.dot(portrait.centre, _FACE_RADIUS + theme.TIGHT, colour)
    screen.dot(portrait.centre, _FACE_RADIUS, CARD_PAPER)
    screen.art(
        names.face_of(seat) or names.portrait_of(seat.driver),
        around(portrait.centre, _PORTRAIT, _PORTRAIT),
    )
    place = around(kart.centre, *_KART).moved(-theme.TIGHT, theme.GAP)
    art = kart_art(seat.colour, seat.outfit) if piece == KART_ART else piece.format(seat.colour)
    screen.art(art, place, _KART_HEADING)
    corner = picture.inset(theme.TIGHT).cut_top(_PATTERN)[0].cut_right(_PATTERN)[0]
    screen.art(f"patterns/{seat.colour}", corner)
    called = as_typed(names.player_name(seat))
    is_long = screen.width_of(called, theme.HEADING) > name.width
    screen.text(called, name, theme.STRONG if is_long else theme.HEADING, "centre")
    screen.text(_how_they_play(seat), how, theme.SOFT, "centre")


def _how_they_play(seat: Seat) -> str:
    if seat.is_human:
        return _("On a phone") if seat.is_guest else _("Plays here")
    if seat.driver in LEVELS and not rival_in(seat):
        level = names.driver_name(seat.driver).lower()
        return names.capitalised(_("{level} bot").format(level=level))
    return names.driver_name(seat.driver)
