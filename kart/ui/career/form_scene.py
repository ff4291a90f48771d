"""A screen with text fields. What is being typed is kept when the screen is left."""

import pygame

from kart.ui.app import Scene
from kart.ui.widgets.form import Form


class FormScene(Scene):
    def __init__(self) -> None:
        self._form = Form()

    def handle(self, event: pygame.Event) -> bool:
        return self._form.handle(event)

    def update(self, seconds: float) -> bool:
        return self._form.update(seconds)

    def close(self) -> None:
        self._form.stop(keep=True)
