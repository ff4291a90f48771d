import os

import pytest

from kart import language
from kart.ui.preferences import PREFERENCES

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"
os.environ["KART_BIND"] = "127.0.0.1"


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
    language.speak("en")
