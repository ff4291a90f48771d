"""Where the bubble goes, so that it hides as little of the race as it can."""

import numpy as np
import shapely

from kart import theme
from kart.rules.state import State
from kart.ui.draw.camera import Camera
from kart.ui.race.hud.captions import bubble_size
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_ACROSS, _DOWN = 8, 3
"""Points of the bubble that are looked under."""
_AHEAD = range(150, 1000, 150)
"""mm along the road to the places that the driver is heading for."""
_TRIFLE = 0.2
"""The share of a bubble that may lie on the road before it looks for another corner."""


class BubblePlace:
    """It keeps to the corner that it had, for as long as it hides next to nothing there."""

    def __init__(self) -> None:
        self._chosen: tuple[object, Box] | None = None
        self._corner = 0

    def find(
        self, screen: Screen, room: Box, text: str, art: str, state: State, view: Camera
    ) -> Box:
        """`view` is where the camera will come to rest."""
        if not text:
            return room
        if self._chosen is None or self._chosen[0] != (room, text, view):
            width, height = bubble_size(screen, text, art)
            head, foot = room.cut_top(height)[0], room.cut_bottom(height)[0]
            corners = [foot.cut_left(width)[0], head.cut_left(width)[0], head.cut_right(width)[0]]
            if _hidden(screen, corners[self._corner], state, view) > _TRIFLE:
                hidden = [_hidden(screen, corner, state, view) for corner in corners]
                hidden[self._corner] -= _TRIFLE
                self._corner = hidden.index(min(hidden))
            self._chosen = (room, text, view), corners[self._corner]
        return self._chosen[1]


def _hidden(screen: Screen, box: Box, state: State, view: Camera) -> float:
    """Its share that is on the road, and one more for each kart, token or place ahead."""
    place = screen.pixels(box)
    (left, top), (right, bottom) = view.to_table(place.topleft), view.to_table(place.bottomright)
    under = np.meshgrid(np.linspace(left, right, _ACROSS), np.linspace(top, bottom, _DOWN))
    pieces = [*(state.poses[p.colour].at for p in state.racing), *(t.at for t in state.tokens)]
    if state.active:
        progress = state.players[state.active].progress
        pieces += (state.course.way.middle(progress + further).at for further in _AHEAD)
    near = screen.pixels(box.inset(-theme.MARGIN))
    covered = sum(near.collidepoint(view.to_screen(at)) for at in pieces)
    return covered + float(shapely.contains_xy(state.course.way.road, *under).mean())
