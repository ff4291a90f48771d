"""Starting the game, and the ways from one screen to another."""

import pygame

from kart.runner.championship import Championship
from kart.runner.seats import Plan
from kart.ui.app import App
from kart.ui.display import open_window
from kart.ui.race.scene import RaceScene
from kart.ui.scenes.championship import ChampionshipScene
from kart.ui.scenes.draft import Draft
from kart.ui.scenes.setup import SetupScene
from kart.ui.scenes.title import TitleScene


class Screens:
    """The `Navigator` of the real game."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._draft = Draft()

    def title(self) -> None:
        self._app.show(TitleScene(self))

    def set_up(self) -> None:
        self._app.show(SetupScene(self, self._draft))

    def race(self, plan: Plan) -> None:
        self._draft.adopt(plan)
        self._app.show(RaceScene(self, plan))

    def championship(self, plan: Plan, championship: Championship) -> None:
        self._app.show(ChampionshipScene(self, plan, championship))

    def quit(self) -> None:
        self._app.quit()


def run(plan: Plan | None) -> None:
    """Play until the window is closed. Raises NoDisplay."""
    app = App(open_window())
    try:
        screens = Screens(app)
        if plan:
            screens.race(plan)
        else:
            screens.title()
        app.run()
    finally:
        app.show(None)
        pygame.display.quit()
