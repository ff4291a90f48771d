"""Writing, renaming and deleting files so that a failure leaves nothing half done.

All of these raise OSError, whose `strerror` is fit to show.
"""

import contextlib
import errno
import itertools
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from kart.language import _

LONGEST_NAME = 60
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]+')
"""In a file name, on one system or another."""
_DEVICE = re.compile(r"\A(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³])(?= *(\.|\Z))", re.I)
"""Windows takes these names for devices, in any folder and with any ending."""
_PAUSES = (0.02, 0.05, 0.1, 0.2)
"""s between tries. On Windows a virus scanner or an indexer often holds a new file for a moment."""
_WINDOWS = sys.platform == "win32"


def file_name(words: str) -> str:
    """The nearest that every system takes for an ordinary file, since files are sent to friends."""
    name = " ".join(_FORBIDDEN.sub(" ", words).split())[:LONGEST_NAME].strip(". ")
    return _DEVICE.sub(r"\1_", name) or "Race"


def is_a_device(path: Path) -> bool:
    return _WINDOWS and bool(_DEVICE.match(path.name))


def write_atomically(path: Path, content: bytes) -> None:
    """A link is followed, and the old file's permissions are kept."""
    path = path if is_a_device(path) else path.resolve()
    with draft_beside(path) as draft:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, path)


def write_under_a_free_name(wanted: Path, content: bytes) -> Path:
    """Returns the file, whose name has a number if the wanted one is taken."""
    with draft_beside(wanted) as draft:
        write_atomically(draft, content)
        return move_to_a_free_name(draft, wanted)


@contextlib.contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty hidden file in the same folder. It is deleted, unless it has been moved by then."""
    if is_a_device(path):
        raise OSError(errno.EINVAL, _("Windows keeps this name for a device; choose another"))
    # Not by tempfile, which on Windows tries for ever in a folder that can't be written.
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        draft.open("xb").close()
        yield draft
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        with contextlib.suppress(OSError):
            delete(draft)


def put_in_place(draft: Path, path: Path) -> Path:
    """In place of any file of that name, whose permissions it takes."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, _("The file is read-only"))
    with contextlib.suppress(OSError):
        shutil.copymode(path, draft)
    _patiently(partial(draft.replace, path))
    return path


def delete(path: Path) -> None:
    _patiently(path.unlink)


def move_to_a_free_name(source: Path, wanted: Path) -> Path:
    """The wanted name, or that name with a number. No file is ever replaced."""
    numbered = (wanted.with_stem(f"{wanted.stem} ({n})") for n in itertools.count(2))
    for target in itertools.chain([wanted], numbered):
        with contextlib.suppress(FileExistsError):
            _patiently(partial(_move, source, target))
            break
    return target


def _move(source: Path, target: Path) -> None:
    """Raises FileExistsError if another file has that name."""
    if _differ_in_case_alone(source, target):
        _change_the_case(source, target)
        return
    # Windows never renames over a file. Elsewhere, only making a link is as careful.
    if _WINDOWS:
        source.rename(target)
        return
    try:
        os.link(source, target)
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError from None
        # Some disks have no hard links.
        source.rename(target)
        return
    try:
        source.unlink()
    except OSError:
        target.unlink()
        raise


def _change_the_case(source: Path, target: Path) -> None:
    """By way of a third name, since some systems see nothing to do."""
    between = source.rename(source.with_name(f"{secrets.token_hex(4)} {source.name}"))
    try:
        between.rename(target)
    except OSError:
        between.rename(source)
        raise


def _differ_in_case_alone(source: Path, target: Path) -> bool:
    """On a disk that takes both for one name."""
    return (
        source.name.lower() == target.name.lower() and target.exists() and source.samefile(target)
    )


def _patiently(change: Callable[[], object]) -> None:
    """Windows changes no file that a program has open, and says only that access is denied."""
    for pause in _PAUSES if _WINDOWS else ():
        with contextlib.suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    try:
        change()
    except PermissionError as error:
        busy = _("Another program has the file open, or it is protected")
        raise PermissionError(error.errno, busy if _WINDOWS else error.strerror) from None


def newest_first(paths: Iterable[Path]) -> list[Path]:
    """Without any that have gone meanwhile."""
    dated = []
    for path in paths:
        with contextlib.suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(dated, reverse=True)]
