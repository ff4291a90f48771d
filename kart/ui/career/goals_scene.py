"""All that there is to aim for, a page for each kind."""

from functools import partial
from typing import ClassVar

import pygame

from kart import theme
from kart.career import awards, wins
from kart.language import _
from kart.ui.app import Scene
from kart.ui.career.calendar_page import CalendarPage
from kart.ui.career.cup_page import CupPage
from kart.ui.career.medal_page import MedalPage
from kart.ui.career.pages import GoalPage
from kart.ui.career.puzzle_page import PuzzlePage
from kart.ui.career.records import RecordPage
from kart.ui.drivers import current_profile
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, button, draw_command
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.menu_cards.card import draw_tick
from kart.ui.widgets.pages import PAGES_WIDTH
from kart.ui.widgets.screen import Screen

_TABS = (900.0, 46.0)


class GoalsScene(Scene):
    last_page: ClassVar[str] = "cups"

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        profile = current_profile()
        awards.honour_best_runs(profile)
        self._wins = wins.won(profile)
        self._pages: dict[str, GoalPage] = {
            "cups": CupPage(navigator, self._wins),
            "medals": MedalPage(navigator, self._wins),
            "puzzles": PuzzlePage(navigator, self._wins),
            "daily": CalendarPage(navigator, self._wins),
            "records": RecordPage(navigator, self._wins),
        }

    def handle(self, event: pygame.Event) -> bool:
        self._pages[self.last_page].pages.handle(event)
        return False

    def update(self, seconds: float) -> bool:
        return self._pages[self.last_page].update()

    def draw(self, screen: Screen) -> None:
        heading, page, footer = draw_frame(screen, _("Challenges"), self._navigator.title)
        self._draw_tabs(screen, heading.cut_right(_TABS[0])[0].centred(height=_TABS[1]))
        shown = self._pages[self.last_page]
        shown.draw(screen, page.cut_top(theme.GAP)[1])
        shown.pages.draw(screen, footer.cut_right(PAGES_WIDTH)[0])
        tip = _("One that a friend sent as text. A picture is dropped on the window.")
        paste = Command("paste", _("Paste a challenge"), self._navigator.paste, ["ctrl+v"], tip)
        draw_command(screen, footer.cut_left(theme.MENU_WIDTH)[0], paste)

    def _draw_tabs(self, screen: Screen, row: Box) -> None:
        tabs = {
            "cups": ("trophy", _("Cups")),
            "medals": ("medals/gold", _("Medals")),
            "puzzles": ("menus/puzzle", _("Puzzles")),
            "daily": ("menus/dice", _("Daily")),
            "records": ("menus/stopwatch", _("Records")),
        }
        cells = row.columns(len(tabs), theme.GAP)
        for (page, (art, title)), cell in zip(tabs.items(), cells, strict=True):
            show, lit = partial(setattr, GoalsScene, "last_page", page), page == self.last_page
            button(screen, f"goals:{page}", cell, title, show, lit=lit, icon=art)
            if lit:
                draw_tick(screen, cell)
