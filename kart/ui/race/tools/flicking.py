"""The tool for a flick, a Double Boost and a Reverse: by a pull, a swipe or the keys."""

import math
from dataclasses import replace

import pygame

from kart import theme
from kart.host.seats import Aim
from kart.language import _
from kart.rules.actions import Action, DoubleBoost, Flick, Reverse
from kart.rules.driving import CONE
from kart.rules.view import View
from kart.telling.race.results import last_flick
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.forecasts import forecast_of
from kart.telling.race.table import aim, marks
from kart.telling.race.table.aim import SLACK, hand_for
from kart.telling.race.table.shapes import Mark, PathMark
from kart.telling.race.words import figures_of_a_flick, spin_in_words
from kart.track.geometry.pose import Point, ahead
from kart.track.model.pieces import Colour
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.preferences import PREFERENCES, Gesture
from kart.ui.race.tools.pull import Pull, can_grab, spin_at
from kart.ui.race.tools.swipe import RUN_UP, Swipe
from kart.ui.race.tools.tool import ARROWS, LABEL_DROP, Tool
from kart.ui.widgets.bindings import aiming_keys, with_keys
from kart.ui.widgets.controls import label
from kart.ui.widgets.gamepad import GAMEPAD
from kart.ui.widgets.screen import Screen

_FIRST_POWER = 0.3
_POWER_STEP, _ANGLE_STEP, _SPIN_STEP = 0.02, 2.0, 0.2
_FINE = 0.25
_SWIPE_TAIL = 24
_STICK_CURVE = 1.4
"""Gentle flicks get more of the stick's reach."""


class FlickTool(Tool):
    def __init__(self, viewer: RaceViewer, view: View, colour: Colour, kind: type[Action]) -> None:
        super().__init__(viewer, view, colour, kind)
        self.aim, flicked = viewer.seats[colour].aim, last_flick(viewer, colour)
        self.last_power = flicked[1].flick.power if flicked else None
        if kind is Reverse:
            self.kart = replace(self.kart, heading=self.kart.heading + Reverse.straight_on)
        self._hovered = False
        self.pull: Pull | None = None
        self._swipe: Swipe | None = None
        self._wheeled = 0.0
        """The spin before it is rounded, so that a trackpad's small steps add up."""
        self._last_foreseen: tuple[Flick, list[Mark]] | None = None

    @property
    def spin(self) -> float:
        return round(self._wheeled, 2)

    @property
    def instruction(self) -> str:
        if GAMEPAD.in_use:
            return with_keys(
                _("pull the stick back, and press {go}. {spin_left} and {spin_right} add spin.")
            )
        if self._swipe:
            return _("swipe through your kart. Faster goes further.")
        if self.pull is None:
            return self._invitation()
        if self.by_keys:
            return aiming_keys() + " " + _("Esc cancels.")
        if spin_at(self.kart, self.pull.hand):
            return _("further out gives more spin. Keep holding, and pull back.")
        if self.pull.flick is None:
            return _("pull back, behind your kart. It goes the way that it faces.")
        if abs(self.pull.angle) > CONE:
            return _("that is the edge of the cone. To turn further, Steer first.")
        return _("let go to flick. For spin, pass over the bars beside your kart.")

    @property
    def needs_explaining(self) -> bool:
        """Whether the pull is not doing what it may seem to."""
        return bool(self.pull and self.pull.flick and abs(self.pull.angle) > CONE)

    @property
    def holding(self) -> bool:
        return (self.pull is not None and not self.by_keys) or self._swipe is not None

    @property
    def under_way(self) -> bool:
        return self.holding or self.pull is not None

    @property
    def wants_more(self) -> bool:
        """Whether a pull by the pointer is under way, and short of full power."""
        flick = self._flick()
        return self.pull is not None and self.holding and (flick is None or flick.power < 1)

    @property
    def needs_room(self) -> list[Point]:
        return [hand_for(self.kart, Flick(1, angle)) for angle in (-CONE, CONE, 0)]

    @property
    def needs_sight(self) -> list[Point]:
        return [
            ahead(self.kart.at, self.kart.heading + a, aim.CONE_REACH) for a in (-CONE, CONE, 0)
        ]

    def outcome(self) -> Action | str:
        if GAMEPAD.in_use:
            return self._flick() or _("No flick. Hold the stick back, away from the cone.")
        if self._swipe:
            return _("No flick. Hold the button, and swipe quickly through the kart from behind.")
        if self.pull and spin_at(self.kart, self.pull.hand):
            return _("That set a spin. Now pull back to flick. To go sideways, Steer first.")
        return self._flick() or _(
            "No flick. Pull back, behind your kart. To go another way, Steer first."
        )

    def press(self, point: Point) -> bool:
        self.pull, self.by_keys = None, False
        if PREFERENCES.gesture is Gesture.SWIPE:
            self._swipe = (
                Swipe(self.kart, point) if math.dist(point, self.kart.at) < RUN_UP else None
            )
        elif can_grab(self.kart, point):
            self.pull = Pull(self.kart, point)
            self._wheeled = spin_at(self.kart, point) or self._wheeled
        return self.holding

    def move(self, point: Point, fine: bool) -> None:
        self._hovered = can_grab(self.kart, point)
        if self._swipe:
            self._swipe.move(point)
        elif self.pull and not self.by_keys:
            was_away = math.dist(self.pull.hand, self.kart.at) > SLACK
            self.pull.move(point, _FINE if fine else 1)
            came_back = was_away and math.dist(self.pull.hand, self.kart.at) <= SLACK
            self._wheeled = 0 if came_back else spin_at(self.kart, self.pull.hand) or self._wheeled

    def tick(self, seconds: float) -> Action | None:
        if self._swipe and (flick := self._swipe.tick(seconds)):
            self._swipe = None
            return self._of_its_kind(flick)
        return None

    def release(self) -> Action | str:
        outcome, self.pull, self._swipe = self.outcome(), None, None
        return outcome

    def wheel(self, notches: float, fine: bool) -> None:
        step = _SPIN_STEP * (_FINE if fine else 1)
        self._wheeled = max(-1.0, min(1.0, self._wheeled + notches * step))

    def key(self, key: str, fine: bool) -> bool:
        starts_aiming = self.pull is None and not GAMEPAD.in_use
        if key in ("q", "e"):
            self.wheel(1 if key == "e" else -1, fine)
        elif not self.holding and (key in ARROWS or (key == "space" and starts_aiming)):
            (across, down), rate = ARROWS.get(key, (0, 0)), _FINE if fine else 1
            flick, self.by_keys = self._flick() or Flick(_FIRST_POWER), True
            power = max(_POWER_STEP, min(1, flick.power - down * rate * _POWER_STEP))
            angle = max(-CONE, min(CONE, flick.angle + across * rate * _ANGLE_STEP))
            self.pull = Pull(self.kart, self.kart.at)
            self.pull.move(hand_for(self.kart, Flick(power, angle)), 1)
        else:
            return False
        return True

    def push(self, stick: complex) -> None:
        """The stick is the hand that pulls the band. Letting it go flicks nothing."""
        self.pull, self.by_keys = (Pull(self.kart, self.kart.at) if stick else None), True
        if self.pull:
            hand = stick / abs(stick) * (SLACK + aim.FULL_PULL * abs(stick) ** _STICK_CURVE)
            self.pull.move((self.kart.x + hand.real, self.kart.y + hand.imag), 1)

    def marks_below(self) -> list[Mark]:
        cone = aim.cone(self.colour, self.kart, strong=self.under_way)
        stretch = self._own_stretch() if self.under_way else []
        ring = marks.glow(self.kart.at, lit=self._hovered) + marks.ring(self.colour, self.kart.at)
        return stretch + cone + ring

    def marks_above(self) -> list[Mark]:
        # A kart may have its nose against a thing that hides the whole cone.
        shown = [] if self.under_way else aim.sides_of_the_cone(self.colour, self.kart)
        if self.spin or (PREFERENCES.gesture is Gesture.PULL and (self._hovered or self.pull)):
            shown += aim.wings(self.kart, self.spin)
        if (flick := self._flick()) is None or self.aim is Aim.NONE:
            return shown
        if self._last_foreseen is None or self._last_foreseen[0] != flick:
            self._last_foreseen = flick, self._foreseen(flick)
        return shown + self._last_foreseen[1]

    def _foreseen(self, flick: Flick) -> list[Mark]:
        if self.aim is Aim.PATH:
            return forecast_of(self.view, self.colour, flick, self.viewer.name).marks
        return aim.aimed(self.view.state, self.colour, flick)

    def draw_on_top(self, screen: Screen, camera: Camera) -> None:
        if self._swipe:
            tail, ink = self._swipe.path[-_SWIPE_TAIL:], theme.faded(theme.WHITE, 0.6)
            paint_marks(screen.surface, camera, [PathMark([tail], ink, 14, rough=True)])
        if self.pull is None:
            return
        flick, hand = self._flick(), self.pull.hand
        shown = aim.band(self.colour, self.kart, hand, flick.power if flick else 0)
        if flick and self.last_power and self.aim is not Aim.NONE:
            shown += aim.last_pull(hand_for(self.kart, Flick(self.last_power, flick.angle)))
        paint_marks(screen.surface, camera, shown)
        figures = figures_of_a_flick(flick) if flick else [spin_in_words(self.spin)]
        is_typed = self.by_keys and not GAMEPAD.in_use
        asked_for = self.aim is Aim.PATH or is_typed or pygame.key.get_mods() & pygame.KMOD_SHIFT
        if figures[0] and asked_for and self.aim is not Aim.NONE:
            x, y = screen.to_units(camera.to_screen(hand))
            drop = math.copysign(LABEL_DROP, hand[1] - self.kart.y + SLACK)
            label(screen, "  ·  ".join(figures), (x, y + drop), screen.box)

    def _flick(self) -> Flick | None:
        flick = self.pull.flick if self.pull else None
        return flick and self._of_its_kind(replace(flick, spin=self.spin))

    def _of_its_kind(self, flick: Flick) -> Flick:
        assert issubclass(self.kind, Flick)
        return self.kind(flick.power, flick.angle, flick.spin).rounded()

    def _invitation(self) -> str:
        swiping = PREFERENCES.gesture is Gesture.SWIPE
        if self.kind is Reverse:
            pull = _("press on your kart, pull out in front of it and let go.")
            return _("swipe through your kart from its nose.") if swiping else pull
        if self.kind is DoubleBoost:
            return _("make the first of your two flicks.")
        if self.view.options[Flick].cost == 0:
            return _("flick again now, for free.")
        pull = with_keys(_("press on your kart, pull back and let go. Or start with {go}."))
        return _("press behind your kart, and swipe through it.") if swiping else pull
