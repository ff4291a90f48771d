import os
import signal

import pytest

from kart import language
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
