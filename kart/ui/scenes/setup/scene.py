"""The set-up of a race: the track, the drivers and Race, with the rest behind one button."""

from functools import partial

import pygame

from kart import theme
from kart.host.roster import BOTS
from kart.host.seats import GUEST, HUMAN
from kart.language import _
from kart.telling import names
from kart.track.model.track import MAX_LAPS
from kart.ui.draw.thumbnail import Thumbnails
from kart.ui.navigator import Navigator
from kart.ui.scenes.setup.chosen_tracks import ChosenTracks
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.driver_dialog import DriverOffer
from kart.ui.scenes.setup.frame import SetupFrame
from kart.ui.scenes.setup.options import OptionsDialog, options_in_short
from kart.ui.scenes.setup.track_grid import TrackGrid
from kart.ui.scenes.setup.track_list import TrackList
from kart.ui.scenes.setup.trial_card import TrialCard
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button
from kart.ui.widgets.frame import draw_start
from kart.ui.widgets.menu_cards.driver_card import DRIVER_CARD
from kart.ui.widgets.screen import Screen

_ALL_TRACKS = (220.0, 50.0)
_LAPS_WIDTH, _OPTIONS_WIDTH = 270.0, 290.0
_TRIAL_ROW_WIDTH = 1160.0


class SetupScene(SetupFrame):
    def __init__(self, navigator: Navigator, draft: Draft) -> None:
        super().__init__(navigator, draft)
        self._tracks, self._pictures = TrackList(draft.tracks), Thumbnails()
        self._chosen = ChosenTracks(draft, self._tracks, self._pictures, self._show_all_tracks)
        self._grid: TrackGrid | None = None
        self._trial = TrialCard()
        draft.bring_in_rivals()
        draft.set_races(len(draft.tracks) or 1, self._tracks.shipped)

    def handle(self, event: pygame.Event) -> bool:
        if self._grid:
            self._grid.pages.handle(event)
        elif event.type == pygame.MOUSEWHEEL and not (self._dialog or self._draft.is_championship):
            for _notch in range(abs(event.y)):
                self._chosen.turn(-1 if event.y > 0 else 1)
        return super().handle(event)

    def update(self, seconds: float) -> bool:
        return self._pictures.update() | self._trial.update() | super().update(seconds)

    def draw(self, screen: Screen) -> None:
        if self._grid:
            self._grid.draw(screen)
            return
        draft = self._draft
        title = _("Championship") if draft.is_championship else _("New race")
        heading, stage, drivers, footer = self._draw_frame(
            screen, _("Time trial") if draft.time_trial else title
        )
        self._draw_tracks(screen, heading, stage)
        if draft.time_trial:
            card, rest = drivers.centred(_TRIAL_ROW_WIDTH).cut_left(DRIVER_CARD[0], theme.MARGIN)
            self._draw_driver(screen, card, draft.racers[0], DriverOffer({}))
            profile = draft.racers[0].profile or self._profiles.current
            self._trial.draw(screen, rest, draft.as_raced[0], draft.laps, profile)
        else:
            tips = {driver: names.driver_tip(driver) for driver in (HUMAN, GUEST, *BOTS)}
            self._draw_drivers(screen, drivers, DriverOffer(tips))
        self._draw_footer(screen, footer)
        self._draw_dialog(screen)

    def _draw_tracks(self, screen: Screen, heading: Box, stage: Box) -> None:
        if self._draft.is_championship:
            rule = _("Three races, with 5, 3 and 2 points for the first three places.")
            screen.text(rule, heading, theme.COACH, "right")
            self._chosen.draw_three(screen, stage)
            return
        self._chosen.draw_one(screen, stage, heading.y)
        corner = heading.cut_right(_ALL_TRACKS[0])[0].cut_top(_ALL_TRACKS[1])[0]
        show = partial(self._show_all_tracks, 0)
        button(screen, "all_tracks", corner, _("All tracks"), show, icon="icons/map")

    def _draw_footer(self, screen: Screen, footer: Box) -> None:
        rest = draw_start(screen, footer, _("Race!"), self._draft.objection() or self._race)
        middle = rest.centred(_LAPS_WIDTH + theme.PAD + _OPTIONS_WIDTH)
        laps, options = middle.cut_left(_LAPS_WIDTH, theme.PAD)
        self._draw_laps(screen, laps)
        note = options_in_short(self._draft)
        button(screen, "options", options, _("Options"), self._show_the_options, note=note)
        screen.art("icons/gear", options.inset(theme.PAD).cut_left(theme.ICON)[0].moved(0, -2))

    def _draw_laps(self, screen: Screen, box: Box) -> None:
        """With an arrow at each end, unless the track is a stage, which is driven only once."""
        draft, words = self._draft, screen.paper(box, theme.PANEL)
        has_laps = any(track.route.closed for track in draft.tracks)
        if has_laps:
            less, more = box.cut_left(box.height)[0], box.cut_right(box.height)[0]
            for cell, name, icon, step in ((less, "less", "left", -1), (more, "more", "right", 1)):
                allowed = 1 <= draft.laps + step <= MAX_LAPS
                change = partial(draft.choose_laps, draft.laps + step * allowed)
                button(
                    screen, f"laps:{name}", cell, "", change, dim=not allowed, icon=f"icons/{icon}"
                )
            words = words.inset(box.height + theme.TIGHT, 0)
        if not draft.time_trial:
            lines = words.centred(height=theme.LARGE.line + theme.SMALL.line)
            words, below = lines.cut_top(theme.LARGE.line)
            screen.text(_("about {n} min").format(n=draft.minutes), below, theme.SMALL, "centre")
        laps = names.laps(draft.laps) if has_laps else _("Driven once")
        screen.text(laps, words, theme.LARGE, "centre")

    def _show_the_options(self) -> None:
        dialog = OptionsDialog(self._draft, self._tracks.shipped, self._close_dialog)
        self._open(dialog.draw, "options")

    def _show_all_tracks(self, race: int) -> None:
        def leave() -> None:
            self._grid, self._opener = None, f"chosen_track:{race}"
            self._note_a_new_view()

        self._grid = TrackGrid(
            self._navigator, self._draft, race, self._tracks, self._pictures, leave
        )
        self._note_a_new_view()

    def _race(self) -> None:
        if self._draft.lays_the_table and self._draft.is_one_race:
            self._navigator.lay_the_table(self._draft.plan())
        else:
            self._navigator.race(self._draft.plan())
