"""Measuring between two places on the table."""

import math

from kart import theme
from kart.language import _, decimal
from kart.track.geometry.pose import Point
from kart.track.model.pieces import KART_WIDTH
from kart.ui.draw.camera import Camera
from kart.ui.draw.sketch import Sketch
from kart.ui.editor.tools.gestures import Drag
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import label
from kart.ui.widgets.screen import Screen


class Measuring(Drag):
    def follow(self) -> None:
        self.state.ruler = self.stroke[0], self.stroke[-1]


def draw_ruler(screen: Screen, box: Box, camera: Camera, start: Point, end: Point) -> None:
    sketch, ends = Sketch(), [camera.to_screen(start), camera.to_screen(end)]
    for ink, width in ((theme.INK, 5), (theme.GOLD, 3)):
        sketch.line(ends, ink, width * screen.scale)
    sketch.draw(screen.surface)
    for place in map(screen.to_units, ends):
        screen.dot(place, theme.DOT, theme.GOLD, theme.INK)
    mm, (x, y) = math.dist(start, end), screen.to_units(ends[1])
    words = _("{mm} mm, or {karts} karts abreast")
    words = words.format(mm=round(mm), karts=decimal(mm / KART_WIDTH))
    label(screen, words, (x, y - theme.MARGIN), box)
