"""The licences of what the app holds, found from the files that went into it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from kart import folders

_A_LICENCE = re.compile(r"licen[cs]e|copying|notice|^lgpl", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_OWN = "kart-sur-glace"
_IN_THE_PROGRAM_ITSELF = "pyinstaller"


class NoLicence(Exception):
    """Nothing may be shipped without one."""


def write_licences(folder: Path, bundled: Iterable[Path]) -> None:
    """A folder for each package, for Python, for the fonts and for each library of the system."""
    files = {path.resolve() for path in bundled}
    texts = {
        "Python": [_pythons_licence()],
        "fonts": sorted((folders.ASSETS / "fonts").glob("*.txt")),
        **dict(_of_packages(files)),
        **dict(_of_system_libraries(files)),
    }
    for owner, paths in texts.items():
        if not paths:
            raise NoLicence(f"{owner} has no licence file")
        (folder / owner).mkdir(parents=True)
        for number, path in enumerate(paths, 1):
            shutil.copyfile(path, folder / owner / (f"{number}-" * (len(paths) > 1) + path.name))
    shutil.copyfile(Path(__file__).with_name("licences.txt"), folder / "README.txt")


def _pythons_licence() -> Path:
    """On Windows it also has those of the libraries that come with Python."""
    if sys.platform == "win32":
        return next(Path(sys.base_prefix).glob("LICENSE*.txt"))
    return Path(sysconfig.get_path("stdlib"), "LICENSE.txt")


def _of_packages(bundled: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    for package in metadata.distributions():
        own = [Path(file.locate()).resolve() for file in package.files or ()]
        shipped = package.name == _IN_THE_PROGRAM_ITSELF or not bundled.isdisjoint(own)
        if shipped and package.name != _OWN:
            texts = [path for path in own if _A_LICENCE.search(path.name) and path.is_file()]
            yield f"{package.name}-{package.version}", [t for t in texts if t.suffix not in _CODE]


def _of_system_libraries(bundled: set[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Those that Python needs on Linux. Debian and its kin keep each one's licence in one place."""
    pythons = (Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve())
    for library in sorted(bundled) if sys.platform == "linux" else ():
        if ".so" in library.suffixes and not any(map(library.is_relative_to, pythons)):
            search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
            package = subprocess.check_output(search, text=True).partition(":")[0]
            yield package, [Path("/usr/share/doc", package, "copyright")]
