"""Where the game's own files and its users' files are."""

import os
from pathlib import Path

import platformdirs

FIRST_PROFILE = "first"
_PACKAGE = Path(__file__).parent


def _shipped(name: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    packed = _PACKAGE / "_data" / name
    return packed if packed.is_dir() else _PACKAGE.parent / name


ASSETS = _shipped("assets")
SHIPPED_TRACKS = _shipped("tracks")


def _home() -> Path:
    return Path(os.environ.get("KART_HOME") or platformdirs.user_data_dir("kart-sur-glace", False))


def user_tracks() -> Path:
    """The folder of the user's own tracks. Like the others, it need not exist."""
    return _home() / "tracks"


def own_things() -> Path:
    return _home() / "things"


def unsaved_tracks() -> Path:
    return _home() / "unsaved"


def settings() -> Path:
    return _home() / "settings.json"


def logs() -> Path:
    return _home() / "logs"


def profiles() -> Path:
    return _home() / "drivers"


def _won_by(profile: str) -> Path:
    """The first profile has the home folder. So has one that this computer doesn't know."""
    is_known = profile.isalnum() and os.path.isfile(profiles() / f"{profile}.json")  # noqa: PTH113
    return profiles() / profile if is_known and profile != FIRST_PROFILE else _home()


def best_runs(profile: str = FIRST_PROFILE) -> Path:
    return _won_by(profile) / "best"


def progress(profile: str = FIRST_PROFILE) -> Path:
    return _won_by(profile) / "progress"


def medals() -> Path:
    return _home() / "medals"


def friends_runs() -> Path:
    return _home() / "friends"


def own_puzzles() -> Path:
    return _home() / "puzzles"


def user_recordings() -> Path:
    return _home() / "recordings"


def guest_lists() -> Path:
    return _home() / "guests"


def user_exports() -> Path:
    """Films and charts go where people can find them."""
    if os.environ.get("KART_HOME"):
        return _home() / "exports"
    return platformdirs.user_documents_path() / "Kart sur Glace"
