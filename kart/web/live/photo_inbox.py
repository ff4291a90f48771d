"""The page from which a phone sends the editor a photo."""

import asyncio
import html

from aiohttp import web
from PIL import Image

from kart.editor.edits.edits import Refused
from kart.editor.imports.pictures import photo_in
from kart.language import LANGUAGES, _, later, speaking
from kart.track.file.pictures import MOST_MEGABYTES, too_large
from kart.web.live.files import PageFile, filled_in, scripts_and_styles
from kart.web.live.guest_list import ServerAddress
from kart.web.live.listener import HEADERS, Listener, response_with

_NOT_WANTED = later("No photo is wanted at this link. Scan the code again.")
_SLOWEST_PHOTO = 120.0
"""s for one to arrive."""


class PhotoInbox(Listener):
    methods = ("GET", "HEAD", "POST")

    def __init__(self) -> None:
        """Raises OSError, or ValueError for what is no address."""
        self.photo: Image.Image | None = None
        """The first that could be read, without its metadata."""
        self._arriving: object = None
        super().__init__(ServerAddress(port=0), _NOT_WANTED)

    @property
    def is_receiving(self) -> bool:
        return self._arriving is not None

    def lasting_connections(self) -> set[object]:
        return {self._arriving}

    async def answer(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        wishes = (
            wish.strip()[:2] for wish in request.headers.get("Accept-Language", "").split(",")
        )
        language = next((wish for wish in wishes if wish in LANGUAGES), "en")
        with speaking(language):
            if request.method != "POST":
                return response_with(scripts_and_styles().get(name) if name else _page(language))
            if name != "photo" or not self.comes_from_the_page(request):
                return web.Response(status=403, headers=HEADERS)
            status, words = await self._receive(request)
        response = web.Response(status=status, text=words, headers=HEADERS)
        response.force_close()
        return response

    async def _receive(self, request: web.BaseRequest) -> tuple[int, str]:
        """One at a time, so that no more than one is ever held in memory."""
        length = request.content_length
        if length is None or length > MOST_MEGABYTES * 10**6:
            return 413, too_large()
        if "Content-Encoding" in request.headers:
            return 415, _("this is not a picture that can be read; save it as JPEG or PNG")
        if self.photo or self.is_receiving:
            return 409, _("Another photo has come first.")
        self._arriving = request.transport
        try:
            content = await asyncio.wait_for(request.content.readexactly(length), _SLOWEST_PHOTO)
            self.photo = await asyncio.to_thread(photo_in, content)
        except Refused as refusal:
            return 415, str(refusal)
        except (OSError, EOFError):
            return 400, _("The photo did not get through. Try again.")
        finally:
            self._arriving = None
        return 200, _("It has arrived. Go on at the computer.")


def _page(language: str) -> PageFile:
    words = {
        "title": _("Race on your own table"),
        "advice": _(
            "Leave some room between the things. Hold the phone high, and look straight down."
        ),
        "take": _("Take a photo"),
        "pick": _("Choose a photo"),
        "sending": _("Sending…"),
        "failed": _("The photo did not get through. Is the code still on the computer’s screen?"),
    }
    escaped = {key: html.escape(text) for key, text in words.items()}
    return filled_in("photo/photo.html", language=language, **escaped)
