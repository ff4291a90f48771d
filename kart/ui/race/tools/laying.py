"""The tool that lays oil or dynamite."""

import math

import pygame

from kart.language import _
from kart.rules.actions import Action, PlayDynamite, PlayOil
from kart.rules.kit import Bonus, Token
from kart.track.pieces import TOKEN_RADIUS
from kart.track.pose import Point
from kart.ui.draw import marks
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import draw_figures, token_figure
from kart.ui.race.tools.tool import Tool
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_SNAP = 3 * TOKEN_RADIUS
"""mm from the legal area within which the token jumps into it."""


class TokenTool(Tool):
    @property
    def instruction(self) -> str:
        if self.kind is PlayOil:
            return _("click in the lit area to spill the oil. Right-click cancels.")
        return _("click in the lit area to lay the dynamite. Right-click cancels.")

    def outcome(self) -> Action | str:
        if (spot := self._spot()) is None:
            return _("The token must lie in the lit area.")
        return PlayOil(*spot) if self.kind is PlayOil else PlayDynamite(*spot)

    def draw_below(self, surface: pygame.Surface, camera: Camera) -> None:
        if area := self.view.options[self.kind].area:
            marks.draw_area(surface, camera, area.geometry)

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        spot, kind = self._spot(), Bonus.OIL if self.kind is PlayOil else Bonus.DYNAMITE
        figure = token_figure(Token(kind, spot or self.point), opacity=1 if spot else 0.4)
        draw_figures(screen.surface, camera, [figure])

    def _spot(self) -> Point | None:
        area = self.view.options[self.kind].area
        spot = area.nearest(self.point) if area else None
        return spot if spot and math.dist(spot, self.point) <= _SNAP else None
