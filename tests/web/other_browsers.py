"""Debian's Firefox and WebKitGTK, which Playwright can't drive. Both reach only this machine."""

import itertools
import json
import re
import socket
import subprocess
import urllib.request
from contextlib import contextmanager, suppress

import psutil
from websockets.sync.client import connect

from tests.web.hosts import wait_until
from tools.pretend_guests.callers import PATIENCE

_MIDDLE_OF = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Browser:
    """`run` takes a function's text and its arguments, and `act` the steps of WebDriver's mouse."""

    def __init__(self, open_page, evaluate, act):
        self.open, self._evaluate, self._act = open_page, evaluate, act

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._evaluate(f"(async () => JSON.stringify(await {call} ?? null))()"))

    def text_of(self, selector):
        return self.run("(each) => document.querySelector(each)?.textContent ?? ''", selector)

    def click(self, selector):
        self.drag(wait_until(lambda: self.run(_MIDDLE_OF, selector)))

    def drag(self, *pixels):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in pixels)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act([{"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}])


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            parent = psutil.Process(process.pid)
            for each in (*parent.children(recursive=True), parent):
                with suppress(psutil.NoSuchProcess):
                    each.kill()


@contextmanager
def firefox(environment, folder):
    """By WebDriver BiDi, which it speaks with no driver."""
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = ["firefox-esr", "--profile", folder, "--remote-debugging-port", "0", "about:blank"]
    log, numbers = folder / "log", itertools.count()
    with log.open("w") as errors, _running(command, env=environment, stderr=errors):
        address = wait_until(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()))[0]
        with connect(f"{address}/session", proxy=None, max_size=None) as link:

            def ask(method, **params):
                link.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                answer = json.loads(link.recv(PATIENCE))
                assert answer["type"] == "success", answer
                return answer["result"]

            def evaluate(expression):
                target = {"context": tab}
                done = ask(
                    "script.evaluate", expression=expression, target=target, awaitPromise=True
                )
                assert done["type"] == "success", done
                return done["result"]["value"]

            ask("session.new", capabilities={})
            tab = ask("browsingContext.getTree")["contexts"][0]["context"]
            yield Browser(
                lambda url: ask("browsingContext.navigate", context=tab, url=url, wait="complete"),
                evaluate,
                lambda actions: ask("input.performActions", context=tab, actions=actions),
            )


@contextmanager
def webkit(environment, folder):
    """By WebDriver. It asks for nothing but what a page does."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(path, **body):
        with direct.open(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode()) as answer:
            return json.load(answer)["value"]

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with _running(command, env=environment | {"HOME": str(folder)}, stderr=subprocess.DEVNULL):
        wait_until(listens)
        session = f"session/{ask('session', capabilities={})['sessionId']}"
        yield Browser(
            lambda url: ask(f"{session}/url", url=url),
            lambda expression: ask(
                f"{session}/execute/sync", script=f"return {expression}", args=[]
            ),
            lambda actions: ask(f"{session}/actions", actions=actions),
        )


BROWSERS = {"firefox-esr": firefox, "WebKitWebDriver": webkit}
"""By the program that each needs."""
