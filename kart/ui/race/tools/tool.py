"""What every tool has."""

from kart import theme
from kart.rules.actions import Action
from kart.rules.view import View
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.forecasts import Forecast, forecast_of
from kart.telling.race.seat.pointing import pointed_at
from kart.telling.race.table import marks
from kart.telling.race.table.shapes import Mark
from kart.track.geometry.pose import Point, ahead, bearing
from kart.track.model.pieces import Colour
from kart.ui.draw.camera import Camera
from kart.ui.widgets.controls import label
from kart.ui.widgets.screen import Screen

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_TURN_STEP, _BIG_TURN = 5, 45
_ARMS_LENGTH = 120.0
_A_FIRM_PUSH = 0.5
LABEL_DROP = 34.0
"""Theme units from the pointer to the words that go with it."""


class Tool:
    """Made afresh for each decision. Points are on the table. By default, a click does it."""

    def __init__(self, viewer: RaceViewer, view: View, colour: Colour, kind: type[Action]) -> None:
        self.viewer, self.view, self.colour, self.kind = viewer, view, colour, kind
        self.kart = view.poses[colour]
        self.point: Point = self.kart.to_table((1, 0))
        self.pressed_at: Point | None = None
        self.by_keys = False
        """Whether the keys, and not the pointer, last said where it points."""

    @property
    def instruction(self) -> str:
        raise NotImplementedError

    @property
    def holding(self) -> bool:
        """Whether a gesture is under way."""
        return self.pressed_at is not None

    @property
    def under_way(self) -> bool:
        """The same, or by the keys."""
        return self.holding

    @property
    def needs_room(self) -> list[Point]:
        """Points that the pointer must be able to reach."""
        return []

    @property
    def needs_sight(self) -> list[Point]:
        """Points that nothing may cover."""
        return []

    def outcome(self) -> Action | str:
        """The action that letting go would make; or why there is none."""
        return pointed_at(self.view, self.colour, self.kind, self.point) or ""

    def press(self, point: Point) -> bool:
        """False if there is nothing for the tool there."""
        self.point = self.pressed_at = point
        return True

    def move(self, point: Point, fine: bool) -> None:
        self.point, self.by_keys = point, False

    def release(self) -> Action | str:
        outcome, self.pressed_at = self.outcome(), None
        return outcome

    def wheel(self, notches: float, fine: bool) -> None:
        return

    def tick(self, seconds: float) -> Action | None:
        """An action that the gesture has made before it is over."""
        return None

    def key(self, key: str, fine: bool) -> bool:
        """False if it has no use for the key. By default, the arrows turn it about the kart."""
        if key in ARROWS:
            heading = bearing(self.kart.at, self.point) if self.by_keys else self.kart.heading
            across, down = ARROWS[key]
            turn = across * (1 if fine else _TURN_STEP) + down * _BIG_TURN
            self.point, self.by_keys = ahead(self.kart.at, heading + turn, _ARMS_LENGTH), True
        return key in ARROWS

    def push(self, stick: complex) -> None:
        """It points where the stick does, and stays there when that springs back."""
        if abs(stick) > _A_FIRM_PUSH:
            reach = stick / abs(stick) * _ARMS_LENGTH
            self.point, self.by_keys = (self.kart.x + reach.real, self.kart.y + reach.imag), True

    def marks_below(self) -> list[Mark]:
        """Under the pieces."""
        return []

    def marks_above(self) -> list[Mark]:
        """Over the pieces. By default, what a click would do."""
        return self._forecast().marks

    def draw_on_top(self, screen: Screen, camera: Camera) -> None:
        """Over the whole window. By default, what a click would do, in words."""
        _marks, words, possible = self._forecast()
        if words:
            x, y = screen.to_units(camera.to_screen(self.point))
            ink = theme.TEXT if possible else theme.DANGER
            label(screen, words, (x, y + LABEL_DROP), screen.box, ink)

    def _forecast(self) -> Forecast:
        if (action := pointed_at(self.view, self.colour, self.kind, self.point)) is None:
            return Forecast([])
        return forecast_of(self.view, self.colour, action, self.viewer.name)

    def _own_stretch(self) -> list[Mark]:
        way, progress = self.view.state.course.way, self.view.players[self.colour].progress
        return marks.own_stretch(way, self.colour, self.kart.at, progress)
