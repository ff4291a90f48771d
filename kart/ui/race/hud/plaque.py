"""The plaque that says whose move it is, with their points; and the shade behind the controls."""

from functools import lru_cache

import pygame

from kart import theme
from kart.host.best_runs import score_of
from kart.host.seats import Seat
from kart.language import _
from kart.rules.state import State
from kart.ui.widgets.box import Box
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.screen import Screen

_DARKEST = 120
"""Of 255, at the window's edge."""
_STRETCH = 256
"""Pixels of it that are kept, and repeated."""


def shade_the_ends(screen: Screen) -> None:
    """So that the strip and the controls stand out from the things on the table."""
    head = screen.pixels(screen.box.cut_top(theme.STRIP[1] + theme.PAD)[0])
    foot = screen.pixels(screen.box.cut_bottom(theme.CARD_SHOWN + theme.GAP)[0])
    for end in (head, foot):
        shade = _shade((_STRETCH, end.height), darkens_downwards=end is foot)
        places = [(shade, (x, end.y)) for x in range(0, end.right, _STRETCH)]
        screen.surface.fblits(places, pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=2)
def _shade(size: tuple[int, int], darkens_downwards: bool) -> pygame.Surface:
    shade = pygame.Surface(size, depth=32)
    for y in range(size[1]):
        light = round(pygame.math.smoothstep(255, _DARKEST, min(1, 1.6 * y / size[1])))
        shade.fill((light, light, light), (0, y, size[0], 1))
    return pygame.transform.flip(shade, False, not darkens_downwards)


def draw_plaque(screen: Screen, box: Box, state: State, seat: Seat | None, words: str) -> None:
    """The points are that seat's, while it is their turn."""
    rest = screen.paper(box).inset(theme.GAP + theme.TIGHT, theme.GAP)
    if seat:
        face, rest = rest.cut_left(rest.height, theme.GAP + theme.TIGHT)
        draw_face(screen, face.centre, face.height / 2 - theme.HAIR, seat)
    if state.settings.time_trial:
        spent, rest = rest.cut_bottom(rest.height / 2)
        screen.text(_("Points spent: {points}").format(points=score_of(state)), spent, theme.BODY)
    elif seat and seat.colour == state.active:
        pips, rest = rest.cut_bottom(rest.height / 2)
        _draw_points(screen, pips, state, seat)
    lines = screen.lines_of(words, rest.width, theme.LARGE)
    if len(lines) > 1 and rest.height >= 2 * theme.LARGE.line:
        screen.paragraph(words, rest.centred(height=2 * theme.LARGE.line), theme.LARGE)
    else:
        screen.text(words, rest, theme.LARGE)


def _draw_points(screen: Screen, row: Box, state: State, seat: Seat) -> None:
    """A full pip for each point that is left, and an empty one for each that is spent."""
    player, whole = state.players[seat.colour], state.points_of_card(seat.colour)
    screen.hotspot("points", row, lambda: screen.point_out("points"))
    left = _("{left} of {card} action points left").format(left=player.points, card=whole)
    screen.explain("points", left)
    for index, pip in enumerate(row.columns(whole, theme.TIGHT, 2 * theme.PIP)):
        full = index < player.points
        fill = theme.KART[seat.colour] if full else theme.FIELD
        screen.dot(pip.centre, theme.PIP, fill, theme.TEXT if full else theme.LIP)
