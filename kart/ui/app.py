"""The window's loop: events go to the scene, and the scene is drawn when something changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame

from kart.ui import theme
from kart.ui.widgets.controls import draw_notice, draw_tip
from kart.ui.widgets.screen import Screen

_FRAME_RATE = 60
_LONGEST_FRAME = 0.1
"""s. After a stall, animations go on from where they were."""
_NOTICE_TIME = 7.0
_COMMANDS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)


class Scene(Protocol):
    def handle(self, event: pygame.Event) -> bool:
        """Take an event before the buttons get it, by returning True."""
        return False

    def update(self, seconds: float) -> bool:
        """Let time pass. True if the picture changes."""
        return False

    def draw(self, screen: Screen) -> None:
        """Draw everything, and declare what can be clicked."""

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """The window is to close, or to show a dropped file. Call `leave` if it may."""
        leave()

    def close(self) -> None:
        """Called when the scene is left."""
        return


class App:
    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.screen = Screen()
        self.scene: Scene | None = None
        self.running = True
        self.on_drop: Callable[[Path], None] = lambda path: None
        self._stale = True
        self._notice, self._notice_left = "", 0.0

    def tell(self, notice: str) -> None:
        self._notice, self._notice_left, self._stale = notice, _NOTICE_TIME, True

    def show(self, scene: Scene | None) -> None:
        if self.scene:
            self.scene.close()
        self.scene = scene
        self._stale = True

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running:
            self.frame(min(_LONGEST_FRAME, clock.tick(_FRAME_RATE) / 1000))

    def frame(self, seconds: float) -> None:
        changed = False
        for event in pygame.event.get():
            changed = True
            self._dispatch(event)
        self._notice_left -= seconds
        if self._notice and self._notice_left <= 0:
            self.tell("")
        moving = self.scene is not None and self.scene.update(seconds)
        if changed or moving or self._stale:
            self._draw()
            self.window.flip()

    def _dispatch(self, event: pygame.Event) -> None:
        if self.scene and event.type in (pygame.QUIT, pygame.WINDOWCLOSE, pygame.DROPFILE):
            dropped = event.type == pygame.DROPFILE
            self.scene.before_leaving(
                partial(self.on_drop, Path(event.file)) if dropped else self.quit
            )
            self._stale = True
            return
        if event.type in (*_COMMANDS, pygame.TEXTINPUT) and self._stale:
            # Buttons are declared by drawing, so a second click must not meet the old ones.
            self._draw()
        self.screen.follow_pointer(event)
        if self.scene and not self.scene.handle(event):
            self.screen.handle(event)
        self._stale |= event.type in _COMMANDS

    def _draw(self) -> None:
        surface = self.window.get_surface()
        surface.fill(theme.BACKGROUND)
        self.screen.begin(surface)
        if self.scene:
            self.scene.draw(self.screen)
        self.screen.end()
        draw_tip(self.screen)
        draw_notice(self.screen, self._notice)
        self._stale = False
