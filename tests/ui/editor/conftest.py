import shutil

import pytest

from kart import folders
from tests.ui.editor.editor import Editor


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine").mkdir()
    return shutil.copy(folders.SHIPPED_TRACKS / "oval.json", tmp_path / "mine" / "piste é.json")


@pytest.fixture
def editor(desk, path):
    editor = Editor(desk)
    editor.open(path)
    return editor
