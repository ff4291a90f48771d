"""The licences of what the app holds, found from the files that go into it."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from importlib import metadata
from pathlib import Path
from string import Template
from typing import NamedTuple

from kart import folders

_HERE = Path(__file__).resolve().parent
_A_LICENCE = re.compile(r"licen[cs]e|copying|notice|^lgpl", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_OWN = "kart-sur-glace"
_IN_THE_PROGRAM_ITSELF = "pyinstaller"
_FOLDERS_OF_PACKAGES = {"site-packages", "dist-packages"}
_DEBIANS_LICENCES = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


class _Library(NamedTuple):
    name: str
    licence: str = "its licence isn't in tools/app/libraries.toml"
    files: Sequence[str] = ()
    notice: Sequence[str] = ("", "")


_LIBRARIES = {
    file: _Library(name, **entry)
    for name, entry in tomllib.loads((_HERE / "libraries.toml").read_text("utf-8")).items()
    for file in entry["files"]
}


class NoLicence(Exception):
    """A file comes from nowhere that is known, or from a package with no licence."""


class Licences:
    """Raises NoLicence, with every file that it can't account for."""

    def __init__(self, modules: Iterable[Path], libraries: Iterable[Path]) -> None:
        """`modules` are what Python imports, and `libraries` what those are linked to."""
        self._texts = {
            "Python": [_pythons_licence()],
            "fonts": sorted((folders.ASSETS / "fonts").glob("*.txt")),
        }
        self._carried: list[tuple[str, Path]] = []
        """Each library that comes with a package or with Python, after that owner."""
        self._packages = {
            Path(file.locate()).resolve(): package
            for package in metadata.distributions()
            for file in package.files or ()
        }
        self._add_package(metadata.distribution(_IN_THE_PROGRAM_ITSELF))
        unknown = [path for path in modules if not self._add_module(path.resolve())]
        unknown += [path for path in libraries if not self._add_library(path.resolve())]
        faults = [f"no licence is known for {path}" for path in unknown]
        faults += [
            f"{owner} has no licence file"
            for owner, texts in self._texts.items()
            if not texts or not all(text.is_file() for text in texts)
        ]
        if faults:
            raise NoLicence("\n".join(faults))
        self._lists: defaultdict[str, set[str]] = defaultdict(set)
        self.missing: set[str] = set()
        """The libraries whose notices nothing here supplies."""
        for owner, path in self._carried:
            self._list_library(owner, path)

    def write(self, folder: Path) -> None:
        """A folder of texts for each owner, and a list of the libraries that they carry."""
        for owner, paths in self._texts.items():
            (folder / owner).mkdir(parents=True)
            for number, path in enumerate(paths, 1):
                is_taken = (folder / owner / path.name).exists()
                name = f"{number}-" * is_taken + path.name
                shutil.copyfile(path, folder / owner / name)
        lists = (
            "\n  ".join([owner, *sorted(libraries, key=str.lower)])
            for owner, libraries in sorted(self._lists.items())
        )
        readme = Template((_HERE / "licences.txt").read_text("utf-8"))
        (folder / "README.txt").write_text(readme.substitute(lists="\n\n".join(lists)), "utf-8")

    def _add_module(self, path: Path) -> bool:
        if package := self._packages.get(path):
            self._add_package(package)
            return True
        is_ours = any(path.is_relative_to(_HERE.parents[1] / each) for each in ("kart", "tools"))
        return is_ours or _comes_with_python(path)

    def _add_library(self, path: Path) -> bool:
        if package := self._packages.get(path):
            self._carried.append((self._add_package(package), path))
        # Debian's own Python is installed in /usr, with every other library, so Debian goes first.
        # It lists some files of /usr/lib under /lib, which is a link to it.
        elif not self._add_debians(str(path), str(path).removeprefix("/usr")):
            if not _comes_with_python(path):
                return False
            if not re.fullmatch(r"python\d*", _short_name(path)):
                self._carried.append(("Python", path))
        return True

    def _list_library(self, owner: str, path: Path) -> None:
        library = _LIBRARIES.get(_short_name(path), _Library(path.name))
        debians = f"*/{re.split('[-.]', path.name)[0]}"
        folder = self._supplier_of(*library.notice) or self._add_debians(
            f"{debians}.so*", f"{debians}-[0-9]*.so*"
        )
        where = f"see {folder}" if folder else "NOTICE MISSING"
        self._lists[owner].add(f"{library.name}: {library.licence}; {where}")
        if not folder:
            self.missing.add(f"{library.name}: {library.licence}")

    def _supplier_of(self, package: str, heading: str) -> str | None:
        """The folder of that package, if its texts do have that heading."""
        for owner, paths in self._texts.items():
            is_that_one = owner.rpartition("-")[0].lower().replace("_", "-") == package
            if package and is_that_one and any(heading.encode() in p.read_bytes() for p in paths):
                return owner
        return None

    def _add_debians(self, *patterns: str) -> str | None:
        """The package that has such a file, on Debian and its kin. Returns its folder's name."""
        if not shutil.which("dpkg-query"):
            return None
        search = subprocess.run(
            ["dpkg-query", "--search", *patterns], capture_output=True, text=True
        )
        package = search.stdout.partition(":")[0]
        if not (package and (text := Path("/usr/share/doc", package, "copyright")).is_file()):
            return None
        cited = map(Path, set(_DEBIANS_LICENCES.findall(text.read_text("utf-8", "replace"))))
        self._texts[package] = [text, *sorted(path for path in cited if path.is_file())]
        return package

    def _add_package(self, package: metadata.Distribution) -> str:
        """Returns the name of its folder."""
        owner = f"{package.name}-{package.version}"
        if package.name != _OWN and owner not in self._texts:
            own = (Path(file.locate()) for file in package.files or ())
            texts = (path for path in own if _A_LICENCE.search(path.name) and path.is_file())
            self._texts[owner] = [text for text in texts if text.suffix not in _CODE]
        return owner


def _pythons_licence() -> Path:
    if sys.platform == "win32":
        return next(Path(sys.base_prefix).glob("LICENSE*.txt"))
    return Path(sysconfig.get_path("stdlib"), "LICENSE.txt")


def _comes_with_python(path: Path) -> bool:
    is_a_package = not _FOLDERS_OF_PACKAGES.isdisjoint(path.parts)
    return path.is_relative_to(Path(sys.base_prefix).resolve()) and not is_a_package


def _short_name(library: Path) -> str:
    """As in libraries.toml."""
    name = re.split(r"[-.]", library.name.lower().removeprefix("lib"))[0]
    return re.sub(r"(?<=ffmpeg)\d+_64$", "", name)
