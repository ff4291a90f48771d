"""Words over the table: one bubble at its foot, and cheers that rise from a kart."""

import math

from kart import theme
from kart.rules import events
from kart.telling.race import log, words
from kart.telling.race.script import RaceMoment
from kart.telling.script import Name
from kart.ui.draw.camera import Camera
from kart.ui.preferences import PREFERENCES
from kart.ui.race.hud.cards import draw_card_back
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import label
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_MOST_LINES = 6
_PICTURE = 54.0
_STEP = 55.0
"""Between the widths of bubbles, so that few pictures of them are kept."""


def bubble_size(screen: Screen, text: str, art: str) -> tuple[float, float]:
    beside = 2 * theme.PAD + (_PICTURE + theme.GAP) * bool(art)
    lines = screen.lines_of(text, theme.BUBBLE_WIDTH - beside, theme.BODY)
    widest = max(screen.width_of(line, theme.BODY) for line in lines) + 1 + beside
    width = min(theme.BUBBLE_WIDTH, _STEP * math.ceil(widest / _STEP))
    height = max(min(_MOST_LINES, len(lines)) * theme.BODY.line, _PICTURE * bool(art))
    return width, height + 2 * theme.GAP + theme.TIGHT


def draw_bubble(
    screen: Screen, room: Box, text: str, colour: str = theme.TEXT, art: str = ""
) -> None:
    """It stands on the foot of that room, at the left. There is only ever one."""
    if not text:
        return
    width, height = bubble_size(screen, text, art)
    box = room.cut_bottom(height)[0].cut_left(width)[0]
    face = screen.paper(box, theme.BUTTON_HOVER if art else theme.BUTTON, theme.PAD)
    words = face.centred(width - 2 * theme.PAD, height - 2 * theme.GAP - theme.TIGHT)
    if art:
        picture, words = words.cut_left(_PICTURE, theme.GAP)
        picture = picture.centred(height=_PICTURE)
        screen.panel(picture, theme.CARD_BACK if art.startswith("abilities/") else theme.BUTTON)
        screen.art(art, picture.inset(theme.TIGHT))
    draw_centred(screen, text, words, theme.BODY, colour)


def happening(moment: RaceMoment, name: Name) -> str:
    """In words, unless it is plain to see."""
    if moment.event is None or isinstance(moment.event, log.PLAIN_TO_SEE):
        return ""
    return "\n".join(line.text for line in log.lines_of(moment.state, moment.event, name))


def draw_cheer(screen: Screen, table: Box, moment: RaceMoment, camera: Camera) -> None:
    colour = str(getattr(moment.event, "colour", ""))
    if PREFERENCES.reduce_motion or colour not in moment.state.poses or not moment.duration:
        return
    x, y = screen.to_units(camera.to_screen(moment.state.poses[colour].at))
    risen = 1 - (1 - max(0, min(1, moment.time / moment.duration))) ** 3
    at = (x, y - theme.MARGIN - theme.CONTROL * risen)
    if cheer := words.cheer(moment):
        label(screen, cheer, at, table, theme.GOOD)
    elif isinstance(moment.event, events.BonusDrawn):
        draw_card_back(screen, around(at, *theme.CARD).inside(table))
