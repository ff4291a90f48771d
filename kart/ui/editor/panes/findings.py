"""The live checks: a list below the table, and a numbered mark on it for each."""

import re
from functools import partial
from typing import NamedTuple

from kart import theme
from kart.editor.edits.drafts import has_road
from kart.editor.edits.parts import owner_of
from kart.editor.edits.properties import title_of
from kart.language import _, speaking, spoken
from kart.telling import names
from kart.track.checks.errors import errors_of, shape_faults
from kart.track.checks.warnings import warnings_of
from kart.track.model.faults import Fault
from kart.track.model.track import Track
from kart.track.road.course import course_of, lap_of
from kart.ui.background import Background
from kart.ui.editor.panes.json_pane import with_its_line
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.pages import Pages
from kart.ui.widgets.screen import Screen

_ROWS = 3
_MOST_MARKS = 40
_MARK = 11.0
_PLACE = re.compile(r"\w+\[\d+\](\.blocks\[\d\])?")


class _Found(NamedTuple):
    errors: list[Fault]
    warnings: list[Fault]


class _Look(NamedTuple):
    """Of a finding's numbered badge."""

    fill: str
    ink: str
    corner: float


_ERROR = _Look("#cc2820", theme.WHITE, _MARK)
_WARNING = _Look(theme.GOLD, theme.TEXT, 3)


def _found_in(task: tuple[Track, str]) -> _Found:
    track, language = task
    if not has_road(track):
        return _Found([], [])
    with speaking(language):
        return _Found(
            errors_of(track), [] if shape_faults(track) else warnings_of(course_of(track))
        )


class TrackChecks:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._checking = Background(_found_in)
        self._pages = Pages(_ROWS)

    @property
    def _found(self) -> _Found:
        return self._checking.outcome or _Found([], [])

    def catch_up(self, at_once: bool = False) -> bool:
        """True if there is news."""
        work = self._checking.finish if at_once else self._checking.follow
        return work((self._state.document.track, spoken()))

    def close(self) -> None:
        self._checking.close()

    @property
    def objection(self) -> str:
        """To racing the track."""
        document = self._state.document
        if document.now.faults or self._found.errors:
            return _("First mend the errors that are listed below the table.")
        return "" if has_road(document.track) else _("First draw your road.")

    def draw_marks(self, screen: Screen) -> None:
        camera = self._state.view.camera
        for number, (fault, look) in enumerate(self._listed()[:_MOST_MARKS], 1):
            if fault.at:
                x, y = screen.to_units(camera.to_screen(fault.at))
                screen.dot((x, y), 2.2 * _MARK, theme.faded(look.fill, 0.3), theme.WHITE)
                _draw_badge(screen, (x + 1.8 * _MARK, y - 1.8 * _MARK), number, look)

    def draw(self, screen: Screen, box: Box) -> None:
        listed, track = self._listed(), self._state.document.track
        if not listed and self.objection:
            _write(screen, box, self.objection, theme.COACH, theme.TEXT)
        elif not listed and self._checking.task != (track, spoken()):
            screen.text(_("Checking…"), box, theme.SOFT)
        elif not listed:
            lap = names.distance(lap_of(track))
            loop = _("✓ Ready to race. A lap is {length}.")
            stage = _("✓ Ready to race. The stage is {length}.")
            ready = (loop if track.route.closed else stage).format(length=lap)
            _write(screen, box, ready, theme.COACH, theme.GOOD)
        shown = self._pages.shown(list(enumerate(listed, 1)))
        if self._pages.count > 1:
            control, box = box.cut_right(3 * theme.CONTROL, theme.GAP)
            self._pages.draw(screen, control.centred(height=theme.SIDE_BUTTON))
        for (number, (fault, look)), row in zip(
            shown, box.rows(_ROWS, 0, box.height / min(_ROWS, len(shown) or 1)), strict=False
        ):
            hovered = screen.hotspot(f"finding:{number}", row, partial(self._go_to, fault))
            badge, words = row.cut_left(2 * _MARK, theme.GAP)
            _draw_badge(screen, badge.centre, number, look)
            text = self._in_words(fault)
            _write(screen, words, text, theme.SMALL, theme.INFO if hovered else theme.TEXT)
            screen.explain(f"finding:{number}", text)

    def _listed(self) -> list[tuple[Fault, _Look]]:
        errors = self._state.document.now.faults or self._found.errors
        return [
            *((f, _ERROR) for f in errors),
            *((f, _WARNING) for f in self._found.warnings),
        ]

    def _in_words(self, fault: Fault) -> str:
        """Things go by their names, unless it is the text that is at fault."""
        track = self._state.document.track
        if self._state.document.now.faults:
            return with_its_line(fault, self._state.document.now.text)

        def name(place: str) -> str:
            return title_of(track, owner_of(track, place))

        return _("{name}: {task}").format(
            name=name(fault.place), task=_PLACE.sub(lambda m: name(m[0]).lower(), fault.cause)
        )

    def _go_to(self, fault: Fault) -> None:
        state = self._state
        if owner := owner_of(state.document.track, fault.place):
            state.document.select(frozenset([owner]))
            state.tool = "select"
        if fault.at:
            state.view.look_at(fault.at)


def _write(screen: Screen, box: Box, text: str, style: theme.Type, ink: str) -> None:
    """As many lines as fit, midway between the box's top and bottom."""
    lines = min(len(screen.lines_of(text, box.width, style)), box.height // style.line)
    screen.paragraph(text, box.centred(height=lines * style.line), style, colour=ink)


def _draw_badge(screen: Screen, at: tuple[float, float], number: int, look: _Look) -> None:
    badge = around(at, 2 * _MARK, 2 * _MARK)
    screen.panel(badge, look.fill, look.corner, theme.TEXT, 1)
    screen.text(str(number), badge, theme.SMALL_STRONG, "centre", look.ink)
