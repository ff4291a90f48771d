"""The library of recordings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from kart import folders, theme
from kart.host import archive
from kart.language import _
from kart.match.lines import RecordingError
from kart.saving import LONGEST_NAME
from kart.track.file.library import readable
from kart.ui.app import Scene
from kart.ui.frontends import FRONTENDS
from kart.ui.navigator import Navigator
from kart.ui.scenes.summaries import Summary, summary_of
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import Command, button, draw_commands
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.form import Form
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.menu_cards.card import RIM, draw_card, draw_empty_page
from kart.ui.widgets.menu_cards.odd_files import result_or_cause
from kart.ui.widgets.pages import PAGES_WIDTH, Pages
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_ROWS = 4
_PICTURE_SHAPE = 1.7
_BUTTONS_WIDTH = 420.0
_FACE = 30.0


class LibraryScene(Scene):
    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._paths, self._unfinished = archive.recordings(), set(archive.unfinished())
        self._pages = Pages(_ROWS)
        self._read: dict[Path, Summary | str] = {}
        self._form = Form()
        self._deleting: Path | None = None

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and event.y and not self._deleting:
            self._form.stop(keep=True)
            self._pages.handle(event)
        return self._form.handle(event)

    def update(self, seconds: float) -> bool:
        if unread := self._pages.first_missing(self._paths, self._read):
            self._read[unread] = summary_of(unread)
        return self._form.update(seconds) or unread is not None

    def close(self) -> None:
        self._form.stop(keep=False)

    def draw(self, screen: Screen) -> None:
        heading, page, footer = draw_frame(screen, _("Recordings"), self._navigator.title)
        screen.text(
            _("Drop a friend’s recording on this window to watch it."), heading, theme.SOFT, "right"
        )
        if not self._paths:
            draw_empty_page(screen, page, "menus/film", _("Every race that you play is kept here."))
        rows = zip(self._pages.shown(self._paths), self._pages.cells(page, 1), strict=False)
        for index, (path, row) in enumerate(rows):
            self._draw_row(screen, row, index, path)
        pages, rest = footer.cut_right(PAGES_WIDTH, theme.PAD)
        self._pages.draw(screen, pages)
        screen.text(
            _("The files are in {folder}").format(folder=readable(str(folders.user_recordings()))),
            rest,
            theme.SMALL,
        )
        if doomed := self._deleting:
            keep = Command("no", _("Keep it"), partial(setattr, self, "_deleting", None))
            delete = Command("yes", _("Delete it for good"), partial(self._delete, doomed))
            draw_menu(screen, _("Delete?"), readable(doomed.stem), [keep, delete])

    def _draw_row(self, screen: Screen, row: Box, index: int, path: Path) -> None:
        inner = draw_card(screen, row).inset(RIM)
        picture, rest = inner.cut_left(inner.height * _PICTURE_SHAPE, theme.PAD)
        buttons, rest = rest.cut_right(_BUTTONS_WIDTH, theme.PAD)
        name, rest = rest.cut_top(theme.CONTROL - theme.TIGHT)
        if self._form.is_editing(f"name:{index}"):
            stem, rename = readable(path.stem)[:LONGEST_NAME], partial(self._rename, path)
            self._form.field(screen, f"name:{index}", name, stem, rename, LONGEST_NAME)
        else:
            screen.text(readable(path.stem), name, theme.HEADING)
        screen.panel(picture, theme.ROW)
        summary = self._read.get(path)
        if isinstance(summary, Summary):
            draw = partial(_draw_summary, screen, picture, rest, summary)
            if cause := result_or_cause(draw):
                summary = self._read[path] = cause
        if isinstance(summary, str):
            screen.art("icons/close", picture.centred(theme.ICON), opacity=0.5)
            text = _("It can’t be opened: {cause}").format(cause=summary)
            screen.paragraph(text, rest, theme.SOFT, colour=theme.DANGER)
        buttons = buttons.inset(theme.GAP, 0).centred(height=theme.BIG_BUTTON)
        self._draw_buttons(screen, buttons, index, path)

    def _draw_buttons(self, screen: Screen, row: Box, index: int, path: Path) -> None:
        small, large = row.cut_right(span(2, row.height, theme.GAP), theme.PAD)
        if isinstance(summary := self._read.get(path), Summary):
            first, second = large.columns(2, theme.GAP)
            go_on = partial(self._navigator.resume, path)
            if summary.can_go_on and (path in self._unfinished or not summary.over):
                button(screen, f"continue:{index}", first, _("Continue"), go_on, lit=True)
            elif summary.championship and summary.championship.over:
                button(screen, f"table:{index}", first, _("Table"), go_on)
            watch = partial(self._navigator.watch, path)
            button(screen, f"watch:{index}", second, _("Watch"), watch, icon="menus/film")
        rename = partial(self._form.focus, f"name:{index}")
        delete = partial(setattr, self, "_deleting", path)
        commands = [
            Command(f"rename:{index}", "", rename, tip=_("Rename"), icon="menus/pencil"),
            Command(f"delete:{index}", "", delete, tip=_("Delete"), icon="menus/bin"),
        ]
        draw_commands(screen, small, commands, theme.GAP)

    def _rename(self, path: Path, name: str) -> None:
        if name.strip():
            self._change(partial(archive.rename, path, name))

    def _delete(self, path: Path) -> None:
        self._deleting = None
        self._change(partial(archive.delete, path))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except RecordingError as error:
            self._navigator.tell(f"{readable(error.path.name)}: {error.fault}")
        self._paths, self._unfinished = archive.recordings(), set(archive.unfinished())
        self._read = {}


def _draw_summary(screen: Screen, picture: Box, box: Box, summary: Summary) -> None:
    with rounded_corners(screen, picture, theme.CORNER):
        FRONTENDS[summary.plan.game].draw_picture(screen, picture, summary.plan)
    outcome, box = box.cut_top(theme.STRONG.line + theme.TIGHT)
    icon, outcome = outcome.cut_left(outcome.height, theme.GAP)
    screen.art("icons/flag" if summary.over else "icons/pause", icon.inset(2))
    ink = theme.GOOD if summary.over else theme.INFO
    screen.text(summary.outcome, outcome, theme.STRONG, colour=ink)
    about, players = box.cut_bottom(theme.SMALL.line)
    screen.text(summary.about, about, theme.SMALL)
    faces, players = players.cut_left(span(len(summary.seats), _FACE, theme.TIGHT), theme.GAP)
    cells = faces.columns(len(summary.seats), theme.TIGHT)
    for seat, cell in zip(summary.seats, cells, strict=True):
        draw_face(screen, cell.centre, _FACE / 2, seat)
    screen.text(summary.players, players, theme.SOFT)
