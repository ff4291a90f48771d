"""Check that the game works once installed, away from the checkout.

    python3 tools/check_install.py

It is installed twice, each time into a fresh venv: from a wheel of the working tree, and from the
git URL of the last commit. Each copy must simulate a race, export it, serve the page of
a guest, and keep a real window open. Needs git, Xvfb and xdotool.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

_LONGEST_COMMAND = 600
"""s. An install on a slow network."""
_LONGEST_START = 60
"""s, for the window to show."""
_STAYS_UP = 4
"""s. Long enough for the first frames, and for the bots' process to start."""
_LONGEST_STOP = 10
"""s, between asking a process to end and killing it."""
_AFTER_CTRL_C = 3
_NOT_INHERITED = ("PYTHONPATH", "SDL_VIDEODRIVER", "WAYLAND_DISPLAY")


class CheckFailed(Exception):
    """The message says what was seen."""


@dataclass(frozen=True)
class Sandbox:
    """An empty folder that commands run in, with its own venv and KART_HOME."""

    folder: Path
    display: str

    @property
    def environment(self) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        return kept | {"DISPLAY": self.display, "KART_HOME": str(self.folder / "home")}

    def program(self, name: str) -> Path:
        return self.folder / "venv" / "bin" / name

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=_LONGEST_COMMAND,
        )
        if done.returncode:
            words = " ".join(map(str, command))
            raise CheckFailed(f"`{words}` gave {done.returncode}\n{done.stdout}{done.stderr}")
        return done.stdout

    def shows_window_of(self, process: subprocess.Popen[bytes]) -> bool:
        search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
        return bool(subprocess.run(search, env=self.environment, capture_output=True).stdout)


def main() -> int:
    if missing := [name for name in ("git", "Xvfb", "xdotool") if not shutil.which(name)]:
        print(f"check_install.py: first install {', '.join(missing)}.", file=sys.stderr)
        return 1
    with virtual_display() as display:
        passed = [check("wheel", built_wheel, display), check("git", git_url, display)]
    return 0 if all(passed) else 1


def built_wheel(sandbox: Sandbox) -> str:
    sandbox.run(sandbox.program("pip"), "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
    return str(next(sandbox.folder.glob("dist/*.whl")))


def git_url(_sandbox: Sandbox) -> str:
    return f"git+{ROOT.as_uri()}"


def check(label: str, source: Callable[[Sandbox], str], display: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="kart-install-") as folder:
        try:
            for step in steps(Sandbox(Path(folder), display), source):
                print(f"{label}: ok, {step}", flush=True)
        except (CheckFailed, OSError, subprocess.TimeoutExpired) as error:
            print(f"{label}: FAILED, {error}", flush=True)
            return False
    return True


def steps(sandbox: Sandbox, source: Callable[[Sandbox], str]) -> Iterator[str]:
    """Yields what was done, after each step."""
    sandbox.run(sys.executable, "-m", "venv", "venv")
    sandbox.run(sandbox.program("pip"), "install", source(sandbox))
    yield f"installed version {sandbox.run(sandbox.program('kart'), '--version').strip()}"
    outcome = sandbox.run(
        sandbox.program("kart"), "simulate", "oval", "--laps", "1", "--record", "."
    )
    if " wins." not in outcome:
        raise CheckFailed(f"`kart simulate oval` named no winner\n{outcome}")
    yield "`kart simulate oval` raced to the end"
    for out in ("race.html", "race.mp4"):
        [recording] = sandbox.folder.glob("*.jsonl")
        flags = ("--to", "12") * out.endswith(".mp4")
        sandbox.run(sandbox.program("kart"), "export", recording, out, *flags)
        yield f"`kart export` made {out}"
    check_hosting(sandbox)
    yield "`kart host` served its page, and stopped at Ctrl+C"
    for command in ("kart", "kart play oval"):
        check_window(sandbox, command)
        yield f"`{command}` showed a window that stayed up"


def check_hosting(sandbox: Sandbox) -> None:
    flags = ("--headless", "--bind", "127.0.0.1", "--port", "0")
    game = subprocess.Popen(
        [sandbox.program("kart"), "host", *flags],
        cwd=sandbox.folder,
        env=sandbox.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with stopping(game):
        link = game.stdout.readline().decode().strip() if game.stdout else ""
        if not link:
            raise CheckFailed("`kart host` printed no link")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for name in ("", "live/seat.js", "live/seat.css"):
            direct.open(link + name, timeout=_LONGEST_START).close()
        game.send_signal(signal.SIGINT)
        game.wait(_AFTER_CTRL_C)


def check_window(sandbox: Sandbox, command: str) -> None:
    name, *arguments = command.split()
    log = sandbox.folder / "window.log"
    with log.open("wb") as output:
        game = subprocess.Popen(
            [sandbox.program(name), *arguments],
            cwd=sandbox.folder,
            env=sandbox.environment,
            stdout=output,
            stderr=output,
        )
    with stopping(game):
        fault = window_fault(sandbox, game)
    printed = log.read_text(errors="replace")
    if fault or "Traceback" in printed:
        raise CheckFailed(f"`{command}` {fault or 'printed a traceback'}\n{printed}")


def window_fault(sandbox: Sandbox, game: subprocess.Popen[bytes]) -> str | None:
    deadline = time.monotonic() + _LONGEST_START
    while not sandbox.shows_window_of(game):
        if game.poll() is not None or time.monotonic() > deadline:
            return "showed no window"
        time.sleep(0.2)
    time.sleep(_STAYS_UP)
    return None if sandbox.shows_window_of(game) else "lost its window"


@contextmanager
def virtual_display() -> Iterator[str]:
    """Xvfb picks a free display. Without -noreset it would restart whenever xdotool leaves."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1600x900x24"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with stopping(server):
        number = server.stdout.readline().decode().strip() if server.stdout else ""
        if not number:
            sys.exit("check_install.py: Xvfb didn't start.")
        yield f":{number}"


@contextmanager
def stopping(process: subprocess.Popen[bytes]) -> Iterator[None]:
    with process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(_LONGEST_STOP)
            except subprocess.TimeoutExpired:
                process.kill()


if __name__ == "__main__":
    sys.exit(main())
