"""The page of medals: a picture of each track, with the medal that was won on it."""

from functools import partial

from kart import theme
from kart.career.medals import Targets, all_targets
from kart.career.wins import Contest, Metal, Wins, metal_of
from kart.language import _
from kart.telling import names
from kart.track.file.library import SHIPPED, shipped_path
from kart.track.file.reading import listed_track
from kart.ui.career.pages import GoalPage
from kart.ui.navigator import Navigator
from kart.ui.race.honours import draw_targets
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW, choices
from kart.ui.widgets.menu_cards.card import CARD_PAPER, draw_card
from kart.ui.widgets.menu_cards.medals import pin_medal
from kart.ui.widgets.menu_cards.track_card import draw_small_card
from kart.ui.widgets.screen import Screen

_ABREAST, _ROWS = 5, 3
_WAYS_WIDTH = 340.0
_TARGETS_HEIGHT = 36.0


class MedalPage(GoalPage):
    def __init__(self, navigator: Navigator, wins: Wins) -> None:
        super().__init__(navigator, wins, _ABREAST * _ROWS)
        self._tracks = {name: listed_track(shipped_path(name)) for name in SHIPPED}
        self._way = "forwards"

    def draw(self, screen: Screen, box: Box) -> None:
        row, box = box.cut_top(CHOICE_ROW, theme.GAP + 2)
        ways, note = row.cut_right(_WAYS_WIDTH, theme.PAD)
        labels = {"forwards": _("Forwards"), "reverse": _("In reverse")}
        choices(screen, "way", ways, labels, self._way, partial(setattr, self, "_way"))
        by_name = {t.name: t for t in all_targets() if t.reverse == (self._way == "reverse")}
        trials = [by_name[name] for name in SHIPPED if name in by_name]
        won = sum(self._metal(each) > Metal.NONE for each in trials)
        rule = _("Drive alone, in no more points than a medal allows.")
        tally = _("You have {won} of {all}.").format(won=won, all=len(trials))
        screen.text(f"{rule} {tally}", note, theme.COACH)
        cells = self.pages.cells(box, _ABREAST)
        for targets, cell in zip(self.pages.shown(trials), cells, strict=False):
            self._draw_trial(screen, cell, targets)

    def _metal(self, targets: Targets) -> Metal:
        return metal_of(self._wins, Contest.MEDAL, targets.key)

    def _draw_trial(self, screen: Screen, box: Box, targets: Targets) -> None:
        name, track = f"trial:{targets.key}", self._tracks[targets.name]
        hovered = screen.hotspot(name, box, partial(self._navigator.take_on, targets))
        picture = draw_small_card(screen, draw_card(screen, box, hovered), track, self._pictures)
        pin_medal(screen, picture, self._metal(targets))
        if hovered:
            strip = picture.cut_bottom(_TARGETS_HEIGHT)[0]
            screen.panel(strip, CARD_PAPER, outline=theme.LIP)
            draw_targets(screen, strip.inset(theme.GAP, theme.TIGHT), targets)
        win = self._wins.get((Contest.MEDAL, targets.key))
        best = (
            _("Your best: {points}").format(points=names.points(win.score))
            if win
            else _("No best run yet")
        )
        screen.explain(name, f"{names.laps(targets.laps)} · {best}")
