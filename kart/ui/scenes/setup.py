"""The set-up screen: track, laps and players."""

from functools import partial

import pygame

from kart.track.model import MAX_LAPS, Track
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.language import _
from kart.ui.navigator import Navigator
from kart.ui.scenes import seat_list
from kart.ui.scenes.draft import Draft
from kart.ui.scenes.seat_list import SeatList
from kart.ui.scenes.track_list import TrackList
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button, caption, stepper
from kart.ui.widgets.screen import Screen


class SetupScene(Scene):
    def __init__(self, navigator: Navigator, draft: Draft) -> None:
        self._navigator = navigator
        self._draft = draft
        self._tracks = TrackList(draft.track)
        self._seats = SeatList(draft)
        readable = [entry for entry in self._tracks.entries if isinstance(entry, Track)]
        if draft.track is None and readable:
            draft.choose_track(readable[0])

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL:
            self._tracks.turn(-event.y)
        return self._seats.handle(event)

    def update(self, seconds: float) -> bool:
        return self._seats.update(seconds)

    def close(self) -> None:
        self._seats.stop_editing()

    def draw(self, screen: Screen) -> None:
        page = screen.box.centred(theme.SETUP_WIDTH, theme.DESIGN_SIZE[1]).inset(0, theme.PAD)
        heading, page = page.cut_top(theme.TITLE.line, theme.GAP)
        screen.text(_("New race"), heading, theme.TITLE)
        footer, page = page.cut_bottom(theme.BIG_BUTTON, theme.PAD)
        left, right = page.cut_left(theme.TRACK_LIST_WIDTH, theme.PAD)
        tracks = _section(screen, left, _("Track"))
        self._tracks.draw(screen, tracks, self._draft.track, self._draft.choose_track)
        chrome = left.height - tracks.height
        players, rules = right.cut_top(seat_list.HEIGHT + chrome, theme.PAD)
        title = _("Players, youngest first: on equal cards, the younger plays first")
        self._seats.draw(screen, _section(screen, players, title))
        self._draw_rules(screen, _section(screen, rules, _("Race")))
        self._draw_footer(screen, footer)

    def _draw_rules(self, screen: Screen, box: Box) -> None:
        row, _rest = box.cut_top(theme.CONTROL)
        words, control = row.cut_left(theme.POINTS_WIDTH)
        screen.text(_("Laps"), words, theme.BODY)
        control = control.cut_left(3 * theme.BIG_BUTTON)[0]
        change = partial(setattr, self._draft, "laps")
        stepper(screen, "laps", control, self._draft.laps, range(1, MAX_LAPS + 1), change)

    def _draw_footer(self, screen: Screen, box: Box) -> None:
        back, rest = box.cut_left(theme.MENU_WIDTH / 2)
        button(screen, "back", back, _("Back"), self._navigator.title, shortcuts=["escape"])
        start, rest = rest.cut_right(theme.MENU_WIDTH, theme.PAD)
        plan = self._draft.plan()
        if isinstance(plan, str):
            screen.text(plan, rest, theme.BODY, "right", theme.DANGER)
            button(screen, "start", start, _("Start the race"), lambda: None, dim=True)
        else:
            go = partial(self._navigator.race, plan)
            button(screen, "start", start, _("Start the race"), go, lit=True, shortcuts=["enter"])


def _section(screen: Screen, box: Box, title: str) -> Box:
    screen.panel(box, theme.PANEL, theme.PANEL_CORNER)
    return caption(screen, box.inset(theme.PAD), title)
