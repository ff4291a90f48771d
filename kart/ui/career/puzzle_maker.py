"""Making a puzzle: choosing its goal and its points, and then solving it."""

import math
from collections.abc import Callable
from functools import partial

import pygame
import shapely

from kart import theme
from kart.career import own_puzzles, profiles
from kart.career.challenges import Challenge
from kart.career.goals import PLAYER, Goal
from kart.career.own_puzzles import LONGEST_TITLE, POINTS, with_a_goal
from kart.career.runs.run import Unreadable
from kart.language import _
from kart.telling import names
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour, Kind
from kart.track.road.course import course_of
from kart.ui.app import Scene
from kart.ui.career.challenge_scene import ChallengeScene
from kart.ui.career.form_scene import FormScene
from kart.ui.draw.camera import Camera, whole_table
from kart.ui.drivers import current_profile
from kart.ui.export.puzzle_picture import draw_puzzle, poses_of
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import choices
from kart.ui.widgets.controls import Command, button, caption, draw_command
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_RING = 55.0
_RING_AHEAD = 450.0
"""mm along the road, where it lies at first."""


class PuzzleMakerScene(FormScene):
    def __init__(
        self,
        navigator: Navigator,
        show: Callable[[Scene], object],
        puzzle: Challenge,
        back: Callable[[], object],
    ) -> None:
        super().__init__()
        self._navigator, self._show, self.back = navigator, show, back
        self._course, self._poses = course_of(puzzle.table), poses_of(puzzle)
        author = profiles.profile(current_profile()).name
        title = names.track_name(puzzle.table)[:LONGEST_TITLE]
        self.puzzle = puzzle.model_copy(update={"author": author, "title": title})
        self.camera = Camera(pygame.Rect(0, 0, 1, 1), (0, 0), 1)
        self._choose("ring")

    def draw(self, screen: Screen) -> None:
        _heading, page, footer = draw_frame(screen, _("Make a puzzle"), self.back)
        card, table = page.cut_right(theme.INSPECTOR, theme.PAD)
        self.camera = whole_table(self._course, screen.pixels(table))
        screen.hotspot(
            "table", table, lambda: self._aim_at(self.camera.to_table(screen.pointer_pixel))
        )
        with rounded_corners(screen, table):
            draw_puzzle(screen.surface, self.camera, self.puzzle)
        self._draw_card(screen, screen.paper(card).inset(theme.PAD))
        go, words = footer.cut_right(theme.INSPECTOR, theme.PAD)
        screen.text(own_puzzles.task_of(self.puzzle), words, theme.HEADING, "centre")
        draw_command(
            screen,
            go,
            Command("prove", _("Solve it, to prove it"), self._prove, ["enter"], lit=True),
        )

    def _draw_card(self, screen: Screen, card: Box) -> None:
        row, card = caption(screen, card, _("Name")).cut_top(theme.CONTROL, theme.PAD)
        self._form.field(
            screen, "title", row, self.puzzle.title, partial(self._set, "title"), LONGEST_TITLE
        )
        row, card = caption(screen, card, _("Action points")).cut_top(theme.CONTROL, theme.PAD)
        counts = {points: str(points) for points in POINTS}
        choices(screen, "points", row, counts, self.puzzle.points, partial(self._set, "points"))
        card = caption(screen, card, _("The goal"))
        for kind, words in {
            "ring": _("Stop in a ring"),
            "home": _("Cross the finish line"),
            "gate": _("Pass a gate"),
            "topple": _("Knock something off"),
            "oil": _("Push a kart into oil"),
            "missile": _("Hit a kart with a missile"),
        }.items():
            if kind == "ring" or self._goals(kind):
                row, card = card.cut_top(theme.CONTROL + theme.GAP, theme.TIGHT)
                lit = kind == self.puzzle.goal.kind
                button(screen, f"goal:{kind}", row, words, partial(self._choose, kind), lit=lit)
        if self.puzzle.goal.kind != "home":
            screen.paragraph(
                _("Click on the table to say where."), card.inset(0, theme.GAP), theme.SOFT
            )

    def _set(self, name: str, value: object) -> None:
        self.puzzle = self.puzzle.model_copy(update={name: value or getattr(self.puzzle, name)})

    def _goals(self, kind: str) -> dict[Goal, Point]:
        """Those of that kind which this moment allows, each with its place."""
        if kind == "home":
            return {Goal(kind=kind): self._poses[PLAYER].at}
        if kind == "gate":
            gates = self._course.track.gates
            return {Goal(kind=kind, gate=gate.colour): gate.blocks[0] for gate in gates}
        wanted = {Kind.KART, Kind.PROP} if kind == "topple" else {Kind.KART}
        return {
            Goal(kind=kind, piece=name): pose.at
            for name, pose in self._poses.items()
            if name != PLAYER and self._course.pieces[name].kind in wanted
            if kind != "oil" or self.puzzle.oil
        }

    def _choose(self, kind: str) -> None:
        self.puzzle = with_a_goal(self.puzzle, Goal(kind=kind))
        ahead = self._course.way.middle(self.puzzle.progress[PLAYER] + _RING_AHEAD).at
        self._aim_at(ahead if kind == "ring" else self._poses[PLAYER].at)

    def _aim_at(self, at: Point) -> None:
        kind = self.puzzle.goal.kind
        if kind == "ring":
            line = shapely.shortest_line(self._course.ground.table, shapely.Point(at))
            goal = Goal(kind=kind, ring=(round(line.coords[0][0]), round(line.coords[0][1]), _RING))
        else:
            goals = self._goals(kind)
            goal = min(goals, key=lambda each: math.dist(goals[each], at))
        self.puzzle = with_a_goal(self.puzzle, goal)

    def _prove(self) -> None:
        self._show(ProvingScene(self._navigator, self._show, self))


class ProvingScene(ChallengeScene):
    """Its maker solves it. It is kept then, with that solution."""

    def __init__(
        self,
        navigator: Navigator,
        show: Callable[[Scene], object],
        maker: PuzzleMakerScene,
        mistake: str = "",
    ) -> None:
        super().__init__(navigator, show, maker.puzzle, mistake)
        self._maker, self._is_kept = maker, False

    def _again(self, mistake: str = "") -> ChallengeScene:
        self._show(scene := ProvingScene(self._navigator, self._show, self._maker, mistake))
        return scene

    def _pass(self) -> None:
        moves = [s.action for s in self.host.match.steps if s.player == PLAYER and s.action]
        try:
            self.challenge = own_puzzles.proved(self.challenge, moves)
            own_puzzles.keep(self.challenge)
            self._is_kept = True
        except (OSError, Unreadable) as error:
            self._navigator.tell(_("That could not be done: {cause}").format(cause=error))

    def _status(self) -> tuple[Colour | None, str]:
        return (PLAYER, _("Kept with the puzzles!")) if self._is_kept else super()._status()

    @property
    def _stars(self) -> int:
        return 0

    def _corner(self) -> list[Command]:
        again = next(each for each in super()._corner() if each.name == "again")
        done = Command("back", _("Done"), self._maker.back, ["escape"])
        change = Command("back", _("Change it"), partial(self._show, self._maker), ["escape"])
        return [again, done if self.passed else change]

    def _next(self) -> tuple[str, Callable[[], object]]:
        return _("Send it"), partial(self._navigator.send, self.challenge)
