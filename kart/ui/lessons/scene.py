"""A lesson: the race screen, with a coach where the standings would be."""

from collections.abc import Callable
from functools import partial

from kart.language import _
from kart.rules.actions import Flick
from kart.telling import names
from kart.telling.race.lessons import PUPIL, lessons
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.play.panels import draw_heading
from kart.ui.preferences import by_gesture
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
        self._lesson, self._number, self._again = lessons(by_gesture)[number], number, again
        self._show = show
        super().__init__(navigator, self._lesson.host())
        self.passed = self._bar.shows_abilities = False

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        if self.passed:
            return changed
        if why := self._lesson.why_it_failed(self.viewer):
            self._go_to(self._number, again=why + " " + _("Try again!"))
        elif self._lesson.is_done(self.viewer) and not self.viewer.playback.busy:
            self.passed = changed = True
            self.viewer.frozen = True
        return changed

    def _go_to(self, number: int, again: str = "") -> None:
        self._show(LessonScene(self._navigator, self._show, number, again))

    def _question(self) -> Asking | None:
        return Asking("next") if self.passed else super()._question()

    def _draw_header(self, screen: Screen, box: Box, mover: Colour | None, status: str) -> None:
        draw_heading(
            screen, box, names.track_name(self.viewer.state.course.track), "", mover, status
        )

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
        count, lesson = len(lessons(by_gesture)), self._lesson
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
