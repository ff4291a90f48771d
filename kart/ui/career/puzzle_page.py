"""The page of lessons and puzzles. A puzzle is shown as it begins."""

from dataclasses import replace
from functools import partial

import pygame

from kart import theme
from kart.career.awards import stars_of
from kart.career.challenges import Challenge, lessons, puzzles
from kart.career.wins import Contest, Wins
from kart.language import _
from kart.rules.kit import Bonus, Token
from kart.telling.race.table import marks
from kart.telling.race.table.pieces import figures_of, token_figure
from kart.telling.race.table.shapes import CircleMark
from kart.track.geometry.pose import Pose
from kart.track.road.course import course_of
from kart.ui.career.pages import GoalPage
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures, fixed_figures
from kart.ui.draw.table import painter_of
from kart.ui.navigator import Navigator
from kart.ui.race.honours import MOST_STARS, draw_stars
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW
from kart.ui.widgets.controls import button
from kart.ui.widgets.menu_cards.card import RIM, draw_card, round_off, size_in_pixels
from kart.ui.widgets.screen import Screen

_ABREAST, _ROWS = 6, 3
_LABEL = 92.0
_STAR = 26.0
_SURROUND, _EDGE = 150.0, 14.0
"""mm that are shown round the kart and its goal, and that are left out at the table's edge."""
_ENLARGED = 2.0
"""The karts are larger than life, or they would be specks."""


class PuzzlePage(GoalPage):
    def __init__(self, navigator: Navigator, wins: Wins) -> None:
        super().__init__(navigator, wins, _ABREAST * _ROWS)
        self._painted: dict[str, pygame.Surface] = {}
        self._wanted: tuple[Challenge, tuple[int, int]] | None = None

    def update(self) -> bool:
        """One picture is painted in each frame, so that the page shows at once."""
        wanted, self._wanted = self._wanted, None
        if wanted:
            self._painted[wanted[0].id] = _picture_of(*wanted)
        return wanted is not None

    def draw(self, screen: Screen, box: Box) -> None:
        row, box = box.cut_top(CHOICE_ROW, theme.GAP + 2)
        label, row = row.cut_left(_LABEL)
        screen.text(_("Lessons"), label, theme.LARGE)
        for lesson, cell in zip(lessons(), row.columns(len(lessons()), theme.GAP), strict=True):
            go = partial(self._navigator.challenge, lesson)
            button(screen, f"challenge:{lesson.id}", cell, self._title_of(lesson), go)
        heading, box = box.cut_top(theme.LARGE.line, theme.GAP)
        solved = sum(map(self._is_solved, puzzles()))
        screen.text(_("Puzzles") + f" · {solved} / {len(puzzles())}", heading, theme.LARGE)
        cells = self.pages.cells(box, _ABREAST)
        for puzzle, cell in zip(self.pages.shown(puzzles()), cells, strict=False):
            self._draw_puzzle(screen, cell, puzzle)

    def _is_solved(self, challenge: Challenge) -> bool:
        return (Contest.CHALLENGE, challenge.id) in self._wins

    def _title_of(self, challenge: Challenge) -> str:
        return "✓ " * self._is_solved(challenge) + _(challenge.title)

    def _draw_puzzle(self, screen: Screen, box: Box, puzzle: Challenge) -> None:
        go, solved = partial(self._navigator.challenge, puzzle), self._is_solved(puzzle)
        face = draw_card(screen, box, screen.hotspot(f"challenge:{puzzle.id}", box, go), solved)
        title, picture = face.inset(RIM, RIM - 2).cut_bottom(theme.STRONG.line, 2)
        screen.text(self._title_of(puzzle), title, theme.STRONG, "centre")
        pixels, painted = screen.pixels(picture), self._painted.get(puzzle.id)
        size = size_in_pixels(screen, picture)
        if painted and painted.size == size:
            screen.surface.blit(painted, pixels, ((0, 0), pixels.size))
        else:
            screen.surface.fill(theme.ROW, pixels)
            if pixels.colliderect(screen.surface.get_clip()):
                self._wanted = self._wanted or (puzzle, size)
        round_off(screen, picture)
        if solved:
            stars = (
                picture.inset(theme.TIGHT)
                .cut_top(_STAR)[0]
                .cut_right(MOST_STARS * _STAR + theme.GAP)[0]
            )
            screen.panel(stars, theme.BUTTON, _STAR)
            draw_stars(screen, stars.inset(theme.TIGHT, 2), stars_of(self._wins, puzzle.id))


def _picture_of(puzzle: Challenge, size: tuple[int, int]) -> pygame.Surface:
    course, goal = course_of(puzzle.table), puzzle.goal
    karts = {colour.value: Pose(*pose) for colour, pose in puzzle.karts.items()}
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.BACKGROUND)
    camera = _camera_on(puzzle, picture.get_rect())
    painter_of(course).draw(picture, camera)
    paint_marks(picture, camera, marks.gates(course, course.layout))
    if goal.ring:
        ring = CircleMark(goal.ring[:2], goal.ring[2], theme.WHITE, 14, theme.LAWN)
        paint_marks(picture, camera, [ring])
    figures = [
        *fixed_figures(course),
        *figures_of(course, course.layout).values(),
        *(token_figure(Token(Bonus.OIL, at)) for at in puzzle.oil),
        *(replace(k, stretch=(_ENLARGED, _ENLARGED)) for k in figures_of(course, karts).values()),
    ]
    draw_figures(picture, camera, figures)
    return picture


def _camera_on(puzzle: Challenge, viewport: pygame.Rect) -> Camera:
    """On the karts and the ring, or else on the whole table, but never beyond its edge."""
    left, top, right, bottom = course_of(puzzle.table).ground.table.bounds
    table = Box(left, top, right - left, bottom - top).inset(_EDGE)
    ring = puzzle.goal.ring
    goal = [ring[:2]] if ring else [(left, top), (right, bottom)]
    xs, ys = zip(*goal, *(pose[:2] for pose in puzzle.karts.values()), strict=True)
    wanted = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-_SURROUND)
    shape = viewport.width / viewport.height
    width = min(max(wanted.width, wanted.height * shape), table.width, table.height * shape)
    shown = wanted.centred(width, width / shape).inside(table)
    return Camera(viewport, shown.centre, viewport.width / width)
