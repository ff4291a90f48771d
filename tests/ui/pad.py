"""Someone with only a gamepad."""

import cmath
import math
from collections import deque

import pygame

from kart import Flick
from kart.ui.widgets.focus import Focus

CROSS = {way: f"DPAD_{way.upper()}" for way in ("left", "right", "up", "down")}


class Pad:
    def __init__(self, desk, number=0):
        self.desk, self.number = desk, number

    def press(self, *buttons):
        for name in buttons:
            self.desk.frame(0.5)
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.desk.post(kind, instance_id=self.number, button=button)

    def push(self, heading, reach):
        """From 0 to 1."""
        stick = cmath.rect(32767 * reach, math.radians(heading))
        axes = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
        for axis, value in zip(axes, (stick.real, stick.imag), strict=True):
            motion = {"instance_id": self.number, "axis": axis, "value": round(value)}
            self.desk.post(pygame.CONTROLLERAXISMOTION, **motion)

    def unplug(self):
        self.desk.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=self.number)

    def ways(self):
        """For each control that can be reached, the buttons that put the focus on it."""
        boxes = {name: spot.box for name, spot in self.desk.buttons.items() if spot.box.width > 0}
        start = self.desk.app.screen.focus.name
        found, to_try = {start: []}, deque([start])
        while to_try:
            here = to_try.popleft()
            for way, button in CROSS.items():
                focus = Focus()
                focus.name = here
                focus.move(way, boxes)
                if focus.name not in found:
                    found[focus.name] = [*found[here], button]
                    to_try.append(focus.name)
        return found

    def use(self, *names):
        for name in names:
            self.press(*self.ways()[name], "A")

    def do(self, colour, action):
        kart, tag = self.desk.state.poses[colour], action.tag
        hand = self.desk.scene.viewer.known_to(colour).players[colour].bonus
        if tag in ("choose_card", "discard_card"):
            self.use(f"card:{action.card}")
        elif tag == "discard_bonus":
            self.use(f"discard_bonus:{hand.index(action.card)}")
        elif tag == "end_turn":
            answers = self.desk.scene.viewer.answers
            while self.desk.scene.viewer.answers == answers:
                self.press("Y")
        elif tag == "steer":
            self.press("X")
        elif tag.startswith("play_"):
            self.use(f"bonus:{hand.index(tag.removeprefix('play_'))}")
        elif tag not in ("flick", "four_wheels"):
            self.use("accept" if "accept" in self.desk.buttons and tag != "decline" else tag)
        self._aim(kart, action)

    def _aim(self, kart, action):
        if isinstance(action, Flick):
            notches = round(5 * action.spin)
            self.press(*["RIGHTSHOULDER" if notches > 0 else "LEFTSHOULDER"] * abs(notches))
            back = kart.heading + action.straight_on + action.angle + 180
            self.push(back, 0.25 + 0.7 * max(0.03, action.power) ** (1 / 1.4))
        elif hasattr(action, "heading"):
            self.push(action.heading, 1)
        elif getattr(self.desk.scene.controls, "kind", None) is type(action):
            self.push(kart.heading + 180, 0.8)
        else:
            return
        self.press("A")
        self.push(0, 0)
