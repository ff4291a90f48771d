"""A challenge or a puzzle that is ready to be sent: its picture is saved, and its text on offer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from kart import folders, theme
from kart.career.challenges import Challenge
from kart.career.runs import codes
from kart.career.runs.run import RunChallenge
from kart.language import _
from kart.saving import file_name
from kart.telling import names
from kart.track.file.library import readable
from kart.ui.app import Scene
from kart.ui.export.challenge_picture import file_to_send, picture_to_send
from kart.ui.export.job import ExportError, export_bytes
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.desktop import copy_text, show_folder
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.screen import Screen


def message_of(challenge: RunChallenge) -> str:
    """For a chat."""
    run, words = challenge.runs[0], _("I drove {track} in {points} in Kart sur Glace. Beat that!")
    line = words.format(track=names.track_name(challenge.track), points=names.points(run.score))
    how = _("Copy this, then press Ctrl+V in the game.")
    return f"{line} {how}\n{codes.code_of(challenge)}"


class SendScene(Scene):
    def __init__(
        self,
        what: RunChallenge | Challenge,
        tell: Callable[[str], object],
        back: Callable[[], object],
    ) -> None:
        """Raises Unreadable."""
        self._what, self._tell, self._back = what, tell, back
        self._picture = self._fitted = picture_to_send(what)
        content, self._ink = file_to_send(what, self._picture), theme.TEXT
        if isinstance(what, Challenge):
            self._title, stem = _("Send your puzzle"), what.title
        else:
            self._title, run = _("Challenge a friend"), what.runs[0]
            stem = f"{names.track_name(what.track)} {run.name} {run.score}"
        try:
            out = folders.user_exports() / f"{file_name(stem)}.png"
            saved = _("Saved as {file}.").format(
                file=readable(export_bytes(content, out, make_the_folder=True).name)
            )
            self._words = (
                saved + " " + _("Send it as a file, since messengers strip photos of their data.")
            )
        except ExportError as error:
            self._words, self._ink = str(error), theme.DANGER

    def draw(self, screen: Screen) -> None:
        _heading, page, footer = draw_frame(screen, self._title, self._back)
        words, page = page.cut_bottom(theme.LARGE.line + theme.GAP, theme.GAP)
        screen.text(
            self._words,
            screen.paper(words).inset(theme.PAD, 0),
            replace(theme.BODY, colour=self._ink),
            "centre",
        )
        pixels = self._picture.get_rect().fit(screen.pixels(page))
        if self._fitted.size != pixels.size:
            self._fitted = pygame.transform.smoothscale(self._picture, pixels.size)
        screen.surface.blit(self._fitted, pixels)
        pygame.draw.rect(screen.surface, theme.TEXT, pixels, max(1, round(2 * screen.scale)))
        show = partial(show_folder, folders.user_exports(), self._tell)
        commands = [Command("folder", _("Show the folder"), show, lit=True)]
        if isinstance(self._what, RunChallenge) and codes.has_a_code(self._what.track):
            commands.insert(0, Command("copy", _("Copy as text"), partial(self._copy, self._what)))
        row = footer.cut_right(len(commands) * theme.MENU_WIDTH)[0]
        draw_commands(screen, row, commands, theme.GAP)

    def _copy(self, challenge: RunChallenge) -> None:
        self._tell(copy_text(message_of(challenge), _("It is copied. Paste it into a chat.")))
