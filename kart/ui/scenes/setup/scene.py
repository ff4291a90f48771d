"""The set-up of a race: the track, the drivers and Race, with the rest behind one button."""

from functools import partial

import pygame

from kart import theme
from kart.host.games import AnyPlan
from kart.host.roster import BOTS
from kart.host.seats import GUEST, HUMAN, Plan
from kart.language import _
from kart.match.chance import fresh_seed
from kart.telling import names
from kart.track.building.generator import SHORT_SEEDS, generate
from kart.track.model.track import Track
from kart.ui.draw.thumbnail import Thumbnails
from kart.ui.navigator import Navigator
from kart.ui.scenes.setup.chosen_tracks import ChosenTracks
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.driver_dialog import DriverOffer
from kart.ui.scenes.setup.frame import SetupFrame
from kart.ui.scenes.setup.house_rules import draw_house_rules
from kart.ui.scenes.setup.length import draw_laps
from kart.ui.scenes.setup.options import draw_options, options_in_short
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

    @property
    def _is_championship(self) -> bool:
        return len(self._draft.tracks) > 1

    def handle(self, event: pygame.Event) -> bool:
        if self._grid:
            self._grid.pages.handle(event)
        elif event.type == pygame.MOUSEWHEEL and not (self._dialog or self._is_championship):
            for _notch in range(abs(event.y)):
                self._chosen.turn(-1 if event.y > 0 else 1)
        return super().handle(event)

    def update(self, seconds: float) -> bool:
        return self._pictures.update() | self._trial.update() | super().update(seconds)

    def draw(self, screen: Screen) -> None:
        if self._grid:
            self._draw_all_tracks(screen, self._grid)
            return
        draft = self._draft
        title = _("Championship") if self._is_championship else _("New race")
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
        if self._is_championship:
            rule = _("Three races, with 5, 3 and 2 points for the first three places.")
            screen.text(rule, heading, theme.COACH, "right")
            self._chosen.draw_three(screen, stage)
            return
        self._chosen.draw_one(screen, stage, heading.y)
        corner = heading.cut_right(_ALL_TRACKS[0])[0].cut_top(_ALL_TRACKS[1])[0]
        show = partial(self._show_all_tracks, 0)
        button(screen, "all_tracks", corner, _("All tracks"), show, icon="map")

    def _draw_footer(self, screen: Screen, footer: Box) -> None:
        draft = self._draft
        rest = draw_start(screen, footer, _("Race!"), self._start_or_objection(draft.plan()))
        middle = rest.centred(_LAPS_WIDTH + theme.PAD + _OPTIONS_WIDTH)
        laps, options = middle.cut_left(_LAPS_WIDTH, theme.PAD)
        draw_laps(screen, laps, draft)
        button(
            screen,
            "options",
            options,
            _("Options"),
            self._show_the_options,
            note=options_in_short(draft),
        )
        screen.art("icons/gear", options.inset(theme.PAD).cut_left(theme.ICON)[0].moved(0, -2))

    def _show_the_options(self) -> None:
        rules = partial(draw_house_rules, draft=self._draft, close=self._show_the_options)
        dialog = partial(
            draw_options,
            draft=self._draft,
            spare_tracks=self._tracks.shipped,
            show_house_rules=partial(self._open, rules, "options"),
            close=self._close_dialog,
        )
        self._open(dialog, "options")

    def _draw_all_tracks(self, screen: Screen, grid: TrackGrid) -> None:
        title = _("All tracks")
        if self._is_championship:
            title = _("The track for race {number}").format(number=self._draft.slot + 1)
        surprise = partial(self._navigator.lay_a_track, self._generate)
        grid.draw(screen, title, surprise, self._leave_all_tracks)

    def _show_all_tracks(self, race: int) -> None:
        self._draft.slot, self._opener = race, f"chosen_track:{race}"
        self._grid = TrackGrid(self._tracks, self._pictures, self._draft.tracks[race], self._choose)
        self._note_a_new_view()

    def _leave_all_tracks(self) -> None:
        self._grid = None
        self._note_a_new_view()

    def _choose(self, track: Track) -> None:
        self._draft.choose_track(track)
        self._leave_all_tracks()

    def _generate(self) -> None:
        self._choose(generate(fresh_seed() % SHORT_SEEDS))

    def _start(self, plan: AnyPlan) -> None:
        draft = self._draft
        is_one_race = not (self._is_championship or draft.time_trial)
        if isinstance(plan, Plan) and is_one_race and draft.lays_the_table:
            self._navigator.lay_the_table(plan)
        else:
            super()._start(plan)
