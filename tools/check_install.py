"""Check that the game works once installed, away from the checkout.

    python3 tools/run.py python tools/check_install.py [ARCHIVE]

It is installed twice, each time into a fresh venv: from a wheel of the working tree, and from the
git URL of the last commit. Given the archive of the app, it unpacks that instead, into a read-only
folder with spaces and accents in its name. Each copy must simulate races, export one, import a
photo, open a challenge, take a guest's flick, and keep one real window open, with no Python on
the path.
Needs git, Xvfb and xdotool.
"""

import json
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
from functools import partial
from pathlib import Path

from made_up_photo import made_up_photo
from pretend_guests.callers import Caller, simple_move

ROOT = Path(__file__).resolve().parent.parent
_CHALLENGE = ROOT / "tests/career/sent/challenge-1.png"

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
    """An empty folder that commands run in, with its own KART_HOME."""

    folder: Path
    display: str
    path: str = os.environ["PATH"]

    @property
    def environment(self) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        home = str(self.folder / "home")
        return kept | {"DISPLAY": self.display, "KART_HOME": home, "PATH": self.path}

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

    def count_windows(self) -> int:
        """All on the display, which is the check's own. xdotool can't search SDL's titles."""
        search = ["xdotool", "search", "--onlyvisible", "--class", "."]
        display = os.environ | {"DISPLAY": self.display}
        return len(subprocess.run(search, env=display, capture_output=True).stdout.split())


Install = Callable[[Sandbox], Path]
"""Gives the program."""


def main(archives: list[str]) -> int:
    if missing := [name for name in ("git", "Xvfb", "xdotool") if not shutil.which(name)]:
        print(f"check_install.py: first install {', '.join(missing)}.", file=sys.stderr)
        return 1
    installs: dict[str, Install] = {Path(a).name: partial(unpacked, Path(a)) for a in archives}
    with virtual_display() as display:
        ways = installs or {"wheel": from_a_wheel, "git": from_git}
        passed = [check(label, install, display) for label, install in ways.items()]
    return 0 if all(passed) else 1


def from_a_wheel(sandbox: Sandbox) -> Path:
    sandbox.run(sys.executable, "-m", "venv", "venv")
    sandbox.run(sandbox.program("pip"), "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
    sandbox.run(sandbox.program("pip"), "install", *sandbox.folder.glob("dist/*.whl"))
    return sandbox.program("kart")


def from_git(sandbox: Sandbox) -> Path:
    sandbox.run(sys.executable, "-m", "venv", "venv")
    sandbox.run(sandbox.program("pip"), "install", f"git+{ROOT.as_uri()}")
    return sandbox.program("kart")


def unpacked(archive: Path, sandbox: Sandbox) -> Path:
    folder = sandbox.folder / "Jeux d'été à Zoé"
    shutil.unpack_archive(archive, folder)
    sandbox.run("chmod", "-R", "a-w", folder)
    return folder / "Kart sur Glace" / "Kart sur Glace"


def check(label: str, install: Install, display: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="kart-install-") as folder:
        try:
            kart = install(Sandbox(Path(folder), display))
            for step in steps(Sandbox(Path(folder), display, path=folder), kart):
                print(f"{label}: ok, {step}", flush=True)
        except (CheckFailed, OSError, subprocess.TimeoutExpired) as error:
            print(f"{label}: FAILED, {error}", flush=True)
            return False
    return True


def steps(sandbox: Sandbox, kart: Path) -> Iterator[str]:
    """Yields what was done, after each step."""
    yield f"installed version {sandbox.run(kart, '--version').strip()}"
    flags = ("--laps", "1", "--races", "2", "--jobs", "2", "--record", ".", "--json")
    outcome = sandbox.run(kart, "simulate", "picnic", *flags)
    if [json.loads(line)["finished"] for line in outcome.splitlines()] != [True, True]:
        raise CheckFailed(f"`kart simulate picnic` didn't finish two races\n{outcome}")
    yield "`kart simulate picnic` raced to the end, in two processes"
    for out in ("race.html", "race.mp4"):
        until = ("--to", "12") * out.endswith(".mp4")
        sandbox.run(kart, "export", min(sandbox.folder.glob("*.jsonl")), out, *until)
        yield f"`kart export` made {out}"
    made_up_photo(seed=1).photo.save(sandbox.folder / "table.jpg")
    sandbox.run(kart, "import", "table.jpg", "table.json", "--size", "1400x900")
    sandbox.run(kart, "check", "table.json", "--playtest")
    yield "`kart import` made a track of a photo, which bots finished"
    sandbox.run(kart, "verify", _CHALLENGE)
    yield "`kart verify` checked a challenge"
    check_hosting(sandbox, kart)
    yield "`kart host` served its page, took a guest's flick, and stopped at Ctrl+C"
    for arguments in ([], ["play", "table.json"], ["play", str(_CHALLENGE)]):
        seconds = check_window(sandbox, kart, arguments)
        command = " ".join(["kart", *arguments])
        yield f"`{command}` showed one window after {seconds:.1f} s, which stayed up"


def check_hosting(sandbox: Sandbox, kart: Path) -> None:
    flags = (
        "--headless",
        "--bind",
        "127.0.0.1",
        "--port",
        "0",
        "--players",
        "blue=guest,red=rookie",
    )
    game = subprocess.Popen(
        [kart, "host", *flags],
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
        flick_as_a_guest(link)
        game.send_signal(signal.SIGINT)
        game.wait(_AFTER_CTRL_C)


def flick_as_a_guest(link: str) -> None:
    guest = Caller(link)
    guest.take("blue")
    guest.until("seat")
    flicked = False
    while not flicked:
        moment = guest.moment()
        if (action := simple_move(guest.latest["seat"], power=0.2)) is None:
            guest.until("seat")
            continue
        refusal = guest.ask("act", action=action, **moment)
        if refusal not in ("", "stale"):
            raise CheckFailed(f"a guest's {action} was refused: {refusal}")
        flicked = action["type"] == "flick" and not refusal
    guest.cut()


def check_window(sandbox: Sandbox, kart: Path, arguments: list[str]) -> float:
    """Returns the seconds until it showed."""
    log, began = sandbox.folder / "window.log", time.monotonic()
    with log.open("wb") as output:
        game = subprocess.Popen(
            [kart, *arguments],
            cwd=sandbox.folder,
            env=sandbox.environment,
            stdout=output,
            stderr=output,
        )
    with stopping(game):
        while not (sandbox.count_windows() or game.poll() is not None):
            if time.monotonic() > began + _LONGEST_START:
                break
            time.sleep(0.05)
        seconds = time.monotonic() - began
        time.sleep(_STAYS_UP)
        windows = sandbox.count_windows()
    printed = log.read_text(errors="replace")
    if windows != 1 or "Traceback" in printed or (sandbox.folder / "home/logs").exists():
        raise CheckFailed(f"`kart {' '.join(arguments)}` had {windows} windows\n{printed}")
    return seconds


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
    sys.exit(main(sys.argv[1:]))
