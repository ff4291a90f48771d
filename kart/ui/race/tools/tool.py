"""What every tool has."""

import pygame

from kart.rules.actions import Action
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.track.pose import Point
from kart.ui import theme
from kart.ui.draw.camera import Camera
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import label
from kart.ui.widgets.screen import Screen

LABEL_DROP = 34.0
"""Theme units from the pointer to the words that go with it."""


class Tool:
    """Made afresh for each decision. Points are on the table. By default, a click does it."""

    def __init__(self, view: View, colour: Colour, kind: type[Action]) -> None:
        self.view, self.colour, self.kind = view, colour, kind
        self.kart = view.poses[colour]
        self.point: Point = self.kart.to_table((1, 0))
        self.pressed_at: Point | None = None

    @property
    def instruction(self) -> str:
        raise NotImplementedError

    @property
    def holding(self) -> bool:
        """Whether a gesture is under way."""
        return self.pressed_at is not None

    @property
    def needs_room(self) -> list[Point]:
        """Points that the pointer must be able to reach."""
        return []

    def outcome(self) -> Action | str:
        """The action that letting go would make; or why there is none."""
        raise NotImplementedError

    def press(self, point: Point) -> bool:
        """False if there is nothing for the tool there."""
        self.point = self.pressed_at = point
        return True

    def move(self, point: Point, fine: bool) -> None:
        self.point = point

    def release(self) -> Action | str:
        outcome, self.pressed_at = self.outcome(), None
        return outcome

    def wheel(self, notches: float, fine: bool) -> None:
        return

    def draw_below(self, surface: pygame.Surface, camera: Camera) -> None:
        """Under the pieces."""

    def draw_above(self, screen: Screen, camera: Camera, table: Box) -> None:
        """Over the pieces."""

    def draw_on_top(self, screen: Screen, camera: Camera) -> None:
        """Over the whole window."""


def label_at_pointer(screen: Screen, text: str, table: Box, colour: str = theme.TEXT) -> None:
    x, y = screen.pointer
    if table.holds((x, y)):
        label(screen, text, (x, y + LABEL_DROP), table, colour)
