"""Where the game's own files and its users' files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def _shipped(name: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    packed = _PACKAGE / "_data" / name
    return packed if packed.is_dir() else _PACKAGE.parent / name


ASSETS = _shipped("assets")
SHIPPED_TRACKS = _shipped("tracks")


def user_tracks() -> Path:
    """The folder of the user's own tracks. It need not exist."""
    home = os.environ.get("KART_HOME") or platformdirs.user_data_dir("kart-sur-glace", False)
    return Path(home) / "tracks"
