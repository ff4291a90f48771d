"""Listening for phones, with the guards that all of the game's pages have. It runs in a thread."""

import asyncio
import hmac
import logging
import socket
import threading
from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from kart.web.live import links
from kart.web.live.files import POLICY, PageFile
from kart.web.live.guest_list import ServerAddress
from kart.web.live.links import LOOPBACK
from kart.web.live.words import in_every_language

MOST_OTHER_CONNECTIONS = 150
"""Those that fetch files, or say nothing. Past this, the oldest is closed."""
PATIENCE = 0.5
"""s for a page to answer a goodbye."""
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TO_SAY_GOODBYE = 0.05
_IDLE_TIME = 15.0

_LOG = logging.getLogger(__name__)
_LOG.addFilter(
    lambda note: not (note.exc_info and isinstance(note.exc_info[1], HttpProcessingError))
)


class Listener(ABC):
    """It listens from when it is made until it is closed, and answers only its secret link."""

    methods: tuple[str, ...] = ("GET", "HEAD")

    def __init__(self, address: ServerAddress, wrong_link: str) -> None:
        """`wrong_link` is what others are told. Raises OSError, or ValueError for no address."""
        self._public_origin = address.public_url and links.origin_of(address.public_url)
        self._public_path = unquote(urlsplit(address.public_url).path).rstrip("/")
        self._wrong_link, secret = wrong_link, address.secret
        own = links.addresses_for(address.bind, address.home)
        home = "" if address.bind else own[0]
        listeners = _listeners([address.bind] if address.bind else [home, LOOPBACK], address.port)
        port = next(iter(listeners.values())).getsockname()[1]
        self.address = replace(address, port=port, home=home)
        public = [f"{address.public_url.rstrip('/')}/{secret}/"] if address.public_url else []
        self._addresses = {f"{links.url_at(each, port)}/{secret}/": each for each in own}
        self.links = [*public, *self._addresses]
        self._listening: dict[str, asyncio.Server] = {}
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listeners,), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def move_to(self, link: str) -> bool:
        """To the home network of that link, unless an address was given. Raises OSError."""
        before, home = self.address.home, self._addresses.get(link)
        if not (before and home and home != before):
            return False
        moving = self._move(before, _listeners([home], self.address.port))
        asyncio.run_coroutine_threadsafe(moving, self._loop).result()
        self.address = replace(self.address, home=home)
        return True

    @abstractmethod
    async def answer(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        """`name` is the path after the secret."""

    def lasting_connections(self) -> set[object]:
        """The transports that are never closed to make room."""
        return set()

    def say_goodbye(self) -> None:
        return

    def comes_from_the_page(self, request: web.BaseRequest) -> bool:
        """A tunnel may rewrite the Host, and then only the public address tells."""
        origin = request.headers.get("Origin", "")
        own = origin.partition("://")[2] == request.headers.get("Host")
        return bool(origin) and (own or origin == self._public_origin)

    def _run(self, listeners: dict[str, socket.socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listeners))

    async def _open(self, listeners: dict[str, socket.socket]) -> None:
        for address, listener in listeners.items():
            self._listening[address] = await self._loop.create_server(self._accept, sock=listener)

    async def _move(self, before: str, listeners: dict[str, socket.socket]) -> None:
        await self._open(listeners)
        self._listening.pop(before).close()

    def _accept(self) -> web.RequestHandler:
        lasting = self.lasting_connections()
        others = [c for c in self._web.connections if c.transport and c.transport not in lasting]
        for oldest in others[: 1 - MOST_OTHER_CONNECTIONS]:
            oldest.force_close()
        return self._web()

    async def _serve(self, listeners: dict[str, socket.socket]) -> None:
        self._web = server = web.Server(
            self._answer_the_link, logger=_LOG, access_log=None, keepalive_timeout=_IDLE_TIME
        )
        await self._open(listeners)
        await self._closing.wait()
        for listening in self._listening.values():
            listening.close()
        self.say_goodbye()
        await asyncio.sleep(_TO_SAY_GOODBYE)
        for handler in server.connections:
            if handler.transport:
                handler.transport.abort()
        await server.shutdown(PATIENCE)

    async def _answer_the_link(self, request: web.BaseRequest) -> web.StreamResponse:
        # One proxy takes the path of its public address off, and another leaves it on.
        path = request.path
        if path.startswith(f"{self._public_path}/"):
            path = path.removeprefix(self._public_path)
        secret, slash, name = path[1:].partition("/")
        if not hmac.compare_digest(ascii(secret), ascii(self.address.secret)):
            return web.Response(
                status=404, text=in_every_language(self._wrong_link), headers=HEADERS
            )
        if request.method not in self.methods:
            return web.Response(status=405, headers=HEADERS | {"Allow": ", ".join(self.methods)})
        if not slash:
            return web.Response(status=302, headers=HEADERS | {"Location": f"{secret}/"})
        return await self.answer(request, name)


def response_with(file: PageFile | None) -> web.Response:
    if file is None:
        return web.Response(status=404, headers=HEADERS)
    return web.Response(body=file.content, content_type=file.kind, charset="utf-8", headers=HEADERS)


def _listeners(addresses: list[str], port: int) -> dict[str, socket.socket]:
    """One at each address, all on the same port. If one fails, none stays open."""
    listeners = {}
    with ExitStack() as opened:
        for each in dict.fromkeys(addresses):
            bound = links.listening_address(each)
            listeners[each] = opened.enter_context(
                socket.create_server(
                    (str(bound), port),
                    family=socket.AF_INET6 if bound.version == 6 else socket.AF_INET,
                    dualstack_ipv6=bound.version == 6 and bound.is_unspecified,
                )
            )
            port = listeners[each].getsockname()[1]
        opened.pop_all()
    return listeners
