"""The log of an error that nobody expected."""

import platform
import traceback
from datetime import datetime
from importlib import metadata
from pathlib import Path

from kart import folders


def write_log(error: BaseException) -> Path | None:
    """Among the user's files. None if it can't be written."""
    now = datetime.now()
    about = (
        f"Kart sur Glace {metadata.version('kart-sur-glace')}, Python {platform.python_version()}"
    )
    text = f"{now:%Y-%m-%d %H:%M:%S}, {about}, {platform.platform()}\n"
    text += "".join(traceback.format_exception(error)) + "\n"
    path = folders.logs() / f"error-{now:%Y-%m-%d}.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
    except OSError:
        return None
    return path
