"""The table behind the title, round which five karts are flicked.

It is a puppet show and no race: each kart slides from one fixed stop to the next.
"""

import math
from dataclasses import replace
from functools import cache

import pygame

from kart import theme
from kart.telling.race.table.pieces import figures_of
from kart.telling.race.table.shapes import CircleMark, Mark, PathMark
from kart.track.file.library import shipped_path
from kart.track.file.reading import load_track
from kart.track.geometry.pose import Point, Pose, ahead, bearing, turn_between
from kart.track.model.pieces import Colour
from kart.track.road.course import Course, course_of
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures, fixed_figures
from kart.ui.draw.table import painter_of

_PACK = {
    Colour.RED: (4, 30, 0.62),
    Colour.ORANGE: (2, 45, 0.54),
    Colour.BLUE: (0, 5, 0.36),
    Colour.GREEN: (-2, 35, 0.7),
    Colour.BLACK: (-4, 50, 0.56),
}
"""Each kart's first stop, its mm to the right of the route, and how much of a flick it has done."""
_STOPS = 10
"""In a lap."""
_FLICK_TIME = 2.6
"""s from one stop to the next."""
_TURNED, _LET_GO, _STOPPED = 0.12, 0.4, 0.75
"""Shares of that time."""
_ENLARGED = 1.9
"""The karts are larger than life."""
_TAIL, _PULL = 45.0, 95.0
"""mm from a kart's middle to its back, and by which the band is stretched."""
_CLEAR = 130.0
"""mm on either side of the route in which nothing loose is left lying."""
_BLEED = 1.02


class TitleTable:
    def __init__(self) -> None:
        self._time = 0.0
        self._still: pygame.Surface | None = None

    def let_pass(self, seconds: float) -> None:
        self._time += seconds

    def draw(self, surface: pygame.Surface) -> None:
        """Over the whole surface."""
        if not surface.get_clip():
            return
        course = _course()
        left, top, right, bottom = course.ground.table.bounds
        scale = _BLEED * max(surface.width / (right - left), surface.height / (bottom - top))
        camera = Camera(surface.get_rect(), ((left + right) / 2, (top + bottom) / 2), scale)
        if self._still is None or self._still.size != surface.size:
            self._still = _still_picture(course, camera)
        surface.blit(self._still)
        poses = {}
        for colour in _PACK:
            poses[colour.value], marks = _kart_at(course, colour, self._time)
            paint_marks(surface, camera, marks)
        karts = figures_of(course, poses).values()
        draw_figures(surface, camera, [replace(k, stretch=(_ENLARGED, _ENLARGED)) for k in karts])


@cache
def _course() -> Course:
    return course_of(load_track(shipped_path("picnic")))


def _still_picture(course: Course, camera: Camera) -> pygame.Surface:
    way, picture = course.way, pygame.Surface(camera.viewport.size, depth=32)
    aside = {
        name: pose
        for name, pose in course.layout.items()
        if math.dist(pose.at, way.middle(way.nearest(pose.at)).at) > _CLEAR
    }
    painter_of(course).draw(picture, camera)
    draw_figures(picture, camera, [*fixed_figures(course), *figures_of(course, aside).values()])
    return picture


def _kart_at(course: Course, colour: Colour, time: float) -> tuple[Pose, list[Mark]]:
    """Where it is, and the band that pulls it or the trail that it leaves."""
    first, offset, head_start = _PACK[colour]
    flicks, share = divmod(head_start + time / _FLICK_TIME, 1)
    before, start, end = (_stop(course, first + flicks + step, offset) for step in (-1, 0, 1))
    came, heading = bearing(before, start), bearing(start, end)
    if share < _TURNED:
        return Pose(*start, came + turn_between(came, heading) * share / _TURNED), []
    if share < _LET_GO:
        pulled = (share - _TURNED) / (_LET_GO - _TURNED)
        return Pose(*start, heading), _band(colour, start, heading, pulled)
    left = 1 - min(1, (share - _LET_GO) / (_STOPPED - _LET_GO))
    at = ahead(start, heading, math.dist(start, end) * (1 - left**2))
    strength = min(1, (1 - share) / (1 - _STOPPED))
    return Pose(*at, heading), _trail(colour, start, at, strength)


def _stop(course: Course, number: float, offset: float) -> Point:
    return course.way.middle(course.way.lap * (number % _STOPS) / _STOPS).to_table((0, offset))


def _band(colour: Colour, kart: Point, heading: float, pulled: float) -> list[Mark]:
    ends = [ahead(kart, heading, -_TAIL - reach) for reach in (0, _PULL * pulled)]
    dots = [ahead(kart, heading, _TAIL + 30 * step) for step in range(1, round(6 * pulled) + 1)]
    return [
        PathMark([ends], theme.TEXT, 14, rough=True),
        PathMark([ends], theme.GOLD, 9, rough=True),
        CircleMark(ends[1], 18, theme.KART[colour], 7, theme.WHITE, rough=True),
        *(
            CircleMark(dot, 9 - index, theme.TEXT, 1.5, theme.WHITE, rough=True)
            for index, dot in enumerate(dots)
        ),
    ]


def _trail(colour: Colour, start: Point, at: Point, strength: float) -> list[Mark]:
    """Wide at the kart, and pointed where it set off."""
    heading, fill = bearing(start, at), theme.faded(theme.KART[colour], 0.6 * strength)
    outline = [start, ahead(at, heading - 90, 24), ahead(at, heading + 90, 24)]
    return [PathMark([outline], theme.faded(theme.WHITE, 0), 0, closed=True, fill=fill)]
