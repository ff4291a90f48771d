"""Ways to see beyond the window: the small map, and markers at the rim."""

import math
from collections.abc import Callable

import pygame

from kart import theme
from kart.language import _
from kart.telling.race.script import RaceMoment
from kart.telling.race.table.motion import figures_at, token_figures
from kart.track.geometry.pose import ahead, bearing
from kart.ui.draw.camera import Camera, whole_table
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.screen import Screen

_ON_THE_MAP = 13.0
_KART_NEAR, _TOKEN_NEAR = 450.0, 220.0
"""mm beyond the window within which one is marked."""
_MARKER, _ARROW = 18.0, 16.0


def draw_small_map(
    screen: Screen, box: Box, moment: RaceMoment, seen: Camera, press: Callable[[], object]
) -> None:
    course = moment.state.course
    screen.hotspot("zoom", box, press, [*KeyCommand.WHOLE_TABLE.shortcuts, "home"])
    screen.explain("zoom", _("Whole table") + " · " + KeyCommand.WHOLE_TABLE.label)
    pixels = screen.pixels(screen.paper(box, corner=theme.CORNER).inset(theme.TIGHT + 1))
    if not pixels.colliderect(screen.surface.get_clip()):
        return
    screen.surface.blit(thumbnail(course.track, pixels.size), pixels)
    camera, figures = whole_table(course, pixels), figures_at(moment)
    corners = (seen.viewport.topleft, seen.viewport.bottomright)
    (left, top), (right, bottom) = (camera.to_screen(seen.to_table(each)) for each in corners)
    in_sight = pygame.Rect(left, top, right - left, bottom - top).clip(pixels)
    pygame.draw.rect(screen.surface, theme.WHITE, in_sight, max(1, round(screen.scale)), 3)
    for colour in (colour for colour in moment.state.standings[::-1] if colour in figures):
        at = screen.to_units(camera.to_screen(figures[colour].pose.at))
        screen.dot(at, _ON_THE_MAP / 2 + 1, theme.WHITE)
        screen.art(f"patterns/{colour}", around(at, _ON_THE_MAP, _ON_THE_MAP))


def draw_way_back(screen: Screen, box: Box, press: Callable[[], object]) -> None:
    """In the map's place, while the whole table shows."""
    keys, tip = (
        [*KeyCommand.WHOLE_TABLE.shortcuts, "home"],
        _("The wheel zooms too, as do + and −."),
    )
    closer = Command("zoom", _("Closer"), press, keys, tip, icon="icons/review")
    draw_command(screen, box.cut_bottom(theme.HUD_BUTTON[1])[0], closer)


def draw_rim_markers(screen: Screen, rim: Box, moment: RaceMoment, camera: Camera) -> None:
    """For each kart and token that is out of sight, but near."""
    figures = figures_at(moment)
    karts = [figures[colour] for colour in moment.state.players if colour in figures]
    in_sight = screen.box.cut_bottom(theme.CARD_TUCKED)[1]
    for figure in (*token_figures(moment), *karts):
        at = screen.to_units(camera.to_screen(figure.pose.at))
        if in_sight.holds(at):
            continue
        marker = around(at, 2 * _MARKER, 2 * _MARKER).inside(rim)
        beyond = math.dist(at, marker.centre) * screen.scale / camera.scale
        if beyond < (_KART_NEAR if figure in karts else _TOKEN_NEAR):
            _draw_marker(screen, marker, figure.art, bearing(marker.centre, at))


def _draw_marker(screen: Screen, box: Box, art: str, way: float) -> None:
    """A card with an arrow, so that nobody takes it for a piece on the table."""
    screen.art(art, screen.paper(box, theme.BUTTON, theme.GAP).inset(theme.TIGHT - 1))
    arrow = around(ahead(box.centre, way, _MARKER + _ARROW / 2), _ARROW, _ARROW)
    screen.dot(arrow.centre, _ARROW / 2 + 1, theme.TEXT, theme.BUTTON)
    screen.art("icons/play", arrow.inset(2), angle=15 * round(way / 15))
