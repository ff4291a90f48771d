"""A slow line on loopback."""

import queue
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

_HERE = "127.0.0.1"


@contextmanager
def delayed(link: str, round_trip: float) -> Iterator[str]:
    """Another link to the same page."""
    port = urlsplit(link).port or 0
    with socket.create_server((_HERE, 0)) as listener:

        def accept() -> None:
            near = listener.accept()[0]
            far = socket.create_connection((_HERE, port))
            _carry(near, far, round_trip / 2)
            _carry(far, near, round_trip / 2)

        _repeat(accept)
        yield link.replace(f":{port}/", f":{listener.getsockname()[1]}/")


def _carry(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    on_the_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def take() -> None:
        content = source.recv(1 << 20)
        on_the_way.put((time.monotonic() + seconds, content))
        if not content:
            raise ConnectionError

    def give() -> None:
        due, content = on_the_way.get()
        time.sleep(max(0, due - time.monotonic()))
        if not content:
            sink.shutdown(socket.SHUT_WR)
        sink.sendall(content)

    _repeat(take)
    _repeat(give)


def _repeat(step: Callable[[], None]) -> None:
    """Until its socket is closed."""

    def run() -> None:
        with suppress(OSError):
            while True:
                step()

    threading.Thread(target=run, daemon=True).start()
