"""The `kart` command."""

from collections.abc import Sequence

from kart.cli.interrupts import until_interrupted

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    def start() -> int:
        # Importing takes long enough for a Ctrl+C to come first.
        from kart.cli.run import run

        return run(arguments)

    return until_interrupted(start)
