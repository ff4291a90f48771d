"""The `kart` command."""

import atexit
import gc
import os
from collections.abc import Sequence

from kart.cli.interrupts import until_interrupted

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    # Our arrays are small. numpy's threads would only spin, on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At the exit, Python would look through everything for garbage.
    atexit.register(gc.freeze)

    def start() -> int:
        # Importing takes long enough for a Ctrl+C to come first.
        from kart.cli.run import run

        return run(arguments)

    return until_interrupted(start)
