"""What to start editing from: a plain shape, a sketch, a generated track, or a file."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from kart import folders, theme
from kart.editor.document.document import Document
from kart.editor.document.files import TrackFile
from kart.editor.document.own_tracks import new_name
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.imports import imports
from kart.language import _
from kart.match.chance import fresh_seed
from kart.telling import names
from kart.track.building import layouts
from kart.track.building.generator import SHORT_SEEDS, generate
from kart.track.file import pictures
from kart.track.file.library import known_tracks, readable
from kart.track.model.faults import TrackError
from kart.track.model.track import Track
from kart.ui.app import Scene
from kart.ui.draw.thumbnail import Thumbnails
from kart.ui.editor.dialogs.file_chooser import FileChooser
from kart.ui.editor.dialogs.own_track_menu import OwnTrackMenu
from kart.ui.editor.dialogs.photo_chooser import PhotoChooser
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, button, caption, draw_commands
from kart.ui.widgets.desktop import show_folder
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.pages import Pages
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_COLUMNS, _ROWS = 5, 2
_SUFFIXES = (*imports.DRAWING_SUFFIXES, ".json", ".jsonl", *pictures.SUFFIXES)


class StartScene(Scene):
    def __init__(self, navigator: Navigator, edit: Callable[..., object]) -> None:
        self._navigator, self._edit = navigator, edit
        self._paths: list[Path] = []
        self._opened: dict[Path, Document | None] = {}
        self._pages, self._pictures = Pages(_COLUMNS * _ROWS), Thumbnails()
        self._dialog: Scene | None = None
        self._start_afresh()
        name = new_name()
        self._empty = drafts.empty_track(name)
        self._o, self._eight = layouts.o_track(name), layouts.eight_track(name)

    def handle(self, event: pygame.Event) -> bool:
        if self._dialog:
            return self._dialog.handle(event)
        self._pages.handle(event)
        return False

    def update(self, seconds: float) -> bool:
        if unread := self._pages.first_missing(self._paths, self._opened):
            self._opened[unread] = None
            with contextlib.suppress(TrackError):
                self._opened[unread] = Document.open(unread)
        typing = self._dialog is not None and self._dialog.update(seconds)
        return self._pictures.update() or unread is not None or typing

    def close(self) -> None:
        if self._dialog:
            self._dialog.close()

    def draw(self, screen: Screen) -> None:
        _heading, page, footer = draw_frame(screen, _("Track editor"), self._navigator.title)
        new, page = caption(screen, page, _("A new track")).cut_top(theme.TILE, theme.PAD)
        self._draw_new(screen, new)
        page = caption(screen, page, _("Your tracks, and copies of ours"))
        cells = (
            c
            for row in page.rows(_ROWS, theme.GAP, theme.TILE)
            for c in row.columns(_COLUMNS, theme.GAP)
        )
        for path, cell in zip(self._pages.shown(self._paths), cells, strict=False):
            document = self._opened.get(path)
            track = document.track if document and not document.now.faults else None
            words = names.track_name(track) if track else readable(path.name)
            picture = "tools/sketch" if track and not drafts.has_road(track) else track
            self._draw_tile(
                screen, f"open:{path.stem}", cell, words, picture, partial(self._open, path)
            )
            if TrackFile(path).is_among_the_users:
                corner = (
                    cell.inset(theme.TIGHT)
                    .cut_top(theme.SIDE_BUTTON)[0]
                    .cut_right(theme.CONTROL)[0]
                )
                menu = partial(self._show_the_menu, path, words)
                tip = _("Rename, duplicate or delete it.")
                draw_commands(screen, corner, [Command(f"menu:{path.stem}", "•••", menu, tip=tip)])
        self._draw_footer(screen, footer)
        if self._dialog:
            self._dialog.draw(screen)

    def _draw_footer(self, screen: Screen, box: Box) -> None:
        control, box = box.centred(height=theme.CONTROL).cut_right(3 * theme.BIG_BUTTON)
        self._pages.draw(screen, control)
        show = partial(show_folder, folders.user_tracks(), self._navigator.tell)
        commands = [
            Command(
                "import",
                _("Import"),
                self._choose_a_file,
                tip=_("A route from an SVG or a list of points, or another track."),
            ),
            Command(
                "paste",
                _("Paste a track"),
                self._paste,
                ["ctrl+v"],
                _("One that was copied as text."),
            ),
            Command("folder", _("Show the folder"), show, tip=_("Where your tracks are kept.")),
        ]
        draw_commands(screen, box.centred(theme.WIDE_DIALOG_WIDTH), commands)

    def _draw_new(self, screen: Screen, box: Box) -> None:
        generate_one = partial(self._navigator.lay_a_track, self._generate)
        tiles: list[tuple[str, str, Track | str, Callable[[], object]]] = [
            ("sketch", _("Draw your own"), "tools/sketch", partial(self._new, self._empty)),
            ("photo", _("Photograph your table"), "tools/photo", self._choose_a_photo),
            ("o", _("An O"), self._o, partial(self._new, self._o)),
            ("eight", _("An 8"), self._eight, partial(self._new, self._eight)),
            ("generated", _("Generate one"), "tools/dice", generate_one),
        ]
        cells = box.columns(len(tiles), theme.GAP)
        for (name, words, picture, action), cell in zip(tiles, cells, strict=True):
            self._draw_tile(screen, f"new:{name}", cell, words, picture, action)

    def _draw_tile(
        self,
        screen: Screen,
        name: str,
        box: Box,
        words: str,
        picture: Track | str | None,
        action: Callable[[], object],
    ) -> None:
        button(screen, name, box, "", action)
        title, inner = box.inset(theme.GAP).cut_bottom(theme.STRONG.line + theme.GAP)
        screen.text(words, title, theme.STRONG, "centre")
        if isinstance(picture, Track):
            with rounded_corners(screen, inner, theme.CORNER):
                self._pictures.draw(screen.surface, screen.pixels(inner), picture)
        elif picture:
            screen.art(picture, inner.inset(theme.PAD))

    def _choose_a_file(self) -> None:
        title = _("Choose a track, an SVG or a list of points")
        self._dialog = FileChooser(title, _SUFFIXES, self._navigator.open_file, self._start_afresh)

    def _choose_a_photo(self) -> None:
        navigator, title = self._navigator, _("Choose a photo of your table")
        self._dialog = PhotoChooser(title, navigator.photo, self._start_afresh, navigator.tell)

    def _show_the_menu(self, path: Path, name: str) -> None:
        self._dialog = OwnTrackMenu(path, name, self._navigator.tell, self._start_afresh)

    def _start_afresh(self) -> None:
        """With no dialog, and the tracks as they now are."""
        self._paths = sorted(known_tracks().values(), key=lambda path: TrackFile(path).is_shipped)
        self._opened = {
            path: each for path, each in self._opened.items() if TrackFile(path).is_shipped
        }
        self._dialog = None

    def _paste(self) -> None:
        try:
            pasted = imports.in_a_text(pygame.scrap.get_text(), _("Pasted track"))
        except (Refused, pygame.error, UnicodeError) as cause:
            self._navigator.tell(_("What was copied is no track: {cause}.").format(cause=cause))
        else:
            self._navigator.editor(pasted)

    def _new(self, track: Track) -> None:
        self._edit(Document.new(track), blank=not drafts.has_road(track))

    def _generate(self) -> None:
        self._new(generate(fresh_seed() % SHORT_SEEDS))

    def _open(self, path: Path) -> None:
        try:
            self._edit(Document.open(path))
        except TrackError as error:
            self._navigator.tell(str(error))
