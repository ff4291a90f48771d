"""The viewer's dialogs for export. The work is done a slice at a time, between frames."""

import contextlib
import time
from collections.abc import Generator
from functools import partial
from pathlib import Path

from kart import folders
from kart.host.recordings import Recording
from kart.language import _
from kart.ui import theme
from kart.ui.export.job import ExportError, export, kinds_for
from kart.ui.widgets.controls import button, dialog, progress_bar
from kart.ui.widgets.menu import Item, draw_menu
from kart.ui.widgets.screen import Screen

_SLICE = 0.05
"""s of work in each frame."""


class ExportDialog:
    def __init__(self, recording: Recording, actions: tuple[int, int]) -> None:
        self.open = True
        self._recording, self._actions = recording, actions
        self._job: Generator[float, None, Path] | None = None
        self._done = 0.0
        self._outcome: tuple[str, str] | None = None

    def update(self) -> bool:
        deadline, working = time.monotonic() + _SLICE, self._job is not None
        try:
            while self._job and time.monotonic() < deadline:
                self._done = next(self._job)
        except StopIteration as end:
            self._job, self._outcome = None, (_("Saved"), str(end.value))
        except ExportError as error:
            self._job, self._outcome = None, (_("Nothing was saved"), str(error))
        return working

    def close(self) -> None:
        if self._job:
            # Closing writes what was buffered, which a full disk refuses. It is thrown away anyway.
            with contextlib.suppress(ExportError):
                self._job.close()
        self.open, self._job = False, None

    def draw(self, screen: Screen) -> None:
        if self._outcome:
            draw_menu(screen, *self._outcome, [Item("close", _("Back to the replay"), self.close)])
        elif self._job:
            box = dialog(
                screen,
                _("Exporting…"),
                theme.MENU_WIDTH,
                theme.BIG_BUTTON + theme.MARGIN + theme.PAD,
            )
            cancel, bar = box.cut_bottom(theme.BIG_BUTTON, theme.MARGIN)
            progress_bar(screen, bar, self._done)
            button(screen, "cancel", cancel, _("Cancel"), self.close, shortcuts=["escape"])
        else:
            first, last = self._actions
            part = _("The clip from action {first} to {last}.").format(first=first, last=last)
            whole = _("The whole race. For a part of it, first mark a clip below the timeline.")
            kinds = {
                ".gif": _("Animated GIF"),
                ".mp4": _("MP4 video"),
                ".png": _("Race chart (PNG)"),
            }
            items = [
                Item(suffix, kinds[suffix], partial(self._start, suffix))
                for suffix in kinds_for(self._recording)
            ]
            text = whole if self._actions == (0, len(self._recording)) else part
            draw_menu(
                screen, _("Export"), text, [*items, Item("cancel", _("Cancel"), self.close)], -1
            )

    def _start(self, suffix: str) -> None:
        out = folders.user_exports() / (self._recording.path.stem + suffix)
        self._job = export(self._recording, out, *self._actions, beside_others=True)
