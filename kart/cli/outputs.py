"""The file that a command is told to make."""

import os
from pathlib import Path

from kart.cli.errors import CommandError
from kart.saving import is_a_device, write_atomically, write_under_a_free_name


def refuse_to_replace(out: Path, force: bool) -> None:
    """To be asked before the work is done."""
    if not force and os.path.lexists(out) and not is_a_device(out):
        raise CommandError(
            f"{out}: there is a file of that name already; "
            "choose another, or add --force to replace it"
        )


def save(out: Path, content: bytes, force: bool) -> Path:
    """Returns the file, which has a number in its name if another took that name meanwhile."""
    try:
        if force:
            write_atomically(out, content)
            return out
        return write_under_a_free_name(out, content)
    except OSError as error:
        raise CommandError(f"{out}: can't be written: {error.strerror}") from None
