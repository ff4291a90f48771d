import gc
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys

import pytest

from kart import language
from kart.host import starting
from kart.host.worker import BotWorker, InlineBots
from kart.rules import driving
from kart.ui.draw.caching import PictureCache
from kart.ui.preferences import PREFERENCES

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
os.environ["KART_BIND"] = "127.0.0.1"
# Without cached bytecode, each of the hundreds of processes that tests start compiles the game.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A job in the background ignores Ctrl+C, and would hand that down to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)
# In each of those processes, numpy would start a thread for each core.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a browser or another process."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """What has been loaded stays, so no collection of garbage need look at it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _silent_speakers(monkeypatch):
    """For each test anew, since importing PettingZoo picks another driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's files."""
    monkeypatch.setenv("KART_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    monkeypatch.undo()
    PREFERENCES.__init__()
    PictureCache.enlargement = 1.0
    language.speak("en")
    # Some tests change the constants of the physics.
    driving._last_slide.cache_clear()


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    """Bots think in this process, since another takes half a second to start; and a page's picture
    of its table is small."""
    monkeypatch.setattr("kart.ui.export.looks._PIXELS", 150_000)
    monkeypatch.setattr(starting, "BotWorker", InlineBots)


@pytest.fixture(scope="session", autouse=True)
def _workers_from_a_warm_process():
    """They are copied from one that has loaded the game. Commands run as processes spawn theirs."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "linux":
            warm = multiprocessing.get_context("forkserver")
            warm.set_forkserver_preload(["kart.host.playtest", "kart.review.verdicts"])
            patch.setattr("kart.processes._STARTED_BY", "forkserver")
        yield


@pytest.fixture
def bots_apart(monkeypatch):
    """They think in other processes, as they do in the game."""
    monkeypatch.setattr(starting, "BotWorker", BotWorker)


@pytest.fixture
def display():
    """The environment of a program that has a virtual screen to itself."""
    missing = [program for program in ("Xvfb", "xdotool") if not shutil.which(program)]
    if missing and not os.environ.get("CI"):
        pytest.skip(f"{' and '.join(missing)} not installed")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1500x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        environment = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        yield environment | {"SDL_VIDEODRIVER": "x11"}
        server.terminate()
