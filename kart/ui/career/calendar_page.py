"""The page of daily tracks: a month, with the medal that was won on each day's."""

import calendar
from datetime import date, timedelta
from functools import partial

from kart import theme
from kart.career import daily
from kart.career.wins import Metal, Wins
from kart.language import _, ngettext
from kart.telling import names
from kart.ui.career.pages import GoalPage
from kart.ui.navigator import Navigator
from kart.ui.race.honours import medal_art
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW
from kart.ui.widgets.controls import button
from kart.ui.widgets.menu_cards.card import draw_card
from kart.ui.widgets.screen import Screen

_WEEKS = 6
_HEADING, _STREAK = 320.0, 170.0


class CalendarPage(GoalPage):
    def __init__(self, navigator: Navigator, wins: Wins) -> None:
        super().__init__(navigator, wins, 1)
        self._first = date.today().replace(day=1)

    def draw(self, screen: Screen, box: Box) -> None:
        row, box = box.cut_top(CHOICE_ROW, theme.GAP)
        heading, note = row.cut_left(_HEADING, theme.MARGIN)
        self._draw_the_month(screen, heading)
        words = _("Click a day to drive its track. Only today’s adds to your days in a row.")
        if streak := daily.streak(self._wins, date.today()):
            run = ngettext("{n} day in a row", "{n} days in a row", streak).format(n=streak)
            tally, note = note.cut_right(_STREAK, theme.PAD)
            screen.text(run, tally, theme.LARGE, "right")
        screen.text(words, note, theme.COACH)
        row, box = box.cut_top(theme.STRONG.line, theme.TIGHT)
        weekdays = _("Mon Tue Wed Thu Fri Sat Sun").split()
        for words, cell in zip(weekdays, row.columns(len(weekdays), theme.GAP), strict=True):
            screen.text(words, cell, theme.STRONG, "centre")
        rows = box.rows(_WEEKS, theme.GAP, (box.height + theme.GAP) / _WEEKS - theme.GAP)
        cells = (cell for row in rows for cell in row.columns(len(weekdays), theme.GAP))
        days = calendar.Calendar().itermonthdates(self._first.year, self._first.month)
        for day, cell in zip(days, cells, strict=False):
            if day.month == self._first.month:
                self._draw_day(screen, cell, day)

    def _draw_the_month(self, screen: Screen, row: Box) -> None:
        earlier, row = row.cut_left(theme.BIG_BUTTON)
        later, words = row.cut_right(theme.BIG_BUTTON)
        button(screen, "month:less", earlier, "", partial(self._turn, -1), icon="icons/left")
        is_the_last = self._first == date.today().replace(day=1)
        onwards = partial(self._turn, 31)
        button(screen, "month:more", later, "", onwards, dim=is_the_last, icon="icons/right")
        months = _(
            "January February March April May June July August September October November December"
        )
        month = months.split()[self._first.month - 1]
        screen.text(f"{month} {self._first.year}", words, theme.HEADING, "centre")

    def _draw_day(self, screen: Screen, box: Box, day: date) -> None:
        if day > date.today():
            screen.panel(box, theme.BUTTON_OFF, theme.PANEL_CORNER)
            screen.text(
                str(day.day), box.inset(theme.PAD, 0), theme.HEADING, colour=theme.TEXT_FAINT
            )
            return
        hovered = screen.hotspot(f"day:{day}", box, partial(self._navigator.take_on, day))
        face = draw_card(screen, box, hovered, day == date.today()).inset(theme.PAD, theme.TIGHT)
        number, face = face.cut_left(theme.ICON)
        screen.text(str(day.day), number, theme.HEADING)
        if win := daily.best_on(day, self._wins):
            medal, score = face.cut_right(theme.CONTROL, theme.TIGHT)
            screen.art(medal_art(Metal(win.metal)) if win.metal else "menus/tick", medal)
            screen.text(names.points(win.score), score, theme.SMALL, "right")

    def _turn(self, days: int) -> None:
        self._first = min(date.today(), self._first + timedelta(days)).replace(day=1)
