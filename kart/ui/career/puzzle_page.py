"""The page of lessons and puzzles. A puzzle is shown as it begins."""

from functools import partial
from pathlib import Path

import pygame

from kart import theme
from kart.career import own_puzzles
from kart.career.awards import stars_of
from kart.career.challenges import Challenge, lessons, puzzles
from kart.career.wins import Contest, Wins
from kart.language import _
from kart.ui.career.pages import GoalPage
from kart.ui.draw.text.direction import as_typed
from kart.ui.export.puzzle_picture import small_picture_of
from kart.ui.navigator import Navigator
from kart.ui.race.honours import MOST_STARS, draw_stars
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW
from kart.ui.widgets.controls import Command, button, draw_commands
from kart.ui.widgets.menu_cards.card import RIM, draw_card, size_in_pixels
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_ABREAST, _ROWS = 6, 3
_LABEL = 92.0
_STAR = 26.0


class PuzzlePage(GoalPage):
    def __init__(self, navigator: Navigator, wins: Wins) -> None:
        super().__init__(navigator, wins, _ABREAST * _ROWS)
        self._paths = own_puzzles.kept_paths()
        self._own: dict[Path, Challenge | None] = {}
        self._painted: dict[str, pygame.Surface] = {}
        self._wanted: tuple[Challenge, tuple[int, int]] | None = None

    @property
    def _all(self) -> list[Challenge | Path]:
        """The players' own come first."""
        return [*(path for path in self._paths if self._own.get(path, True)), *puzzles()]

    def update(self) -> bool:
        """One picture is painted in each frame, so that the page shows at once."""
        if isinstance(
            unread := self.pages.first_missing(self._all, [*puzzles(), *self._own]), Path
        ):
            self._own[unread] = own_puzzles.puzzle_in_file(unread)
            return True
        wanted, self._wanted = self._wanted, None
        if wanted:
            self._painted[wanted[0].id] = small_picture_of(*wanted)
        return wanted is not None

    def draw(self, screen: Screen, box: Box) -> None:
        row, box = box.cut_top(CHOICE_ROW, theme.GAP + 2)
        label, row = row.cut_left(_LABEL)
        screen.text(_("Lessons"), label, theme.LARGE)
        for lesson, cell in zip(lessons(), row.columns(len(lessons()), theme.GAP), strict=True):
            go = partial(self._navigator.take_on, lesson)
            button(screen, f"challenge:{lesson.id}", cell, self._title_of(lesson), go)
        heading, box = box.cut_top(theme.LARGE.line, theme.GAP)
        solved = sum(map(self._is_solved, puzzles()))
        screen.text(_("Puzzles") + f" · {solved} / {len(puzzles())}", heading, theme.LARGE)
        cells = self.pages.cells(box, _ABREAST)
        for each, cell in zip(self.pages.shown(self._all), cells, strict=False):
            if puzzle := self._own.get(each) if isinstance(each, Path) else each:
                self._draw_puzzle(screen, cell, puzzle)

    def _draw_its_buttons(self, screen: Screen, picture: Box, puzzle: Challenge) -> None:
        send, remove = partial(self._navigator.send, puzzle), partial(self._put_away, puzzle)
        commands = [
            Command(f"send:{puzzle.id}", "", send, tip=_("Send it"), icon="icons/share"),
            Command(f"remove:{puzzle.id}", "", remove, tip=_("Remove"), icon="icons/close"),
        ]
        row = picture.inset(theme.TIGHT).cut_bottom(theme.CONTROL)[0]
        draw_commands(screen, row.cut_right(2 * theme.CONTROL + theme.GAP)[0], commands)

    def _put_away(self, puzzle: Challenge) -> None:
        try:
            own_puzzles.put_away(puzzle)
        except OSError as error:
            self._navigator.tell(_("That could not be done: {cause}").format(cause=error.strerror))
        self._paths = own_puzzles.kept_paths()

    def _is_solved(self, challenge: Challenge) -> bool:
        return (Contest.CHALLENGE, challenge.id) in self._wins

    def _title_of(self, challenge: Challenge) -> str:
        return "✓ " * self._is_solved(challenge) + as_typed(challenge.heading)

    def _draw_puzzle(self, screen: Screen, box: Box, puzzle: Challenge) -> None:
        go, solved = partial(self._navigator.take_on, puzzle), self._is_solved(puzzle)
        face = draw_card(screen, box, screen.hotspot(f"challenge:{puzzle.id}", box, go), solved)
        title, picture = face.inset(RIM, RIM - 2).cut_bottom(theme.STRONG.line, 2)
        screen.text(self._title_of(puzzle), title, theme.STRONG, "centre")
        pixels, painted = screen.pixels(picture), self._painted.get(puzzle.id)
        size = size_in_pixels(screen, picture)
        if painted and painted.size == size:
            with rounded_corners(screen, picture, theme.CORNER):
                screen.surface.blit(painted, pixels)
        else:
            screen.panel(picture, theme.ROW)
            if pixels.colliderect(screen.surface.get_clip()):
                self._wanted = self._wanted or (puzzle, size)
        if puzzle.author is not None:
            self._draw_its_buttons(screen, picture, puzzle)
        if solved:
            stars = (
                picture.inset(theme.TIGHT)
                .cut_top(_STAR)[0]
                .cut_right(MOST_STARS * _STAR + theme.GAP)[0]
            )
            screen.panel(stars, theme.BUTTON, _STAR)
            draw_stars(screen, stars.inset(theme.TIGHT, 2), stars_of(self._wins, puzzle.id))
