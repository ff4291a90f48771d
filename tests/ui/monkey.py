"""Random clicks, drags, keys and resizes. Most are aimed at something, so that it gets about."""

import random

import pygame

from kart.ui.race.scene import RaceScene
from tests.effort import SOAK

_KEYS = [
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_SPACE, pygame.K_TAB) * 3,
    *(pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_DELETE, pygame.K_BACKSPACE, pygame.K_HOME),
    *(pygame.K_F1, pygame.K_F2, pygame.K_F5, pygame.K_F10, pygame.K_PAGEUP, pygame.K_END),
    *b"abcdefghijkmnoqrstvwxyz2345-=",
]
_MODS = [0] * 6 + [pygame.KMOD_SHIFT, pygame.KMOD_CTRL]
_TEXTS = ["1", "-", "9999999", "é", '"', "{", ",", "<b>", "/", "nan", " ", "0"]
_SIZES = [(800, 500), (1024, 640), (1280, 720), (900, 1000), (1500, 520)]
_LEAVING = ("title", "back", "quit", "skip_lessons", "open", "end", "menu", "playtest", "export")
"""These are clicked less often, or it would never stay anywhere."""
_PAINT_EVERY = 1 if SOAK else 10


class Monkey:
    def __init__(self, desk, seed):
        self.desk, self.lots = desk, random.Random(seed)
        self.events, self.visited = 0, set()
        post = desk.post

        def counted(kind, **attributes):
            self.events += 1
            post(kind, **attributes)

        desk.post = counted

    def play(self, events):
        moves = [self._click] * 8 + [self._key] * 4 + [self._drag] * 3 + [self._flick] * 3
        moves += [self._wait] * 2 + [self._other]
        while self.events < events:
            self.lots.choice(moves)()
            self.desk.app.running = True
            if self.events % _PAINT_EVERY == 0:
                self.desk.paint()
            self.visited.add(type(self.desk.scene).__name__)

    def find_the_way_out(self):
        """No screen is a dead end: a few well-known buttons always lead back to the title."""
        ways = ("no", "discard", "later", "title", "skip_lessons", "back", "table", "editor")
        ways += (
            "cancel",
            "close",
            "rules:close",
            "done",
            "stay",
            "keep",
            "yes",
            "end",
            "menu",
            "skip",
            "review",
        )
        self.desk.release()
        for _ in range(40):
            self.desk.frame(1)
            if "quit" in self.desk.buttons:
                return
            self.desk.click(next(way for way in ways if way in self._clickable()))
        raise AssertionError(self.desk.app.screen.texts)

    def _clickable(self):
        return [name for name, spot in self.desk.buttons.items() if spot.box.width]

    def _anywhere(self):
        return [self.lots.uniform(-0.05, 1.05) * side for side in self.desk.app.window.size]

    def _click(self):
        names = self._clickable()
        self.desk.click(self.lots.choices(names, [0.1 if n in _LEAVING else 1 for n in names])[0])

    def _key(self):
        self.desk.key(self.lots.choice(_KEYS), mod=self.lots.choice(_MODS))

    def _drag(self):
        button = self.lots.choice([1, 1, 1, 1, 2, 3])
        self.desk.move(self._anywhere())
        self.desk.press(button)
        for _ in range(self.lots.randint(0, 4)):
            self.lots.choice(
                [lambda: self.desk.move(self._anywhere())] * 6 + [self._key, self._other]
            )()
        self.desk.release(button)

    def _flick(self):
        scene = self.desk.scene
        if isinstance(scene, RaceScene) and scene.controls.tool:
            self.desk.pull(
                scene.controls.tool.colour, self.lots.random() ** 2, self.lots.uniform(-40, 40)
            )
            self.desk.release()

    def _wait(self):
        self.desk.frame(self.lots.choice([0.02, 0.2, 1, 5]))

    def _other(self):
        desk, lots = self.desk, self.lots
        others = [
            lambda: desk.wheel(lots.randint(-3, 3)),
            lambda: desk.type(lots.choice(_TEXTS)),
        ] * 4
        others += [
            lambda: desk.resize(lots.choice(_SIZES)),
            lambda: desk.post(pygame.WINDOWFOCUSLOST),
        ]
        lots.choice(others)()
