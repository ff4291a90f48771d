"""A recorded race's table, in a film."""

import math

import pygame

from kart.host.recordings import Recording
from kart.rules.events import Flicked
from kart.telling.race.script import RaceMoment
from kart.telling.race.table.motion import figures_at
from kart.ui.play.frontend import Framing, Places
from kart.ui.race.hud.captions import draw_cheer
from kart.ui.race.replay_table import RaceReplayTable
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_NEAR_THE_EDGE = 0.08
"""The share of the picture from which the watched kart is kept."""


class FilmTable(RaceReplayTable):
    def __init__(self, recording: Recording, framing: Framing) -> None:
        super().__init__(recording, framing)
        self._framing, self._span, self._at_a_cut = framing, framing.span, True
        if framing.followed and framing.span is None:
            left, top, right, bottom = recording.story.state.course.ground.table.bounds
            self._span = min(right - left, bottom - top) / 2
        self._turned = framing.upright and self.shape < 1 and self._span in (None, math.inf)
        """A long table stands on its end, to fill an upright picture."""
        self._lying = Screen()

    def cut(self) -> None:
        self._at_a_cut = True

    def update(self, seconds: float, moment: RaceMoment) -> bool:
        return not self._framing.plain and super().update(seconds, moment)

    def draw(self, screen: Screen, places: Places, moment: RaceMoment, actions: int) -> None:
        if self._turned:
            lying, (width, height) = self._lying, screen.surface.size
            lying.begin(pygame.Surface((height, width), 0, screen.surface), screen.scale)
            self._aim(lying, lying.box.cut_left(places.framed.y)[1], moment)
            self._draw_table(lying, moment, actions)
            screen.surface.blit(pygame.transform.rotate(lying.surface, -90))
            return
        self._aim(screen, places.framed, moment)
        self._draw_table(screen, moment, actions)
        if not self._framing.plain:
            draw_cheer(screen, places.clear, moment, self.table.control.camera)

    def _aim(self, screen: Screen, framed: Box, moment: RaceMoment) -> None:
        control, pixels = self.table.control, screen.pixels(framed)
        self.table.fit(screen, screen.box, framed, framed)
        if self._span:
            control.show_across(self._span)
        if kart := figures_at(moment).get(self._followed or moment.state.active or ""):
            pixel = pygame.Rect(control.camera.to_screen(kart.pose.at), (1, 1))
            safe = pixel.clamp(pixels.scale_by(1 - 2 * _NEAR_THE_EDGE))
            if self._at_a_cut or (pixel != safe and self._framing.plain):
                control.cut_to(kart.pose.at)
            elif pixel != safe and control.close_up and isinstance(moment.event, Flicked):
                # A fast kart outruns a camera that eases after it.
                moved = control.viewport.move(pixel.x - safe.x, pixel.y - safe.y)
                control.cut_to(control.camera.to_table(moved.center))
            self._at_a_cut = False
