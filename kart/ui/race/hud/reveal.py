"""Cards on the move: the round's cards as they turn up, and a card that is lost."""

import math

from kart import theme
from kart.match.secret import HIDDEN, Secret
from kart.rules import events
from kart.rules.pending import RevealOffer
from kart.telling.race.script import RaceMoment
from kart.telling.race.timing import DEALING, FACE_DOWN_TIME, TURNING
from kart.telling.script import Name
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.preferences import PREFERENCES
from kart.ui.race.hud.cards import draw_card, draw_cross
from kart.ui.widgets.box import Box, around, span
from kart.ui.widgets.screen import Screen


def reveal_time(moment: RaceMoment) -> float:
    moving = isinstance(moment.event, events.CardsRevealed) and not PREFERENCES.reduce_motion
    return moment.time if moving else FACE_DOWN_TIME


def cards_on_show(moment: RaceMoment) -> list[tuple[Colour, int | Secret]]:
    """In the order of play; none outside the reveal. It lasts until its offers are answered."""
    state = moment.state
    if isinstance(moment.event, events.CardsRevealed):
        face_up = reveal_time(moment) >= DEALING + TURNING / 2
        return [(colour, card if face_up else HIDDEN) for colour, card in moment.event.cards]
    if isinstance(moment.event, events.OrderChanged):
        return [(colour, state.players[colour].played or HIDDEN) for colour in moment.event.order]
    if isinstance(state.prompt, RevealOffer) and moment.event is None:
        return [(colour, state.players[colour].played or HIDDEN) for colour in state.order]
    return []


def draw_reveal(screen: Screen, room: Box, moment: RaceMoment, name: Name) -> None:
    """In a row on the foot of that room, in the order of play."""
    cards, time = cards_on_show(moment), reveal_time(moment)
    width, height = theme.REVEALED_CARD
    row = room.cut_bottom(height + theme.SMALL.line + 2 * theme.GAP + theme.PAD)[0]
    row = row.centred(span(len(cards), width + theme.MARGIN, 0) + theme.PAD).inset(0, theme.TIGHT)
    inner = screen.paper(row.moved(0, -theme.TIGHT)).inset(theme.GAP)
    for (colour, card), box in zip(cards, inner.columns(len(cards), 0), strict=True):
        face, words = box.cut_top(height)
        to_go = (1 - min(1, time / DEALING)) ** 2
        face = face.centred(width).moved((inner.centre[0] - box.centre[0]) * to_go, 0)
        turned = max(0, min(1, (time - DEALING) / TURNING))
        with screen.squeezed(face, abs(math.cos(math.pi * turned))):
            draw_card(screen, face, colour, card)
        extra = moment.state.settings.house.extra_for(colour)
        screen.text(
            name(colour) + f" +{extra}" * bool(extra),
            words.inset(2, 0),
            theme.SMALL_STRONG,
            "centre",
        )


def draw_lost_card(screen: Screen, start: Point, moment: RaceMoment) -> None:
    """It spins from there, across the window and out at the side."""
    if not isinstance(lost := moment.event, events.CardDiscarded) or PREFERENCES.reduce_motion:
        return
    share, window = moment.time / moment.duration, screen.box
    x = start[0] + (window.right + theme.HAND_CARD[1] - start[0]) * share**3
    y = start[1] + (window.centre[1] - start[1]) * (1 - (1 - share) ** 3)

    def draw(on: Screen, box: Box) -> None:
        draw_card(on, box, lost.colour, lost.card)
        draw_cross(on, box, whole=False)

    screen.tilted(around((x, y), *theme.HAND_CARD), 10 * round(30 * share**2), lost, draw)
