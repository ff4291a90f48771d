"""Someone at the screen: all that they do goes in as pygame events."""

import time

import pygame

from kart import Flick
from kart.host.seats import HUMAN, Plan, Seat
from kart.telling.race.table.aim import FULL_PULL, SLACK, on_a_wing
from kart.track.geometry.pose import ahead
from kart.track.model.pieces import Colour
from kart.ui.app import App
from kart.ui.display import open_window
from kart.ui.race.hud.reveal import cards_on_show
from kart.ui.race.tools.targeting import TargetTool
from kart.ui.screens import Screens
from tests import phrases

_PATIENCE = 60
"""s after which a wait has failed. It only keeps a broken test from hanging."""


class Desk:
    """Frames are laid out, but no pixel is painted until a test looks at `surface`."""

    def __init__(self):
        self.app = App(open_window())
        self.painting = False
        self.screens = Screens(self.app)
        self.screens.title()
        self._held = False
        self.pointer = (0, 0)
        self.resize((1280, 720))

    def close(self):
        self.app.show(None)
        self.screens.hosting.close()
        self.app.window.destroy()
        pygame.key.set_mods(0)

    @property
    def scene(self):
        return self.app.scene

    @property
    def state(self):
        return self.scene.viewer.state

    @property
    def buttons(self):
        return self.app.screen.hotspots

    @property
    def surface(self):
        if not self.painting:
            self.start_painting()
        return self.app.window.get_surface()

    def start_painting(self):
        self.painting = True
        self.paint()

    def paint(self):
        """This one frame, for the sake of any error in painting it."""
        self.app.window.get_surface().set_clip(None)
        self.app._draw()

    def sees(self, words):
        return words in " ".join(self.app.screen.texts)

    def reads_in_the_log(self, words):
        for button in ("menu", "open_log"):
            self.click(button)
        found = self.sees(words)
        for button in ("close", "resume"):
            self.click(button)
        return found

    def learns_from(self, name, words):
        """From its tip."""
        self.move((1, 1))
        self.hover(name)
        return self.sees(words)

    @property
    def cards_on_show(self):
        """The round's Action cards, in the order of play."""
        return [colour for colour, _card in cards_on_show(self.scene.viewer.moment)]

    def sit_at(self, race, bots=(), **plan):
        """Open the race screen on a race that is under way."""
        seats = [Seat(Colour(c), "rookie" if c in bots else HUMAN) for c in race.state.players]

        class Scene(Plan):
            def start(self):
                return race.match

        self.screens.race(Scene(race.state.course.track, tuple(seats), **plan))
        self.frame()
        self.settle()

    def frame(self, seconds=0.0):
        self.app.window.get_surface().set_clip(None if self.painting else (0, 0, 0, 0))
        self.app.frame(seconds)

    def wait_until(self, condition):
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.app.screen.texts
            self.frame(5)
            time.sleep(0.001)
        self.frame()

    def settle(self):
        """Until a human is to move or the race is held up, and the camera is still."""
        viewer = self.scene.viewer
        self.wait_until(lambda: viewer.mover or viewer.over or self.scene.host.failure)
        self.frame(5)
        self.wait_until(lambda: not self.scene.table.control.moving)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, **attributes))
        self.frame()

    def resize(self, size):
        self.app.window.size = size
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def move(self, pixel):
        self.pointer = (round(pixel[0]), round(pixel[1]))
        self.post(pygame.MOUSEMOTION, pos=self.pointer, rel=(0, 0), buttons=(self._held, 0, 0))

    def press(self, button=pygame.BUTTON_LEFT):
        self._held |= button == pygame.BUTTON_LEFT
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button)

    def release(self, button=pygame.BUTTON_LEFT):
        self._held &= button != pygame.BUTTON_LEFT
        self.post(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button)

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))

    def key(self, key, scancode=0, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=text)
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key, scancode=scancode, mod=mod))

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def hover(self, name):
        assert name in self.buttons, (list(self.buttons), self.app.screen.texts)
        self.move(self.app.screen.pixels(self.buttons[name].box).center)

    def click(self, name):
        self.hover(name)
        self.press()
        self.release()

    def follow(self, colour):
        """In the viewer, by that face on the strip."""
        self.frame(5)
        self.move(self.scene.table._strip.places[colour])
        self.press()
        self.release()

    def end_turn(self):
        """With the second click that it asks for while a flick is left."""
        self.click("end_turn")
        if self.sees(phrases.PRESS_AGAIN):
            self.click("end_turn")

    def point_at(self, point):
        self.move(self.scene.table.control.camera.to_screen(point))

    def click_on_table(self, point):
        self.point_at(point)
        self.press()
        self.release()

    def pull(self, colour, power, angle=0, spin=0):
        """Press on the kart and pull back, by way of a wing for spin, without letting go."""
        kart = self.state.poses[colour]
        self.point_at(kart.at)
        self.press()
        if spin:
            self.point_at(on_a_wing(kart, spin))
        self.point_at(ahead(kart.at, kart.heading + angle, -SLACK - power * FULL_PULL))

    def flick(self, colour, power, angle=0, spin=0):
        self.pull(colour, power, angle, spin)
        self.release()
        self.settle()

    def do(self, colour, action):
        """Any action, with the mouse."""
        state = self.state
        self._choose(colour, action)
        if isinstance(action, Flick):
            self.settle()
            self.pull(
                colour, max(0.03, action.power), action.angle + 180 * (action.tag == "reverse")
            )
            self.release()
        elif hasattr(action, "heading"):
            self.click_on_table(ahead(state.poses[colour].at, action.heading, 45))
        elif hasattr(action, "x"):
            self.click_on_table((action.x, action.y))
        elif self.state is state and isinstance(self.scene.controls.tool, TargetTool):
            self.click_on_table(state.poses[getattr(action, "target", colour)].at)
        self.settle()

    def _choose(self, colour, action):
        tag = action.tag
        if "peek" in self.buttons:
            self.click("peek")
        hand = self.scene.viewer.known_to(colour).players[colour].bonus
        if tag.startswith("play_"):
            self.click(f"bonus:{hand.index(tag.removeprefix('play_'))}")
        elif tag == "discard_bonus":
            self.click(f"discard_bonus:{hand.index(action.card)}")
        elif tag in ("choose_card", "discard_card"):
            self.click(f"card:{action.card}")
        elif tag == "rescue":
            self.click("menu")
            self.click("rescue")
        elif tag == "end_turn":
            self.end_turn()
        elif tag != "flick":
            self.click("accept" if "accept" in self.buttons and tag != "decline" else tag)
