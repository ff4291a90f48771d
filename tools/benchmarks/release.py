"""The latest release, to measure against. It needs git."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LATEST = "d60eca6"
ROOT = Path(__file__).parents[2]


@contextmanager
def released() -> Iterator[Path]:
    """A folder with its source."""
    archive = subprocess.check_output(["git", "archive", LATEST], cwd=ROOT)
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(archive)) as files,
    ):
        files.extractall(folder, filter="data")
        # A release imports this library, which only hosting uses, and which is no longer installed.
        Path(folder, "ifaddr.py").touch()
        yield Path(folder)


def command(source: Path, *words: object) -> str:
    """Run that version's `kart`, and return what it printed."""
    with tempfile.TemporaryDirectory() as home:
        variables = os.environ | {"KART_HOME": home, "PYTHONPATH": str(source)}
        # Or one version might have its bytecode at hand, and the other not.
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        line = [sys.executable, "-m", "kart", *map(str, words)]
        return subprocess.check_output(line, cwd=source, env=variables, encoding="utf-8")
