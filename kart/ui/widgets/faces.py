"""Who drives a kart, as a round picture."""

from kart import theme
from kart.host.rivals import rival_in
from kart.host.seats import Seat
from kart.telling.names import face_of
from kart.track.geometry.pose import Point
from kart.ui.widgets.box import around
from kart.ui.widgets.screen import Screen

_RIM, _PORTRAIT, _KART, _PATTERN = 0.14, 1.45, 1.62, 0.72
"""Shares of the radius."""


def draw_face(screen: Screen, at: Point, radius: float, seat: Seat, mood: str = "") -> None:
    """Their face, or else their kart. Each has the pattern that needs no colour."""
    screen.dot(at, radius + theme.HAIR, theme.BUTTON)
    screen.dot(at, radius, theme.KART[seat.colour])
    screen.dot(at, radius * (1 - _RIM), theme.BUTTON)
    if not (face := face_of(seat)):
        screen.art(f"karts/{seat.colour}", around(at, radius * _KART, radius * _KART))
    else:
        face += f"+moods/{rival_in(seat)}_{mood}" if mood else ""
        screen.art(face, around(at, radius * _PORTRAIT, radius * _PORTRAIT))
        corner, side = (at[0] - 0.72 * radius, at[1] + 0.72 * radius), radius * _PATTERN
        screen.art(f"patterns/{seat.colour}", around(corner, side, side))
