"""Getting a photo: from a file, or straight from a phone."""

from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image

from kart import theme
from kart.editor.edits.edits import Refused
from kart.editor.imports.pictures import photo_in
from kart.language import _
from kart.track.file import pictures
from kart.track.file.library import readable
from kart.ui.app import Scene
from kart.ui.editor.dialogs.file_chooser import FileChooser
from kart.ui.widgets.controls import Command, cancel_command, dialog, draw_commands
from kart.ui.widgets.qr_code import draw_code
from kart.ui.widgets.screen import Screen
from kart.web.live.links import stays_on_this_computer

_CODE, _WIDTH = 340.0, 760.0


class PhotoChooser(Scene):
    """Close it, so that it stops listening for a phone."""

    def __init__(
        self,
        title: str,
        take: Callable[[Image.Image], object],
        cancel: Callable[[], object],
        tell: Callable[[str], object],
    ) -> None:
        self._take, self._tell = take, tell
        phone = Command("phone", _("From a phone"), self._listen, icon="icons/phone", lit=True)
        self._files = FileChooser(title, pictures.SUFFIXES, self.open, cancel, phone)
        self.phone: PhoneDialog | None = None

    def handle(self, event: pygame.Event) -> bool:
        return self.phone is None and self._files.handle(event)

    def update(self, seconds: float) -> bool:
        if self.phone and (photo := self.phone.inbox.photo):
            self.close()
            self._take(photo)
            return True
        return (self.phone or self._files).update(seconds)

    def draw(self, screen: Screen) -> None:
        (self.phone or self._files).draw(screen)

    def close(self) -> None:
        phone, self.phone = self.phone, None
        if phone:
            phone.inbox.close()

    def open(self, path: Path) -> None:
        try:
            photo = photo_in(path)
        except Refused as cause:
            self._tell(f"{readable(path.name)}: {cause}")
        else:
            self.close()
            self._take(photo)

    def _listen(self) -> None:
        try:
            self.phone = PhoneDialog(self.close, self._tell)
        except (OSError, ValueError) as error:
            self._tell(_("That could not be done: {cause}").format(cause=error))


class PhoneDialog(Scene):
    def __init__(self, cancel: Callable[[], object], tell: Callable[[str], object]) -> None:
        # Only those who send a photo wait for aiohttp to load.
        from kart.web.live.photo_inbox import PhotoInbox

        self.inbox, self._cancel, self._tell = PhotoInbox(), cancel, tell
        self._was_receiving = False

    def update(self, seconds: float) -> bool:
        before, self._was_receiving = self._was_receiving, self.inbox.is_receiving
        return before != self._was_receiving

    def draw(self, screen: Screen) -> None:
        links = self.inbox.links
        square, box = dialog(screen, _("From a phone"), _WIDTH, _CODE).cut_left(_CODE, theme.MARGIN)
        draw_code(screen, square, links[0])
        row, box = box.cut_bottom(theme.BIG_BUTTON, theme.PAD)
        other = Command("address", _("Another address"), self._next_link)
        draw_commands(screen, row, [cancel_command(self._cancel), *[other] * (len(links) > 1)])
        written, box = box.cut_bottom(2 * theme.SOFT.line, theme.GAP)
        address, secret, _end = links[0].rsplit("/", 2)
        screen.paragraph(f"{address}/\n{secret}/", written, theme.SOFT)
        advice = _(
            "Scan the code with a phone’s camera. The phone must be on the same network as this "
            "computer. If the page doesn’t open, let the game through the firewall."
        )
        if stays_on_this_computer(links[0]):
            advice = _(
                "Only this computer can open this link. Join your home network, and try again."
            )
        screen.paragraph(
            _("The photo is coming…") if self._was_receiving else advice, box, theme.COACH
        )

    def _next_link(self) -> None:
        links = self.inbox.links
        try:
            self.inbox.move_to(links[1])
            links.append(links.pop(0))
        except OSError as error:
            self._tell(_("That could not be done: {cause}").format(cause=error.strerror))
