import click
import pytest

from tests.ui.desk import Desk


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.close()


@pytest.fixture(autouse=True)
def launched(monkeypatch):
    """The folders that the system's file manager was asked to show."""
    folders = []
    monkeypatch.setattr(click, "launch", folders.append)
    return folders
