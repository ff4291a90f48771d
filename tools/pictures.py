"""Remake the pictures in docs/pictures, by playing the real game without a display."""

import math
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame
from benchmarks.window import mouse, window
from made_up_photo import SIZE, made_up_photo

from kart import theme
from kart.career.challenges import lessons
from kart.editor.document.document import Document
from kart.editor.edits.parts import Part, Ref
from kart.editor.photos import layout
from kart.editor.photos.straightening import Marking, straightened
from kart.host import starting
from kart.host.host import Host
from kart.host.rivals import with_faces
from kart.host.roster import BOTS
from kart.host.seats import HUMAN, Plan, Seat, shaken
from kart.host.simulate import simulate_into
from kart.rules.actions import ChooseCard, Flick
from kart.rules.view import View
from kart.telling.race.table.aim import FULL_PULL, SLACK
from kart.track.file.library import SHIPPED, find, shipped_path
from kart.track.file.reading import load_track
from kart.track.geometry.pose import Point, ahead
from kart.track.model.pieces import Colour
from kart.ui.app import App
from kart.ui.draw.sketch import Sketch
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.export.frames import FRAME_RATE
from kart.ui.export.gif import gif
from kart.ui.preferences import PREFERENCES
from kart.ui.race.scene import RaceScene
from kart.ui.replay.scene import ReplayScene
from kart.ui.screens import Screens

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
_WINDOW = (1280, 720)
_SMALL = (832, 468)
_TRACK = (520, 320)
_STAR = Colour.BLUE
_STAND_IN = "rookie"
_DRIVERS = (HUMAN, "frog", "duck", "teddy", "dinosaur")
_SEEDS, _PHOTO_SEED = range(1, 50), 3
_FLICKS = [Flick(power / 20, angle) for power in range(7, 17) for angle in range(-24, 25, 4)]
_A_GOOD_RUN = 190.0
"""mm that the kart slides after its bounce."""
_A_GOOD_GAIN = 200.0
"""mm along the road."""
_ELBOW_ROOM = 80.0
"""mm between the pointer and the table's edge."""
_POINTS_NEEDED = 3
"""For two flicks, with the turn still going on after them."""
_ARROW = [(0, 0), (0, 22), (5, 17.5), (9, 26), (13, 24.5), (9, 16), (16, 16)]
"""The pointer's outline, in pixels from its tip. A window with no display has none of its own."""

Frames = Iterator[pygame.Surface]


class Hand:
    """Moves the mouse over a race, and yields each frame with the pointer drawn in."""

    def __init__(self, app: App, scene: RaceScene) -> None:
        self._app, self._scene = app, scene
        self._at = pygame.Vector2(scene.table.control.camera.viewport.center)
        self._held = False

    def pull(self, flick: Flick) -> Frames:
        """A little wide at first, as a player feels for the line."""
        yield from self._glide(self._behind_the_kart(0, 0), 0.6)
        self._button(held=True)
        reach = _reach_for(flick)
        yield from self._glide(self._behind_the_kart(flick.angle * 0.5 - 8, reach * 0.85), 0.7)
        yield from self._glide(self._behind_the_kart(flick.angle, reach), 0.5)
        yield from self.wait(0.3)

    def let_go(self) -> Frames:
        self._button(held=False)
        yield self.frame()
        while self._scene.viewer.playback.busy or self._scene.table.control.moving:
            yield self.frame()

    def wait(self, seconds: float) -> Frames:
        for _ in range(round(seconds * FRAME_RATE)):
            yield self.frame()

    def frame(self) -> pygame.Surface:
        self._app.frame(1 / FRAME_RATE)
        picture, sketch = self._app.screen.surface.copy(), Sketch()
        outline = [(self._at.x + x, self._at.y + y) for x, y in _ARROW]
        sketch.polygon(outline, theme.WHITE, theme.INK, 2)
        sketch.draw(picture)
        return picture

    def _behind_the_kart(self, angle: float, distance: float) -> Point:
        kart, camera = self._scene.viewer.state.poses[_STAR], self._scene.table.control.camera
        return camera.to_screen(ahead(kart.at, kart.heading + angle, -distance))

    def _button(self, held: bool) -> None:
        self._held = held
        mouse(pygame.MOUSEBUTTONDOWN if held else pygame.MOUSEBUTTONUP, (self._at.x, self._at.y))

    def _glide(self, goal: Point, seconds: float) -> Frames:
        start, steps = self._at, round(seconds * FRAME_RATE)
        for step in range(1, steps + 1):
            self._at = start.smoothstep(goal, step / steps)
            mouse(pygame.MOUSEMOTION, (self._at.x, self._at.y), self._held)
            yield self.frame()


def _reach_for(flick: Flick) -> float:
    """mm from the kart to the pointer."""
    return SLACK + flick.power * FULL_PULL


def _banks(view: View, flick: Flick) -> bool:
    """Off one thing, and on for a good way."""
    slide = view.preview(flick)
    if len(slide.contacts) != 1 or not "".join(slide.hit_by(_STAR)).startswith("prop"):
        return False
    return math.dist(slide.contacts[0].at, slide.poses[_STAR].at) > _A_GOOD_RUN


def _draws_a_card(view: View, flick: Flick) -> bool:
    return len(view.after(flick).players[_STAR].bonus) > len(view.players[_STAR].bonus)


def _gain(view: View, flick: Flick) -> float:
    return view.after(flick).players[_STAR].progress - view.players[_STAR].progress


def _is_pulled_on_the_table(view: View, flick: Flick) -> bool:
    """With room for the figures beside the pointer."""
    kart, (left, top, right, bottom) = view.poses[_STAR], view.state.course.ground.table.bounds
    x, y = ahead(kart.at, kart.heading + flick.angle, -_reach_for(flick))
    return min(x - left, right - x, y - top, bottom - y) > _ELBOW_ROOM


def _best(view: View, wanted: Callable[[View, Flick], bool]) -> Flick | None:
    """Of the safe flicks that do what is wanted, the one that gets furthest."""
    shown = (flick for flick in _FLICKS if _is_pulled_on_the_table(view, flick))
    good = (flick for flick in shown if wanted(view, flick) and view.is_safe(flick))
    best = max(good, key=partial(_gain, view), default=None)
    return best if best and _gain(view, best) > _A_GOOD_GAIN else None


def _is_worth_filming(view: View) -> bool:
    """Whether blue has a card to show, can bank off a thing, and then pass a gate."""
    if Flick not in view.options or view.players[_STAR].points < _POINTS_NEEDED:
        return False
    if not view.players[_STAR].bonus or view.state.round < 2:
        return False
    if (bank := _best(view, _banks)) is None:
        return False
    then = view.after(bank)
    return Flick in then.options and _best(then, _draws_a_card) is not None


def _play_until_worth_filming(host: Host) -> bool:
    """A bot drives for the star too. False if the race ends first."""
    while not host.match.state.over:
        update = host.updates(_STAR)
        if not update.view.options:
            host.run_bots()
        elif _is_worth_filming(update.view):
            return True
        else:
            meant, seat = BOTS[_STAND_IN].make().choose(update.view), Seat(_STAR, _STAND_IN)
            host.submit(_STAR, update.step, shaken(meant, host.match.state, seat))
    return False


def _races_worth_filming() -> Iterator[Host]:
    seats = tuple(map(Seat, Colour, _DRIVERS))
    for seed in _SEEDS:
        recorded = starting.start(
            Plan(load_track(shipped_path("library")), with_faces(seats), laps=2, seed=seed)
        )
        if _play_until_worth_filming(recorded):
            yield recorded
        recorded.close()


def _settle(app: App) -> None:
    for _ in range(5):
        app.frame(5)


def _small(picture: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, _SMALL)


def _film(hand: Hand, scene: RaceScene) -> bool:
    """False if the bank, made to the nearest pixel, leaves no way through a gate."""
    with gif(PICTURES / "play.gif") as add:

        def shoot(frames: Frames) -> None:
            for frame in frames:
                add(_small(frame))

        for wanted in (_banks, _draws_a_card):
            view = scene.viewer.mover
            flick = _best(view, wanted) if view and Flick in view.options else None
            if flick is None:
                return False
            shoot(hand.pull(flick))
            if wanted is _banks:
                pygame.image.save(hand.frame(), PICTURES / "race.png")
            shoot(hand.let_go())
        shoot(hand.wait(1.2))
    return True


def race_pictures(app: App, screens: Screens) -> None:
    for recorded in _races_worth_filming():
        scene = RaceScene(screens, recorded)
        app.show(scene)
        _settle(app)
        if _film(Hand(app, scene), scene):
            return
    raise SystemExit("no race had a bank and then a gate")


def lesson_picture(app: App, screens: Screens) -> None:
    screens.challenge(lessons()[0])
    _settle(app)
    assert isinstance(app.scene, RaceScene)
    *_, pulled = Hand(app, app.scene).pull(Flick(0.45, 6))
    pygame.image.save(_small(pulled), PICTURES / "lesson.png")


def editor_picture(app: App, screens: Screens) -> None:
    document = Document.open(find("bakery"))
    document.select(frozenset([Ref(Part.PROP, 1)]))
    screens.editor(document)
    _settle(app)
    pygame.image.save(app.screen.surface, PICTURES / "editor.png")


def photo_picture(app: App, screens: Screens) -> None:
    """The photo is made up, so that it is ours."""
    photo = made_up_photo(_PHOTO_SEED, 2000, count=10).photo
    table = straightened(photo, Marking.whole(photo), SIZE)
    track = layout.track_of(layout.with_a_road(layout.found_on(table), table.outline), table, "")
    PREFERENCES.change("whole_table", True)
    screens.race(Plan(track, with_faces(tuple(map(Seat, Colour, _DRIVERS))), seed=1))
    scene = app.scene
    assert isinstance(scene, RaceScene)
    _settle(app)
    scene.viewer.play(_STAR, ChooseCard(2))
    while not scene.viewer.mover:
        app.frame(1)
    _settle(app)
    PREFERENCES.change("whole_table", False)
    seen = pygame.image.frombytes(photo.tobytes(), photo.size, "RGB")
    width = round(_SMALL[1] * photo.width / photo.height)
    both = pygame.Surface((width + _SMALL[0], _SMALL[1]))
    both.blit(pygame.transform.smoothscale(seen, (width, _SMALL[1])))
    both.blit(_small(app.screen.surface), (width, 0))
    pygame.image.save(both, PICTURES / "photo.jpg")


def review_picture(app: App, screens: Screens) -> None:
    seats = (Seat(_STAR, _STAND_IN), Seat(Colour.RED, "racer"), Seat(Colour.GREEN, "racer"))
    with tempfile.TemporaryDirectory() as folder:
        simulate_into(Path(folder), Plan(load_track(shipped_path("picnic")), seats, laps=2, seed=1))
        screens.watch(next(Path(folder).iterdir()))
        app.frame(0)
        app.screen.hotspots["review"].action()
        assert isinstance(app.scene, ReplayScene)
        while not app.scene.reviewing or app.scene.reviewing.pane.review.next_move:
            time.sleep(0.02)
            app.frame(0.02)
        _settle(app)
        pygame.image.save(app.screen.surface, PICTURES / "review.png")


def track_pictures(app: App, screens: Screens) -> None:
    (PICTURES / "tracks").mkdir(exist_ok=True)
    for name in SHIPPED:
        sharp = thumbnail(load_track(shipped_path(name)), (2 * _TRACK[0], 2 * _TRACK[1]))
        picture = pygame.transform.smoothscale(sharp, _TRACK)
        pygame.image.save(picture, PICTURES / "tracks" / f"{name}.jpg")


def main() -> None:
    os.environ["LANGUAGE"] = "en"
    PICTURES.mkdir(exist_ok=True)
    with window(_WINDOW) as (app, screens):
        for make in (
            track_pictures,
            editor_picture,
            photo_picture,
            lesson_picture,
            review_picture,
            race_pictures,
        ):
            make(app, screens)


if __name__ == "__main__":
    main()
