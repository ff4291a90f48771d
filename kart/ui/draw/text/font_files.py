"""Where each system keeps its fonts. pygame's own list names only a few files of each family."""

import contextlib
import os
import sys
from functools import cache
from pathlib import Path

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_REGISTRY_KEY = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"


@cache
def installed() -> set[Path]:
    files = {
        Path(parent, name)
        for folder in _folders()
        for parent, _inner, names in os.walk(folder)
        for name in names
    }
    return {file for file in (*files, *_registered()) if file.suffix.lower() in _SUFFIXES}


def _folders() -> list[Path]:
    if sys.platform == "win32":
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    # Unlike Path.home, this never raises.
    home = Path(os.path.expanduser("~"))  # noqa: PTH111
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = ["/usr/share", "/usr/local/share", *os.environ.get("XDG_DATA_DIRS", "").split(":")]
    shared.append(os.environ.get("XDG_DATA_HOME") or str(home / ".local/share"))
    return [*{Path(data, "fonts") for data in shared if data}, home / ".fonts"]


def _registered() -> list[Path]:
    """On Windows, a user's own fonts and those of some programs lie elsewhere."""
    files: list[Path] = []
    if sys.platform == "win32":
        import winreg

        for root in (winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER):
            with contextlib.suppress(OSError), winreg.OpenKey(root, _REGISTRY_KEY) as key:
                for index in range(winreg.QueryInfoKey(key)[1]):
                    files.append(Path(str(winreg.EnumValue(key, index)[1])))
    return [file for file in files if file.is_absolute()]
