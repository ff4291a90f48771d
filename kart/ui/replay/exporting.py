"""The viewer's dialogs for export. The work is done a slice at a time, between frames."""

import contextlib
import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from kart import folders, theme
from kart.language import _
from kart.review.findings import objection_to
from kart.telling.showing import Clip
from kart.ui.export.frames import Film
from kart.ui.export.job import FILMS, ExportError, export, kinds_for
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.choices import choices
from kart.ui.widgets.controls import (
    Command,
    button,
    dialog,
    labelled,
    progress_bar,
)
from kart.ui.widgets.desktop import show_folder
from kart.ui.widgets.menu import draw_items, draw_menu
from kart.ui.widgets.screen import Screen

_SLICE = 0.05
"""s of work in each frame."""


class ExportDialog:
    def __init__(
        self, clip: Film, highlights: Sequence[Clip], tell: Callable[[str], object]
    ) -> None:
        """`clip` is the part of the race that is marked, as the viewer shows it."""
        self.open = True
        self._clip, self._highlights, self._tell = clip, highlights, tell
        self._is_a_race = not objection_to(clip.recording)
        self._only_highlights = self._upright = False
        self._job: Generator[float, None, Path] | None = None
        self._done = 0.0
        self._outcome: Path | ExportError | None = None

    def update(self) -> bool:
        deadline, working = time.monotonic() + _SLICE, self._job is not None
        try:
            while self._job and time.monotonic() < deadline:
                self._done = next(self._job)
        except StopIteration as end:
            self._job, self._outcome = None, end.value
        except ExportError as error:
            self._job, self._outcome = None, error
        return working

    def close(self) -> None:
        if self._job:
            # Closing writes what was buffered, which a full disk refuses. It is thrown away anyway.
            with contextlib.suppress(ExportError):
                self._job.close()
        self.open, self._job = False, None

    def draw(self, screen: Screen) -> None:
        back = Command("close", _("Back to the replay"), self.close)
        if isinstance(self._outcome, Path):
            show = partial(show_folder, self._outcome.parent, self._tell)
            items = [back, Command("folder", _("Show the folder"), show)]
            draw_menu(screen, _("Saved"), str(self._outcome), items)
        elif self._outcome:
            draw_menu(screen, _("Nothing was saved"), str(self._outcome), [back])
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
            self._draw_choices(screen)

    def _draw_choices(self, screen: Screen) -> None:
        rows = (2 if self._is_a_race else 0) * (theme.CONTROL + theme.GAP)
        text, items = self._explanation(), self._kinds()
        words = screen.height_of(text, theme.DIALOG_WIDTH, theme.SOFT)
        buttons = span(len(items), theme.BIG_BUTTON, theme.GAP)
        height = words + rows + buttons + 2 * theme.PAD
        top, box = dialog(screen, _("Share"), theme.DIALOG_WIDTH, height).cut_top(words, theme.PAD)
        screen.paragraph(text, top, theme.SOFT, "centre")
        options, box = box.cut_top(rows, theme.PAD)
        if self._is_a_race:
            self._draw_options(screen, *options.rows(2, theme.GAP, theme.CONTROL))
        draw_items(screen, box, items, -1)

    def _draw_options(self, screen: Screen, part: Box, shape: Box) -> None:
        parts = {False: _("Whole race") if self._is_whole else _("The clip")}
        parts |= {True: _("Highlights")} if self._highlights else {}
        choose = partial(setattr, self, "_only_highlights")
        choices(
            screen,
            "part",
            labelled(screen, part, _("A film of")),
            parts,
            self._only_highlights,
            choose,
        )
        shapes, choose = {False: _("Wide"), True: _("Upright")}, partial(setattr, self, "_upright")
        choices(
            screen,
            "upright",
            labelled(screen, shape, _("Its shape")),
            shapes,
            self._upright,
            choose,
        )

    @property
    def _is_whole(self) -> bool:
        return self._clip.clips[0] == (0, len(self._clip.recording))

    def _explanation(self) -> str:
        [(first, last)] = self._clip.clips
        part = _("The clip from move {first} to {last}.").format(first=first, last=last)
        whole = _("The whole race. For a part of it, first mark a clip in the menu.")
        text = whole if self._is_whole else part
        return f"{text} {objection_to(self._clip.recording)}".strip()

    def _kinds(self) -> list[Command]:
        kinds = {
            ".html": (_("Web page"), _("The whole race and its review. Best on a computer")),
            ".mp4": (_("MP4 video"), _("Smooth, with sound. Best for a phone")),
            ".gif": (_("Animated GIF"), _("Plain and silent, for a short clip")),
            ".png": (_("Race chart (PNG)"), ""),
        }
        items = [
            Command(suffix, kinds[suffix][0], partial(self._start, suffix), note=kinds[suffix][1])
            for suffix in kinds_for(self._clip.recording)
        ]
        if not self._is_whole:
            items.sort(key=lambda item: item.name != ".mp4")
        return [*items, Command("cancel", _("Cancel"), self.close)]

    def _start(self, suffix: str) -> None:
        recording, clips, framing = self._clip
        clips = self._highlights if self._only_highlights and suffix in FILMS else clips
        film = Film(recording, clips, replace(framing, upright=self._upright))
        out = folders.user_exports() / (recording.path.stem + suffix)
        self._job = export(film, out, make_the_folder=True)
