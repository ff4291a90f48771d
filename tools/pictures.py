"""Remake the pictures in docs/pictures, by playing the real game without a display."""

import os
import tempfile
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from kart.editor.document import Document
from kart.editor.parts import Part, Ref
from kart.rules.actions import Flick
from kart.runner import sitting
from kart.runner.race import Race
from kart.runner.roster import BOTS
from kart.runner.seats import HUMAN, Plan, Seat, shaken
from kart.track.library import find
from kart.track.pieces import Colour
from kart.track.pose import ahead
from kart.track.reading import load_track
from kart.ui.app import App
from kart.ui.display import open_window
from kart.ui.launch import Screens
from kart.ui.race.scene import RaceScene

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
_SIZE = (1280, 720)
_ROUND = 3


def _until_blue_is_to_flick(app: App, scene: RaceScene, race: Race) -> None:
    stand_in = Seat(Colour.BLUE, "rookie")
    while True:
        app.frame(10)
        if view := scene.session.mover:
            action = BOTS[stand_in.driver].make().choose(view)
            if view.state.round >= _ROUND and isinstance(action, Flick):
                return
            scene.session.play(Colour.BLUE, shaken(action, race, stand_in))


def race_picture(app: App) -> None:
    seats = tuple(Seat(c, HUMAN if c is Colour.BLUE else "rookie") for c in Colour)
    plan = Plan(load_track("oval"), seats, seed=4)
    recorded = sitting.start(plan)
    scene = RaceScene(Screens(app), recorded)
    app.show(scene)
    _until_blue_is_to_flick(app, scene, recorded.race)
    app.frame(10)
    kart, camera = scene.session.state.poses[Colour.BLUE], scene.table.rig.camera
    hand = camera.to_screen(ahead(kart.at, kart.heading - 8, -110))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=camera.to_screen(kart.at), button=1))
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=hand, buttons=(1, 0, 0)))
    app.frame(0)
    pygame.image.save(app.screen.surface, PICTURES / "race.png")


def editor_picture(app: App) -> None:
    document = Document.open(find("ledge"))
    document.select(frozenset([Ref(Part.PROP, 1)]))
    Screens(app).editor(document)
    for _ in range(3):
        app.frame(1)
    pygame.image.save(app.screen.surface, PICTURES / "editor.png")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["KART_HOME"] = home
        app = App(open_window())
        app.window.size = _SIZE
        race_picture(app)
        editor_picture(app)
        app.show(None)


if __name__ == "__main__":
    main()
