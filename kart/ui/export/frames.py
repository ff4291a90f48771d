"""The frames of a film: the table, with the standings in a strip below it."""

from collections.abc import Iterator

import pygame

from kart.host.recordings import Recording
from kart.language import _
from kart.telling.replay import Replay
from kart.ui import theme
from kart.ui.frontends import FRONTENDS
from kart.ui.play.frontend import ReplayTable
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

FRAME_RATE = 25
"""A GIF's frames last multiples of 10 ms."""
_UNITS_ACROSS = 880.0
_SHAPES = (0.4, 1.0)
"""The least and greatest height of the table's picture, as shares of its width."""
_BGRA = (0xFF0000, 0xFF00, 0xFF, 0)
_LAST_FRAMES = FRAME_RATE


def frame_size(recording: Recording, width: int) -> tuple[int, int]:
    shape = max(
        _SHAPES[0], min(_SHAPES[1], FRONTENDS[recording.header.game].replay_table(recording).shape)
    )
    return width, 2 * round(width * (shape + theme.LIST_ROW / _UNITS_ACROSS) / 2)


def frames(
    recording: Recording, first: int, last: int, width: int
) -> Iterator[tuple[pygame.Surface, float]]:
    """Each with the share that is done. It is the same surface every time."""
    replay, screen = Replay(recording), Screen()
    replay.seek(first)
    table = FRONTENDS[recording.header.game].replay_table(recording, for_a_film=True)
    surface = pygame.Surface(frame_size(recording, width), 0, 32, _BGRA)
    still = 0
    while still < _LAST_FRAMES:
        surface.fill(theme.BACKGROUND)
        screen.begin(surface, width / _UNITS_ACROSS)
        strip, box = screen.box.cut_bottom(theme.LIST_ROW)
        table.update(1 / FRAME_RATE, replay.moment)
        table.draw(screen, box, replay.moment, replay.position)
        _draw_strip(screen, strip.inset(theme.PAD, theme.GAP), replay, table)
        yield surface, (replay.position - first) / max(1, last - first)
        still += replay.position >= last
        replay.advance(1 / FRAME_RATE, last)


def _draw_strip(screen: Screen, box: Box, replay: Replay, table: ReplayTable) -> None:
    state = replay.moment.state
    words, box = box.cut_left(theme.POINTS_WIDTH, theme.GAP)
    screen.text(_("Round {number}").format(number=state.round), words, theme.HEADING)
    cells = box.columns(len(theme.KART), theme.TIGHT)
    for place, (colour, cell) in enumerate(zip(state.standings, cells, strict=False), 1):
        screen.panel(
            cell, theme.ROW, outline=theme.KART_ON_DARK[colour] if colour == state.active else None
        )
        card, name = cell.inset(theme.GAP, theme.TIGHT).cut_right(theme.SMALL_BUTTON, theme.TIGHT)
        table.draw_badge(screen, card, state, colour)
        if table.pattern:
            pattern, name = name.cut_left(theme.PATTERN, theme.TIGHT)
            screen.art(table.pattern.format(colour), pattern)
        screen.text(f"{place}. {replay.name(colour)}", name, theme.STRONG)
