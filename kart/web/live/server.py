"""The web server of a race. It only carries messages, and knows no rule."""

from dataclasses import replace

from aiohttp import web

from kart.language import LANGUAGES, later
from kart.web.live.connection import LARGEST_MESSAGE, Connection, token_in
from kart.web.live.files import scripts_and_styles, seat_page
from kart.web.live.listener import HEADERS, PATIENCE, Listener, response_with
from kart.web.live.messages import Goodbye
from kart.web.live.party import Party

MOST_ONLOOKERS = 40
"""Pages with no seat. A guest who has one is always let in."""
_HEARTBEAT = 8.0
"""s between pings. A page that doesn't answer within half as long is away."""
_NO_RACE = later("There is no race at this link. Scan the code again.")
_FOR_GOOD = {"Cache-Control": "private, max-age=86400, immutable", "Content-Encoding": "gzip"}


class Server(Listener):
    def __init__(self, party: Party) -> None:
        """Raises OSError, or ValueError for what is no address."""
        self._party, self._files = party, scripts_and_styles() | {"": seat_page()}
        self._connections: set[Connection] = set()
        super().__init__(party.seating.address, _NO_RACE)
        party.seating.address = self.address
        party.links, party.listen_for = list(self.links), self._listen_for

    def lasting_connections(self) -> set[object]:
        return {connection.transport for connection in self._connections}

    def say_goodbye(self) -> None:
        for connection in self._connections:
            connection.hang_up(Goodbye.STOPPED)

    async def answer(self, request: web.BaseRequest, name: str) -> web.StreamResponse:
        if name == "socket":
            return await self._connect(request)
        if name == (table := self._party.table).name:
            headers = HEADERS | _FOR_GOOD
            return web.Response(body=table.packed, content_type="application/json", headers=headers)
        return response_with(self._files.get(name))

    def _listen_for(self, link: str) -> None:
        """Raises OSError."""
        if self.move_to(link):
            seating = self._party.seating
            seating.address = replace(seating.address, home=self.address.home)
            seating.keep()

    async def _connect(self, request: web.BaseRequest) -> web.StreamResponse:
        if not self.comes_from_the_page(request):
            return web.Response(status=403, headers=HEADERS)
        # Pings are answered by the connection, so that they count towards its limit.
        channel = web.WebSocketResponse(
            timeout=PATIENCE,
            heartbeat=_HEARTBEAT,
            autoping=False,
            compress=False,
            max_msg_size=LARGEST_MESSAGE,
        )
        token, language = token_in(request), request.query.get("language", "")
        if not (
            token and language in LANGUAGES and request.transport and channel.can_prepare(request)
        ):
            return web.Response(status=400, headers=HEADERS)
        connection = Connection(
            channel, request.transport, token, self._device_of(request), language
        )
        seating = self._party.seating
        onlookers = {each.token for each in self._connections if not seating.guest_with(each.token)}
        full = len(onlookers - {token}) >= MOST_ONLOOKERS and not seating.guest_with(token)
        self._connections |= set() if full else {connection}
        try:
            await channel.prepare(request)
            await (channel.close(code=Goodbye.FULL) if full else connection.serve(self._party))
        except ConnectionError:
            return web.Response(status=400)
        finally:
            self._connections.discard(connection)
        return channel

    def _device_of(self, request: web.BaseRequest) -> str:
        """What comes from this computer, or through the public address, may be anyone's."""
        here = request.transport and request.transport.get_extra_info("sockname")[0]
        by_proxy = request.remote == here or request.headers["Origin"] == self._public_origin
        return "" if by_proxy else request.remote or ""
