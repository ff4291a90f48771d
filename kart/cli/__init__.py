"""The `kart` command."""

from kart.cli.run import main

__all__ = ["main"]
