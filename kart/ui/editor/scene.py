"""The editor's screen: it lays out the parts, and passes events to them."""

from functools import partial
from pathlib import Path

import pygame

from kart import theme
from kart.career.received import was_sent_to_be_played
from kart.editor.document.document import Document
from kart.editor.document.questions import Then
from kart.editor.document.recovery import RecoveryCopy
from kart.editor.document.saves import SaveManager
from kart.editor.driving import trial_run
from kart.editor.edits.drafts import has_road
from kart.editor.edits.edits import telling_why_not
from kart.host.host import Host
from kart.language import _
from kart.track.geometry.pose import Point
from kart.ui.app import Scene
from kart.ui.drivers import seat_for_a_trial
from kart.ui.editor.dialogs.importing import Importing
from kart.ui.editor.dialogs.questions import Dialogs, suggested_name
from kart.ui.editor.dialogs.sharing import ShareMenu
from kart.ui.editor.panes import bars
from kart.ui.editor.panes.findings import TrackChecks
from kart.ui.editor.panes.inspector import TOOLS_WITH_CHOICES, Inspector
from kart.ui.editor.panes.json_pane import JsonPane
from kart.ui.editor.panes.playtesting import Playtesting
from kart.ui.editor.panes.table_pane import TablePane
from kart.ui.editor.panes.toolbar import Toolbar
from kart.ui.editor.state import EditorState
from kart.ui.editor.tools import selection
from kart.ui.editor.tools.gestures import Drag
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, label
from kart.ui.widgets.fitted import draw_fitted
from kart.ui.widgets.form import Form
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_QUIET = 0.12
"""s without input before the slow work is done: checking and repainting."""
_LOOK_EVERY = 0.5
"""s between copies of unsaved work, and between looks at the file."""
_TOOLBAR, _FINDINGS, _PLAYTEST = 88.0, 92.0, 540.0
_FILE_BUTTONS = 680.0
_INPUT = (pygame.KEYDOWN, pygame.TEXTINPUT)


class EditorScene(Scene):
    def __init__(
        self,
        navigator: Navigator,
        document: Document,
        recovery: RecoveryCopy | None = None,
        blank: bool = False,
    ) -> None:
        self._navigator, self.document = navigator, document
        tool = "sketch" if blank else "select"
        self.state = EditorState(document, navigator.tell, navigator.lay_a_track, tool=tool)
        self._form = Form()
        self.table_pane = TablePane(self.state, self._test_drive)
        self._toolbar = Toolbar(self.state)
        self.importing = Importing(
            self.state, lambda other: self.before_leaving(partial(navigator.editor, other))
        )
        self._inspector, self._findings = Inspector(self.state, self._form), TrackChecks(self.state)
        self._saves = SaveManager(document, recovery, navigator.tell, navigator.race_next)
        self._dialogs = Dialogs(self._form)
        self._json, self._shows_json = JsonPane(self.state, self._form), bool(document.now.faults)
        self.playtesting: Playtesting | None = None
        self._screen: Screen | None = None
        self._quiet, self._since_looking = _QUIET, 0.0
        self._kept: tuple[Drag, pygame.Surface] | None = None
        """The screen as the gesture began. Showing that is far quicker than drawing the panes."""

    def handle(self, event: pygame.Event) -> bool:
        if event.type in _INPUT:
            self._quiet = 0.0
        if self.state.dialog and not self._saves.question:
            return self.state.dialog.handle(event)
        if self._form.handle(event):
            return True
        if self._screen is None or self._saves.question:
            return False
        if (
            self._shows_json
            and not self.table_pane.gesture
            and self._json.handle(event, self._screen)
        ):
            return True
        return self.table_pane.handle(event, self._screen)

    def update(self, seconds: float) -> bool:
        self._quiet += seconds
        self._json.update(seconds)
        changed = self._form.update(seconds)
        changed |= self.state.dialog is not None and self.state.dialog.update(seconds)
        changed |= self.playtesting is not None and self.playtesting.update()
        changed |= self.table_pane.update(seconds)
        changed |= self._look_after_the_work(seconds)
        if self.table_pane.gesture is None and self._quiet >= _QUIET:
            changed |= self._findings.catch_up()
            changed |= self.table_pane.canvas.catch_up(self.document.track, self.state.view.camera)
        return changed

    def _look_after_the_work(self, seconds: float) -> bool:
        """Even while keys are pouring in. True if another program has touched the file."""
        self._since_looking += seconds
        if self._since_looking < _LOOK_EVERY:
            return False
        self._since_looking, asking = 0.0, self._saves.question
        self._form.commit_so_far()
        touched = self.table_pane.gesture is None and self._saves.watch_the_file()
        if touched:
            self.table_pane.cancel()
        if self._saves.question and not asking:
            # An open field would take the keys that are meant for the question.
            self._form.stop(keep=True)
        self._saves.keep_a_copy()
        return touched

    def takes_drop(self, path: Path) -> bool:
        self._form.stop(keep=True)
        self.table_pane.cancel()
        dialog = self.state.dialog
        if was_sent_to_be_played(path):
            return False
        return bool(dialog and dialog.takes_drop(path)) or self.importing.takes(path)

    def before_leaving(self, leave: Then) -> None:
        self._form.stop(keep=True)
        self.table_pane.cancel()
        self._saves.before_leaving(leave)

    def close(self) -> None:
        self._form.stop(keep=False)
        self.state.dismiss()
        self._findings.close()
        self.table_pane.canvas.road.close()
        if self.playtesting:
            self.playtesting.stop()

    def abandon(self) -> None:
        self._saves.abandon()
        self.close()

    def draw(self, screen: Screen) -> None:
        self._screen = screen
        top, rest = screen.box.inset(theme.GAP).cut_top(theme.CONTROL, theme.GAP)
        left, rest = rest.cut_left(_TOOLBAR, theme.GAP)
        side, rest = rest.cut_right(
            theme.JSON_PANE if self._shows_json else theme.INSPECTOR, theme.GAP
        )
        below, table = rest.cut_bottom(_FINDINGS, theme.GAP)
        view_bar, table = table.cut_top(theme.SIDE_BUTTON, theme.GAP)
        gesture = self.table_pane.gesture
        if self._kept and self._kept[0] is gesture:
            screen.surface.blit(self._kept[1])
            self._draw_table(screen, table)
            return
        selection.declare_keys(screen, self.state)
        screen.shortcut("escape", self._let_go, ["escape"])
        self._draw_table(screen, table)
        bars.draw_view_bar(screen, view_bar, self.state)
        self._draw_side(screen, side)
        self._draw_top(screen, top)
        self._draw_below(screen, below)
        self._toolbar.draw(screen, left)
        self._kept = (gesture, screen.surface.copy()) if gesture else None
        if self._saves.question:
            self._dialogs.draw(screen, self._saves.question, suggested_name(self.document.track))
        elif self.state.dialog:
            self.state.dialog.draw(screen)

    def _draw_table(self, screen: Screen, box: Box) -> None:
        state = self.state
        with rounded_corners(screen, box):
            self.table_pane.draw(screen, box)
            if self.playtesting:
                self.playtesting.draw_heat(screen)
            if self.table_pane.gesture is None:
                self._findings.draw_marks(screen)
            if self.document.now.faults:
                older = _("This is the last version that could be read.")
                stand_in = _("This is not your track: that shows once its JSON is mended.")
                words = stand_in if self.document.now.stands_in else older
                label(screen, words, (box.centre[0], box.y + theme.MARGIN), box, theme.WARNING)
            elif state.tool == "sketch" and not (
                has_road(state.shown[0]) or self.table_pane.gesture
            ):
                label(screen, _("Draw your road here: one big loop"), box.centre, box)

    def _draw_top(self, screen: Screen, box: Box) -> None:
        document, objection = self.document, self._findings.objection
        files = bars.file_commands(
            document, self._saves, self._navigator, self.before_leaving, self._share
        )
        trials = [
            Command(
                "test_drive",
                _("Test drive"),
                self._test_drive,
                ["f5"],
                _("Drive it yourself. The same key brings you back."),
                objection,
            ),
            Command(
                "playtest",
                _("Bot test"),
                self._playtest,
                ["f6"],
                _("Let bots race it, to see where they fall off."),
                objection,
            ),
            Command(
                "json",
                "JSON",
                self._toggle_json,
                ["f2"],
                _("Show the track as text, and type there."),
                lit=self._shows_json,
            ),
        ]
        left, box = box.cut_left(_FILE_BUTTONS, theme.PAD)
        right, box = box.cut_right(theme.INSPECTOR, theme.PAD)
        draw_fitted(screen, left, files)
        draw_fitted(screen, right, trials)
        bars.draw_title(screen, box, document)

    def _draw_side(self, screen: Screen, box: Box) -> None:
        box = screen.paper(box).inset(theme.GAP + theme.TIGHT)
        for commands in reversed(selection.selection_commands(self.state, self.table_pane.pointer)):
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_fitted(screen, row, commands)
        if self._shows_json and self.state.tool not in TOOLS_WITH_CHOICES:
            self._json.draw(screen, box.cut_bottom(theme.TIGHT)[1])
        else:
            self._json.box.hide()
            self._inspector.draw(screen, box)

    def _draw_below(self, screen: Screen, box: Box) -> None:
        if trial := self.playtesting:
            part, box = box.cut_right(min(_PLAYTEST, box.width * 0.7), theme.GAP)
            part = screen.paper(part).inset(theme.PAD, theme.GAP)
            close = partial(setattr, self, "playtesting", None)
            trial.draw(screen, part, trial.track != self.document.track, close)
        self._findings.draw(screen, screen.paper(box).inset(theme.PAD, theme.GAP))

    def _let_go(self) -> None:
        if self.state.tool == "select":
            self.document.select(frozenset())
        self.state.tool = "select"

    def _toggle_json(self) -> None:
        self._shows_json, self.state.tool = not self._shows_json, "select"

    def _objection(self) -> str:
        """To racing the track as it is this very moment."""
        self._findings.catch_up(at_once=True)
        return self._findings.objection

    def _share(self) -> None:
        self.state.ask(ShareMenu(self.state, self._objection(), self._test_drive))

    def _test_drive(self, start: Point | None = None) -> None:
        if objection := self._objection():
            self.state.tell(objection)
            return
        with telling_why_not(self.state.tell):
            self._watch(trial_run(self.document.track, start, seat_for_a_trial()))

    def _watch(self, host: Host) -> None:
        self._saves.keep_a_copy()
        self._navigator.test_drive(host)

    def _playtest(self) -> None:
        if not self._objection():
            if self.playtesting:
                self.playtesting.stop()
            self.playtesting = Playtesting(self.document.track, self.state.view, self._watch)
