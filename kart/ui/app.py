"""The window's loop: events go to the scene, and the scene is drawn when something changed."""

import contextlib
import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame

from kart.language import _
from kart.ui.display import set_full_screen
from kart.ui.draw.caching import PICTURE_THREAD
from kart.ui.input import Input
from kart.ui.preferences import PREFERENCES
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import draw_notice, draw_tip
from kart.ui.widgets.gamepad import GAMEPAD, step_of
from kart.ui.widgets.presses import Asking, PressGuard
from kart.ui.widgets.screen import Screen, fitting_scale
from kart.ui.widgets.typist import TEXT_EVENTS

_FRAME_RATE = 60
_LONGEST_FRAME = 0.1
"""s. After a stall, animations go on from where they were."""
_NOTICE_TIME = 2.0
_LETTERS_A_SECOND = 15
_COMMANDS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)


class Scene(Protocol):
    def handle(self, event: pygame.Event) -> bool:
        """Take an event before the buttons get it, by returning True."""
        return False

    def update(self, seconds: float) -> bool:
        """Let time pass. True if the picture changes."""
        return False

    def opaque_part(self, window: Box) -> Box:
        """What `draw` paints over entirely, and so needs no background."""
        return Box(0, 0, 0, 0)

    def draw(self, screen: Screen) -> None:
        """Draw everything, and declare what can be clicked."""

    def takes_drop(self, path: Path) -> bool:
        """Use a dropped file without being left, by returning True."""
        return False

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """The window is to close, or to show a dropped file. Call `leave` if it may."""
        leave()

    def close(self) -> None:
        """Called when the scene is left."""
        return

    def abandon(self) -> None:
        """Called in place of `close` after an unexpected error. Keep whatever can be kept."""
        self.close()


class App:
    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.screen = Screen()
        self.scene: Scene | None = None
        self.waiting: Scene | None = None
        """An editor that is out of sight. It has a say before the window is closed."""
        self.running = True
        self.on_drop: Callable[[Path], None] = lambda path: None
        self.meanwhile: Callable[[], bool] = lambda: False
        """Called in every frame, whatever the scene. True if the picture changes."""
        self._input = Input(window)
        self._presses = PressGuard()
        self._stale = True
        self._full_screen = False
        self._notice, self._notice_left = "", 0.0

    def tell(self, notice: str) -> None:
        self._notice, self._stale = notice, True
        self._notice_left = _NOTICE_TIME + len(notice) / _LETTERS_A_SECOND

    def while_saying(self, notice: str, job: Callable[[], object]) -> None:
        """For one that holds the window up for a second or more."""
        self.tell(notice)
        self._draw()
        self.window.flip()
        self.tell("")
        job()

    def show(self, scene: Scene | None) -> None:
        if self.scene:
            self.scene.close()
        self.scene, self.waiting = scene, None if scene is self.waiting else self.waiting
        self._presses.follow(Asking(object()))
        self.screen.focus.forget()
        self._stale = True

    def abandon(self) -> None:
        """Leave the scene, whatever state it is in."""
        scenes, self.scene, self.waiting = (self.scene, self.waiting), None, None
        for scene in filter(None, scenes):
            with contextlib.suppress(Exception):
                scene.abandon()

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        clock = pygame.Clock()
        with PICTURE_THREAD.open():
            self.frame(0)
            SPEAKER.wake()
            GAMEPAD.wake()
            # What has been loaded stays, so no collection need pause a frame to look at it.
            gc.freeze()
            while self.running:
                self.frame(min(_LONGEST_FRAME, clock.tick(_FRAME_RATE) / 1000))

    def frame(self, seconds: float) -> None:
        changed = PICTURE_THREAD.next_frame()
        for event in self._input.events():
            changed = True
            self._dispatch(event)
        if self._full_screen != PREFERENCES.full_screen:
            self._full_screen = PREFERENCES.full_screen
            set_full_screen(self.window, self._full_screen)
        self._presses.let_pass(seconds)
        self._notice_left -= seconds
        if not self._notice and (news := PREFERENCES.news()):
            self.tell(news)
        if self._notice and self._notice_left <= 0:
            self.tell("")
        changed |= self.meanwhile()
        moving = self.scene is not None and self.scene.update(seconds)
        if changed or moving or self._stale:
            self._draw()
            self.window.flip()

    def _dispatch(self, event: pygame.Event) -> None:
        if self.scene and event.type in (pygame.QUIT, pygame.WINDOWCLOSE, pygame.DROPFILE):
            if self.waiting:
                self.show(self.waiting)
            if event.type != pygame.DROPFILE:
                self.scene.before_leaving(self.quit)
            elif not self.scene.takes_drop(path := Path(event.file)):
                self.scene.before_leaving(partial(self.on_drop, path))
            self._stale = True
            return
        is_a_press = event.type in (*_COMMANDS, *TEXT_EVENTS) or step_of(event)
        if is_a_press and self._stale:
            # Buttons are declared by drawing, so a second click must not meet the old ones.
            self._draw()
        if event.type == pygame.MOUSEBUTTONDOWN and self._notice:
            self._notice_left = min(self._notice_left, _NOTICE_TIME / 2)
        self.screen.follow_pointer(event)
        if event.type == pygame.KEYDOWN and self.screen.key_catcher:
            self.screen.key_catcher(event)
        elif self.scene:
            # The second half of a double press must not land on the scene that the first led to.
            is_hasty = self._presses.refuses(event, self.screen.pointer)
            if not (is_hasty or self.scene.handle(event)):
                self.screen.handle(event)
        self._stale |= event.type in _COMMANDS

    def _toggle_mute(self) -> None:
        PREFERENCES.change("muted", not PREFERENCES.muted)
        self.tell(_("Sound is off.") if PREFERENCES.muted else _("Sound is on."))

    def _draw(self) -> None:
        surface, screen = self.window.get_surface(), self.screen
        screen.begin(surface, fitting_scale(surface) * PREFERENCES.scale / 100)
        opaque = self.scene.opaque_part(screen.box) if self.scene else Box(0, 0, 0, 0)
        screen.clear_around(screen.pixels(opaque).inflate(-2, -2))
        screen.notice = self._notice
        if self.scene:
            self.scene.draw(screen)
        switch = partial(PREFERENCES.change, "full_screen", not PREFERENCES.full_screen)
        screen.shortcut("key:full_screen", switch, ["f11"])
        screen.shortcut("key:mute", self._toggle_mute, ["f10"])
        screen.end()
        draw_tip(screen)
        draw_notice(screen, screen.take_notice())
        self._input.shape_the_pointer(i_beam=screen.pointing_at_text)
        if screen.caret:
            self._input.place_the_caret(screen.pixels(screen.caret))
        self._stale = False
