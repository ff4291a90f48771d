"""The human at the controls: which tool is in hand, and what the mouse does with it."""

import math

import pygame

from kart.language import _
from kart.match.refusal import IllegalAction, Refusal
from kart.rules.actions import Action, Decline, Flick, FourWheels
from kart.rules.pending import RevealOffer
from kart.rules.view import View
from kart.telling.race import words
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.controls import Control
from kart.telling.race.seat.pointing import Aiming, aiming_of
from kart.telling.race.table.marks import RING
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.preferences import by_gesture
from kart.ui.race.tools.flicking import FlickTool
from kart.ui.race.tools.laying import TokenTool
from kart.ui.race.tools.steering import SteerTool
from kart.ui.race.tools.targeting import TargetTool
from kart.ui.race.tools.tool import Tool
from kart.ui.race.view.table_view import TableView
from kart.ui.widgets import gamepad, keys
from kart.ui.widgets.bindings import KeyCommand, command_of
from kart.ui.widgets.controls import Command

_TOOLS: dict[Aiming | None, type[Tool]] = {
    Aiming.PULL: FlickTool,
    Aiming.TURN: SteerTool,
    Aiming.LAY: TokenTool,
    Aiming.POINT: TargetTool,
    Aiming.TARGET: TargetTool,
}
_HALF_A_FRAME = 1 / 120
_NOTICE_TIME = 3.0
_EDGE_SCROLL = 160.0
"""mm a second by which the table slides away when a pull is stopped by the screen's edge."""
_EDGE_PIXELS = 4
"""On a dense screen the pointer moves by points of several pixels, so it misses the last ones."""


class KartControls:
    def __init__(self, viewer: RaceViewer, table: TableView) -> None:
        self._viewer, self._table = viewer, table
        self._view: View | None = None
        self._pixel: Point = (0, 0)
        self._notice_left = 0.0
        self._typed = False
        self._over_table = False
        self._camera = table.control.camera
        self._not_to_be_asked: set[Colour | None] = set()
        self.tool: Tool | None = None
        self.notice = ""
        """Why the last thing that was tried did nothing."""

    @property
    def kind(self) -> type[Action] | None:
        """The kind of action that the tool makes."""
        return self.tool.kind if self.tool else None

    def _why_not(self, kind: type[Action]) -> str:
        view = self._viewer.mover
        if view is None:
            return self._stray_click()
        return self._in_words(refusal) if (refusal := view.why_not(kind)) else ""

    def tell(self, notice: str) -> None:
        self.notice, self._notice_left = notice, _NOTICE_TIME

    def press(self, control: Control) -> None:
        """Do what the button does, pick up its tool, or say why not."""
        if why := self._why_not(control.kind):
            self.tell(why)
        elif control.warning and not self.has_warned(control):
            self.tell(control.warning)
        elif control.action:
            if control.always and self._view:
                self._not_to_be_asked.add(self._view.colour)
            self.act(control.action)
        elif control.kind is self.kind is Flick:
            self.tell(self._stray_click())
        else:
            self.notice = ""
            self._equip(control.kind)

    def has_warned(self, control: Control) -> bool:
        """Whether the next press will do it."""
        return bool(control.warning) and self.notice == control.warning

    def act(self, action: Action) -> None:
        view = self._viewer.mover
        if why := self._why_not(type(action)):
            self.tell(why)
        elif view and view.colour:
            try:
                self._viewer.play(view.colour, action)
                self.notice = ""
            except IllegalAction as error:
                self.tell(self._in_words(error.refusal))
            self._sync()

    def cancel(self) -> bool:
        """Drop the gesture or the tool. False if there was nothing to drop."""
        under_way, kind = self.tool is not None and self.tool.under_way, self.kind
        self._equip(None)
        return under_way or kind is not self.kind

    def update(self, seconds: float) -> bool:
        """True if the picture changes."""
        had_notice, view = bool(self.notice), self._view
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""
        self._sync()
        asked = self._view and isinstance(self._view.state.prompt, RevealOffer)
        if self._view and asked and self._view.colour in self._not_to_be_asked:
            self.act(Decline())
        if self.tool and (struck := self.tool.tick(seconds)):
            self.act(struck)
        scrolled = self._scroll_at_the_edge(seconds)
        camera, self._camera = self._camera, self._table.control.camera
        if camera != self._camera and not (self.tool and self.tool.by_keys):
            self._point()
        return scrolled or view is not self._view or had_notice != bool(self.notice)

    def handle(self, event: pygame.Event, over_table: bool) -> bool:
        """True if the event was for the table."""
        holding = self.tool is not None and self.tool.holding
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pixel, self._typed, self._over_table = event.pos, False, over_table
            self._table.drag(event.pos)
            self._point()
        match event.type:
            case pygame.MOUSEBUTTONDOWN:
                return self._press(event.button, over_table)
            case pygame.MOUSEBUTTONUP:
                return self._release(event.button)
            case pygame.MOUSEMOTION if holding and not event.buttons[0]:
                # The release went to another window.
                self.cancel()
            case pygame.MOUSEWHEEL:
                self._wheel(event, holding, over_table)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWSIZECHANGED:
                self._table.end_drag()
                self.cancel()
            case pygame.KEYDOWN:
                return self._key(event, holding)
            case gamepad.STICK if self.tool and not holding:
                self._typed, self.notice = True, ""
                self.tool.push(event.push)
                return True
        return False

    def way_out(self) -> Command | None:
        """A way to put the tool down that needs no right button."""
        if self.kind in (None, Flick, FourWheels):
            return None
        tip = _("So does Esc, or a right-click.")
        return Command("cancel", _("Cancel"), self.cancel, tip=tip, icon="icons/close")

    def _stray_click(self) -> str:
        """For a click that does nothing."""
        if (view := self._viewer.mover) is None:
            return _("One moment: {status}").format(status=words.status(self._viewer)[1])
        if Flick in view.options and view.colour:
            text = by_gesture(
                _("It is {name}’s move. To flick, press on the kart in the ring and pull back."),
                _(
                    "It is {name}’s move. To flick, press behind the kart in the ring and swipe "
                    "through it."
                ),
            )
            return text.format(name=self._viewer.name(view.colour))
        refusal = view.why_not(Flick)
        return self._in_words(refusal) if refusal else ""

    def _in_words(self, refusal: Refusal) -> str:
        return words.why_refused(self._viewer, refusal)

    def _key(self, event: pygame.Event, holding: bool) -> bool:
        """A tool knows each command by its usual key."""
        self._typed, command = True, command_of(event)
        if keys.name_of(event) == "escape":
            return self.cancel()
        if command and event.held and not command.repeats:
            return True
        if self.tool and command and self.tool.key(command.usual_key, _fine()):
            self.notice = ""
        elif self.tool and command is KeyCommand.GO and not holding:
            self._finish(self.tool)
        else:
            return holding or self._table.press_key(keys.name_of(event))
        return True

    def _finish(self, tool: Tool) -> None:
        outcome = tool.release()
        if isinstance(outcome, str):
            self.tell(outcome)
        else:
            self.act(outcome)

    def _press(self, button: int, over_table: bool) -> bool:
        if button == pygame.BUTTON_RIGHT and self.cancel():
            return True
        if button > pygame.BUTTON_RIGHT or not over_table or (self.tool and self.tool.holding):
            return False
        point = self._table.control.camera.to_table(self._pixel)
        if button == pygame.BUTTON_LEFT and self.tool and self.tool.press(point):
            self.notice = ""
        elif button == pygame.BUTTON_LEFT and self._is_on_a_kart(point):
            self.tell(self._stray_click())
        else:
            self._table.start_drag(self._pixel)
        return True

    def _is_on_a_kart(self, point: Point) -> bool:
        state = self._viewer.state
        return any(math.dist(point, state.poses[p.colour].at) < RING for p in state.racing)

    def _release(self, button: int) -> bool:
        if button > pygame.BUTTON_RIGHT:
            # The wheel also arrives as buttons.
            return True
        if self._table.end_drag() and button == pygame.BUTTON_LEFT:
            self.tell(self._stray_click())
        if button != pygame.BUTTON_LEFT or self.tool is None or not self.tool.holding:
            return False
        if struck := self.tool.tick(_HALF_A_FRAME):
            self.act(struck)
        else:
            self._finish(self.tool)
        return True

    def _wheel(self, event: pygame.Event, holding: bool, over_table: bool) -> None:
        # With Shift held, macOS turns the wheel sideways.
        notches = event.precise_y or -event.precise_x
        if holding and self.tool:
            self.tool.wheel(notches, _fine())
        elif over_table:
            self._table.wheel(notches, self._pixel)
            self._point()

    def _point(self) -> None:
        if self.tool and not self._typed and (self._over_table or self.tool.holding):
            self.tool.move(self._table.control.camera.to_table(self._pixel), _fine())

    def _scroll_at_the_edge(self, seconds: float) -> bool:
        """So every power can be reached, wherever the kart is in a window that fills the screen."""
        if not (isinstance(self.tool, FlickTool) and self.tool.wants_more):
            return False
        window, (x, y) = self._table.window, self._pixel
        across, down = _away_from_the_edge(x, window.width), _away_from_the_edge(y, window.height)
        if across or down:
            step = _EDGE_SCROLL * seconds * self._table.control.camera.scale
            self._table.control.pan((across * step, down * step))
        return bool(across or down)

    def _sync(self) -> None:
        if self._viewer.mover is not self._view:
            self._view, self.notice = self._viewer.mover, ""
            self._equip(None)
            self._table.control.following |= self.tool is not None

    def _equip(self, kind: type[Action] | None) -> None:
        """With no kind, the tool that a turn starts with."""
        view, self.tool = self._view, None
        for wanted in [kind] if kind else [Flick, FourWheels]:
            if view and view.colour and wanted in view.options:
                self.tool = _TOOLS[aiming_of(wanted)](self._viewer, view, view.colour, wanted)
                self._point()


def _away_from_the_edge(pixel: float, length: int) -> int:
    return (0 <= pixel < _EDGE_PIXELS) - (length - _EDGE_PIXELS <= pixel < length)


def _fine() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
