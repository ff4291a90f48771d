"""A lesson: the race screen, with a coach where the standings would be."""

from collections.abc import Callable
from functools import partial

from kart.language import _
from kart.rules import events
from kart.rules.actions import Flick
from kart.rules.state import Phase
from kart.telling import names
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.lessons.syllabus import PUPIL, lessons
from kart.ui.navigator import Navigator
from kart.ui.play.panels import draw_heading
from kart.ui.race.scene import RaceScene
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import button, caption, progress_bar
from kart.ui.widgets.presses import Asking
from kart.ui.widgets.screen import Screen


class LessonScene(RaceScene):
    def __init__(
        self,
        navigator: Navigator,
        show: Callable[[Scene], object],
        number: int = 0,
        again: str = "",
    ) -> None:
        self._lesson, self._number, self._again = lessons()[number], number, again
        self._show = show
        super().__init__(navigator, self._lesson.sitting())
        self.passed = self._bar.shows_abilities = False

    def update(self, seconds: float) -> bool:
        changed, history = super().update(seconds), self.session.playback.history
        if self.passed:
            return changed
        done = any(self._lesson.done(state, event) for state, event in history)
        if why := self._why_it_failed(done):
            self._go_to(self._number, again=why + " " + _("Try again!"))
        elif done and not self.session.playback.busy:
            self.passed = changed = True
            self.session.frozen = True
        return changed

    def _why_it_failed(self, done: bool) -> str:
        happened = [event for _state, event in self.session.playback.history]
        falls = (event for event in happened if isinstance(event, events.LeftTrack))
        if any(fall.colour == PUPIL and not fall.pushed for fall in falls):
            return _("Too far: you left the road.")
        if mistake := next(filter(None, map(self._lesson.mistake, happened)), ""):
            return mistake
        over = any(isinstance(e, events.TurnEnded) and e.colour == PUPIL for e in happened)
        if (over and not done) or self.session.state.phase is Phase.OVER:
            return _("You ran out of points.")
        return ""

    def _go_to(self, number: int, again: str = "") -> None:
        self._show(LessonScene(self._navigator, self._show, number, again))

    def _question(self) -> Asking | None:
        return Asking("next") if self.passed else super()._question()

    def _draw_header(self, screen: Screen, box: Box, mover: Colour | None, status: str) -> None:
        draw_heading(screen, box, names.track_name(self.session.plan.track), "", mover, status)

    def _status(self) -> tuple[Colour | None, str]:
        return (
            (PUPIL, _("Well done! Click the blue button to go on."))
            if self.passed
            else super()._status()
        )

    def _instruction(self) -> str | None:
        tool = self.controls.tool
        idle = tool is not None and tool.kind is Flick and not tool.under_way
        return (idle and self._lesson.first_step) or super()._instruction()

    def _draw_side(self, screen: Screen, box: Box, mover: Colour | None) -> None:
        count, lesson = len(lessons()), self._lesson
        skip, box = box.cut_bottom(theme.CONTROL, theme.GAP)
        last = self._number + 1 == count
        leave = _("Title screen") if last and self.passed else _("Skip the lessons")
        button(screen, "skip_lessons", skip, leave, self._navigator.title)
        screen.shortcut("rules", self._rules.toggle, ["f1"])
        box = caption(
            screen,
            box,
            _("Lesson {number} of {count}").format(number=self._number + 1, count=count),
        )
        bar, box = box.cut_top(theme.GAP, theme.PAD)
        progress_bar(screen, bar, (self._number + self.passed) / count)
        title, box = box.cut_top(theme.TITLE.line, theme.GAP)
        screen.text(
            ("✓ " if self.passed else "") + lesson.title,
            title,
            theme.TITLE,
            colour=theme.GOOD if self.passed else None,
        )
        texts = [(self._again, theme.GOLD), (lesson.task, theme.TEXT)]
        for text, ink in [(lesson.praise, theme.TEXT)] if self.passed else texts[not self._again :]:
            height = len(screen.lines_of(text, box.width, theme.COACH)) * theme.COACH.line
            words, box = box.cut_top(height, theme.MARGIN)
            screen.paragraph(text, words, theme.COACH, colour=ink)
        go_on = self._navigator.quick_race if last else partial(self._go_to, self._number + 1)
        if self.passed:
            label = _("Start a race") if last else _("Next")
            button(
                screen,
                "next",
                box.cut_top(theme.BIG_BUTTON)[0],
                label,
                go_on,
                lit=True,
                shortcuts=["enter", "space"],
            )
