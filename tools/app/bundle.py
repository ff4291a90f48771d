"""What goes into the app. PyInstaller calls `bundle` from a spec file."""

import sys
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from app.licences import Licences
from kart.ui.display import TITLE
from kart.ui.draw import art

ROOT = Path(__file__).resolve().parents[2]

_DATA = {"assets": "assets", "tracks": "tracks", "kart/web/page": "kart/web/page"}
_NAMED_IN_RECORDINGS = ("kart-sur-glace", "pymunk", "shapely")
_NOT_FOR_PLAYERS = [
    "kart.envs",
    # Libraries would use these if they were there.
    *("IPython", "babel", "matplotlib", "mypy", "pytest"),
    *("pkg_resources", "readline", "setuptools", "sqlite3", "tkinter", "yaml"),
    *("PIL._avif", "PIL._imagingft", "PIL._imagingtk", "PIL.ImageQt"),
    # The game speaks plain HTTP.
    *("ssl", "_ssl", "_hashlib"),
]
_THE_SYSTEMS_OWN = ("libstdc++.", "libgcc_s.", "libmvec.", "ucrtbase.", "api-ms-win-")
"""Linux or Windows always has these. A newer Linux's graphics drivers can't use an older copy."""
_ICON_SIDE = 256


def bundle(work: str, dist: str) -> None:
    icon = _icon()
    icon.save(Path(work, "icon.ico"))
    found = Analysis(
        [str(ROOT / "tools/app/start.py")],
        pathex=[str(ROOT)],
        hiddenimports=collect_submodules("kart", lambda name: not name.startswith("kart.envs")),
        datas=[
            *((str(ROOT / source), target) for source, target in _DATA.items()),
            *(entry for name in _NAMED_IN_RECORDINGS for entry in copy_metadata(name)),
        ],
        excludes=_NOT_FOR_PLAYERS,
    )
    # This one says where the checkout is.
    datas = [entry for entry in found.datas if not entry[0].endswith("direct_url.json")]
    binaries = [entry for entry in found.binaries if not entry[0].startswith(_THE_SYSTEMS_OWN)]
    files = [
        (Path(source), kind)
        for _name, source, kind in (*found.scripts, *found.pure, *binaries)
        # A package with no __init__.py has "-" for its source.
        if source and source != "-"
    ]
    licences = Licences(
        modules=[path for path, kind in files if kind not in ("BINARY", "SYMLINK")],
        libraries=[path for path, kind in files if kind == "BINARY"],
    )
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        exclude_binaries=True,
        name=TITLE,
        console=False,
        icon=str(Path(work, "icon.ico")) if sys.platform == "win32" else None,
    )
    COLLECT(program, binaries, datas, name=TITLE)
    icon.save(Path(dist, TITLE, "icon.png"))
    licences.write(Path(dist, TITLE, "licences"))
    if licences.missing:
        print("No package here supplies the notices of:", *sorted(licences.missing), sep="\n  ")
        print("On Debian, install the package of each of those libraries, and build again.")


def _icon() -> Image.Image:
    scale = (_ICON_SIDE - 2) / max(art.size_of("icon"))
    picture = art.picture("icon", (scale, scale))
    return Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
