"""The human at the controls: which tool is in hand, and what the mouse does with it."""

from collections.abc import Callable

import pygame

from kart.match.refusal import IllegalAction
from kart.rules.actions import Action, Flick, Steer
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.track.pose import Point
from kart.ui.race.session import Session
from kart.ui.race.table_view import TableView
from kart.ui.race.tools import FlickTool, SteerTool, Tool
from kart.ui.race.wording import Wording

TOOLS: dict[type[Action], Callable[[View, Colour], Tool]] = {Flick: FlickTool, Steer: SteerTool}

_NOTICE_TIME = 3.0
_EDGE_SCROLL = 160.0
"""mm a second by which the table slides away when a pull is stopped by the screen's edge."""


class Driver:
    def __init__(self, session: Session, table: TableView, wording: Wording) -> None:
        self._session, self._table, self._wording = session, table, wording
        self._view: View | None = None
        self._pixel: Point = (0, 0)
        self._notice_left = 0.0
        self.kind: type[Action] | None = None
        """The kind of action that the tool makes."""
        self.tool: Tool | None = None
        self.notice = ""
        """Why the last thing that was tried did nothing."""

    def tell(self, notice: str) -> None:
        self.notice, self._notice_left = notice, _NOTICE_TIME

    def take(self, kind: type[Action]) -> None:
        """Pick up the tool for that kind of action, or say why not."""
        if self._allowed(kind):
            self._equip(kind)

    def act(self, action: Action) -> None:
        view = self._session.mover
        if self._allowed(type(action)) and view and view.colour:
            try:
                self._session.play(view.colour, action)
                self.notice = ""
            except IllegalAction as error:
                self.tell(self._wording.refusal(error.refusal))
            self._sync()

    def cancel(self) -> bool:
        """Drop the gesture or the tool. False if there was nothing to drop."""
        busy = self.tool is not None and (self.tool.holding or self.kind is not Flick)
        self._equip(Flick)
        return busy

    def update(self, seconds: float) -> bool:
        """True if the picture changes."""
        had_notice, view = bool(self.notice), self._view
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = ""
        self._sync()
        scrolled = self._scroll_at_the_edge(seconds)
        if scrolled or self._table.rig.moving:
            self._point()
        return scrolled or view is not self._view or had_notice != bool(self.notice)

    def handle(self, event: pygame.Event, over_table: bool) -> bool:
        """True if the event was for the table."""
        holding = self.tool is not None and self.tool.holding
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pixel = event.pos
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
                if event.key == pygame.K_ESCAPE:
                    return self.cancel()
                return holding or self._table.press_key(event.key)
        return False

    def _press(self, button: int, over_table: bool) -> bool:
        if button == pygame.BUTTON_RIGHT and self.cancel():
            return True
        if button > pygame.BUTTON_RIGHT or not over_table or (self.tool and self.tool.holding):
            return False
        point = self._table.rig.camera.to_table(self._pixel)
        if button == pygame.BUTTON_LEFT and self.tool and self.tool.press(point):
            self.notice = ""
        else:
            self._table.start_drag(self._pixel)
        return True

    def _release(self, button: int) -> bool:
        if button > pygame.BUTTON_RIGHT:
            # The wheel also arrives as buttons.
            return True
        if self._table.end_drag() and button == pygame.BUTTON_LEFT:
            self.tell(self._wording.stray_click(self._session.mover))
        if button != pygame.BUTTON_LEFT or self.tool is None or not self.tool.holding:
            return False
        outcome = self.tool.release()
        if isinstance(outcome, str):
            self.tell(outcome)
        elif outcome:
            self.act(outcome)
        return True

    def _wheel(self, event: pygame.Event, holding: bool, over_table: bool) -> None:
        # With Shift held, macOS turns the wheel sideways.
        notches = event.precise_y or -event.precise_x
        if holding and self.tool:
            self.tool.wheel(notches, _fine())
        elif over_table:
            self._table.rig.zoom_by(notches, self._pixel)
            self._point()

    def _point(self) -> None:
        if self.tool:
            self.tool.move(self._table.rig.camera.to_table(self._pixel), _fine())

    def _scroll_at_the_edge(self, seconds: float) -> bool:
        """So every power can be reached, wherever the kart is in a window that fills the screen."""
        if not (isinstance(self.tool, FlickTool) and self.tool.wants_more):
            return False
        window, (x, y) = self._table.window, self._pixel
        across, down = (x == 0) - (x == window.right - 1), (y == 0) - (y == window.bottom - 1)
        if across or down:
            step = _EDGE_SCROLL * seconds * self._table.rig.camera.scale
            self._table.rig.pan((across * step, down * step))
        return bool(across or down)

    def _allowed(self, kind: type[Action]) -> bool:
        view = self._session.mover
        if view is None:
            self.tell(self._wording.stray_click(None))
        elif refusal := view.why_not(kind):
            self.tell(self._wording.refusal(refusal))
        return view is not None and kind in view.options

    def _sync(self) -> None:
        """Each new decision starts with the flick in hand."""
        if self._session.mover is not self._view:
            self._view = self._session.mover
            self._table.rig.following |= self._view is not None and Flick in self._view.options
            self._equip(Flick)

    def _equip(self, kind: type[Action]) -> None:
        view = self._view
        self.kind = self.tool = None
        if view and view.colour and kind in view.options:
            self.kind, self.tool = kind, TOOLS[kind](view, view.colour)
            self._point()


def _fine() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
