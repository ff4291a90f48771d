"""How soon a guest's page is ready, and how soon a flick shows to five guests and twenty onlookers.

One guest is a page in Chromium, which draws with no GPU. All share this machine with the host.
"""

import gc
import os
import signal
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack

from playwright.sync_api import Browser, Page, sync_playwright
from pretend_guests.callers import Caller, HostProcess, News, hosted, simple_move

from benchmarks.browser import CHROMIUM
from benchmarks.figures import percentile, report
from kart.track.model.pieces import Colour

_TRACK = "games"
"""It has the most things."""
_ONLOOKERS = 20
_FLICKS = 60
_ON_THE_PAGE = Colour.BLUE
_RACE = "(await import(`${location.pathname}live/seat.js`)).race"
_READY = """() => new Promise(function look(done) {
  const ready = document.getElementById("link").hidden && document.querySelector("#seats button");
  if (!ready) return requestAnimationFrame(() => look(done));
  const files = ["navigation", "resource"].flatMap(kind => performance.getEntriesByType(kind));
  done([performance.now() / 1000, files.reduce((sum, file) => sum + file.transferSize, 0)]);
})"""
_WATCH = """() => new MutationObserver(() => {
  if (document.body.dataset.doing === "playing") window.shownAt ??= Date.now() / 1000;
}).observe(document.body, { attributes: true })"""
_SHOWN_AT = """async () => {
  while (!window.shownAt) await new Promise(requestAnimationFrame);
  return window.shownAt;
}"""
_AT_REST = f"""async step => {{
  const race = {_RACE};
  const resting = () => document.body.dataset.doing === "resting" && !race.playback.busy;
  while (!(race.seat?.step >= step && resting())) await new Promise(requestAnimationFrame);
  return race.seat;
}}"""
_ACT = f"""async message => {{
  {_RACE}.driver.connection.ask({{ type: "act", ...message }});
  return Date.now() / 1000;
}}"""


def run() -> Iterator[bool]:
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with sync_playwright() as driver:
        rules = "--host-resolver-rules=MAP kart.test 127.0.0.1, MAP * ~NOTFOUND"
        browser = driver.chromium.launch(
            executable_path=CHROMIUM, args=[rules, "--no-proxy-server"]
        )
        yield from _party(browser)


def _party(browser: Browser) -> Iterator[bool]:
    """It gathers with no window, where no button starts it, and then goes on in one."""
    with ExitStack() as stack:
        os.environ["KART_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        players = ",".join(f"{colour}=guest" for colour in Colour)
        flags = ("--headless", "--port", 0, "--laps", 99, "--seed", 1, "--players", players)
        host = stack.enter_context(hosted("host", _TRACK, *flags))
        page = stack.enter_context(
            browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=2)
        )
        page.goto(host.link.replace("127.0.0.1", "kart.test"), wait_until="domcontentloaded")
        seconds, weight = page.evaluate(_READY)
        figure = f"ready in {seconds:.2f} s, {weight // 1000} kB"
        yield report("the page", figure, "2 s, 1.5 MB", seconds < 2 and weight < 1_500_000)
        page.click(f"[name='take:{_ON_THE_PAGE}']")
        guests = {c: Caller(host.link) for c in Colour if c != _ON_THE_PAGE}
        for colour, guest in guests.items():
            guest.take(colour)
        guest.until("seat")
        host.process.kill()
        host.process.wait()
        host = stack.enter_context(hosted("resume"))
        guests = {colour: Caller(host.link, guest.token) for colour, guest in guests.items()}
        page.reload()
        page.wait_for_selector("#standings li")
        languages = ("en", "fr") * (_ONLOOKERS // 2)
        onlookers = [Caller(host.link, language=language) for language in languages]
        for each in (*guests.values(), *onlookers):
            stack.callback(each.cut)
        yield from _flicks(page, guests, onlookers)
        yield _interrupted(host)


def _flicks(page: Page, guests: dict[Colour, Caller], onlookers: list[Caller]) -> Iterator[bool]:
    """From sending a flick, to the page's first frame of it, and to the last socket's having it."""
    page.evaluate(_WATCH)
    shown: list[float] = []
    received: list[float] = []
    while len(received) < _FLICKS:
        moment = [guest.moment() for guest in guests.values()][-1]
        seats: dict[Colour, News] = {colour: each.latest["seat"] for colour, each in guests.items()}
        seats[_ON_THE_PAGE] = page.evaluate(_AT_REST, moment["step"])
        colour, action = next((c, a) for c in seats if (a := simple_move(seats[c], 0.3)))
        page.evaluate("window.shownAt = null")
        gc.freeze()  # Or this process pauses to look through all that its callers have kept.
        sent = time.time()
        if colour == _ON_THE_PAGE:
            sent = page.evaluate(_ACT, {"action": action, **moment})
        else:
            guests[colour].say("act", action=action, **moment)
        for each in onlookers:
            each.until("sequel")
        if action["type"] == "flick":
            received.append(time.time() - sent)
            shown.append(page.evaluate(_SHOWN_AT) - sent)
        if colour in guests:
            guests[colour].until("verdict")
    for what, times in (("shows on the page", shown), ("reaches all onlookers", received)):
        slow = percentile(times, 95)
        figure = f"median {1000 * statistics.median(times):.0f} ms, 95% in {1000 * slow:.0f} ms"
        yield report(f"a flick {what}", figure, "100 ms", slow < 0.1)


def _interrupted(host: HostProcess) -> bool:
    began = time.monotonic()
    host.process.send_signal(signal.SIGINT)
    host.process.wait()
    seconds = time.monotonic() - began
    return report("Ctrl+C stops the host in", f"{seconds:.1f} s", "3 s", seconds < 3)
