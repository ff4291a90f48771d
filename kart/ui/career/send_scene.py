"""A challenge or a puzzle that is ready to be sent: its picture is saved, and its text on offer."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from kart import folders, theme
from kart.career.challenges import Challenge
from kart.career.runs import codes
from kart.career.runs.run import RunChallenge
from kart.host.seats import LONGEST_NAME
from kart.language import _
from kart.saving import file_name
from kart.telling import names
from kart.track.file.library import readable
from kart.ui.career.form_scene import FormScene
from kart.ui.draw.text.direction import as_typed
from kart.ui.drivers import change_profile, current_profile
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


def greeting_of(challenge: RunChallenge) -> str:
    """For whoever opens it."""
    run, *answered = challenge.runs
    words = _("{name} drove this in {points}. Each move costs 1: can you do it in fewer?")
    if answered:
        words = _("{name} has answered {before} with {points}. Can you do it in fewer?")
    name = as_typed(run.name) or _("A friend")
    return words.format(name=name, points=names.points(run.score), before=challenge.runs[-1].score)


class SendScene(FormScene):
    def __init__(
        self,
        what: RunChallenge | Challenge,
        tell: Callable[[str], object],
        back: Callable[[], object],
    ) -> None:
        """Raises Unreadable."""
        super().__init__()
        self._tell, self._back = tell, back
        self._asks_the_name = isinstance(what, RunChallenge) and not what.runs[0].name
        self._saved: Path | None = None
        self._make(what)

    def _make(self, what: RunChallenge | Challenge) -> None:
        """The file takes the place of the one that this screen has just saved."""
        self._what, self._ink = what, theme.TEXT
        self._picture = self._fitted = picture_to_send(what)
        content, before = file_to_send(what, self._picture), self._saved
        out = folders.user_exports() / f"{file_name(_file_stem_of(what))}.png"
        try:
            self._saved = export_bytes(content, out)
        except ExportError as error:
            self._words, self._ink = str(error), theme.DANGER
            return
        if before and before != self._saved:
            with contextlib.suppress(OSError):
                before.unlink()
        saved = _("Saved as {file}.").format(file=readable(self._saved.name))
        self._words = f"{saved} " + _(
            "Send it as a file, since messengers strip photos of their data."
        )

    def draw(self, screen: Screen) -> None:
        heading, page, footer = draw_frame(screen, _title_of(self._what), self._back)
        if self._asks_the_name and isinstance(challenge := self._what, RunChallenge):
            field = heading.cut_right(theme.MENU_WIDTH)[0].centred(height=theme.CONTROL)
            name, hint = challenge.runs[0].name, _("Type your name here")
            sign = partial(self._sign, challenge)
            self._form.field(screen, "name", field, name, sign, LONGEST_NAME, when_empty=hint)
        words, page = page.cut_bottom(theme.LARGE.line + theme.GAP, theme.GAP)
        words = screen.paper(words).inset(theme.PAD, 0)
        screen.text(self._words, words, theme.BODY, "centre", self._ink)
        pixels = self._picture.get_rect().fit(screen.pixels(page))
        if self._fitted.size != pixels.size:
            self._fitted = pygame.transform.smoothscale(self._picture, pixels.size)
        screen.surface.blit(self._fitted, pixels)
        show = partial(show_folder, folders.user_exports(), self._tell)
        commands = [Command("folder", _("Show the folder"), show, lit=True)]
        if isinstance(self._what, RunChallenge) and codes.has_a_code(self._what.track):
            commands.insert(0, Command("copy", _("Copy as text"), partial(self._copy, self._what)))
        row = footer.cut_right(len(commands) * theme.MENU_WIDTH)[0]
        draw_commands(screen, row, commands, theme.GAP)

    def _copy(self, challenge: RunChallenge) -> None:
        self._tell(copy_text(message_of(challenge), _("It is copied. Paste it into a chat.")))

    def _sign(self, challenge: RunChallenge, name: str) -> None:
        """The driver keeps that name."""
        own, *answered = challenge.runs
        change_profile(current_profile(), name=name.strip())
        self._make(replace(challenge, runs=(replace(own, name=name.strip()), *answered)))


def _title_of(what: RunChallenge | Challenge) -> str:
    if isinstance(what, Challenge):
        return _("Send your puzzle")
    return _("Send the reply") if what.runs[1:] else _("Challenge a friend")


def _file_stem_of(what: RunChallenge | Challenge) -> str:
    if isinstance(what, Challenge):
        return what.title
    return f"{names.track_name(what.track)} {what.runs[0].name} {what.runs[0].score}"
