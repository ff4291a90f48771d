"""A playtest in the background, and what it found: the lines driven, the trouble, the shortcuts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from kart import theme
from kart.host.feature_uses import Feature, FeatureUse, points_saved
from kart.host.host import Host
from kart.host.playtest import (
    RACES,
    HotSpot,
    Playtest,
    Tryout,
    hot_spots,
    plan_of_a_tryout,
    try_out,
)
from kart.language import _, decimal
from kart.processes import Worker, WorkFailed
from kart.telling import names
from kart.track.geometry.pose import Point
from kart.track.model.track import Track
from kart.ui.editor.view import EditorView
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import button, progress_bar
from kart.ui.widgets.screen import Screen

_SIGNS = {theme.FALL: "tools/fell", theme.STUCK: "tools/stuck"}
"""Their shapes tell the two kinds of trouble apart without colour."""
_LINE = theme.faded(theme.INFO, 0.55)
_SIGN, _SPOT = 14.0, (36.0, 24.0)


class Playtesting:
    def __init__(self, track: Track, view: EditorView, watch: Callable[[Host], object]) -> None:
        self._watch, self._watched = watch, 0
        self._lines: tuple[object, pygame.Surface] | None = None
        self.track, self.result, self._view = track, Playtest(), view
        self._spots: dict[str, list[HotSpot]] = {theme.FALL: [], theme.STUCK: []}
        self.failure = ""
        self._worker: Worker[tuple[Track, int], Tryout] | None = Worker(try_out)
        self._worker.ask((track, 0))

    def update(self) -> bool:
        if self._worker is None or not self._worker.ready:
            return False
        try:
            self.result = Playtest([*self.result.trials, self._worker.answer()])
        except WorkFailed as error:
            self.failure = str(error)
        self._spots = {
            theme.FALL: hot_spots(self.result.falls),
            theme.STUCK: hot_spots(self.result.stuck),
        }
        if self.failure or len(self.result.trials) == RACES:
            self.stop()
        else:
            self._worker.ask((self.track, len(self.result.trials)))
        return True

    def stop(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def draw_heat(self, screen: Screen) -> None:
        camera = self._view.camera
        screen.surface.blit(self._picture_of_the_lines(), camera.viewport)
        for places, ink in ((self.result.stuck, theme.STUCK), (self.result.falls, theme.FALL)):
            for pixel in map(camera.to_screen, places):
                screen.art(_SIGNS[ink], around(screen.to_units(pixel), _SIGN, _SIGN))
        for ink, spots in self._spots.items():
            for number, spot in enumerate(spots):
                if camera.viewport.collidepoint(pixel := camera.to_screen(spot.at)):
                    box = around(screen.to_units(pixel), *_SPOT).moved(0, -_SPOT[1])
                    self._draw_spot(screen, f"heat:{ink}:{number}", box, spot)
        for feature, uses in self.result.uses.items():
            if camera.viewport.collidepoint(pixel := camera.to_screen(feature.at)):
                _draw_uses(screen, screen.to_units(pixel), feature, uses)

    def _picture_of_the_lines(self) -> pygame.Surface:
        camera, trials = self._view.camera, self.result.trials
        if self._lines is None or self._lines[0] != (camera, len(trials)):
            picture = pygame.Surface(camera.viewport.size, pygame.SRCALPHA)
            own = replace(camera, viewport=picture.get_rect())
            for line in (line for trial in trials for line in trial.lines):
                pygame.draw.lines(picture, _LINE, False, [*map(own.to_screen, line)])
            self._lines = (camera, len(trials)), picture
        return self._lines[1]

    def _watch_a_race(self) -> None:
        """Those of the test, one after another."""
        self._watched += 1
        self._watch(Host(plan_of_a_tryout(self.track, (self._watched - 1) % RACES)))

    def _draw_spot(self, screen: Screen, name: str, box: Box, spot: HotSpot) -> None:
        go = partial(self._view.close_in_on, spot.at)
        button(screen, name, box, f"{spot.times}×", go, style=theme.SMALL_STRONG)
        screen.explain(name, _("Go to this hot spot."))

    def draw(self, screen: Screen, box: Box, outdated: bool, close: Callable[[], object]) -> None:
        result, done = self.result, len(self.result.trials)
        legend, box = box.cut_bottom(_SPOT[1], theme.TIGHT)
        control, box = box.cut_right(theme.SEGMENT, theme.GAP)
        words, action = (_("Cancel"), self.stop) if self._worker else (_("Close"), close)
        button(screen, "playtest:stop", control.centred(height=theme.SIDE_BUTTON), words, action)
        control, box = box.cut_right(theme.SEGMENT, theme.TIGHT)
        control = control.centred(height=theme.SIDE_BUTTON)
        button(screen, "playtest:watch", control, _("Watch"), self._watch_a_race)
        state, finished = box.rows(2, 0, box.height / 2)
        if self._worker:
            bar, state = state.cut_right(theme.SEGMENT, theme.GAP)
            progress_bar(screen, bar.inset(theme.GAP, 0).centred(height=theme.GAP), done / RACES)
        title = _("Bot test, before your changes") if outdated else _("Bot test")
        title = (
            _("Bots are in race {n} of {races}…").format(n=done + 1, races=RACES)
            if self._worker
            else title
        )
        screen.text(self.failure or title, state, theme.SMALL_STRONG)
        summary = _("{finished} of {races} races finished").format(
            finished=result.finished, races=done
        )
        if pace := result.rounds_a_lap:
            summary += " · " + _("{rounds} rounds a lap").format(rounds=decimal(pace))
        ink = theme.TEXT if result.finished == done else theme.DANGER
        screen.text(summary if done else "", finished, theme.SMALL, colour=ink)
        counts = (
            (_("fell off: {n}").format(n=len(result.falls)), theme.FALL),
            (_("got stuck: {n}").format(n=len(result.stuck)), theme.STUCK),
        )
        for (text, ink), cell in zip(counts, legend.columns(2, theme.GAP), strict=True):
            sign, cell = cell.cut_left(_SIGN + theme.TIGHT, theme.TIGHT)
            screen.art(_SIGNS[ink], sign)
            screen.text(text, cell, theme.SMALL, colour=theme.TEXT)


def _draw_uses(screen: Screen, at: Point, feature: Feature, uses: Sequence[FeatureUse]) -> None:
    """A tag beside a shortcut or a ramp."""
    lines = []
    for driver in sorted({use.driver for use in uses}):
        own = [use.taken for use in uses if use.driver == driver]
        count = _("{driver}: {taken} of {laps} laps")
        lines.append(count.format(driver=names.driver_name(driver), taken=sum(own), laps=len(own)))
    if (saved := points_saved(uses)) is not None:
        gain = _("Saves {points} points") if saved >= 0 else _("Costs {points} points")
        lines.append(gain.format(points=decimal(abs(saved))))
    title = _("Jump taken") if feature.is_a_jump else _("Shortcut taken")
    width = max(screen.width_of(line, theme.SMALL_STRONG) for line in (title, *lines))
    height = (1 + len(lines)) * theme.SMALL.line
    box = around(at, width, height).moved(0, -height / 2 - theme.MARGIN)
    screen.panel(box.inset(-theme.GAP, -theme.TIGHT), theme.FIELD, outline=theme.LIP)
    heading, rest = box.cut_top(theme.SMALL.line)
    screen.text(title, heading, theme.SMALL_STRONG)
    screen.paragraph("\n".join(lines), rest, theme.SMALL)
