"""Finding a file, for those who don't drop it on the window."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

import platformdirs
import pygame

from kart import theme
from kart.folders import user_exports
from kart.language import _
from kart.track.file.library import readable
from kart.ui.app import Scene
from kart.ui.draw.text.direction import as_typed
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import Command, button, dialog, draw_command
from kart.ui.widgets.form import Form
from kart.ui.widgets.pages import Pages
from kart.ui.widgets.screen import Screen

_COLUMNS, _ROWS = 2, 9
_LONGEST_PATH = 1000
_WIDTH, _OTHER_WAY = 940.0, 230.0


class FileChooser(Scene):
    _last_folder: ClassVar[Path | None] = None

    def __init__(
        self,
        title: str,
        suffixes: Sequence[str],
        choose: Callable[[Path], object],
        cancel: Callable[[], object],
        other_way: Command | None = None,
    ) -> None:
        self._other_way = other_way
        self._title, self._suffixes, self._choose, self._cancel = title, suffixes, choose, cancel
        self._form = Form()
        self._places = {
            words: folder
            for words, folder in (
                (_("Downloads"), platformdirs.user_downloads_path()),
                (_("Pictures"), platformdirs.user_pictures_path()),
                (_("Desktop"), platformdirs.user_desktop_path()),
                (_("Exports"), user_exports()),
                (_("Documents"), platformdirs.user_documents_path()),
                (_("Home folder"), Path(os.path.expanduser("~"))),  # noqa: PTH111
            )
            if os.path.isdir(folder)  # noqa: PTH112
        }
        self._folder, self._pages, self._trouble = Path.cwd(), Pages(_COLUMNS * _ROWS), ""
        self._entries: list[tuple[Path, bool]] = []
        """Each with whether it is a folder."""
        self._enter(self._last_folder or next(iter(self._places.values()), self._folder))

    def handle(self, event: pygame.Event) -> bool:
        self._pages.handle(event)
        return self._form.handle(event)

    def update(self, seconds: float) -> bool:
        return self._form.update(seconds)

    def draw(self, screen: Screen) -> None:
        listing = span(_ROWS, theme.CONTROL, theme.TIGHT)
        height = listing + 2 * theme.CONTROL + theme.BIG_BUTTON + 2 * theme.GAP + theme.PAD
        box = dialog(screen, self._title, _WIDTH, height)
        places, box = box.cut_top(theme.CONTROL, theme.GAP)
        cells = places.columns(len(self._places), theme.TIGHT)
        for (words, folder), cell in zip(self._places.items(), cells, strict=True):
            go = partial(self._enter, folder)
            button(screen, f"place:{words}", cell, words, go, lit=folder == self._folder)
        row, box = box.cut_top(theme.CONTROL, theme.GAP)
        up, field = row.cut_left(theme.BIG_BUTTON, theme.TIGHT)
        button(screen, "up", up, "↑", partial(self._enter, self._folder.parent))
        shown = readable(str(self._folder))
        self._form.field(screen, "path", field, shown, self._go_to_typed, _LONGEST_PATH)
        footer, box = box.cut_bottom(theme.BIG_BUTTON, theme.PAD)
        self._draw_entries(screen, box)
        cancel, footer = footer.cut_left(theme.MENU_WIDTH / 2, theme.PAD)
        button(screen, "cancel", cancel, _("Cancel"), self._cancel, shortcuts=["escape"])
        if self._other_way:
            place, footer = footer.cut_left(_OTHER_WAY, theme.PAD)
            draw_command(screen, place, self._other_way)
        control, note = footer.centred(height=theme.CONTROL).cut_right(3 * theme.BIG_BUTTON)
        self._pages.draw(screen, control)
        hint = self._trouble or _("Or drop the file on this window.")
        screen.text(hint, note, theme.SOFT, colour=theme.DANGER if self._trouble else None)

    def _draw_entries(self, screen: Screen, box: Box) -> None:
        if not self._entries:
            screen.text(
                _("There is no file of that kind in this folder."), box, theme.SOFT, "centre"
            )
        columns = box.columns(_COLUMNS, theme.TIGHT)
        cells = (cell for each in columns for cell in each.rows(_ROWS, theme.TIGHT, theme.CONTROL))
        shown = self._pages.shown(self._entries)
        for (path, is_folder), cell in zip(shown, cells, strict=False):
            name, go = readable(path.name), self._enter if is_folder else self._choose
            hovered = screen.hotspot(f"file:{name}", cell, partial(go, path))
            screen.panel(cell, theme.BUTTON_HOVER if hovered else theme.ROW)
            mark, words = cell.inset(theme.GAP, 0).cut_right(theme.PAD)
            screen.text(as_typed(name), words, theme.BODY, colour=theme.INFO if is_folder else None)
            screen.text("›" * is_folder, mark, theme.STRONG, "right", theme.INFO)

    def _enter(self, folder: Path) -> None:
        """After its folders come its files, the newest first."""
        try:
            found = [each for each in os.scandir(folder) if not each.name.startswith(".")]
            folders = sorted((e for e in found if e.is_dir()), key=lambda e: e.name.casefold())
            files = [
                e for e in found if e.name.lower().endswith((*self._suffixes,)) and e.is_file()
            ]
            files.sort(key=lambda each: -each.stat().st_mtime)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            self._trouble = _("can't be read: {cause}").format(cause=cause)
            return
        self._entries = [(Path(each), each.is_dir()) for each in (*folders, *files)]
        self._folder, self._trouble = folder, ""
        self._pages.go_to_item(0)
        FileChooser._last_folder = folder

    def _go_to_typed(self, text: str) -> None:
        """A path that is copied from a file manager often comes in quotes."""
        path = self._folder / os.path.expanduser(text.strip().strip("\"'"))  # noqa: PTH111
        (self._choose if os.path.isfile(path) else self._enter)(path)  # noqa: PTH113
