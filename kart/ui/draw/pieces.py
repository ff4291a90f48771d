"""Karts, blocks, props and ramps on the table, with their shadows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import pygame

from kart.telling.race.table.pieces import Figure, figures_of, prop_figures
from kart.track.checks.blocked_ramps import ramp_blockers
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import BLOCK_SIDE, GOLD, block_names, block_poses
from kart.track.model.track import Ramp, Track
from kart.track.road.course import Course
from kart.ui.draw import art
from kart.ui.draw.camera import Camera

_LIGHT = (0.11, 0.19)
"""How far a shadow falls for each millimetre of height."""
_TALLEST_SHADOW = 50.0
_SEE_THROUGH = 0.5
_EYE_HEIGHT = 260.0
"""mm. Whatever is lifted this high looks twice as large."""


class _ReadyPicture(NamedTuple):
    figure: Figure
    scale: float
    image: pygame.Surface
    """Without its empty margin, which is two fifths of it."""
    pixels: pygame.Rect
    """From the table's origin."""


_AT_REST: dict[int, _ReadyPicture] = {}
"""By the id of each figure that was last made ready."""


@lru_cache(maxsize=2)
def fixed_figures(course: Course) -> tuple[Figure, ...]:
    return tuple(_fixed_figures(course))


def _fixed_figures(course: Course) -> Iterator[Figure]:
    """Walls are painted under all figures, so a ramp lets one that stands on it show through."""
    for ramp, blocker in zip(course.track.ramps, ramp_blockers(course), strict=True):
        yield replace(_ramp_figure(ramp), opacity=_SEE_THROUGH) if blocker else _ramp_figure(ramp)
    props = course.track.props
    yield from (
        figure for figure, prop in zip(prop_figures(props), props, strict=True) if prop.fixed
    )


def figures_in_the_file(track: Track) -> Iterator[Figure]:
    """All but the gold blocks. It needs no course, which is too slow to make in every frame."""
    yield from map(_ramp_figure, track.ramps)
    yield from prop_figures(track.props)
    for gate in track.gates:
        for pose in block_poses(gate):
            yield Figure(f"blocks/{gate.colour}", pose, BLOCK_SIDE)


def _ramp_figure(ramp: Ramp) -> Figure:
    length, width = art.size_of("ramp")
    stretch = (ramp.size[0] / length, ramp.size[1] / width)
    return Figure("ramp", Pose(*ramp.at, ramp.angle), ramp.rise / 2, stretch)


def gold_blocks(course: Course) -> list[Figure]:
    return [*figures_of(course, {name: course.layout[name] for name in block_names(GOLD)}).values()]


def draw_figures(surface: pygame.Surface, camera: Camera, figures: Iterable[Figure]) -> None:
    """In their order, but whatever is in the air comes last."""
    in_sight = surface.get_clip().move(-camera.origin[0], -camera.origin[1])
    for figure in sorted(figures, key=attrgetter("lift")):
        if (known := _AT_REST.get(id(figure))) and known.scale == camera.scale:
            if in_sight.colliderect(known.pixels):
                surface.blit(known.image, known.pixels.move(camera.origin), None, art.STANDING)
            continue
        at, heading = camera.to_screen(figure.pose.at), figure.pose.heading
        if figure.lift == 0 and figure.opacity == 1:
            art.draw_standing(surface, _standing(figure, camera.scale), at)
            continue
        if figure.lift > 0 and figure.opacity == 1:
            (x, y), shadow = at, _standing(figure, camera.scale)
            art.draw_shadow(surface, shadow, (x + shadow.fall[0], y + shadow.fall[1]))
        scale = camera.scale * 2 ** (figure.lift / _EYE_HEIGHT)
        stretch = (figure.stretch[0] * scale, figure.stretch[1] * scale)
        art.draw(surface, figure.art, at, stretch, heading, figure.opacity, figure.lift != 0)


def get_figures_ready(figures: Iterable[Figure], scale: float) -> None:
    """Those very figures are then drawn with no search for their pictures."""
    before = _AT_REST.copy()
    _AT_REST.clear()
    for figure in figures:
        if (known := before.get(id(figure))) and known.scale == scale:
            _AT_REST[id(figure)] = known
        elif figure.lift == 0 and figure.opacity == 1 and not figure.moving:
            _AT_REST[id(figure)] = _ready_picture(figure, scale)


def _ready_picture(figure: Figure, scale: float) -> _ReadyPicture:
    image = art.get_ready(_standing(figure, scale))
    whole = image.get_rect(center=(round(figure.pose.x * scale), round(figure.pose.y * scale)))
    used = image.get_bounding_rect()
    return _ReadyPicture(figure, scale, image.subsurface(used), used.move(whole.topleft))


@lru_cache(maxsize=1024)
def _standing(figure: Figure, scale: float) -> art.StandingThing:
    height = min(figure.height, _TALLEST_SHADOW) + figure.lift + 4
    stretch = (figure.stretch[0] * scale, figure.stretch[1] * scale)
    return art.StandingThing(
        figure.art,
        stretch,
        art.in_steps(figure.art, stretch, figure.pose.heading),
        side=round(figure.side * scale),
        fall=(round(_LIGHT[0] * height * scale), round(_LIGHT[1] * height * scale)),
        blur=round((2 + height * 0.14) * scale, 1) if figure.height else 0,
        moving=figure.moving,
    )
