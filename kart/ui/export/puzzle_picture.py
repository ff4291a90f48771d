"""A puzzle as it begins."""

from collections.abc import Mapping
from dataclasses import replace

import pygame

from kart import theme
from kart.career.challenges import Challenge
from kart.career.goals import PLAYER
from kart.telling.race.table import marks
from kart.telling.race.table.pieces import figures_of, token_figure
from kart.telling.race.table.shapes import CircleMark, Mark
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import block_names
from kart.track.road.course import course_of
from kart.ui.draw.camera import Camera, whole_table
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures, fixed_figures
from kart.ui.draw.table import painter_of
from kart.ui.widgets.box import Box

_SURROUND, _EDGE = 150.0, 14.0
"""mm that are shown round the kart and its goal, and that are left out at the table's edge."""
_ENLARGED = 2.0
"""In a small picture the karts are larger than life, or they would be specks."""
_MARK = 46.0
"""mm from the middle of what is to be hit, to the ring round it."""


def poses_of(puzzle: Challenge) -> dict[str, Pose]:
    now = {**puzzle.moved, **{colour.value: pose for colour, pose in puzzle.karts.items()}}
    laid = {name: pose for name, pose in course_of(puzzle.table).layout.items() if name not in now}
    return laid | {name: Pose(*pose) for name, pose in now.items() if pose}


def draw_puzzle(
    surface: pygame.Surface, camera: Camera, puzzle: Challenge, enlarged: float = 1
) -> None:
    course, goal, poses = course_of(puzzle.table), puzzle.goal, poses_of(puzzle)
    painter_of(course).draw(surface, camera)
    paint_marks(surface, camera, marks.gates(course, poses))
    if goal.ring:
        paint_marks(
            surface, camera, [CircleMark(goal.ring[:2], goal.ring[2], theme.WHITE, 14, theme.LAWN)]
        )
    figures = [
        replace(figure, stretch=(enlarged, enlarged)) if name in puzzle.karts else figure
        for name, figure in figures_of(course, poses).items()
    ]
    draw_figures(
        surface, camera, [*fixed_figures(course), *map(token_figure, puzzle.tokens), *figures]
    )
    if puzzle.author is not None:
        paint_marks(
            surface, camera, goal_marks(puzzle, poses) + marks.ring(PLAYER, poses[PLAYER].at)
        )


def goal_marks(puzzle: Challenge, poses: Mapping[str, Pose]) -> list[Mark]:
    """Round the gate or the piece that a player's puzzle is about."""
    goal = puzzle.goal
    aims = block_names(goal.gate) if goal.gate else [goal.piece] * (goal.piece != PLAYER)
    return [
        CircleMark(poses[name].at, _MARK, ink, width)
        for name in aims
        if name in poses
        for ink, width in ((theme.INK, 9), (theme.GOLD, 5))
    ]


def small_picture_of(
    puzzle: Challenge, size: tuple[int, int], enlarged: float = _ENLARGED
) -> pygame.Surface:
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.BACKGROUND)
    draw_puzzle(picture, _camera_on(puzzle, picture.get_rect()), puzzle, enlarged)
    return picture


def _camera_on(puzzle: Challenge, viewport: pygame.Rect) -> Camera:
    """On the karts and the ring, or else on the whole table, but never beyond its edge."""
    left, top, right, bottom = course_of(puzzle.table).ground.table.bounds
    table = Box(left, top, right - left, bottom - top).inset(_EDGE)
    ring = puzzle.goal.ring
    goal = [ring[:2]] if ring else [(left, top), (right, bottom)]
    if puzzle.author is not None and not ring:
        return whole_table(course_of(puzzle.table), viewport)
    xs, ys = zip(*goal, *(pose[:2] for pose in puzzle.karts.values()), strict=True)
    wanted = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-_SURROUND)
    shape = viewport.width / viewport.height
    width = min(max(wanted.width, wanted.height * shape), table.width, table.height * shape)
    shown = wanted.centred(width, width / shape).inside(table)
    return Camera(viewport, shown.centre, viewport.width / width)
