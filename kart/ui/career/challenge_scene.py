"""A lesson or a puzzle: the race screen, with a coach in the place of the standings."""

from collections.abc import Callable
from functools import partial

from kart import theme
from kart.career import profiles
from kart.career.awards import TRIES_UNAIDED, stars_for
from kart.career.challenges import FIRST_LESSONS, Challenge, lessons, puzzles
from kart.career.goals import PLAYER
from kart.career.judging import verdict_on
from kart.career.own_puzzles import task_of
from kart.career.wins import Contest, Win
from kart.language import _, ngettext
from kart.rules.actions import Flick
from kart.rules.events import LapCompleted
from kart.telling import names
from kart.telling.race.table import marks
from kart.telling.race.table.aim import hand_for
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.app import Scene
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.text.direction import as_typed
from kart.ui.drivers import current_profile
from kart.ui.export.puzzle_picture import goal_marks
from kart.ui.navigator import Navigator
from kart.ui.preferences import PREFERENCES, Gesture, by_gesture
from kart.ui.race.honours import MOST_STARS, draw_stars, keep_win
from kart.ui.race.hud.layout import HudLayout
from kart.ui.race.hud.remarks import Remark
from kart.ui.race.scene import RaceScene
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, go_button
from kart.ui.widgets.presses import Asking
from kart.ui.widgets.screen import Screen

_COACH, _COACH_WIDTH = 96.0, 760.0
_FIRST_PULL = Flick(0.7)
_PAUSE = 0.8
"""s for which a miss stays on the table, and for which a solution waits before each move."""


class ChallengeScene(RaceScene):
    def __init__(
        self,
        navigator: Navigator,
        show: Callable[[Scene], object],
        challenge: Challenge,
        mistake: str = "",
        misses: int = 0,
    ) -> None:
        self.challenge, self._show = challenge, show
        self._mistake, self._misses = mistake, misses
        self._is_a_lesson = challenge in lessons()
        self._series = _series_of(challenge)
        self._number = self._series.index(challenge) + 1
        self._profile = current_profile()
        own = profiles.profile(self._profile)
        host = challenge.host(own.name, own.outfit)
        self._starts = host.match.state.poses
        super().__init__(navigator, host)
        if not self._is_a_lesson:
            self.table.control.show_all()
        self.passed = False
        self._showing_how = False
        self._at_rest_for = 0.0

    def update(self, seconds: float) -> bool:
        changed, viewer = super().update(seconds), self.viewer
        goal, event = self.challenge.goal, viewer.moment.event
        finishes = isinstance(event, LapCompleted) and event.lap == viewer.state.settings.laps
        if finishes and goal.ring and viewer.state.active == goal.piece == PLAYER:
            # The race would cheer it.
            self._again(_("Too far.") + " " + _("Try again!"))
            return True
        if self.passed or (viewer.playback.busy and viewer.state.active == PLAYER):
            self._at_rest_for = 0
            return changed
        self._at_rest_for += seconds
        passed, mistake = verdict_on(goal, viewer.playback.history, viewer.state)
        viewer.frozen = self._showing_how or passed or bool(mistake)
        if passed and not self._showing_how:
            if not viewer.playback.busy:
                self.passed = changed = True
                self._pass()
        elif self._at_rest_for > _PAUSE and self._showing_how:
            self._show_a_move()
        elif self._at_rest_for > _PAUSE and mistake:
            self._again(mistake + " " + _("Try again!"))
        return changed

    def _pass(self) -> None:
        win = Win(Contest.CHALLENGE, self.challenge.id, self._stars)
        keep_win(win, self._profile, self._navigator.tell)

    def _again(self, mistake: str = "") -> "ChallengeScene":
        """After a success, the count starts afresh."""
        misses = 0 if self.passed else self._misses + 1
        scene = ChallengeScene(self._navigator, self._show, self.challenge, mistake, misses)
        self._show(scene)
        return scene

    @property
    def _stars(self) -> int:
        return 0 if self._is_a_lesson else stars_for(self._misses)

    def _show_how(self) -> None:
        self._again()._showing_how = True

    def _show_a_move(self) -> None:
        self._at_rest_for = 0
        if moves := self.challenge.actions[self.viewer.answers :]:
            self.viewer.play(PLAYER, moves[0])
        else:
            self._again(_("Now you try."))

    def _question(self) -> Asking | None:
        return Asking("next") if self.passed else super()._question()

    @property
    def _shows_results(self) -> bool:
        """A finish is no race's end here."""
        return False

    def _draw_menus(self, screen: Screen) -> None:
        self._rules.draw(screen)

    def _draw_ghost(self, screen: Screen) -> None:
        goal, camera = self.challenge.goal, self.table.control.camera
        if goal.ring:
            paint_marks(
                screen.surface, camera, marks.target(goal.ring[:2], goal.ring[2], goal.facing)
            )
        if self.challenge.author is not None:
            paint_marks(screen.surface, camera, goal_marks(self.challenge, self.viewer.state.poses))

    def _draw_advice(self, screen: Screen) -> None:
        """The first lesson shows its pull, for those who can't read yet."""
        super()._draw_advice(screen)
        is_waiting = self.challenge is lessons()[0] and self.viewer.mover and not self.passed
        if is_waiting and PREFERENCES.gesture is Gesture.PULL:
            kart = self.viewer.state.poses[PLAYER]
            shown = marks.how_to_pull(kart.at, hand_for(kart, _FIRST_PULL))
            paint_marks(screen.surface, self.table.control.camera, shown)

    def _worth_seeing(self) -> list[Point]:
        """The goal, and where the kart started."""
        goal, poses = self.challenge.goal, self._starts
        if goal.ring:
            x, y, radius = goal.ring
            return [(x - radius, y - radius), (x + radius, y + radius), poses[PLAYER].at]
        return [poses[name].at for name in (goal.piece, PLAYER) if name in poses]

    def _lay_out(self, window: Box) -> HudLayout:
        layout = super()._lay_out(window)
        more = _COACH - layout.strip.height
        return layout._replace(
            clear=layout.clear.cut_top(more)[1],
            bubble=layout.bubble.cut_top(more + theme.GAP)[1],
            framed=layout.framed.cut_top(more)[1],
        )

    def _status(self) -> tuple[Colour | None, str]:
        if self.passed:
            stars = ngettext("{n} star!", "{n} stars!", self._stars).format(n=self._stars)
            return PLAYER, _("Well done!") + f" {stars}" * bool(self._stars)
        if self.viewer.frozen:
            return PLAYER, _("Watch…") if self._showing_how else _("Not quite…")
        return super()._status()

    def _draw_remark(self, screen: Screen, layout: HudLayout) -> None:
        tool = self.controls.tool
        idle = (
            tool is not None and tool.kind is Flick and not (tool.under_way or self.controls.notice)
        )
        if idle and (said := self._mistake or _(self.challenge.first_step)):
            self._say(screen, layout, Remark(names.capitalised(said), bool(self._mistake)))
        elif self.passed:
            label, go_on = self._next()
            place = layout.hand.inset(0, theme.GAP + theme.TIGHT).cut_bottom(theme.HUD_BUTTON[1])[0]
            go_button(screen, "next", place.centred(theme.MENU_WIDTH), label, go_on)
        else:
            super()._draw_remark(screen, layout)

    def _draw_top(self, screen: Screen, layout: HudLayout, mover: Colour | None) -> None:
        """The coach: what is asked, and then praise."""
        challenge, number = self.challenge, self._number
        counted = (
            _("Lesson {number} of {count}")
            if self._is_a_lesson
            else _("Puzzle {number} of {count}")
        )
        counted = counted.format(number=number, count=len(self._series))
        task = by_gesture(challenge.task, challenge.swipe_task or challenge.task)
        praise = by_gesture(challenge.praise, challenge.swipe_praise or challenge.praise)
        text, width = _(praise if self.passed else task), _COACH_WIDTH - 2 * theme.PAD
        if challenge.author is not None:
            counted = _("by {author}").format(author=as_typed(challenge.author)) * bool(
                challenge.author
            )
            text = task_of(challenge)
        height = theme.HEADING.line + screen.height_of(text, width, theme.BODY)
        card = Box(layout.lap.x, layout.lap.y, _COACH_WIDTH, height + 2 * theme.GAP + theme.TIGHT)
        title, words = screen.paper(card).inset(theme.PAD, theme.GAP).cut_top(theme.HEADING.line)
        if self._stars:
            stars, title = title.cut_right(MOST_STARS * title.height, theme.GAP)
            draw_stars(screen, stars, self._stars, won=self.passed)
            screen.hotspot("stars", stars, partial(screen.point_out, "stars"))
            screen.explain("stars", _("Three stars at the first try, and two within three tries."))
        screen.text(counted, title, theme.SMALL, "right")
        ink = theme.GOOD if self.passed else None
        title = title.cut_right(screen.width_of(counted, theme.SMALL), theme.GAP)[1]
        screen.text(
            "✓ " * self.passed + as_typed(challenge.heading), title, theme.HEADING, colour=ink
        )
        screen.paragraph(text, words.inset(0, -0.1), theme.BODY)

    def _corner(self) -> list[Command]:
        keys = KeyCommand.RERUN.shortcuts
        commands = [Command("again", _("Start again"), self._again, keys, icon="icons/again")]
        if self._misses >= TRIES_UNAIDED and self.challenge.points and self.challenge.solution:
            commands.insert(0, Command("show_how", _("Show me"), self._show_how))
        if not self._is_a_lesson:
            return [*commands, Command("back", _("All puzzles"), self._navigator.challenges)]
        is_done = self.passed and self.challenge is self._series[-1]
        leave = _("Title screen") if is_done else _("Skip the lessons")
        return [*commands, Command("skip_lessons", leave, self._navigator.title)]

    def _next(self) -> tuple[str, Callable[[], object]]:
        if (number := self._number) < len(self._series):
            return _("Next"), partial(self._navigator.take_on, self._series[number])
        if self._is_a_lesson:
            return _("Start a race"), self._navigator.quick_race
        return _("All puzzles"), self._navigator.challenges


def _series_of(challenge: Challenge) -> list[Challenge]:
    """The first lessons lead to a race, and the others are for whoever wants more."""
    first, others = lessons()[:FIRST_LESSONS], lessons()[FIRST_LESSONS:]
    return next(series for series in (first, others, puzzles(), [challenge]) if challenge in series)
