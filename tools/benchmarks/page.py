"""The size of a race's web page, and its frame rate in Chromium, which draws with no GPU."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.browser import CHROMIUM
from benchmarks.figures import percentile, report
from benchmarks.release import ROOT, command

_TRACKS = ("picnic", "shed")
"""The last is the heavier page, so it gives the frame rate."""
_SCREENS = {
    "a laptop": (ViewportSize(width=1280, height=720), 1, False),
    "a phone": (ViewportSize(width=390, height=740), 3, False),
    "a phone, closer": (ViewportSize(width=390, height=740), 3, True),
}
_MOST_BYTES = 1_000_000
_SLOWEST = 59
"""Frames a second: 60, within the clock's error."""
_FRAME_TIMES = """seconds => new Promise(done => {
  const times = [];
  const note = now => times.push(now) && now - times[0] < 1000 * seconds
    ? requestAnimationFrame(note) : done(times.slice(1).map((time, index) => time - times[index]));
  requestAnimationFrame(note);
})"""


def run() -> Iterator[bool]:
    with sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        browser = driver.chromium.launch(
            executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        for track in _TRACKS:
            page = _page_of_a_race(track, Path(folder, track))
            size = page.stat().st_size
            yield report(track, f"{size // 1000} kB", "under 1 MB", size < _MOST_BYTES)
        yield from (_frame_rate(browser, page, screen) for screen in _SCREENS)


def _page_of_a_race(track: str, folder: Path) -> Path:
    command(ROOT, "simulate", track, "--laps", 3, "--record", folder)
    [recording], page = folder.iterdir(), folder / "race.html"
    command(ROOT, "export", recording, page)
    return page


def _frame_rate(browser: Browser, file: Path, screen: str) -> bool:
    """For 15 s, from the middle of the race."""
    size, density, closer = _SCREENS[screen]
    with browser.new_page(viewport=size, device_scale_factor=density) as page:
        page.goto(file.as_uri())
        for control in ("#position", *["#show-more", "#closer", "#show-more"] * closer, "#play"):
            page.click(control)
        times = page.evaluate(_FRAME_TIMES, 15)
    rate = 1000 * len(times) / sum(times)
    figure = f"{rate:.1f} frames a second, 99% within {percentile(times, 99):.0f} ms"
    return report(f"  on {screen}", figure, "60", rate >= _SLOWEST)
